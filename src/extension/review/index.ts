import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { once } from '../../base/collections';
import { SPAR_FILES } from '../../review/terms';
import type { Host } from '../host';
import type { Reviews } from './reviews';

export function registerReview(host: Host): void {
  const reviews = once(async (): Promise<Reviews> => (await import('./reviews')).createReviews(host, view));
  const view = host.panel.view('review', {
    onAction: async (action) => (await reviews()).act(action),
    onOpen: async () => (await reviews()).refresh(),
  });
  host.command('planproof.spar', async (topic?: unknown) =>
    (await reviews()).spar(typeof topic === 'string' ? topic : undefined),
  );
  host.command('planproof.review', async (target?: unknown) => (await reviews()).review(target, { edits: true }));
  host.command('planproof.reviewReportOnly', async (target?: unknown) =>
    (await reviews()).review(target, { edits: false }),
  );
  host.command('planproof.showReview', async (target?: unknown) => (await reviews()).show(target));
  host.command('planproof.raiseIssue', async () => (await reviews()).raiseAtCursor());

  host.jobLenses.add(async (document) => {
    const root = vscode.workspace.getWorkspaceFolder(document.uri)?.uri.fsPath;
    if (document.uri.scheme !== 'file' || root === undefined || !existsSync(join(root, SPAR_FILES.session))) return [];
    return (await import('./lens')).approvalLens(document, root);
  });
  const watcher = vscode.workspace.createFileSystemWatcher(`**/${SPAR_FILES.session}`);
  for (const listen of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete])
    listen(() => host.jobLenses.refresh());
  host.context.subscriptions.push(watcher);
}
