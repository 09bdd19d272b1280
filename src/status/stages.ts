// Each job's result, in the one shape that the overview shows.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { alarmsOf, decisionFor } from '../audit/decision';
import type { Report } from '../audit/report';
import { withNewlines } from '../base/text-file';
import { decisionLook } from '../report/looks';
import { verificationLook } from '../report/verification-looks';
import type { Approval } from '../review/approval';
import { openRunStore } from '../review/journal';
import type { Run } from '../review/record';
import { openIssues } from '../review/run';
import { isPassed } from '../review/stop-rule';
import { isReviewed, outcomeSentence } from '../review/wording';
import { defaultOutputs, digestOf } from '../validate/outputs';
import { lastValidation } from '../validate/record';
import type { ReadText } from '../validate/run';
import type { Verification } from '../verify/report';
import type { Action, Stage } from './report';

export const ACTIONS = {
  audit: { id: 'audit', label: 'Show the audit' },
  validation: { id: 'validate', label: 'Validate' },
  review: { id: 'review', label: 'Review' },
  approval: { id: 'approve', label: 'Approve' },
  work: { id: 'verify', label: 'Verify work' },
} as const satisfies Record<Stage['job'], Action>;

const VALIDATION_LOOKS = {
  PASS: { label: 'Pass', tone: 'good' },
  FAIL: { label: 'Fail', tone: 'bad' },
  BLOCKED: { label: 'Blocked', tone: 'warning' },
  ERROR: { label: 'Error', tone: 'bad' },
} as const;

function notRun(job: Stage['job'], label: string, summary: string): Stage {
  return { job, result: 'none', label, tone: 'neutral', summary, settled: false, open: [], action: ACTIONS[job] };
}

export function unreadable(job: Stage['job'], cause: string): Stage {
  return { ...notRun(job, 'Cannot be read', cause), result: 'unreadable', tone: 'bad' };
}

export function auditStage(report: Report): Stage {
  const { label, tone } = decisionLook(report);
  const settled = report.decision === 'approve';
  return {
    job: 'audit',
    result: report.decision,
    label,
    tone,
    summary: report.rationale,
    current: true,
    settled,
    open: alarmsOf(report)
      .filter((finding) => decisionFor(finding) !== 'approve')
      .map(({ line, message }) => ({ line, text: message })),
    action: settled ? ACTIONS.audit : { id: 'audit', label: 'Mend the plan' },
  };
}

export async function validationStage(path: string, text: string, readText: ReadText): Promise<Stage> {
  const last = await lastValidation(path);
  if (!last) {
    const { report } = defaultOutputs(path);
    return existsSync(report)
      ? notRun(
          'validation',
          'Not on record',
          `${basename(report)} is of a run that is not on record here. Read it, or validate again.`,
        )
      : notRun('validation', 'Not run', 'The plan has not been compared with what was asked for.');
  }
  const same = await Promise.all(
    Object.entries(last.files).map(async ([file, digest]) => {
      const now = await readText(file).catch(() => undefined);
      return now !== undefined && digestOf(now) === digest;
    }),
  );
  const current = last.plan === digestOf(text) && same.every(Boolean);
  return {
    job: 'validation',
    result: last.status.toLowerCase(),
    ...VALIDATION_LOOKS[last.status],
    summary: last.reason,
    current,
    settled: current && last.status === 'PASS',
    open: last.open,
    action: { id: 'validate', label: current && last.status === 'BLOCKED' ? 'Answer the questions' : 'Validate again' },
  };
}

/** A review and a spar each keep their own record. The later gives the result, and the open issues of both count. */
export async function reviewStage(path: string, saved: string): Promise<Stage> {
  const stores = await Promise.all([openRunStore('consensus', path), openRunStore('spar', path)]);
  const runs = stores
    .flatMap((store) => store.last() ?? [])
    .filter(({ rounds, issues }) => rounds.length || issues.length)
    .sort((a, b) => b.leg.startedAt.localeCompare(a.leg.startedAt));
  const [run] = runs;
  if (!run) return notRun('review', 'Not run', 'No critic has read the plan.');
  const text = withNewlines(saved);
  const current = isReviewed(run, text);
  // The built-in checks go over the plan in every run, so only the later run's word on them stands.
  const issues = runs.flatMap((own) => openIssues(own).filter(({ source }) => own === run || source !== 'critic'));
  const look = reviewLook(run, issues.length);
  return {
    job: 'review',
    ...look,
    summary: outcomeSentence(run, text),
    current,
    settled: current && (look.result === 'passed' || run.decision === 'proceed'),
    open: issues.map(({ id, line, summary }) => ({ line, text: `${id}: ${summary}` })),
    action:
      run.flow === 'spar' && run.stage !== 'ended'
        ? { id: 'spar', label: 'Go on with the spar' }
        : { id: 'review', label: run.outcome ? 'Review again' : 'Go on with the review' },
  };
}

function reviewLook(run: Run, open: number): Pick<Stage, 'result' | 'label' | 'tone'> {
  if (!run.outcome) return { result: 'unfinished', label: 'Unfinished', tone: 'neutral' };
  if (open) return { result: 'open', label: 'Open issues', tone: 'warning' };
  if (!isPassed(run)) return { result: 'not-passed', label: 'Not passed', tone: 'warning' };
  return { result: 'passed', label: 'No open issue', tone: run.backend?.fellBack ? 'warning' : 'good' };
}

export function approvalStage({ state, message }: Approval): Stage {
  const stage = notRun('approval', 'Not approved', 'Only you can approve it.');
  if (state === 'none') return stage;
  if (state === 'void')
    return { ...stage, result: state, label: 'Void', tone: 'bad', summary: message, current: false };
  return {
    ...stage,
    result: state,
    label: 'Approved',
    tone: 'good',
    summary: message,
    current: true,
    settled: true,
    action: { id: 'hand-off', label: 'Hand the plan to your agent' },
  };
}

/** Undefined stands for work that has not begun. */
export function workStage(report: Verification | undefined): Stage {
  if (!report) return notRun('work', 'Not started', 'No step is ticked, and no file of the plan has changed.');
  const { label, tone } = verificationLook(report);
  const gaps = report.steps.flatMap((step) => step.gaps);
  return {
    job: 'work',
    result: report.decision,
    label,
    tone,
    summary: report.rationale,
    current: true,
    settled: report.decision === 'complete',
    open: gaps.map(({ line, message }) => ({ line, text: message })),
    action: { id: 'verify', label: gaps.length ? 'Close the gaps' : 'Show the work' },
  };
}
