import { phrase, redact, type Redacted } from '../base/redact';
import { plural } from '../base/words';
import { CLASSES, type Classification, type Decision, severityOf } from './classes';
import type { Finding, Report, ReportItem } from './report';

/** Fewer files that are not here may be slips, and more tell of another repository. */
export const FEWEST_FOREIGN_FILES = 3;

type Verdict = Pick<Report, 'decision' | 'rationale' | 'counts' | 'checked' | 'items'>;

/** The findings that a reader has to look at, in the plan's order, each fault once. */
export function alarmsOf(report: Pick<Report, 'items'>): Finding[] {
  return report.items.flatMap((item) =>
    item.findings.filter(({ classification, repeatOf }) => classification !== 'correct' && repeatOf === undefined),
  );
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
  const reason = decisive ? objection(decisive) : redact(approval(checked, alarms.length));
  const doubt = isAllAbsent(items)
    ? ' None of the files that it edits is here, so the plan may be about another repository.'
    : '';
  const coverage = `${checked} of ${plural(items.length, 'item')} ${checked === 1 ? 'was' : 'were'} checked against code.`;
  return {
    decision: decisive ? decisionFor(decisive) : 'approve',
    rationale: phrase`${reason}${redact(doubt)} ${redact(coverage)}`,
    counts: counts as Record<Classification, number>,
    checked,
    items,
  };
}

function isAllAbsent(items: readonly ReportItem[]): boolean {
  const paths = items.flatMap((item) => item.findings).filter(({ target }) => /[\\/].*\./.test(target));
  const absent = new Set(paths.filter(({ code }) => code === 'file-not-found').map(({ target }) => target));
  return absent.size >= FEWEST_FOREIGN_FILES && !paths.some(({ evidence }) => evidence[0]?.kind === 'code');
}

function worstOf(findings: readonly Finding[]): Finding | undefined {
  return findings.toSorted((a, b) => severityOf(b.classification) - severityOf(a.classification))[0];
}

function objection({ line, model, message }: Finding): Redacted {
  return model ? phrase`Line ${line}, as ${model} judges: ${message}` : phrase`Line ${line}: ${message}`;
}

function approval(checked: number, stale: number): string {
  if (stale)
    return `Nothing blocks the plan: its ${plural(stale, 'stale reference')} can be followed as written or ${stale === 1 ? 'was' : 'were'} accepted.`;
  return checked
    ? 'Nothing in the code contradicts the plan.'
    : 'The plan names nothing that could be looked up, so this approval proves little.';
}
