import pLimit from 'p-limit';
import { auditPlan } from '../audit/audit';
import { rememberPlan } from '../audit/history/saved-versions';
import type { Report } from '../audit/report';
import type { Asker } from '../base/ask';
import { cached } from '../base/collections';
import { causeOf } from '../base/errors';
import { pathWithin } from '../base/paths';
import type { RunOptions } from '../base/run';
import type { Codebase } from '../codebase/codebase';
import { type FileTree, fileTree } from '../codebase/file-tree';
import {
  type Model,
  type ModelChoice,
  ModelError,
  type ModelMode,
  type ModelRequest,
  type ModelSource,
} from '../models/model';
import type { PlanInput } from '../plan/input';
import { INTERVIEW_FORECAST, likelyCalls, panelFor, roundsForecast } from './forecast';
import type { Journal } from './journal';
import type { PlanDocument } from './plan-document';
import type { Run } from './record';
import { redactorOfRun, tidy } from './run';
import { SELF } from './terms';

/** What spar and review need from the editor or the CLI. */
export interface ReviewHost extends RunOptions {
  readonly codebase: Codebase;
  readonly asker: Asker;
  readonly models: ModelSource;
  /** A line that stays in view, unlike progress. */
  readonly say?: (line: string) => void;
  /** The default is the file on disk. */
  readonly openPlan?: (path: string) => PlanDocument;
  /** The default audits in this thread. */
  readonly audit?: (input: PlanInput) => Promise<Report>;
  /** The commit from which a half-built plan's work counts, looking back to `since`. Undefined where nothing is built. */
  readonly startOfWork?: (input: PlanInput, since?: string) => Promise<string | undefined>;
  /** Told after each saved step. While the run is under way, a person's actions go to this context. */
  readonly onChange?: (context: ReviewContext) => void;
}

export type Consulted<Reply> =
  { readonly reply: Reply; readonly by: string } | { readonly reply?: undefined; readonly malformed: boolean };

/** A run with all that its steps work on. */
export interface ReviewContext extends Journal, Pick<ReviewHost, 'say' | 'signal'>, Partial<Pick<ReviewHost, 'asker'>> {
  readonly plan: PlanDocument;
  readonly codebase: Codebase;
  audit(text: string): Promise<Report>;
  /** Finds the model for the run's mode, and notes in the record who will review. Asks for consent where needed. */
  engage(): Promise<Model | undefined>;
  isEngaged(): boolean;
  /** Undefined before `engage`, and after the model has failed. */
  model(): Model | undefined;
  /** Whether the model has failed since `engage`. */
  hasFailed(): boolean;
  /**
   * One conversation. A model that gives no usable reply has failed, and is not tried again until the next `engage`.
   * With `mayAskAgain`, a malformed reply is not yet a failure.
   */
  consult<Reply>(
    request: Omit<ModelRequest<Reply>, 'redactor' | 'codebase' | 'signal' | 'onUsage'>,
    options?: { readonly mayAskAgain: boolean },
  ): Promise<Consulted<Reply>>;
  /** Shows `activity` as under way while `work` runs, and then whatever else still is. */
  during<Result>(activity: string, work: () => Promise<Result>): Promise<Result>;
  /** Runs steps that decide issues' fates one after another, since a person acts while the engine does. */
  inTurn<Result>(step: () => Promise<Result>): Promise<Result>;
}

const REVIEW_OUTPUT = /(?:^|\/)\.agents\/sessions\/[^/]+\/(?:review\.md$|dismissed-issues\.md$|rounds\/)/;

