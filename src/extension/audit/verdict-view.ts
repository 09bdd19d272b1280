import { basename } from 'node:path';
import * as vscode from 'vscode';
import { certainFixes } from '../../audit/mend';
import { pathWithin } from '../../base/paths';
import { planDocument, reveal } from '../documents';
import { messageOf, reportingErrors, withProgress } from '../feedback';
import type { Host } from '../host';
import { workspaceRoots } from '../roots';
import type { Lines } from './audits';
import { withExcerptsAt } from './excerpts';
import { applyRemedy, fixAll } from './mending';
import type { AuditAction, AuditView } from './view';

const LAST_PLAN = 'audit.plan';

/** The panel's audit view. It shows the plan that was last audited or looked at. */
export interface VerdictView {
  /** An explicit audit: it writes the verdict page, and opens the plan and the panel only where that worked. */
  audit(document: vscode.TextDocument, lines?: Lines): Promise<void>;
  show(document: vscode.TextDocument, line?: number): Promise<void>;
}

export function createVerdictView(host: Host): VerdictView {
  const {
    audits,
    context: { workspaceState, subscriptions },
  } = host;
  const view = host.panel.view('audit', { stored: false, onAction, onOpen });
  const unfolded = new Set<number>();
  let shown: vscode.TextDocument | undefined;
  let draws = 0;
  let focus: AuditView['focus'];
  let written: { readonly plan: string; readonly path: string } | undefined;

  function turnTo(document: vscode.TextDocument): void {
    if (document === shown) return;
    [shown, focus] = [document, undefined];
    unfolded.clear();
    void workspaceState.update(LAST_PLAN, document.uri.toString());
  }

  async function draw(document: vscode.TextDocument): Promise<void> {
    turnTo(document);
    const { report, error } = audits.latest(document) ?? {};
    const turn = ++draws;
    const state: AuditView = {
      plan: document.uri.scheme === 'file' ? document.uri.fsPath : document.uri.toString(),
      name: vscode.workspace.asRelativePath(document.uri, false),
      report:
        report && unfolded.size
          ? await withExcerptsAt(unfolded, report, document.getText(), host.codebase(report.root))
          : report,
      error: error === undefined ? undefined : messageOf(error),
      fixes: report ? certainFixes(report).length : 0,
      page: report && written?.plan === document.uri.toString() ? pathWithin(report.root, written.path) : undefined,
      focus,
    };
    if (turn === draws) view.update(state);
  }

  const follow = reportingErrors(
    (document: vscode.TextDocument | undefined) => document && audits.latest(document) && draw(document),
  );

  async function show(document: vscode.TextDocument, line = 0): Promise<void> {
    turnTo(document);
    focus = { line, serial: Date.now() };
    if (line) unfolded.add(line);
    await draw(document);
    view.show();
  }

  async function audit(document: vscode.TextDocument, lines?: Lines): Promise<void> {
    const report = await withProgress(`Auditing ${basename(document.fileName)}`, (options) =>
      audits.start(document, lines, options),
    );
    const { writeVerdictPage } = await import('../../report/page');
    written = { plan: document.uri.toString(), path: await writeVerdictPage(report) };
    await reveal(document.uri, undefined, { preview: false });
    await show(document);
  }

  /** After a reload, or once the plan was closed, it is audited again. */
  async function onOpen(): Promise<void> {
    const last = workspaceState.get<string>(LAST_PLAN);
    if ((shown && !shown.isClosed) || !last?.startsWith('file:')) return;
    const document = await planDocument(vscode.Uri.parse(last)).catch(() => undefined);
    if (!document) return view.update(undefined);
    await draw(document);
    // A failure shows in the view itself.
    await audits.start(document).catch(() => undefined);
  }

  async function onAction(action: AuditAction): Promise<void> {
    const document = await planDocument(shown?.uri);
    switch (action.type) {
      case 'audit':
        return audit(document, audits.latest(document)?.lines);
      case 'unfold':
        unfolded.add(action.line);
        if (!(await audits.current(document))) await audits.start(document);
        return draw(document);
      case 'fix-all':
        return fixAll(host, document);
      case 'open-page':
        return written && openPage(vscode.Uri.file(written.path));
      case 'change-root': {
        const root = await pickRoot();
        if (root === undefined) return;
        host.roots.choose(document, root);
        await withProgress(`Auditing ${basename(document.fileName)}`, (options) =>
          audits.start(document, audits.latest(document)?.lines, options),
        );
        return draw(document);
      }
      default:
        return applyRemedy(host, document, action);
    }
  }

  subscriptions.push(
    audits.onDidChange(
      (document) => (document === shown || document === vscode.window.activeTextEditor?.document) && follow(document),
    ),
    vscode.window.onDidChangeActiveTextEditor((editor) => editor?.document !== shown && follow(editor?.document)),
  );
  return { audit, show };
}

async function pickRoot(): Promise<string | undefined> {
  const folders = workspaceRoots().map((root) => ({ label: basename(root), description: root }));
  const picked = await vscode.window.showQuickPick([...folders, { label: 'Another folder…', description: '' }], {
    title: 'Check the plan against which folder?',
  });
  if (picked?.description !== '') return picked?.description;
  return (
    await vscode.window.showOpenDialog({
      canSelectFolders: true,
      canSelectFiles: false,
      openLabel: 'Check against this folder',
    })
  )?.[0]?.fsPath;
}

/** A browser cannot reach a remote window's files, so there the page opens in a tab. */
async function openPage(uri: vscode.Uri): Promise<void> {
  if (!vscode.env.remoteName) return void (await vscode.env.openExternal(uri));
  const html = new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
  vscode.window.createWebviewPanel('planproof.page', basename(uri.fsPath), vscode.ViewColumn.Active, {
    localResourceRoots: [],
  }).webview.html = html;
}
