import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import type { Place, Verification } from '../../verify/report';
import { reveal, viewColumnFor } from '../documents';
import type { Host } from '../host';
import { isChanged } from '../../verify/places';

/** A file as it was at a plan's start. With no commit in the query, it is the empty side of a diff. */
const SCHEME = 'planproof-start';

export function registerStartFiles(host: Host): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent({ path, query }) {
      const given = new URLSearchParams(query);
      const [root, commit] = [given.get('root'), given.get('commit')];
      if (!root || !commit || !/^[0-9a-f]+$/.test(commit)) return '';
      return (await host.codebase(root).history()?.read(commit, path.slice(1))) ?? '';
    },
  });
}

/** What changed in a file since the start; the file itself where nothing did, or no start is known. */
export async function openPlace({ root, start: { commit } }: Verification, place: Place): Promise<void> {
  const { path, from = path, change, line } = place;
  const today = vscode.Uri.file(join(root, path));
  if (!commit || !isChanged(place)) return reveal(today, line, { preview: false });
  const empty = vscode.Uri.from({ scheme: SCHEME, path: `/${path}` });
  const before = empty.with({ path: `/${from}`, query: new URLSearchParams({ root, commit }).toString() });
  await vscode.commands.executeCommand(
    'vscode.diff',
    change === 'added' ? empty : before,
    change === 'deleted' ? empty : today,
    `${basename(path)} (since ${commit.slice(0, 8)})`,
    // A preview would take the place of the plan, where that is one too.
    { viewColumn: viewColumnFor(today), selection: line && new vscode.Range(line - 1, 0, line - 1, 0), preview: false },
  );
}
