import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { type Adapter, eventOf, HOOK_SECONDS } from './adapter';

const hookEvent = z.object({
  conversation_id: z.string(),
  workspace_roots: z.array(z.string()),
  status: z.string().optional(),
  loop_count: z.number().default(0),
  transcript_path: z.string().nullish(),
});

export const cursor: Adapter = {
  id: 'cursor',
  name: 'Cursor',
  settingsPath: () => join(homedir(), '.cursor', 'hooks.json'),
  layout: 'flat',
  stop: { event: 'stop' },
  handler: (command) => ({ command, timeout: HOOK_SECONDS }),
  read(json) {
    const event = eventOf(hookEvent, json, this.name);
    // The person stopped it, or it failed.
    if (event.status !== 'completed') return undefined;
    // On Windows a root comes as /c:/project.
    const folders = event.workspace_roots.slice(0, 1).map((root) => root.replace(/^\/(?=[a-z]:)/i, ''));
    const session = { id: event.conversation_id, folders };
    return {
      event: { kind: 'stop', session, record: event.transcript_path, wasSentBack: event.loop_count > 0 },
      // Cursor has no field for a line to the person, and shows the whole reply in its Hooks output.
      reply: ({ line, sendBack }) => ({ followup_message: sendBack, systemMessage: line }),
    };
  },
};
