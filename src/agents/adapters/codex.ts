import { createReadStream, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import * as z from 'zod';
import { type Adapter, blockReply, eventOf, HOOK_SECONDS } from './adapter';

const hookEvent = z.object({
  session_id: z.string(),
  turn_id: z.string().optional(),
  cwd: z.string(),
  hook_event_name: z.string(),
  transcript_path: z.string().nullish(),
  stop_hook_active: z.boolean().optional(),
});
const agentMessage = z.object({
  payload: z.object({ role: z.literal('assistant'), content: z.array(z.object({ text: z.string().default('') })) }),
});
const PROPOSED_PLAN = /^\s*<proposed_plan>\s*$\n([^]*)^\s*<\/proposed_plan>/m;

/** Codex presents a plan by ending its turn with one, so one event serves both the gate and the stop. */
export const codex: Adapter = {
  id: 'codex',
  name: 'Codex',
  settingsPath: () => resolve(process.env.CODEX_HOME || join(homedir(), '.codex'), 'hooks.json'),
  layout: 'grouped',
  gate: { event: 'Stop' },
  stop: { event: 'Stop' },
  handler: (command) => ({ type: 'command', command, timeout: HOOK_SECONDS }),
  afterInstall: 'Codex runs it once you have trusted it in /hooks.',
  async read(json) {
    const event = eventOf(hookEvent, json, this.name);
    if (event.hook_event_name !== 'Stop') return undefined;
    const { transcript_path: transcript, turn_id: turn } = event;
    const session = { id: event.session_id, folders: [event.cwd] };
    const text = transcript && turn && PROPOSED_PLAN.exec(await lastMessage(transcript, turn))?.[1];
    return {
      event: text
        ? { kind: 'plan', session, text }
        : { kind: 'stop', session, record: transcript, wasSentBack: event.stop_hook_active },
      reply: blockReply,
    };
  },
};

/** From the transcript, since the event's own copy has the plan cut out. */
async function lastMessage(transcript: string, turn: string): Promise<string> {
  if (!existsSync(transcript)) return '';
  let isInTurn = false;
  let last = '';
  for await (const line of createInterface(createReadStream(transcript))) {
    isInTurn ||= line.includes(JSON.stringify(turn));
    if (isInTurn && line.includes('"assistant"')) last = messageIn(line) ?? last;
  }
  return last;
}

function messageIn(line: string): string | undefined {
  try {
    const { content } = agentMessage.parse(JSON.parse(line)).payload;
    return content.map(({ text }) => text).join('\n');
  } catch {
    // Another kind of record, or one that is still being written.
    return undefined;
  }
}
