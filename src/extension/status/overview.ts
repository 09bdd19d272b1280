import * as vscode from 'vscode';
import { PlanproofError } from '../../base/errors';
import type { PlanStatus } from '../../status/report';
import type { StatusHost } from '../../status/status';
import { isPlanByName } from '../audit/plan-files';
import { currentText } from '../basis';
import { inputOf, planDocument } from '../documents';
import { isCancellation, messageOf, showMessage } from '../feedback';
import type { Host } from '../host';
import type { OverviewAction } from './view';

/** The actions that another tab carries out. */
const COMMANDS = {
  audit: 'planproof.showPanel',
  validate: 'planproof.validate',
  review: 'planproof.review',
  spar: 'planproof.showReview',
  verify: 'planproof.verify',
} as const;

/** The panel's first tab. It shows the plan that was last looked at, and does no work while it is out of sight. */
export interface Overview {
  show(document: vscode.TextDocument): Promise<void>;
  approve(document: vscode.TextDocument): Promise<void>;
}

const nameOf = (uri: vscode.Uri): string => vscode.workspace.asRelativePath(uri, false);

export function createOverview(host: Host): Overview {
  const { audits } = host;
  const view = host.panel.view('overview', { stored: false, onAction, onOpen });
  let shown: vscode.Uri | undefined;
  let drawing: Promise<void> | undefined;
  let isDue = false;

  async function statusHost(document: vscode.TextDocument): Promise<StatusHost> {
    const root = await host.roots.of(document);
    return {
      root,
      readText: currentText,
      verify: (input) => host.verify(input, root),
      // The followed audit has a model's findings too, and tells when the plan or the code changes.
      async audit() {
        const audit = await audits.current(document, 'plan');
        if (!audit) return audits.start(document);
        if (!audit.report) throw audit.error;
        return audit.report;
      },
    };
  }

  async function statusOf(document: vscode.TextDocument): Promise<PlanStatus> {
    const { planStatus } = await import('../../status/status');
    return planStatus(await inputOf(document), await statusHost(document));
  }

  async function draw(uri: vscode.Uri): Promise<void> {
    const name = nameOf(uri);
    const outcome = await planDocument(uri)
      .then(async (document) => {
        audits.pin(document, 'overview');
        return { status: await statusOf(document) };
      })
      .catch((error: unknown) => (isCancellation(error) ? undefined : { error: messageOf(error) }));
    if (outcome && uri === shown) view.update({ name, ...outcome });
  }

  /** Changes that come during a drawing lead to one more. */
  function refresh(): Promise<void> {
    isDue = true;
    return (drawing ??= (async () => {
      while (isDue && shown) {
        isDue = false;
        await draw(shown);
      }
    })().finally(() => (drawing = undefined)));
  }

  function turnTo({ uri }: vscode.TextDocument): void {
    if (uri.toString() === shown?.toString()) return;
    shown = uri;
    view.update({ name: nameOf(uri) });
  }

  const isPlan = (document: vscode.TextDocument): boolean =>
    audits.isFollowed(document, 'plan') || isPlanByName(document);

  function onOpen(): Promise<void> {
    const inView = vscode.window.visibleTextEditors.find(({ document }) => isPlan(document));
    if (!shown && inView) turnTo(inView.document);
    return refresh();
  }

  function follow(document: vscode.TextDocument | undefined): void {
    if (document && document === vscode.window.activeTextEditor?.document && isPlan(document)) turnTo(document);
    if (!document || document.uri.toString() !== shown?.toString()) return;
    if (view.isInSight()) void refresh();
    // So that the tab does not open on a result for an earlier text.
    else view.update({ name: nameOf(document.uri) });
  }

  function show(document: vscode.TextDocument): Promise<void> {
    turnTo(document);
    view.show();
    return refresh();
  }

  async function approve(document: vscode.TextDocument): Promise<void> {
    const { approvePlan } = await import('../../status/approve');
    await show(document);
    try {
      await approvePlan(await inputOf(document), {
        ...(await statusHost(document)),
        asker: host.panelAsker('overview', document.uri.fsPath),
        save: async () => document.isDirty && document.save(),
      });
    } finally {
      host.jobLenses.refresh();
      await refresh();
    }
  }

  async function copyHandOff(document: vscode.TextDocument): Promise<void> {
    const [status, { handOffText }] = await Promise.all([statusOf(document), import('../../status/wording')]);
    if (!status.stages.some(({ action }) => action.id === 'hand-off'))
      throw new PlanproofError('not-approved', 'The approval no longer holds. Approve the plan again.');
    await vscode.env.clipboard.writeText(handOffText(status));
    void showMessage('Copied the hand-off. Paste it to your agent.');
  }

  async function onAction({ type }: OverviewAction): Promise<unknown> {
    const document = await planDocument(shown);
    if (type === 'approve') return approve(document);
    if (type === 'hand-off') return copyHandOff(document);
    await vscode.commands.executeCommand(COMMANDS[type], document.uri);
    // The person may have come back while the job ran.
    return follow(document);
  }

  host.context.subscriptions.push(
    audits.onDidChange(follow),
    vscode.window.onDidChangeActiveTextEditor((editor) => follow(editor?.document)),
    // A job in a terminal may have left a new record.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && view.isInSight() && void refresh()),
  );
  return { show, approve };
}
