// A result is for the texts that it was drawn from. Every view asks here how those read now, and is told here when they change.
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { unique } from '../base/collections';
import { pathWithin } from '../base/paths';
import { sha256 } from '../base/sha256';
import { readTextFile, withNewlines } from '../base/text-file';
import { reportingErrors } from './feedback';

const SETTLE_MS = 100;

/** The digest of each file that a result was drawn from, by its absolute path. */
export type Basis = Readonly<Record<string, string>>;

export interface FileFollower extends vscode.Disposable {
  /** Follows these files, in place of the earlier ones. */
  follow(paths: readonly string[]): void;
}

export function openedDocument(path: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === vscode.Uri.file(path).toString());
}

export function unsavedText(path: string): string | undefined {
  const document = openedDocument(path);
  return document?.isDirty ? document.getText() : undefined;
}

/** What is typed and not saved, else what is on disk. Undefined where there is no such file. */
export async function currentText(path: string): Promise<string | undefined> {
  return unsavedText(path) ?? (await readTextFile(path))?.text;
}

/** Empty for a file that is absent or cannot be read. Line endings make no difference. */
export async function currentDigest(path: string): Promise<string> {
  const text = await currentText(path).catch(() => undefined);
  return text === undefined ? '' : sha256(withNewlines(text));
}

/** The files that no longer read as they did. */
export async function changedSince(basis: Basis): Promise<string[]> {
  const paths = Object.keys(basis);
  const digests = await Promise.all(paths.map(currentDigest));
  return paths.filter((path, index) => digests[index] !== basis[path]);
}

/** Calls `onChange` soon after a followed file may have changed: by typing, a revert, a write on disk, a move or a removal. */
export function followFiles(onChange: () => unknown): FileFollower {
  let followed: readonly string[] = [];
  let watchers: vscode.Disposable[] = [];
  let timer: NodeJS.Timeout | undefined;

  function tellSoon(): void {
    clearTimeout(timer);
    if (followed.length) timer = setTimeout(() => void reportingErrors(onChange)(), SETTLE_MS);
  }

  /** A folder that is moved or removed is reported without its files. */
  function touched({ fsPath }: vscode.Uri): void {
    if (followed.some((path) => pathWithin(fsPath, path) !== undefined)) tellSoon();
  }

  function watch(pattern: vscode.GlobPattern): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    for (const listen of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) listen(touched);
    return watcher;
  }

  function follow(paths: readonly string[]): void {
    if (paths.join('\0') === followed.join('\0')) return;
    for (const watcher of watchers) watcher.dispose();
    followed = paths;
    // The workspace's watcher sees the folders above a file. A folder's own also works outside the workspace.
    const folders = unique(paths.map((path) => dirname(path)));
    const patterns = folders.map((folder) => new vscode.RelativePattern(vscode.Uri.file(folder), '*'));
    watchers = paths.length ? ['**', ...patterns].map(watch) : [];
  }

  const listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => touched(document.uri)),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => touched(uri)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => touched(uri)),
    // Some file systems report no changes.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && tellSoon()),
  );
  return {
    follow,
    dispose() {
      follow([]);
      clearTimeout(timer);
      listeners.dispose();
    },
  };
}
