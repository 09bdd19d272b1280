import * as vscode from 'vscode';
import { alarmsOf } from '../../audit/decision';
import { certainFixes, confirmAcceptance, confirmFixes } from '../../audit/findings/mend';
import { waiverEdit } from '../../audit/findings/waivers';
import type { Report } from '../../audit/report';
import { PlanproofError } from '../../base/errors';
import { editDocument, rangeOf } from '../documents';
import { asPlainText, showMessage } from '../feedback';
import type { Host } from '../host';
import type { Audits, Scope } from './audits';
import { isAbout, remediesFor } from './remedies';
import type { Remedy } from './view';

export function quickFixProvider(audits: Audits): vscode.CodeActionProvider {
  return {
    async provideCodeActions(document, range, { diagnostics }) {
      const report = (await audits.earliest(document))?.report;
      if (!report) return [];
      const findings = alarmsOf(report).filter((finding) => rangeOf(finding.range).intersection(range));
      const actions = findings.flatMap((finding) =>
        remediesFor(finding, report.plan.form).map(({ title, remedy }) =>
          Object.assign(quickFix(title, 'planproof.remedy', document.uri, remedy), {
            isPreferred: remedy.type === 'fix' && finding.fix?.certain,
            diagnostics: diagnostics.filter(({ code }) => code === finding.code),
          }),
        ),
      );
      const fixes = findings.some(({ fix }) => fix?.certain) ? certainFixes(report).length : 0;
      return fixes > 1 ? [...actions, quickFix(`Fix all (${fixes})`, 'planproof.fixAll', document.uri)] : actions;
    },
  };
}

function quickFix(title: string, command: string, ...args: unknown[]): vscode.CodeAction {
  return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
    command: { title, command, arguments: args },
  });
}

export async function freshReport(
  { audits }: Host,
  document: vscode.TextDocument,
  scope?: Scope,
): Promise<{ report: Report; version: number }> {
  const report = (await audits.current(document, scope))?.report ?? (await audits.start(document));
  return { report, version: document.version };
}

export async function fixAll(host: Host, document: vscode.TextDocument, scope?: Scope): Promise<void> {
  const { report, version } = await freshReport(host, document, scope);
  if (!certainFixes(report).length) {
    const guesses = alarmsOf(report).some(({ fix }) => fix);
    return void showMessage(
      `The audit is certain of no correction.${guesses ? ' Its guesses are offered one by one, as quick fixes.' : ''}`,
    );
  }
  const fixes = await confirmFixes(report, host.asker);
  if (fixes.length) await editDocument(document, version, fixes);
}

export async function applyRemedy(
  host: Host,
  document: vscode.TextDocument,
  remedy: Remedy,
  scope?: Scope,
): Promise<void> {
  const { report, version } = await freshReport(host, document, scope);
  const finding = alarmsOf(report).find((candidate) => isAbout(remedy, candidate));
  if (!finding)
    throw new PlanproofError(
      'changed-meanwhile',
      'That finding is gone: the plan or the code changed in the meantime.',
    );
  if (remedy.type === 'fix') return finding.fix && editDocument(document, version, [finding.fix]);
  if (remedy.type === 'accept' && !(await confirmAcceptance(report, finding, host.asker))) return;
  const reason = await vscode.window.showInputBox({
    title: remedy.type === 'accept' ? 'Why can this stay as it is?' : 'Why is this a false alarm?',
    prompt: asPlainText(`${finding.message} Your reason is kept in the plan as a comment.`),
    ignoreFocusOut: true,
    validateInput: (value) => (value.trim() ? undefined : 'Give a reason.'),
  });
  if (reason)
    await editDocument(document, version, [
      waiverEdit(document.getText(), report, finding, { kind: remedy.type, reason }),
    ]);
}
