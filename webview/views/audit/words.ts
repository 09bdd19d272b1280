import type { Classification, Decision } from '../../../src/audit/classes';
import type { ReportItem } from '../../../src/audit/report';
import type { Tone } from '../../components';

interface Look {
  readonly label: string;
  readonly tone: Tone;
  readonly icon: string;
}

/** An item's class as a reader sees it: what is finished reads as done, and what was not looked up does not pass for proof. */
export type Status = Classification | 'done' | 'unchecked';

export const STATUS_LOOKS: Readonly<Record<Status, Look>> = {
  missing: { label: 'missing', tone: 'bad', icon: 'error' },
  unsupported: { label: 'unsupported', tone: 'unknown', icon: 'question' },
  risky: { label: 'risky', tone: 'warning', icon: 'warning' },
  stale: { label: 'stale', tone: 'info', icon: 'history' },
  correct: { label: 'correct', tone: 'good', icon: 'check' },
  done: { label: 'done', tone: 'good', icon: 'check-all' },
  unchecked: { label: 'correct', tone: 'neutral', icon: 'dash' },
};

export const DECISION_LOOKS: Readonly<Record<Decision, Look>> = {
  approve: { label: 'Approve', tone: 'good', icon: 'pass' },
  revise: { label: 'Revise', tone: 'warning', icon: 'warning' },
  reject: { label: 'Reject', tone: 'bad', icon: 'error' },
};

export function statusOf({ classification, done, checked }: ReportItem): Status {
  if (classification !== 'correct') return classification;
  return done ? 'done' : checked ? 'correct' : 'unchecked';
}
