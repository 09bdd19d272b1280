import { join, resolve } from 'node:path';
import { auditPlan } from '../../audit/audit';
import type { Report } from '../../audit/report';
import { unique } from '../../base/collections';
import { PlanproofError } from '../../base/errors';
import { leadsOutside, pathWithin } from '../../base/paths';
import { type Codebase, openCodebase } from '../../codebase/codebase';
import { gitOutput } from '../../codebase/git';
import { gitHistory } from '../../codebase/history';
import { loadPlanFile, type PlanInput } from '../../plan/input';
import type { Failure } from '../../report/batch';
import { isBuilt } from '../../verify/progress';
import type { Place, Verification } from '../../verify/report';
import { verifyPlan } from '../../verify/verify';

export interface PullRequest {
  readonly root: string;
  readonly base: string;
  readonly isPlan: (path: string) => boolean;
  /** A plan that it must build in full. */
  readonly plan?: string;
}

export interface Checked {
  readonly audits: Report[];
  readonly verifications: Verification[];
  readonly failures: Failure[];
}

/** Audits the plans that a pull request changes, and verifies those that it works on. */
export async function checkPullRequest({ root, base, isPlan, plan }: PullRequest): Promise<Checked> {
  const [codebase, history] = [openCodebase(root), gitHistory(root)];
  const fork = await forkPoint(root, base);
  const changes = await history.changesSince(fork);
  const changed = new Set([...changes].map(([path, { to }]) => to ?? path));
  const changedPlans = [...changed].filter((path) => changes.get(path)?.status !== 'deleted' && isPlan(path));
  const hasWork = [...changed].some((path) => !isPlan(path));
  const named = plan && resolve(root, plan);
  const checked: Checked = { audits: [], verifications: [], failures: [] };

  for (const path of unique([...changedPlans.map((inner) => join(root, inner)), ...(named ? [named] : [])])) {
    try {
      const input = await planInside(path, codebase);
      const inner = pathWithin(root, path) ?? '';
      // An older plan counts from its own start, since earlier pull requests may have built a part of it.
      const since = changes.get(inner)?.status === 'added' ? fork : undefined;
      const report = await verifyPlan(input, codebase, { since });
      // An audit would hold the plan's own work against it: a file to create is there already.
      const isBeingBuilt = hasWork && report.steps.some(({ status }) => isBuilt(status) || status === 'partial');
      if (changedPlans.includes(inner) && !isBeingBuilt) checked.audits.push(await auditPlan(input, codebase));
      const own = ownPart(report, changed, path === named);
      if (path === named || hasWork || own.steps.some(({ gaps }) => gaps.length)) checked.verifications.push(own);
    } catch (error) {
      if (!(error instanceof PlanproofError) || !error.code.startsWith('plan-')) throw error;
      checked.failures.push({ path, code: error.code, message: error.message });
    }
  }
  return checked;
}

/** What the pull request answers for: its own unplanned changes, and the gaps of ticked steps, or of all. */
function ownPart(report: Verification, changed: ReadonlySet<string>, mustBeComplete: boolean): Verification {
  const isOwn = ({ path }: Place): boolean => changed.has(path);
  return {
    ...report,
    steps: report.steps.map((step) => ({ ...step, gaps: step.gaps.filter((gap) => mustBeComplete || gap.ticked) })),
    unplanned: report.unplanned.filter(isOwn),
    unplannedDeclarations: report.unplannedDeclarations.filter(isOwn),
  };
}

/** A pull request could otherwise have any file of the runner quoted, by a link. */
async function planInside(path: string, { root }: Codebase): Promise<PlanInput> {
  if (!(await leadsOutside(root, path))) return loadPlanFile(path);
  throw new PlanproofError('plan-unreadable', `The plan ${path} leads outside the repository.`);
}

async function forkPoint(root: string, base: string): Promise<string> {
  const commit = await gitHistory(root).commitNamed(base);
  const fork = commit && (await gitOutput(root, ['merge-base', commit.id, 'HEAD']))?.trim();
  if (fork) return fork;
  throw new PlanproofError('no-base', `Git's history does not reach "${base}". Check out with "fetch-depth: 0".`);
}
