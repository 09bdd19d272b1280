import type { Report } from '../audit/report';
import { PlanproofError } from '../base/errors';
import { pathWithin } from '../base/paths';
import { readTextFile } from '../base/text-file';
import type { PlanInput } from '../plan/input';
import { readApproval } from '../review/approval';
import type { ReadText } from '../validate/run';
import type { Verification } from '../verify/report';
import { isUnderWay } from '../verify/under-way';
import type { Action, PlanStatus, Stage } from './report';
import { approvalStage, auditStage, reviewStage, unreadable, validationStage, workStage } from './stages';

export interface StatusHost {
  readonly root: string;
  readonly audit: (input: PlanInput) => Promise<Report>;
  readonly verify: (input: PlanInput) => Promise<Verification>;
  /** Reads a request or a context file, for a host that has unsaved text. */
  readonly readText?: ReadText;
}

/** A plan's state. The audit and the work are looked up anew, and the rest is read from its record. It asks and writes nothing. */
export async function planStatus(input: PlanInput, host: StatusHost): Promise<PlanStatus> {
  const { path, text, savedAt } = input;
  if (path === undefined)
    throw new PlanproofError('plan-unsaved', 'Save the plan first: its state is kept by its file.');
  const { root, readText = async (file) => (await readTextFile(file))?.text } = host;
  const report = await host.audit(input);
  const [validation, review, approval, work] = await Promise.all([
    orUnreadable('validation', validationStage(path, text, readText)),
    orUnreadable('review', reviewStage(path, text)),
    orUnreadable('approval', readApproval(root, path, text).then(approvalStage)),
    orUnreadable(
      'work',
      host.verify(input).then(async (found) => workStage((await isUnderWay(found, savedAt)) ? found : undefined)),
    ),
  ]);
  const checks = [auditStage(report), validation, review];
  return {
    version: 1,
    root,
    plan: { path, name: pathWithin(root, path) ?? path, title: report.plan.title },
    stages: [...checks, approval, work].map(withoutOldGreen),
    next: nextAction(checks, approval, work),
  };
}

/** One damaged record does not hide the other jobs. */
function orUnreadable(job: Stage['job'], stage: Promise<Stage>): Promise<Stage> {
  return stage.catch((error: unknown) => {
    if (!(error instanceof PlanproofError) || error.code === 'cancelled') throw error;
    return unreadable(job, error.message);
  });
}

function withoutOldGreen(stage: Stage): Stage {
  return stage.current === false && stage.tone === 'good' ? { ...stage, tone: 'neutral' } : stage;
}

/** An approval, or work that has begun, puts the checks of the plan behind it. */
function nextAction(checks: readonly Stage[], approval: Stage, work: Stage): Action | undefined {
  // Taking a step out of the plan would complete the work, so an edit needs its approval first.
  if (work.current && approval.result === 'void') return approval.action;
  if (work.current) return work.settled ? undefined : work.action;
  if (approval.settled) return approval.action;
  return (checks.find(({ settled }) => !settled) ?? approval).action;
}
