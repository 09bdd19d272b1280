import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { unique } from '../base/collections';
import { pathWithin } from '../base/paths';
import type { Codebase } from '../codebase/codebase';
import { isCopy, isOwnRecord } from '../codebase/derived';
import { loadPlanFile, type PlanInput } from '../plan/input';
import { type Item, plainText } from '../plan/item';
import { readPlan } from '../plan/read-plan';
import { heldApprovals } from '../review/approval';
import { findStart } from '../verify/start';
import { plansInWorkspace } from './plan-places';
import type { SessionState } from './sessions';

export interface PlanAtWork {
  readonly input: PlanInput;
  /** The commit from which its work counts, where the session knows better than the plan. */
  readonly since?: string;
  /** The lines of the steps that were ticked in this session. */
  readonly newTicks: readonly number[];
}

const MAY_BE_PLAN = /\.(?:md|markdown)$|(?:plan|task)[^/]*\.(?:txt|ya?ml|json)$/i;
const NO_PLAN = /(?:^|\/)(?:readme|changelog|review-findings)\.md$/i;
const MOST_FILES_READ = 20;

/**
 * The plans that a session may be building, the surest first: the one that passed its gate, an approved one, and those
 * in which it ticked a step. Where its beginning is unknown, all uncommitted work counts as its own.
 */
export async function plansAtWork(
  codebase: Codebase,
  gated: SessionState['gated'],
  beganAt: Date | undefined,
): Promise<PlanAtWork[]> {
  const { root } = codebase;
  const history = codebase.history();
  const base = (beganAt && (await history?.lastCommitBefore(beganAt))) ?? (await history?.commitNamed('HEAD'))?.id;
  const [saved, approvals] = await Promise.all([
    savedSince(codebase, base, beganAt),
    heldApprovals(root).catch(() => []),
  ]);

  async function atWork(input: PlanInput, since?: string, ticksSince = base): Promise<PlanAtWork> {
    const inner = input.path && pathWithin(root, input.path);
    const earlier = inner && ticksSince ? await history?.read(ticksSince, inner) : undefined;
    const isUntouched = beganAt && input.savedAt && input.savedAt < beganAt;
    const old = new Set(tickedIn(earlier ?? '', input.path).map(plainText));
    const ticked = isUntouched ? [] : tickedIn(input.text, input.path).filter((item) => !old.has(plainText(item)));
    return { input, since, newTicks: ticked.map(({ line }) => line) };
  }

  /** A plan that git did not hold is dated by its last save, which may be a tick after the work was committed. */
  async function withOwnStart(plan: PlanAtWork): Promise<PlanAtWork> {
    const { source, commit } = await findStart(plan.input, codebase, undefined);
    const isLate = source === 'plan' && base && commit && (await history?.isAncestor(base, commit));
    return isLate ? { ...plan, since: base } : plan;
  }

  const load = (path: string): Promise<PlanInput | undefined> => loadPlanFile(path).catch(() => undefined);
  const plans: PlanAtWork[] = [];
  const isNew = (path: string): boolean => !plans.some(({ input }) => input.path === path);
  if (gated?.root === root) {
    const input = gated.path ? await load(gated.path) : { text: gated.text ?? '', origin: 'inline' as const };
    if (input) plans.push(await atWork(input, gated.commit));
  }
  // An approval outlives its work, so it counts only in a session that changed something.
  for (const approval of saved.length || !beganAt ? approvals.slice(0, MOST_FILES_READ) : []) {
    const input = isNew(approval.planPath) ? await load(approval.planPath) : undefined;
    if (input) plans.push(await atWork(input, undefined, beganAt ? base : approval.commit));
  }
  const candidates = saved.filter(
    (path) => MAY_BE_PLAN.test(path) && !NO_PLAN.test(path) && !isOwnRecord(path) && !isCopy(path),
  );
  for (const path of candidates.slice(0, MOST_FILES_READ).map((inner) => join(root, inner))) {
    const input = isNew(path) ? await load(path) : undefined;
    const plan = input && (await atWork(input));
    if (plan?.newTicks.length) plans.push(await withOwnStart(plan));
  }
  return plans;
}

function tickedIn(text: string, path: string | undefined): Item[] {
  try {
    return readPlan(text, path).items.filter(({ ticked }) => ticked);
  } catch {
    // A changed file that cannot be read as a plan has no ticks.
    return [];
  }
}

/** The files that may differ from `base`, and plans that git ignores, where saved since `beganAt`. Newest first. */
async function savedSince(codebase: Codebase, base: string | undefined, beganAt: Date | undefined): Promise<string[]> {
  const history = codebase.history();
  const [staged, touched, { untracked }, placed] = await Promise.all([
    base ? history?.changesSince(base) : undefined,
    history?.touchedOnDisk(),
    codebase.checkout(),
    beganAt ? plansInWorkspace(codebase.root) : [],
  ]);
  const renamed = [...(staged ?? [])].map(([path, { to }]) => to ?? path);
  const files = await Promise.all(
    unique([...renamed, ...(touched ?? []), ...untracked, ...placed]).map(async (path) => ({
      path,
      time: (await stat(join(codebase.root, path)).catch(() => undefined))?.mtimeMs ?? -1,
    })),
  );
  return files
    .filter(({ time }) => time >= (beganAt?.getTime() ?? 0))
    .sort((a, b) => b.time - a.time)
    .map(({ path }) => path);
}
