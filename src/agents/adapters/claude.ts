import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { type Adapter, blockReply, eventOf, HOOK_SECONDS, type Outcome } from './adapter';

const hookEvent = z.object({
  session_id: z.string().default(''),
  cwd: z.string().optional(),
  hook_event_name: z.string().default('PreToolUse'),
  tool_name: z.string().optional(),
  tool_input: z.object({ plan: z.string().nullish(), planFilePath: z.string().nullish() }).nullish(),
  transcript_path: z.string().nullish(),
  permission_mode: z.string().nullish(),
  stop_hook_active: z.boolean().optional(),
  background_tasks: z.array(z.object({ type: z.string().optional() })).catch([]),
});

export function claudeFolder(): string {
  return resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
}

export const claude: Adapter = {
  id: 'claude',
  name: 'Claude Code',
  settingsPath: () => join(claudeFolder(), 'settings.json'),
  layout: 'grouped',
  gate: { event: 'PreToolUse', matcher: 'ExitPlanMode' },
  stop: { event: 'Stop' },
  handler: (command) => ({ type: 'command', command, timeout: HOOK_SECONDS }),
  read(json, env) {
    const event = eventOf(hookEvent, json, this.name);
    const { hook_event_name: name, tool_input: input } = event;
    const session = { id: event.session_id, folders: [env.CLAUDE_PROJECT_DIR, event.cwd] };
    if (name === 'Stop') {
      // It is still planning, or waits for agents of its own. A shell may be a server that never ends.
      if (
        event.permission_mode === 'plan' ||
        event.background_tasks.some(({ type }) => type === 'subagent' || type === 'workflow')
      )
        return undefined;
      return {
        event: { kind: 'stop', session, record: event.transcript_path, wasSentBack: event.stop_hook_active },
        reply: blockReply,
      };
    }
    // VS Code reads the same settings, and ignores the matcher.
    if (event.tool_name !== 'ExitPlanMode' || !['PreToolUse', 'PermissionRequest'].includes(name)) return undefined;
    return {
      event: { kind: 'plan', session, text: input?.plan, path: input?.planFilePath },
      reply: (outcome) => ({ systemMessage: outcome.line, hookSpecificOutput: gateOutput(name, outcome) }),
    };
  },
};

function gateOutput(hookEventName: string, { sendBack, context }: Outcome): object | undefined {
  if (hookEventName === 'PermissionRequest')
    return sendBack ? { hookEventName, decision: { behavior: 'deny', message: sendBack } } : undefined;
  if (sendBack) return { hookEventName, permissionDecision: 'deny', permissionDecisionReason: sendBack };
  return context ? { hookEventName, additionalContext: context } : undefined;
}
