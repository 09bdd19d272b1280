import type { Tone } from '../../webview/components';
import type { Classification, Decision } from '../audit/classes';
import type { Finding, Report, ReportItem } from '../audit/report';

/** How a verdict reads in a lens, the panel and the page. `icon` is a codicon. */
export interface Look {
  readonly label: string;
  readonly tone: Tone;
  readonly icon: string;
}

/** An item's class as a reader sees it: what is finished reads as done, and what was not looked up does not pass for proof. */
export type Status = Classification | 'done' | 'unchecked';

/** Worst first. */
export const STATUS_LOOKS: Readonly<Record<Status, Look & { readonly meaning: string }>> = {
  missing: { label: 'missing', tone: 'bad', icon: 'error', meaning: 'A target that must exist does not' },
  unsupported: { label: 'unsupported', tone: 'unknown', icon: 'question', meaning: 'A target cannot be verified' },
  risky: {
    label: 'risky',
    tone: 'warning',
    icon: 'warning',
    meaning: 'Would break code, or conflicts with the plan itself',
  },
  stale: { label: 'stale', tone: 'info', icon: 'history', meaning: 'The code, or a later item, has moved on' },
  correct: { label: 'correct', tone: 'good', icon: 'check', meaning: 'Agrees with the code' },
  done: { label: 'done', tone: 'good', icon: 'check-all', meaning: 'Ticked off, and nothing contradicts it' },
  unchecked: {
    label: 'correct, not checked',
    tone: 'neutral',
    icon: 'dash',
    meaning: 'Names nothing to look up, and nothing contradicts it',
  },
};

export const STATUSES = Object.keys(STATUS_LOOKS) as readonly Status[];

export const DECISION_LOOKS: Readonly<Record<Decision, Look>> = {
  approve: { label: 'Approve', tone: 'good', icon: 'pass' },
  revise: { label: 'Revise', tone: 'warning', icon: 'warning' },
  reject: { label: 'Reject', tone: 'bad', icon: 'error' },
};

export function statusOf({ classification, done, checked }: ReportItem): Status {
  if (classification !== 'correct') return classification;
  return done ? 'done' : checked ? 'correct' : 'unchecked';
}

export function isProblem({ classification }: ReportItem | Finding): boolean {
  return classification !== 'correct';
}

/** Worst first, and in the plan's order within a class. */
export function problemsFirst<Entry extends ReportItem | Finding>(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => STATUSES.indexOf(a.classification) - STATUSES.indexOf(b.classification));
}

/** A selection's decision says that it is not the plan's. */
export function decisionLabel({ decision, plan }: Report): string {
  return DECISION_LOOKS[decision].label + (plan.origin === 'selection' ? ' (selection only)' : '');
}
