import { groupBy } from '../base/collections';
import { LIMITS } from '../base/limits';
import { pathWithin } from '../base/paths';
import type { RunOptions } from '../base/run';
import { plural, thousands } from '../base/words';
import type { Codebase } from '../codebase/codebase';
import { isCopy } from '../codebase/derived';
import type { PlanInput } from '../plan/input';
import type { Plan } from '../plan/plan';
import { readPlan } from '../plan/read-plan';
import { redactorOf } from '../plan/redactor';
import { requirePlan } from '../plan/require-plan';
import { openContext } from './context';
import { progressOf } from './progress';
import type { StepStatus, Verification, VerifiedStep } from './report';
import { showExtras, showSteps } from './show';
import { beforeOwnWork, findStart } from './start';
import { judgeSteps } from './steps';
import { findExtras } from './unplanned';
import { readWork } from './work';

export interface VerifyOptions extends RunOptions {
  /** Any name of the commit from which work counts. By default the commit at approval, else where the plan was written. */
  readonly since?: string;
}

/** Compares a plan with all that changed since its start. It runs nothing and writes nothing. */
export async function verifyPlan(
  input: PlanInput,
  codebase: Codebase,
  { since, signal, progress }: VerifyOptions = {},
): Promise<Verification> {
  const planPath = input.path && pathWithin(codebase.root, input.path);
  // Git works while the plan is parsed.
  const found = Promise.all([findStart(input, codebase, since), codebase.tree()]);
  found.catch(() => undefined);
  const plan = readPlan(input.text, input.path);
  requirePlan(plan);

  progress?.('Reading the changes');
  const start = await beforeOwnWork((await found)[0], createdPaths(plan), codebase.history());
  const work = await readWork(codebase, start.commit, plan);
  signal?.throwIfAborted();
  progress?.('Checking the work');
  const context = await openContext({ plan, planPath, codebase, signal }, work);
  const { steps: judged, checks, observations, unread } = await judgeSteps(context);
  signal?.throwIfAborted();

  const redactor = redactorOf(plan);
  const steps = await showSteps(judged, plan, codebase, redactor);
  const extras = showExtras(findExtras(context, observations), redactor);
  const counts = countsOf(steps);
  const gaps = steps.flatMap((step) => step.gaps).length;
  const isChecked = steps.some(({ status }) => status !== 'unchecked');
  const unreadFiles = work.unread.filter((path) => !isCopy(path)).length;
  const isAllRead = !unread.size && !unreadFiles;
  const unplanned = extras.unplanned.length + extras.unplannedDeclarations.length;
  const sums = [
    progressOf({ counts }),
    counts.unchecked && `${counts.unchecked} not checked`,
    gaps ? plural(gaps, 'gap') : 'no gap',
    unplanned && plural(unplanned, 'unplanned change'),
    unread.size && `${plural(unread.size, 'block')} not read`,
    unreadFiles && `${plural(unreadFiles, 'changed file')} not read`,
  ];
  const notes = [
    work.unread.length &&
      `More files changed than the limit of ${thousands(LIMITS.changedFiles)}, so ${plural(work.unread.length, 'file')} went unread, from ${work.unread[0]} on. A later start leaves fewer.`,
    ...[...groupBy([...unread], ([, reason]) => reason)].map(([reason, [first, ...more]]) => {
      const others = more.length ? `, and ${plural(more.length, 'more block')},` : '';
      return `The code at line ${first?.[0].item.line}${others} was not checked: ${reason}.`;
    }),
    checks.length &&
      `Left to you, since verify runs nothing: ${plural(checks.length, 'step')} that only ${checks.length === 1 ? 'checks' : 'check'} the work.`,
  ];
  return {
    version: 1,
    decision: gaps ? 'incomplete' : isChecked && isAllRead ? 'complete' : 'unchecked',
    rationale: redactor.line(
      isChecked || !isAllRead
        ? `${sums.filter(Boolean).join(', ')}.`
        : 'No step names a file, a name or code that could be checked.',
    ),
    root: codebase.root,
    plan: { title: redactor.line(plan.title), path: input.path, origin: input.origin, form: plan.form },
    start: { ...start, message: redactor.line(start.message, 400) },
    counts,
    steps,
    checks: checks.map(({ item, title }) => ({ line: item.line, title: redactor.line(title) })),
    ...extras,
    notes: notes.flatMap((note) => (note ? redactor.line(note) : [])),
  };
}

function createdPaths({ edits }: Plan): string[] {
  return edits.flatMap((edit) => (edit.subject === 'file' && edit.kind === 'create' ? edit.reference.path : []));
}

function countsOf(steps: readonly VerifiedStep[]): Verification['counts'] {
  const own = steps.some(({ isStep }) => isStep) ? steps.filter(({ isStep }) => isStep) : steps;
  const counts: Record<StepStatus, number> = { done: 0, differs: 0, partial: 0, 'not-started': 0, unchecked: 0 };
  for (const { status } of own) counts[status]++;
  return counts;
}
