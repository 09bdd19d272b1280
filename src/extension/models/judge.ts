import * as vscode from 'vscode';
import { alarmsOf } from '../../audit/decision';
import { AUDIT_FORECAST, deepAudit, hasOpenWork } from '../../audit/deep/deep-audit';
import { PlanproofError } from '../../base/errors';
import { inputOf, planDocument } from '../documents';
import { showMessage, withProgress } from '../feedback';
import type { Host } from '../host';
import { editorModels } from './source';

/** The plain audit is shown first, so that it stands whatever becomes of the model. */
export async function auditWithModel(host: Host, target: unknown): Promise<void> {
  const document = await planDocument(target);
  await vscode.commands.executeCommand('planproof.audit', document.uri);
  const [{ version }, input] = [document, await inputOf(document)];
  const report = (await host.audits.current(document))?.report;
  if (!report) return;
  if (!hasOpenWork(report)) return void showMessage('No open step is left for a model to judge, so nothing was sent.');

  const choice = await editorModels(host)('subagent', undefined, AUDIT_FORECAST);
  if (!choice.model && choice.isOff) return void showMessage(`Audited without a model. ${choice.reason}`);
  if (!choice.model) return void offerSetup(`Audited without a model. ${choice.reason}`);
  const codebase = host.codebase(report.root);
  const judged = await withProgress('Audit with a model', (options) =>
    deepAudit(report, input, codebase, choice.model, options),
  );
  if (document.version !== version) {
    throw new PlanproofError(
      'changed-meanwhile',
      'The plan changed while the model judged it, so its findings were left out. Try again.',
    );
  }
  host.audits.replace(document, judged);
  if (!alarmsOf(judged).some(({ model }) => model))
    void showMessage(`${choice.model.name} raised no objection that the code bears out.`);
  await host.page.addMap(document, judged);
}

async function offerSetup(message: string): Promise<void> {
  const buttons = vscode.workspace.isTrusted ? ['Choose model'] : [];
  if (await showMessage(message, ...buttons)) await vscode.commands.executeCommand('planproof.chooseModel');
}
