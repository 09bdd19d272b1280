import type { Finding, Report } from '../../audit/report';
import type { Remedy } from './view';

/** What a person can do about a finding, best first. The panel and the light bulb offer the same. */
export function remediesFor(
  finding: Finding,
  form: Report['plan']['form'],
): { readonly title: string; readonly remedy: Remedy }[] {
  if (finding.classification === 'correct') return [];
  const takesComment = form !== 'json' && !finding.waiver;
  const offers = [
    ['fix', finding.fix && `${finding.fix.title}${finding.fix.certain ? '' : ' (a guess)'}`],
    ['accept', takesComment && finding.classification === 'stale' && !finding.rationale && 'Accept with a reason…'],
    ['waive', takesComment && 'Waive as a false alarm…'],
  ] as const;
  return offers.flatMap(([type, title]) =>
    title ? [{ title, remedy: { type, ...finding.range.start, code: finding.code } }] : [],
  );
}

export function isAbout({ line, column, code }: Remedy, { range, code: own }: Finding): boolean {
  return own === code && range.start.line === line && range.start.column === column;
}
