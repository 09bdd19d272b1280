import { groupBy, unique } from '../../base/collections';
import { phrase, redact } from '../../base/redact';
import type { FindingCode } from '../catalogue';
import type { Finding } from '../report';

/** Faults that are the same wherever the plan mentions them. */
const SAID_ONCE: readonly string[] = [
  'symbol-not-found',
  'member-not-found',
  'script-not-found',
  'tests-not-found',
  'migration-number-taken',
  'file-not-found',
  'file-deleted',
  'file-exists',
  'step-done',
  'dependency-not-found',
  'dependency-for-development',
  'build-target-not-found',
] satisfies FindingCode[];
const MOST_LINES_LISTED = 8;

/**
 * Gives each of these findings, which are in the plan's order, its form in a report: the first of a fault lists the
 * other lines, and the others point back to it. One with a certain fix stays an alarm, so that "Fix all" reaches it.
 */
export function foldRepeats(findings: readonly Finding[]): (finding: Finding) => Finding {
  const faultOf = ({ code, classification, message }: Finding): string => `${code} ${classification} ${message}`;
  const open = findings.filter(({ code, waiver, fix }) => SAID_ONCE.includes(code) && !waiver && !fix?.certain);
  const folded = new Map<Finding, Finding>();
  for (const [first, ...later] of groupBy(open, faultOf).values()) {
    if (!first) continue;
    for (const finding of later) folded.set(finding, { ...finding, repeatOf: first.line });
    const lines = unique(later.map(({ line }) => line)).filter((line) => line !== first.line);
    if (!lines.length) continue;
    const listed = lines.slice(0, MOST_LINES_LISTED).join(', ') + (lines.length > MOST_LINES_LISTED ? ' and more' : '');
    const also = redact(`Also at ${lines.length > 1 ? 'lines' : 'line'} ${listed}.`);
    folded.set(first, { ...first, message: phrase`${first.message} ${also}` });
  }
  return (finding) => folded.get(finding) ?? finding;
}
