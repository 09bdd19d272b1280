import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Asker } from '../../base/ask';
import { errorCode } from '../../base/errors';
import { readApproval } from '../../review/approval';
import type { ReviewContext, ReviewHost } from '../../review/context';
import { reopenContext } from '../../review/open-context';
import { REVIEW_QUESTIONS } from '../../review/questions';
import type { Run } from '../../review/record';
import { viewOf } from '../../review/run-view';
import { noticeUndo } from '../../review/undo';
import { startOfBuiltWork } from '../../verify/progress';
import { unsavedText } from '../basis';
import { reveal } from '../documents';
import { showError } from '../feedback';
import type { Host } from '../host';
import { editorModels } from '../models/source';
import type { PanelView } from '../panel/panel';
import { planInEditor } from './plan-buffer';

export interface Target {
  readonly flow: Run['flow'];
  readonly root: string;
  readonly planPath: string;
}

/** One plan's run in this window, drawn in the panel at each step. */
export interface Session extends Target {
  /** Drives a flow, one at a time. Resolves when it has ended, paused or been cancelled. */
  drive(flow: (host: ReviewHost) => Promise<unknown>): Promise<void>;
  /** Acts on the run: the one under way, else the one on record. Fails with the code `no-run`. */
  withContext<Result>(action: (context: ReviewContext) => Promise<Result>): Promise<Result>;
  /** Draws the run as it now stands, or empties the view where there is none. */
  refresh(): Promise<void>;
  cancel(): Promise<void>;
}

/** The view has the outcome and the open issues right under these questions. */
const SHOWN_IN_VIEW: readonly string[] = [REVIEW_QUESTIONS.gate.id, REVIEW_QUESTIONS.deadlock.id];

/** A run saves many times a second, and each drawing sends all of it to the panel. */
const DRAWING_PAUSE_MS = 50;

export function createSession(target: Target, host: Host, view: PanelView<'review'>): Session {
  const { flow, root, planPath } = target;
  const [inTurn, drawing] = [pLimit(1), pLimit(1)];
  let controller = new AbortController();
  let live: { context?: ReviewContext; activity?: string; since?: number; said: string[] } | undefined;

  /** A drawing that waits its turn. It shows all that changes until then, so no other need follow it. */
  let due: { readonly context: ReviewContext; readonly done: Promise<void> } | undefined;

  function draw(context: ReviewContext): Promise<void> {
    if (due?.context === context) return due.done;
    const done = drawing(async () => {
      if (live) await delay(DRAWING_PAUSE_MS);
      if (due?.context === context) due = undefined;
      await drawNow(context);
    }).catch(showError);
    due = { context, done };
    return done;
  }

  async function drawNow({ run, plan }: ReviewContext): Promise<void> {
    await noticeUndo({ run, plan });
    // No result holds for a plan that is gone.
    const text = await plan.read().catch(() => '');
    const approval =
      flow === 'spar' && run.stage === 'ended' ? await readApproval(root, planPath, unsavedText(planPath)) : undefined;
    view.update(
      viewOf(run, {
        text,
        approval,
        live: Boolean(live),
        activity: live?.activity,
        activityMs: live?.since && Date.now() - live.since,
      }),
    );
    await vscode.commands.executeCommand('setContext', 'planproof.hasReview', true);
  }

  function tell(activity: string | undefined): void {
    if (live) Object.assign(live, { activity: activity || undefined, since: Date.now() });
    if (live?.context) void draw(live.context);
  }

  const asker: Asker = {
    ask(question, signal) {
      // Before there is a run to draw, what was said stands in the question.
      const said = live?.context ? [] : (live?.said ?? []);
      const detail = SHOWN_IN_VIEW.includes(question.kind.id)
        ? undefined
        : [...said, question.detail].filter(Boolean).join('\n');
      tell(undefined);
      view.show();
      return host.panelAsker('review', planPath).ask({ ...question, detail }, signal);
    },
  };

  function reviewHost(): ReviewHost {
    const { signal } = controller;
    return {
      codebase: host.codebase(root),
      asker,
      models: editorModels(host),
      signal,
      openPlan: (path) => planInEditor(path, root),
      audit: (input) => host.audit(input, root, { signal }),
      startOfWork: (input, since) => host.verify(input, root, { since, signal }).then(startOfBuiltWork),
      progress: tell,
      say(line) {
        live?.said.push(line);
        if (!live?.context?.run.notices.some((notice) => notice === line)) tell(line);
      },
      onChange(context) {
        if (live && !live.context && flow === 'spar')
          void reveal(vscode.Uri.file(planPath), undefined, { preserveFocus: true });
        if (live) live.context = context;
        void draw(context);
      },
    };
  }

  const withContext: Session['withContext'] = (action) =>
    live?.context
      ? action(live.context)
      : inTurn(async () => action(await reopenContext(flow, planPath, reviewHost())));

  const refresh = (): Promise<void> =>
    live && !live.context
      ? Promise.resolve()
      : withContext(draw).catch((error: unknown) => {
          view.update(undefined);
          if (errorCode(error) !== 'no-run') throw error;
        });

  return {
    ...target,
    withContext,
    refresh,
    async drive(work) {
      await inTurn(async () => {
        live = { said: [] };
        view.update(undefined);
        view.show();
        try {
          await work(reviewHost());
        } catch (error) {
          if (!controller.signal.aborted) throw error;
        } finally {
          const { context } = live;
          live = undefined;
          host.jobLenses.refresh();
          if (context) await draw(context);
        }
      });
    },
    async cancel() {
      const cancelled = controller;
      cancelled.abort();
      await inTurn(() => {
        if (controller === cancelled) controller = new AbortController();
      });
      await drawing(() => undefined);
    },
  };
}
