import { join } from 'node:path';
import * as vscode from 'vscode';
import { PlanproofError } from '../../base/errors';
import { type ConsensusOptions, runConsensus } from '../../review/consensus/consensus';
import { challengeIssue, raiseOwnIssue, settleIssue } from '../../review/person';
import { REVIEW_QUESTIONS } from '../../review/questions';
import { runSpar, sparPaths } from '../../review/spar/spar';
import { SPAR_FILES } from '../../review/terms';
import { undoRevision } from '../../review/undo';
import type { ReviewAction } from '../../review/view';
import { followFiles } from '../basis';
import { planDocument } from '../documents';
import { showMessage } from '../feedback';
import type { Host } from '../host';
import type { PanelView } from '../panel/panel';
import { workspaceRoots } from '../roots';
import { createSession, type Session, type Target } from './session';
import { consensusSettings, sparSettings } from './settings';

export interface Reviews {
  spar(topic?: string): Promise<void>;
  review(target: unknown, options: { readonly edits: boolean }): Promise<void>;
  /** Opens the view; for a plan's Uri, on that plan's spar. */
  show(target: unknown): Promise<void>;
  refresh(): Promise<void>;
  raiseAtCursor(): Promise<void>;
  act(action: ReviewAction): Promise<unknown>;
}

export function createReviews(host: Host, view: PanelView<'review'>): Reviews {
  let current: Session | undefined;
  // Nobody asked for this refresh, so a failure empties the view and raises no message.
  const files = followFiles(() => current?.refresh().catch(() => undefined));

  function turnTo({ flow, root, planPath }: Target): Session {
    files.follow([planPath, join(root, SPAR_FILES.session)]);
    return (current = createSession({ flow, root, planPath }, host, view));
  }

  /** The panel shows one run, so another plan's is interrupted; it can be resumed. */
  async function open(target: Target): Promise<Session> {
    if (current?.flow === target.flow && current.planPath === target.planPath && current.root === target.root)
      return current;
    await current?.cancel();
    return turnTo(target);
  }

  async function shown(): Promise<Session | undefined> {
    const state = current ? undefined : await view.state();
    return current ?? (state && turnTo(state));
  }

  async function start(
    target: Target,
    { topic, ...options }: { readonly topic?: string } & Pick<ConsensusOptions, 'decideFirst' | 'edits'>,
  ): Promise<void> {
    const { flow, root, planPath } = target;
    const session = await open(target);
    await session.cancel();
    await session.drive((reviewHost) =>
      flow === 'spar'
        ? runSpar({ ...sparSettings(root), planPath, topic }, reviewHost)
        : runConsensus(planPath, { ...consensusSettings(root), ...options }, reviewHost),
    );
    await session.refresh();
  }

  host.context.subscriptions.push(files, new vscode.Disposable(() => void current?.cancel()));

  return {
    async spar(topic) {
      const root = await sparRoot();
      if (root !== undefined)
        await start({ flow: 'spar', root, planPath: sparPaths(root, sparSettings(root)).planPath }, { topic });
    },
    async review(target, options) {
      const document = await planDocument(target);
      const root = await host.roots.of(document);
      const uri = document.isUntitled ? await vscode.workspace.save(document.uri) : document.uri;
      if (uri?.scheme !== 'file') {
        throw new PlanproofError(
          'plan-unsaved',
          'A review revises its plan and can be resumed, so the plan has to be a file. Save it first.',
        );
      }
      await start({ flow: 'consensus', root, planPath: uri.fsPath }, options);
    },
    async show(target) {
      const root = target instanceof vscode.Uri ? vscode.workspace.getWorkspaceFolder(target)?.uri.fsPath : undefined;
      const session =
        root !== undefined && target instanceof vscode.Uri
          ? await open({ flow: 'spar', root, planPath: target.fsPath })
          : await shown();
      view.show();
      await session?.refresh();
    },
    refresh: async () => (await shown())?.refresh(),
    async raiseAtCursor() {
      const [session, editor] = [await shown(), vscode.window.activeTextEditor];
      if (!session || editor?.document.uri.fsPath !== session.planPath) {
        throw new PlanproofError(
          'no-run',
          'Put the cursor on a line of the plan that the Review tab shows, or start a review of this plan first.',
        );
      }
      const line = editor.selection.active.line + 1;
      const words = await host.asker.ask<string>({
        kind: REVIEW_QUESTIONS.ownIssue,
        prompt: `What is wrong with line ${line}?`,
        choices: [],
        freeText: true,
        door: 'two-way',
        flag: '--issue "<line>:<text>"',
      });
      if (!words) return;
      await session.withContext((context) => raiseOwnIssue(context, words, line));
      view.show();
    },
    async act(action) {
      const session = await shown();
      if (!session) return undefined;
      switch (action.type) {
        case 'cancel':
          return session.cancel();
        case 'resume':
          return start(session, { decideFirst: true, edits: !(await view.state())?.isReportOnly });
        case 'undo':
          return session.withContext(undoRevision);
        case 'raise':
          return session.withContext((context) => raiseOwnIssue(context, action.text, action.line));
        case 'settle':
          return session.withContext((context) => settleIssue(context, action.id));
        case 'challenge':
          return session.withContext((context) => challengeIssue(context, action.id, action.reason));
        case 'copyHandOff': {
          await session.refresh();
          const prompt = (await view.state())?.handOff;
          if (!prompt)
            throw new PlanproofError('changed-meanwhile', 'The approval no longer holds, so nothing was copied.');
          await vscode.env.clipboard.writeText(prompt);
          return void showMessage('The hand-off prompt is on the clipboard.');
        }
      }
    },
  };
}

/** The folder of the file in view, else the only one, else the person's pick. */
async function sparRoot(): Promise<string | undefined> {
  const roots = workspaceRoots();
  if (!roots.length)
    throw new PlanproofError('codebase-unreachable', 'No folder is open. Open the folder that you want to plan for.');
  const active = vscode.window.activeTextEditor?.document.uri;
  const folder = active && vscode.workspace.getWorkspaceFolder(active);
  return (
    folder?.uri.fsPath ?? (roots.length === 1 ? roots[0] : (await vscode.window.showWorkspaceFolderPick())?.uri.fsPath)
  );
}
