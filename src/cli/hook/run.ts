import { lineFor } from '../../agents/briefing';
import { gatePlan, type HookReply } from '../../agents/gate';
import { causeOf } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { readStdin } from '../stdin';
import { printJson } from '../terminal';

/** An event holds the plan as an escaped string. */
const EVENT_BYTES = 4 * LIMITS.planBytes;

/** Always exits 0, since Claude Code takes status 2 as a denial. */
export async function runHook(): Promise<void> {
  printJson(
    await reply().catch((error: unknown): HookReply => ({
      systemMessage: `Planproof could not check this plan, and blocks nothing: ${lineFor(causeOf(error))}`,
    })),
  );
}

async function reply(): Promise<HookReply> {
  if (process.stdin.isTTY) throw new Error('"hook run" is for Claude Code, which sends it an event on stdin');
  return gatePlan(JSON.parse(await readStdin(EVENT_BYTES)), {
    projectFolder: process.env.CLAUDE_PROJECT_DIR,
    review: async (plan, codebase, signal) => (await import('./review')).reviewForHook(plan, codebase, signal),
  });
}
