import type { Tone } from '../../webview/components';
import type { Classification, Decision } from '../audit/classes';
import type { Finding, Report, ReportItem } from '../audit/report';

/** How a verdict reads in a lens, the panel and the page. `icon` is a codicon. */
export interface Look {
  readonly label: string;
  readonly tone: Tone;
  readonly icon: string;
}

/** An item's class as a reader sees it: what was not looked up never reads as correct, and a tick is only a claim. */
export type Status = Classification | 'ticked' | 'unchecked';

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
  ticked: {
    label: 'ticked',
    tone: 'neutral',
    icon: 'check-all',
    meaning: 'Ticked off, and nothing that was looked up contradicts it',
  },
  unchecked: { label: 'not checked', tone: 'neutral', icon: 'dash', meaning: 'Nothing in it was looked up' },
};

export const STATUSES = Object.keys(STATUS_LOOKS) as readonly Status[];

const DECISION_LOOKS: Readonly<Record<Decision, Look>> = {
  approve: { label: 'Approve', tone: 'good', icon: 'pass' },
  revise: { label: 'Revise', tone: 'warning', icon: 'warning' },
  reject: { label: 'Reject', tone: 'bad', icon: 'error' },
};

const PENDING: Look = { label: 'Checking the code', tone: 'neutral', icon: 'loading' };
const NOTHING_CHECKED: Look = { label: 'Approve (nothing checked)', tone: 'neutral', icon: 'dash' };

export function statusOf({ classification, done, checked }: ReportItem): Status {
  if (classification !== 'correct') return classification;
  if (!checked) return 'unchecked';
  return done ? 'ticked' : 'correct';
}

export function isProblem({ classification }: ReportItem | Finding): boolean {
  return classification !== 'correct';
}

/** Worst first, and in the plan's order within a class. */
export function problemsFirst<Entry extends ReportItem | Finding>(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => STATUSES.indexOf(a.classification) - STATUSES.indexOf(b.classification));
}

/** A list's items under their headings, in the order in which they are shown. */
export function sectionsOf(items: readonly ReportItem[]): { title: string; items: ReportItem[] }[] {
  const others = items.filter((item) => !isProblem(item));
  return [
    { title: 'Problems', items: problemsFirst(items.filter(isProblem)) },
    { title: 'No problem found', items: others.filter(({ checked }) => checked) },
    { title: 'Not checked', items: others.filter(({ checked }) => !checked) },
  ];
}

/** An approval that rests on no look-up is not green, and a selection's decision says that it is not the plan's. */
export function decisionLook(report: Report): Look {
  const look = planLook(report);
  return report.plan.origin === 'selection' ? { ...look, label: `${look.label} (selection only)` } : look;
}

function planLook({ decision, checked, pending }: Report): Look {
  const look = DECISION_LOOKS[decision];
  if (pending) return decision === 'approve' ? PENDING : { ...look, label: `${look.label} so far` };
  return decision === 'approve' && !checked ? NOTHING_CHECKED : look;
}

/** Why the decision is what it is. Before the dry run ends, no approval is given a reason. */
export function rationaleOf({ decision, rationale, pending }: Report): string {
  if (!pending) return rationale;
  const found = decision === 'approve' ? 'No look-up holds the plan back.' : rationale;
  return `${found} The dry run of the plan’s code is under way.`;
}
