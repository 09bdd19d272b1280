import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { homePath } from '../../base/home';
import { showError, showMessage } from '../feedback';
import type { Host } from '../host';

export function registerAgents(host: Host): void {
  host.command(
    'planproof.installHook',
    async () => void showMessage(await (await import('../../agents/install-hook')).installHook()),
  );
  host.command(
    'planproof.uninstallHook',
    async () => void showMessage(await (await import('../../agents/install-hook')).uninstallHook()),
  );
  host.command('planproof.auditLatestAgentPlan', async () => (await import('./latest-plan')).auditLatestPlan(host));

  // Some editors built on VS Code have no language-model tools.
  const tool = vscode.lm?.registerTool?.('planproof_audit_plan', {
    prepareInvocation: () => ({ invocationMessage: 'Auditing the plan against the code' }),
    invoke: async ({ input }, token) => (await import('./audit-tool')).invokeAuditTool(host, input, token),
  });
  if (tool) host.context.subscriptions.push(tool);

  if (existsSync(homePath('hook')))
    import('../../agents/hook-copy').then(({ refreshCopy }) => refreshCopy()).catch(showError);
}
