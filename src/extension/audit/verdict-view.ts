import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { certainFixes } from '../../audit/findings/mend';
import type { Report } from '../../audit/report';
import { pathWithin } from '../../base/paths';
import { followFiles } from '../basis';
import { planDocument, reveal } from '../documents';
import { messageOf, reportingErrors, withProgress } from '../feedback';
import type { Host } from '../host';
import { workspaceRoots } from '../roots';
import type { Lines, Scope } from './audits';
import { withExcerptsAt } from './excerpts';
import { applyRemedy, fixAll, freshReport } from './mending';
import type { AuditAction, AuditView } from './view';

const LAST_PLAN = 'audit.plan';

/** The panel's audit view. It shows the plan that was last audited or looked at. */
export interface VerdictView {
  /** An explicit audit: it writes the verdict page, and opens the plan and the panel only where that worked. */
  audit(document: vscode.TextDocument, lines?: Lines): Promise<void>;
  show(document: vscode.TextDocument, line?: number, scope?: Scope): Promise<void>;
}

export function createVerdictView(host: Host): VerdictView {
  const {
    audits,
    page,
    context: { workspaceState, subscriptions },
  } = host;
  const view = host.panel.view('audit', { stored: false, onAction, onOpen });
  const unfolded = new Set<number>();
  let shown: vscode.TextDocument | undefined;
  let scope: Scope = 'plan';
  /** What was last drawn of `shown`. It stays in view, marked as out of date, when the plan is no longer followed. */
  let drawn: Report | undefined;
  let draws = 0;
  let focus: AuditView['focus'];

  const files = followFiles(() => shown && draw(shown));

  /** The plan's where it is followed. */
  const mainScope = (document: vscode.TextDocument): Scope => (audits.latest(document)?.lines ? 'selection' : 'plan');

  function turnTo(document: vscode.TextDocument, wanted?: Scope): void {
    if (!wanted && document === shown && (scope === 'plan' || audits.isFollowed(document, scope))) return;
    scope = wanted ?? mainScope(document);
    if (document === shown) return;
    [shown, focus, drawn] = [document, undefined, undefined];
    audits.pin(document, 'audit');
    files.follow(document.uri.scheme === 'file' ? [document.uri.fsPath] : []);
    unfolded.clear();
    void workspaceState.update(LAST_PLAN, document.uri.toString());
  }

  function whyOutdated(document: vscode.TextDocument): string | undefined {
    if (document.uri.scheme === 'file' && !document.isDirty && !existsSync(document.uri.fsPath))
      return 'was moved or deleted';
    return audits.isFollowed(document, scope) ? undefined : 'was closed, or is no longer taken for a plan';
  }

  async function draw(document: vscode.TextDocument): Promise<void> {
    turnTo(document);
    const { report: latest, error } = audits.latest(document, scope) ?? {};
    const outdated = whyOutdated(document);
    const report = (drawn = outdated ? (latest ?? drawn) : latest);
    const turn = ++draws;
    if (outdated && !report) return view.update(undefined);
    const written = page.pathFor(document);
    const state: AuditView = {
      plan: document.uri.scheme === 'file' ? document.uri.fsPath : document.uri.toString(),
      name: vscode.workspace.asRelativePath(document.uri, false),
      report:
        report && unfolded.size
          ? await withExcerptsAt(unfolded, report, document.getText(), host.codebase(report.root))
          : report,
      error: error === undefined ? undefined : messageOf(error),
      outdated,
      fixes: report ? certainFixes(report).length : 0,
      page: report && !outdated && written ? pathWithin(report.root, written) : undefined,
      focus,
    };
    if (turn === draws) view.update(state);
  }

  const follow = reportingErrors(
    (document: vscode.TextDocument | undefined) =>
      document && (document === shown || audits.latest(document)) && draw(document),
  );

  async function show(document: vscode.TextDocument, line?: number, wanted?: Scope): Promise<void> {
    turnTo(document, wanted ?? mainScope(document));
    focus = { line: line ?? 0, serial: Date.now() };
    if (line) unfolded.add(line);
    await draw(document);
    view.show();
  }

  async function audit(document: vscode.TextDocument, lines?: Lines): Promise<void> {
    const wanted = lines ? 'selection' : 'plan';
    const open = async (): Promise<void> => {
      await reveal(document.uri, undefined, { preview: false });
      await show(document, undefined, wanted);
    };
    const whole = withProgress(`Auditing ${basename(document.fileName)}`, (options) =>
      audits.start(document, lines, options),
    );
    // The panel takes a while to load, so it opens on the look-ups while the dry run goes on.
    const first = await Promise.race([audits.earliest(document, wanted).then((early) => early?.report), whole]);
    if (first?.pending) await (await import('../../report/page')).requireWritablePage(first.root).then(open);
    const report = await whole;
    await page.write(document, report);
    await (first?.pending ? draw(document) : open());
    await page.addMap(document, report);
  }

  /** After a reload the plan is audited again. */
  async function onOpen(): Promise<void> {
    const last = workspaceState.get<string>(LAST_PLAN);
    if (shown || !last?.startsWith('file:')) return;
    const document = await planDocument(vscode.Uri.parse(last)).catch(() => undefined);
    if (!document) return view.update(undefined);
    // A failure shows in the view itself.
    await Promise.all([audits.start(document).catch(() => undefined), draw(document)]);
  }

  async function onAction(action: AuditAction): Promise<void> {
    const document = await planDocument(shown?.uri);
    const lines = audits.latest(document, scope)?.lines;
    switch (action.type) {
      case 'audit':
        return audit(document, lines);
      case 'unfold':
        unfolded.add(action.line);
        await freshReport(host, document, scope);
        return draw(document);
      case 'fix-all':
        return fixAll(host, document, scope);
      case 'open-page': {
        // There is one page for all plans, and the verdict has followed the text since it was written.
        const { report } = await freshReport(host, document, scope);
        const path = await page.write(document, report);
        await withProgress('Drawing the map', () => page.addMap(document, report));
        return openPage(vscode.Uri.file(path));
      }
      case 'change-root': {
        const root = await pickRoot();
        if (root === undefined) return;
        host.roots.choose(document, root);
        await withProgress(`Auditing ${basename(document.fileName)}`, (options) =>
          audits.start(document, lines, options),
        );
        return draw(document);
      }
      default:
        return applyRemedy(host, document, action, scope);
    }
  }

  subscriptions.push(
    files,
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
