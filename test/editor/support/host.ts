import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';

export { eventually } from './eventually';

/** The open folder: a git repository that all tests in the host share, so each keeps to files of its own. */
export const root = vscode.workspace.workspaceFolders![0].uri.fsPath;

export const uriOf = (file: string) => vscode.Uri.file(join(root, file));

export function write(files: Record<string, string | Buffer>) {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), content);
  }
}

export async function show(file: string) {
  return (await vscode.window.showTextDocument(uriOf(file), { preview: false, viewColumn: vscode.ViewColumn.One }))
    .document;
}

/** Each lens as "line: title", without icons. */
export async function lensesOf(document: vscode.TextDocument) {
  const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>(
    'vscode.executeCodeLensProvider',
    document.uri,
    10_000,
  );
  return lenses.map(
    ({ range, command }) => `${range.start.line + 1}: ${command?.title.replace(/\$\([\w~-]+\)\s*|\u200B/g, '')}`,
  );
}

/** Closes every editor and drops what is unsaved. */
export async function closeEditors() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
}
