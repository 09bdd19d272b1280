import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import { causeOf, PlanproofError } from '../base/errors';
import type { Range, TextEdit } from '../base/text-edit';
import { loadPlanFile, type PlanInput } from '../plan/input';

const PLAN_LANGUAGES = ['markdown', 'plaintext', 'yaml', 'json', 'prompt', 'instructions', 'chatagent'];

export const PLAN_SELECTOR: vscode.DocumentSelector = PLAN_LANGUAGES.flatMap((language) =>
  ['file', 'untitled'].map((scheme) => ({ language, scheme })),
);

/** The plan that a command is about: the one that a menu passed, else the active one, else one in view beside the panel. */
export async function planDocument(target?: unknown): Promise<vscode.TextDocument> {
  if (target instanceof vscode.Uri) return openPlan(target);
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find(
    (one) => one && vscode.languages.match(PLAN_SELECTOR, one.document),
  );
  if (!editor) throw new PlanproofError('no-plan', 'No plan is open. Open one, or right-click it in the explorer.');
  return editor.document;
}

async function openPlan(uri: vscode.Uri): Promise<vscode.TextDocument> {
  try {
    return await vscode.workspace.openTextDocument(uri);
  } catch (error) {
    // The core's reader names the cause more plainly than the editor does.
    if (uri.scheme === 'file') await loadPlanFile(uri.fsPath);
    throw new PlanproofError('plan-unreadable', `Cannot read the plan ${uri.fsPath}: ${causeOf(error)}.`, {
      cause: error,
    });
  }
}

/** The text as it stands in the editor, saved or not. */
export async function inputOf(document: vscode.TextDocument): Promise<PlanInput> {
  const text = document.getText();
  if (document.uri.scheme !== 'file') return { text, origin: 'untitled' };
  const savedAt = await stat(document.uri.fsPath).then(
    (info) => info.mtime,
    () => undefined,
  );
  return { text, origin: 'file', path: document.uri.fsPath, savedAt };
}

export function rangeOf({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1);
}

function workspaceEditOf(uri: vscode.Uri, edits: readonly TextEdit[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  edit.set(
    uri,
    edits.map(({ range, newText }) => vscode.TextEdit.replace(rangeOf(range), newText)),
  );
  return edit;
}

/** One undoable edit, refused with the code `changed-meanwhile` unless the document is still at `version`. */
export async function editDocument(
  document: vscode.TextDocument,
  version: number,
  edits: readonly TextEdit[],
): Promise<void> {
  if (document.version !== version || !(await vscode.workspace.applyEdit(workspaceEditOf(document.uri, edits)))) {
    throw new PlanproofError(
      'changed-meanwhile',
      'The plan changed in the meantime, so it was left as it is. Try again.',
    );
  }
}

/** Where the file is in view, or else a column that does not show the panel. */
export function viewColumnFor(uri: vscode.Uri): vscode.ViewColumn {
  const shown = vscode.window.visibleTextEditors.find((editor) => editor.document.uri.toString() === uri.toString());
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const free = [activeTabGroup, ...all].find((group) => !(group.activeTab?.input instanceof vscode.TabInputWebview));
  return shown?.viewColumn ?? free?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** Shows a file, at a 1-based line if one is given, and never on top of the panel. */
export async function reveal(
  uri: vscode.Uri,
  line?: number,
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.commands.executeCommand('vscode.open', uri, { viewColumn: viewColumnFor(uri), selection, ...options });
}
