import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Verification } from '../../verify/report';
import { planDocument, reveal } from '../documents';
import { messageOf, showMessage, withProgress } from '../feedback';
import type { Host } from '../host';
import { isUnitSpec } from '../replan/workspace';
import { openPlace } from './diff';
import { placesOf } from '../../verify/places';
import type { VerifyAction, VerifyView } from './view';

/** The panel's verify view. It shows the plan that was last verified, or looked at while it is being built. */
export interface WorkView {
  /** Verifies anew, and opens the plan and the panel only where that worked. */
  verify(document: vscode.TextDocument): Promise<Verification>;
  show(document: vscode.TextDocument, line?: number): Promise<void>;
  followUp(document: vscode.TextDocument): Promise<void>;
}

export function createWorkView(host: Host): WorkView {
  const { verifications } = host;
  const view = host.panel.view('verify', { stored: false, onAction });
  let shown: vscode.TextDocument | undefined;
  /** It stays in view, marked as out of date, when the plan is no longer followed. */
  let drawn: Verification | undefined;
  let focus: VerifyView['focus'];
  let offer: VerifyView['offer'];
  /** The offer that owns the view. Another one, or another plan, ends its question. */
  let offering: AbortController | undefined;

  function draw(document: vscode.TextDocument): void {
    if (document !== shown) {
      offering?.abort();
      [shown, drawn, focus, offer] = [document, undefined, undefined, undefined];
    }
    host.audits.pin(document, 'verify');
    const outcome = verifications.latest(document);
    const isOutdated = !host.audits.isFollowed(document, 'plan');
    if (!isOutdated) drawn = outcome?.report;
    if (!drawn && !outcome) return view.update(undefined);
    view.update({
      plan: document.uri.scheme === 'file' ? document.uri.fsPath : document.uri.toString(),
      name: vscode.workspace.asRelativePath(document.uri, false),
      report: drawn,
      error: outcome?.error === undefined ? undefined : messageOf(outcome.error),
      isOutdated,
      isUnit: isUnitSpec(document.uri),
      offer,
      focus,
    });
  }

  function verifyAnew(document: vscode.TextDocument): Promise<Verification> {
    return withProgress(`Verifying ${basename(document.fileName)}`, (options) =>
      verifications.start(document, options),
    );
  }

  async function show(document: vscode.TextDocument, line = 0): Promise<void> {
    if (!verifications.latest(document)) await verifyAnew(document);
    draw(document);
    focus = { line, serial: Date.now() };
    draw(document);
    view.show();
  }

  async function verify(document: vscode.TextDocument): Promise<Verification> {
    const report = await verifyAnew(document);
    await reveal(document.uri, undefined, { preview: false });
    await show(document);
    await host.page.update(document);
    return report;
  }

  async function copyPrompt(document: vscode.TextDocument): Promise<void> {
    const [report, { openWorkPrompt }] = await Promise.all([verifyAnew(document), import('../../verify/prompt')]);
    const prompt = openWorkPrompt(report);
    if (prompt) await vscode.env.clipboard.writeText(prompt);
    void showMessage(prompt ? 'Copied the open work. Paste it to your agent.' : `No work is open: ${report.rationale}`);
  }

  async function followUp(document: vscode.TextDocument): Promise<void> {
    await show(document);
    offering?.abort();
    const { signal } = (offering = new AbortController());
    const showOffer = (next: VerifyView['offer']): void => {
      offer = next;
      draw(document);
    };
    showOffer(undefined);
    await (await import('./follow-up')).followUp(host, document, showOffer, signal);
  }

  async function onAction(action: VerifyAction): Promise<unknown> {
    if (action.type === 'diff') {
      const place = drawn && placesOf(drawn).find(({ path }) => path === action.path);
      return drawn && place && openPlace(drawn, { ...place, line: action.line });
    }
    const document = await planDocument(shown?.uri);
    return { verify, 'copy-prompt': copyPrompt, 'follow-up': followUp }[action.type](document);
  }

  function follow(document: vscode.TextDocument | undefined): void {
    const isLookedAt = !shown || (!offer && document === vscode.window.activeTextEditor?.document);
    if (document && (document === shown || (isLookedAt && verifications.latest(document)))) draw(document);
  }

  host.context.subscriptions.push(
    verifications.onDidChange(follow),
    vscode.window.onDidChangeActiveTextEditor((editor) => editor?.document !== shown && follow(editor?.document)),
  );
  return { verify, show, followUp };
}