export function createContext(
  journal: Journal,
  plan: PlanDocument,
  host: Omit<ReviewHost, 'asker'> & Pick<ReviewContext, 'asker'>,
): ReviewContext {
  const { run } = journal;
  const log = run.spar && pathWithin(run.root, run.spar.logPath);
  const codebase = without(host.codebase, (path) => path === log || REVIEW_OUTPUT.test(path));
  const audit =
    host.audit ??
    ((input: PlanInput) =>
      auditPlan(input, codebase, { saves: rememberPlan(input.path, codebase), signal: host.signal }));
  const reports = new Map<string, Promise<Report>>();
  const choices = new Map<ModelMode, Promise<ModelChoice>>();
  let model: Model | undefined;
  let hasFailed = false;
  const activities: string[] = [];

  function notify(words: string): void {
    const notice = tidy(run, words);
    if (run.notices.includes(notice)) return;
    run.notices.push(notice);
    host.say?.(notice);
  }

  async function forecast(): Promise<string> {
    const rounds = roundsForecast(run, likelyCalls(run, panelFor(run, await plan.read())));
    if (run.stage === 'interview')
      return run.leg.cap ? `${INTERVIEW_FORECAST}\nThen the review: ${rounds}` : INTERVIEW_FORECAST;
    return run.stage === 'rounds'
      ? rounds
      : `Likely 1 or 2 model calls for each challenge.\nIf you review again: ${rounds}`;
  }

  function goOnWithout(notice: string): void {
    model = undefined;
    if (run.backend) run.backend.fellBack = true;
    notify(notice);
  }

  return {
    ...journal,
    plan,
    codebase,
    signal: host.signal,
    say: host.say,
    asker: host.asker,
    inTurn: pLimit(1),
    model: () => model,
    hasFailed: () => hasFailed,
    isEngaged: () => choices.size > 0,
    audit: (text) => cached(reports, text, () => audit(inputOf(run, text))),
    async during(activity, work) {
      activities.push(activity);
      host.progress?.(activity);
      try {
        return await work();
      } finally {
        activities.splice(activities.lastIndexOf(activity), 1);
        host.progress?.(activities.at(-1) ?? '');
      }
    },
    async engage() {
      const { mode } = run.leg;
      reports.clear();
      const choice =
        mode === 'self' || mode === 'off'
          ? undefined
          : await cached(choices, mode, async () => host.models(mode, host.signal, await forecast()));
      [model, hasFailed] = [choice?.model, false];
      run.backend = { name: model?.name ?? SELF, fellBack: false };
      if (choice && !choice.model && !choice.isOff) {
        if (mode === 'auto') notify(`${choice.reason} The built-in checks run alone.`);
        else goOnWithout(`Fell back to the built-in checks (${SELF}). ${choice.reason}`);
      }
      return model;
    },
    async consult(request, options) {
      const asked = model;
      if (!asked) return { malformed: false };
      const round = run.rounds.find(({ done }) => !done);
      const since = Date.now();
      try {
        const reply = await asked.complete({
          ...request,
          redactor: redactorOfRun(run),
          codebase,
          signal: host.signal,
          onUsage(used) {
            for (const usage of round ? [run.usage, round.usage] : [run.usage]) {
              for (const name of ['calls', 'inputTokens', 'outputTokens'] as const) usage[name] += used[name];
            }
          },
        });
        return { reply, by: asked.name };
      } catch (error) {
        host.signal?.throwIfAborted();
        const malformed = error instanceof ModelError && error.failure === 'malformed';
        if (model && !(malformed && options?.mayAskAgain)) {
          hasFailed = true;
          goOnWithout(`The model failed. ${causeOf(error)}`);
        }
        return { malformed };
      } finally {
        // A round keeps its own time, since its conversations overlap.
        if (!round) run.usage.milliseconds += Date.now() - since;
      }
    },
  };
}

function inputOf({ plan }: Run, text: string): PlanInput {
  return {
    text,
    path: plan.path,
    origin: plan.path ? 'file' : 'inline',
    savedAt: plan.savedAt ? new Date(plan.savedAt) : undefined,
  };
}

/** Reviewers can read the workspace, and must not find earlier rounds in it. */
function without(codebase: Codebase, isHidden: (path: string) => boolean): Codebase {
  const trees = new WeakMap<FileTree, FileTree>();
  const shown = (paths: readonly string[]): string[] => paths.filter((path) => !isHidden(path));
  return {
    ...codebase,
    async tree() {
      const tree = await codebase.tree();
      return cached(trees, tree, () => (tree.files.some(isHidden) ? fileTree(shown(tree.files)) : tree));
    },
    read: (path) => (isHidden(path) ? Promise.resolve({ status: 'absent' }) : codebase.read(path)),
    search: async (words, signal) =>
      new Map([...(await codebase.search(words, signal))].map(([word, paths]) => [word, shown(paths)])),
  };
}
