import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { homePath } from '../../base/home';
import { showError } from '../feedback';
import type { Host } from '../host';

const TOOLS = [
  ['planproof_audit_plan', 'audit', 'Auditing the plan against the code'],
  ['planproof_verify_work', 'verify', 'Verifying the work against the plan'],
] as const;

export function registerAgents(host: Host): void {
  host.command('planproof.installHook', async () => (await import('./hooks')).install());
  host.command('planproof.uninstallHook', async () => (await import('./hooks')).uninstall());
  host.command('planproof.auditLatestAgentPlan', async () => (await import('./latest-plan')).auditLatestPlan(host));

  for (const [id, name, invocationMessage] of TOOLS) {
    // Some editors built on VS Code have no language-model tools.
    const tool = vscode.lm?.registerTool?.(id, {
      prepareInvocation: () => ({ invocationMessage }),
      invoke: async ({ input }, token) => (await import('./tools')).invokeTool(name, host, input, token),
    });
    if (tool) host.context.subscriptions.push(tool);
  }

  if (existsSync(homePath('hook')))
    import('../../agents/install-hook').then(({ refreshHook }) => refreshHook()).catch(showError);
}
