import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { type Adapter, eventOf, HOOK_SECONDS, type Outcome } from './adapter';

const hookEvent = z.object({
  sessionId: z.string().regex(/^[\w-]+$/),
  cwd: z.string(),
  /** Its events do not carry their name: a stop is one without a tool. */
  toolName: z.string().optional(),
  stop_hook_active: z.boolean().optional(),
});

export function copilotFolder(): string {
  return resolve(process.env.COPILOT_HOME || join(homedir(), '.copilot'));
}

export const copilot: Adapter = {
  id: 'copilot',
  name: 'Copilot CLI',
  settingsPath: () => join(copilotFolder(), 'hooks', 'planproof.json'),
  layout: 'flat',
  gate: { event: 'preToolUse', matcher: 'exit_plan_mode' },
  stop: { event: 'agentStop' },
  handler(command) {
    // Any other status denies the tool, also where Node.js or the launcher is gone.
    const line = `${command} ; exit 0`;
    return { type: 'command', bash: line, powershell: line, timeoutSec: HOOK_SECONDS };
  },
  read(json) {
    const { sessionId: id, cwd, toolName, stop_hook_active } = eventOf(hookEvent, json, this.name);
    const session = { id, folders: [cwd] };
    const folder = join(copilotFolder(), 'session-state', id);
    if (toolName === undefined) {
      return {
        event: { kind: 'stop', session, record: folder, wasSentBack: stop_hook_active },
        reply: (outcome) => withLine(outcome, { decision: 'block', reason: outcome.sendBack }),
      };
    }
    if (toolName !== 'exit_plan_mode') return undefined;
    return {
      event: { kind: 'plan', session, path: join(folder, 'plan.md') },
      reply: (outcome) => withLine(outcome, { permissionDecision: 'deny', permissionDecisionReason: outcome.sendBack }),
    };
  },
};

/** Copilot shows a progress line to the person, and takes what follows as the reply. */
function withLine({ line, sendBack }: Outcome, denial: object): object[] {
  return [...(line ? [{ type: 'progress', message: line }] : []), sendBack ? denial : {}];
}
