import { pathWithin } from '../base/paths';
import { phrase, redact } from '../base/redact';
import type { RunOptions } from '../base/run';
import { ageTextCaches } from '../base/text-cache';
import type { Codebase } from '../codebase/codebase';
import { letGitStart } from '../codebase/git';
import type { PlanInput } from '../plan/input';
import { readPlan } from '../plan/read-plan';
import { redactorOf } from '../plan/redactor';
import { requirePlan } from '../plan/require-plan';
import { CHECKS } from './checks/index';
import { allowForGaps } from './checks/paths/not-checked-out';
import { withoutOtherRepository } from './checks/paths/outside-paths';
import { type Context, openContext } from './context/context';
import { decide } from './decision';
import { foldFinishedWork, withoutBuiltSteps } from './findings/already-done';
import { reportItems, reportRedactor } from './findings/findings';
import { beforeDryRun, needsDryRun } from './findings/pending';
import { waiversIn } from './findings/waivers';
import { openPast } from './history/past';
import type { SavedVersion } from './history/saved-versions';
import type { Report } from './report';

export interface AuditOptions extends RunOptions {
  /** Set for an audit that an agent asks for, since the agent could write its own waivers. */
  readonly ignoreWaivers?: boolean;
  /** For a first answer in the editor: leaves the dry run out. Where the plan needs one, the report is `pending`. */
  readonly lookUpsOnly?: boolean;
  /** From `rememberPlan`. Without them, all of a plan that git does not hold is as new as its last save. */
  readonly saves?: Promise<readonly SavedVersion[]>;
  /** Is given what a whole audit has worked out, so that the map need not apply the plan's edits again. */
  readonly keep?: (context: Context) => void;
}

const HISTORY_REFUSED =
  'Git refuses a repository that another user owns, so no history was read, and what was renamed reads as missing. ' +
  'If you trust it, add its folder with "git config --global --add safe.directory".';

/** Checks a plan against a codebase. It asks nothing and writes nothing. */
export async function auditPlan(
  input: PlanInput,
  codebase: Codebase,
  { signal, progress, ignoreWaivers, lookUpsOnly = false, saves, keep }: AuditOptions = {},
): Promise<Report> {
  ageTextCaches();
  const planPath = input.path && pathWithin(codebase.root, input.path);
  // Git lists the files and reads the history while the plan is parsed. A failure surfaces where the list is awaited.
  const listing = codebase.tree();
  listing.catch(() => undefined);
  const past = openPast(codebase, input, saves);
  await letGitStart();
  const plan = readPlan(input.text, input.path);
  requirePlan(plan);

  const pending = lookUpsOnly && needsDryRun(plan);
  const context = openContext({ plan, planPath, codebase, tree: await listing, past, signal, skipsDryRun: pending });
  signal?.throwIfAborted();
  progress?.('Searching the code');
  const words = (await Promise.all(CHECKS.map((check) => check.words?.(context) ?? []))).flat();
  // Git searches in a process of its own while the plan's secrets are found, the parsers load and the edits are applied.
  const [, planRedactor] = await Promise.all([
    codebase.search(words, signal),
    letGitStart().then(() => redactorOf(plan)),
    letGitStart().then(() => context.dryRun()),
  ]);
  signal?.throwIfAborted();
  progress?.('Checking the plan');
  const found = withoutOtherRepository(context, (await Promise.all(CHECKS.map((check) => check.run(context)))).flat());
  const known = pending ? beforeDryRun(plan, found) : found;
  const drafts = await withoutBuiltSteps(context, foldFinishedWork(await allowForGaps(context, known)));
  signal?.throwIfAborted();
  const redactor = await reportRedactor(planRedactor, drafts, codebase);
  const applyWaiver = waiversIn(ignoreWaivers ? '' : (input.document ?? plan.text), redactor);
  const verdict = decide(await reportItems(drafts, { plan, codebase, redactor }, applyWaiver));
  const { isRefused } = await codebase.checkout();
  // A host may end as soon as it has the report.
  await saves;
  if (!pending) keep?.(context);
  return {
    version: 1,
    root: codebase.root,
    plan: { title: redactor.line(plan.title), path: input.path, origin: input.origin, form: plan.form },
    ...verdict,
    ...(pending && { pending }),
    rationale: isRefused ? phrase`${verdict.rationale} ${redact(HISTORY_REFUSED)}` : verdict.rationale,
  };
}
