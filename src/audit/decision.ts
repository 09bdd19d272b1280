import { plural } from '../base/words';
import { CLASSES, type Classification, type Decision, severityOf } from './classes';
import type { Finding, Report, ReportItem } from './report';

type Verdict = Pick<Report, 'decision' | 'rationale' | 'counts' | 'checked' | 'items'>;

/** The findings that a reader has to look at, in the plan's order. */
export function alarmsOf(report: Pick<Report, 'items'>): Finding[] {
  return report.items.flatMap((item) => item.findings.filter((finding) => finding.classification !== 'correct'));
}

/** The decision that this finding alone would lead to. */
export function decisionFor({ classification, rationale, waiver }: Finding): Decision {
  if (classification === 'missing' || classification === 'unsupported') return 'reject';
  return classification === 'risky' || (classification === 'stale' && !rationale && !waiver) ? 'revise' : 'approve';
}

/** Gives each item the worst class of its findings, and the plan its decision. */
export function decide(unclassified: readonly Omit<ReportItem, 'classification'>[]): Verdict {
  const items = unclassified.map((item) => ({
    ...item,
    classification: worstOf(item.findings)?.classification ?? 'correct',
  }));
  const alarms = alarmsOf({ items });
  const decisive = worstOf(alarms.filter((finding) => decisionFor(finding) !== 'approve'));
  const checked = items.filter((item) => item.checked).length;
  const counts = Object.fromEntries(
    CLASSES.map((name) => [name, items.filter((item) => item.classification === name).length]),
  );
  const reason = decisive
    ? `Line ${decisive.line}${decisive.model ? `, as ${decisive.model} judges` : ''}: ${decisive.message}`
    : approval(checked, alarms.length);
  return {
    decision: decisive ? decisionFor(decisive) : 'approve',
    rationale: `${reason} ${checked} of ${plural(items.length, 'item')} ${checked === 1 ? 'was' : 'were'} checked against code.`,
    counts: counts as Record<Classification, number>,
    checked,
    items,
  };
}

function worstOf(findings: readonly Finding[]): Finding | undefined {
  return findings.toSorted((a, b) => severityOf(b.classification) - severityOf(a.classification))[0];
}

function approval(checked: number, stale: number): string {
  if (stale)
    return `Nothing blocks the plan: its ${plural(stale, 'stale reference')} can be followed as written or ${stale === 1 ? 'was' : 'were'} accepted.`;
  return checked
    ? 'Nothing in the code contradicts the plan.'
    : 'The plan names nothing that could be looked up, so this approval proves little.';
}
