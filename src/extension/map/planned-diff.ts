import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { viewColumnFor } from '../documents';

/** A file as a plan would leave it. With no query, it is the empty side of a diff. */
const SCHEME = 'planproof-planned';

/** Returns what shows today's file beside a text, which is read-only. With no text, the file would be gone. */
export function plannedDiffs(
  subscriptions: vscode.Disposable[],
): (root: string, path: string, text: string | undefined) => Promise<void> {
  const texts = new Map<string, string>();
  let serial = 0;
  subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => texts.get(query) ?? '',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && texts.delete(uri.query)),
  );
  return async (root, path, text) => {
    const today = vscode.Uri.file(join(root, path));
    const empty = vscode.Uri.from({ scheme: SCHEME, path: `/${path}` });
    const query = String(++serial);
    texts.set(query, text ?? '');
    await vscode.commands.executeCommand(
      'vscode.diff',
      existsSync(today.fsPath) ? today : empty,
      empty.with({ query }),
      `${basename(path)} (as the plan would leave it)`,
      { viewColumn: viewColumnFor(today), preview: true, preserveFocus: true },
    );
  };
}
