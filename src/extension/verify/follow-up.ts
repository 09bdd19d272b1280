import { basename } from 'node:path';
import * as vscode from 'vscode';
import { PlanproofError } from '../../base/errors';
import { applyForGaps, gapConfirmation, type GapWork, proposeForGaps } from '../../replan/gaps/propose';
import { reveal } from '../documents';
import { showMessage, withProgress } from '../feedback';
import type { Host } from '../host';
import { isUnitSpec } from '../replan/workspace';
import type { VerifyView } from './view';

/** Offers follow-up steps for a plan's gaps, or ledger rows for a unit's. `show` puts the diff in view, or takes it away. */
export async function followUp(
  host: Host,
  document: vscode.TextDocument,
  show: (offer: VerifyView['offer']) => void,
  replaced: AbortSignal,
): Promise<void> {
  refuseUnsaved(document.isUntitled ? document : undefined);
  const [path, root] = [document.uri.fsPath, await host.roots.of(document)];
  const work: GapWork = {
    path,
    isUnit: isUnitSpec(document.uri),
    codebase: host.codebase(root),
    verify: (plan) => withProgress(`Verifying ${basename(path)}`, (options) => host.verify(plan, root, options)),
  };
  refuseUnsaved(unsavedAmong(path));
  const proposal = await proposeForGaps(work);
  if (typeof proposal === 'string') return void showMessage(proposal);
  const { addition, diff, notes, summary } = proposal;
  replaced.throwIfAborted();
  show({ diff, notes, kind: addition.kind });
  const answer = await host
    .panelAsker('verify', path)
    .ask(gapConfirmation(proposal), replaced)
    .finally(() => replaced.aborted || show(undefined));
  if (answer !== 'commit' && answer !== 'append') return;
  refuseUnsaved(unsavedAmong(path, addition.path));
  const { commit, notCommitted } = await applyForGaps(work, proposal, answer);
  const stored = commit ? ` Committed as ${commit.slice(0, 7)}.` : '';
  void showMessage(`Appended ${summary}.${notCommitted ? ` Not committed: ${notCommitted}.` : stored}`);
  await reveal(vscode.Uri.file(addition.path), addition.text.trimEnd().split('\n').length, { preview: false });
}

function unsavedAmong(...paths: string[]): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && paths.includes(uri.fsPath));
}

/** What is on disk is read and written, and it must be what the person sees. */
function refuseUnsaved(document: vscode.TextDocument | undefined): void {
  if (document)
    throw new PlanproofError('unsaved', `${basename(document.fileName)} has unsaved changes. Save it, then try again.`);
}
