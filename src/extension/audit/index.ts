import * as vscode from 'vscode';
import { PlanproofError } from '../../base/errors';
import { PLAN_SELECTOR, planDocument } from '../documents';
import type { Host } from '../host';
import type { Scope } from './audits';
import { registerDiagnostics } from './diagnostics';
import { lensProvider } from './lenses';
import { applyRemedy, fixAll, quickFixProvider } from './mending';
import { navigationProvider } from './navigation';
import { createVerdictView } from './verdict-view';
import type { Remedy } from './view';

export function registerAudit(host: Host): void {
  const view = createVerdictView(host);
  const navigation = navigationProvider(host);
  host.context.subscriptions.push(
    registerDiagnostics(host.audits),
    vscode.languages.registerCodeLensProvider(PLAN_SELECTOR, lensProvider(host)),
    vscode.languages.registerHoverProvider(PLAN_SELECTOR, navigation),
    vscode.languages.registerDefinitionProvider(PLAN_SELECTOR, navigation),
    vscode.languages.registerCodeActionsProvider(PLAN_SELECTOR, quickFixProvider(host.audits), {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
  );
  host.command('planproof.audit', async (target?: unknown) => view.audit(await planDocument(target)));
  host.command('planproof.auditSelection', () => {
    const editor = vscode.window.activeTextEditor;
    if (!editor || editor.selection.isEmpty)
      throw new PlanproofError('no-plan', 'Nothing is selected. Select the lines of a plan.');
    const { start, end } = editor.selection;
    return view.audit(editor.document, [start.line, end.character ? end.line : end.line - 1]);
  });
  host.command('planproof.showPanel', async (target?: unknown, line?: number, scope?: Scope) =>
    target instanceof vscode.Uri ? view.show(await planDocument(target), line, scope) : host.panel.show(),
  );
  host.command('planproof.fixAll', async (target?: unknown, scope?: unknown) =>
    fixAll(host, await planDocument(target), scope === 'selection' ? scope : undefined),
  );
  host.command('planproof.remedy', async (target: vscode.Uri, remedy: Remedy) =>
    applyRemedy(host, await planDocument(target), remedy),
  );
}
