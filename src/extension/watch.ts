import { join } from 'node:path';
import * as vscode from 'vscode';
import { pathWithin } from '../base/paths';
import { gitOutput } from '../codebase/git';
import type { Change } from './worker/api';

const SETTLE_MS = 100;
/** What git writes when files are staged, or a commit is made or checked out; in a submodule too. */
const GIT_MOVED = /(?:^|\/)\.git\/(?:modules\/.+\/)?(?:(?:logs\/)?HEAD|index)$/;
/** The lock and the temporary file that stand beside a document while Planproof writes it. */
const OF_A_WRITE = /\.(?:md|html|json)\.lock$|\.tmp-planproof\w+$/;
const NOT_CODE = /(?:^|\/)(?:\.git|node_modules)\//;

function pathOf(root: string, uri: vscode.Uri): string | undefined {
  return uri.scheme === 'file' ? pathWithin(root, uri.fsPath)?.normalize() : undefined;
}

export function unsavedBuffers(root: string): Change[] {
  return vscode.workspace.textDocuments.flatMap((document) => {
    const path = document.isDirty ? pathOf(root, document.uri) : undefined;
    return path === undefined ? [] : [{ kind: 'buffer', path, text: document.getText() }];
  });
}

/** Reports edits in the editor at once, and changes on disk in batches, leaving out what git ignores. */
export function watchRoot(root: string, report: (change: Change) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.file(root), '**'));
  /** Each touched path, and whether it changes which files there are. */
  let touched = new Map<string, boolean>();
  let timer: NodeJS.Timeout | undefined;

  async function flush(): Promise<void> {
    const batch = touched;
    [touched, timer] = [new Map(), undefined];
    // A build can write thousands of ignored files, and none of them is a reason to look again.
    const input = [...batch.keys()].filter((path) => !GIT_MOVED.test(path)).join('\0');
    const ignored = await gitOutput(root, ['check-ignore', '-z', '--stdin'], { input });
    for (const path of ignored?.split('\0') ?? []) batch.delete(path);
    const paths = [...batch.keys()];
    if (paths.some((path) => GIT_MOVED.test(path))) report({ kind: 'listing' });
    else if (paths.length) report({ kind: [...batch.values()].includes(true) ? 'moves' : 'contents', paths });
  }

  function onDisk(uri: vscode.Uri, cameOrWent: boolean): void {
    const path = pathOf(root, uri);
    if (path && (!NOT_CODE.test(path) || GIT_MOVED.test(path)) && !OF_A_WRITE.test(path))
      touch(path, cameOrWent || path.endsWith('.gitignore'));
  }

  function touch(path: string, changesListing: boolean): void {
    touched.set(path, touched.get(path) || changesListing);
    timer ??= setTimeout(() => void flush(), SETTLE_MS);
  }

  function onBuffer(document: vscode.TextDocument): void {
    const path = pathOf(root, document.uri);
    if (path) report({ kind: 'buffer', path, text: document.isClosed ? undefined : document.getText() });
  }

  /** Documents whose text stands in for their file. It does until they close, as the editor keeps them in step with the disk. */
  const edited = new WeakSet(vscode.workspace.textDocuments.filter((document) => document.isDirty));

  return vscode.Disposable.from(
    watcher,
    watchGitFolder(root, () => touch('.git/index', true)),
    watcher.onDidCreate((uri) => onDisk(uri, true)),
    watcher.onDidDelete((uri) => onDisk(uri, true)),
    watcher.onDidChange((uri) => onDisk(uri, false)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (!contentChanges.length) return;
      edited.add(document);
      onBuffer(document);
    }),
    vscode.workspace.onDidCloseTextDocument((document) => edited.has(document) && onBuffer(document)),
    new vscode.Disposable(() => clearTimeout(timer)),
  );
}

/** The git folder of a worktree, or of a repository that the root is only a part of, lies outside the root. */
function watchGitFolder(root: string, onMoved: () => void): vscode.Disposable {
  const watching = gitOutput(root, ['rev-parse', '--absolute-git-dir']).then((output) => {
    const folder = output?.trim();
    if (!folder || pathWithin(root, folder) !== undefined) return [];
    return [folder, join(folder, 'logs')].flatMap((base) => {
      const watcher = vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(vscode.Uri.file(base), '{HEAD,index}'),
      );
      return [watcher, watcher.onDidCreate(onMoved), watcher.onDidChange(onMoved)];
    });
  });
  return new vscode.Disposable(() => void watching.then((all) => vscode.Disposable.from(...all).dispose()));
}
