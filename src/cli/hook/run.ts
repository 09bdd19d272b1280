import { parseArgs } from 'node:util';
import { ADAPTERS } from '../../agents/adapters';
import type { Call, Outcome } from '../../agents/adapters/adapter';
import { lineFor } from '../../base/briefing-text';
import { causeOf } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { readStdin } from '../stdin';
import { printJson } from '../terminal';

/** An event holds the plan as an escaped string. */
const EVENT_BYTES = 4 * LIMITS.planBytes;

/** Always exits 0, since agents take other statuses as a denial. */
export async function runHook(args: string[]): Promise<void> {
  const options = { agent: { type: 'string', default: 'claude' }, verify: { type: 'boolean' } } as const;
  const { agent, verify } = parseArgs({ args, options, strict: false }).values;
  let call: Call | undefined;
  let outcome: Outcome;
  try {
    const adapter = Object.values(ADAPTERS).find(({ id }) => id === agent);
    if (!adapter) throw new Error(`it knows no agent "${agent}"`);
    if (process.stdin.isTTY) throw new Error(`"hook run" is for ${adapter.name}, which sends it an event on stdin`);
    call = await adapter.read(JSON.parse(await readStdin(EVENT_BYTES)), process.env);
    outcome = call ? await outcomeOf(call, verify === true) : {};
  } catch (error) {
    const task = call?.event.kind === 'stop' ? 'verify the work' : 'check this plan';
    outcome = { line: `Planproof could not ${task}, and blocks nothing: ${lineFor(causeOf(error))}` };
  }
  const replies = [call ? call.reply(outcome) : { systemMessage: outcome.line }].flat();
  for (const reply of replies) printJson(reply);
}

async function outcomeOf({ event }: Call, verifies: boolean): Promise<Outcome> {
  if (event.kind === 'stop') return verifies ? (await import('../../agents/stop')).verifyAtStop(event) : {};
  return (await import('../../agents/gate')).gatePlan(event, {
    review: async (plan, codebase, signal) => (await import('./review')).reviewForHook(plan, codebase, signal),
  });
}
