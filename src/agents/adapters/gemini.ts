import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import * as z from 'zod';
import { pathWithin } from '../../base/paths';
import { type Adapter, eventOf, HOOK_SECONDS, type Outcome } from './adapter';

const hookEvent = z.object({
  session_id: z.string(),
  cwd: z.string(),
  hook_event_name: z.string(),
  transcript_path: z.string().nullish(),
  stop_hook_active: z.boolean().optional(),
  tool_name: z.string().optional(),
  tool_input: z.object({ plan_filename: z.string().optional() }).nullish(),
});

export function geminiFolder(): string {
  return resolve(process.env.GEMINI_CLI_HOME || homedir(), '.gemini');
}

export const gemini: Adapter = {
  id: 'gemini',
  name: 'Gemini CLI',
  settingsPath: () => resolve(geminiFolder(), 'settings.json'),
  layout: 'grouped',
  allowsComments: true,
  gate: { event: 'BeforeTool', matcher: 'exit_plan_mode' },
  stop: { event: 'AfterAgent' },
  handler: (command) => ({ name: 'planproof', type: 'command', command, timeout: HOOK_SECONDS * 1000 }),
  read(json, env) {
    const event = eventOf(hookEvent, json, this.name);
    const session = { id: event.session_id, folders: [event.cwd] };
    if (event.hook_event_name === 'AfterAgent') {
      const { transcript_path: transcript, stop_hook_active: wasSentBack } = event;
      return { event: { kind: 'stop', session, record: transcript, wasSentBack }, reply };
    }
    if (event.hook_event_name !== 'BeforeTool' || event.tool_name !== 'exit_plan_mode') return undefined;
    const path = planPath(event.tool_input?.plan_filename, env.GEMINI_PLANS_DIR, event.cwd);
    return { event: { kind: 'plan', session, path }, reply };
  },
};

function reply({ line, sendBack }: Outcome): object {
  return { systemMessage: line, ...(sendBack && { decision: 'deny', reason: sendBack }) };
}

/** The model names the file, from the project or from the folder of plans. Nothing outside that folder is read. */
function planPath(name: string | undefined, folder: string | undefined, project: string): string | undefined {
  if (!name || !folder) return undefined;
  return [project, folder]
    .map((from) => resolve(from, name.trim()))
    .find((path) => pathWithin(folder, path) && existsSync(path));
}
