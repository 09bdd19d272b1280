import type { Classification, Decision } from '../audit/classes';
import { shorten } from '../base/words';
import type { Evidence, Finding, Report } from '../audit/report';
import { printableLine } from '../base/printable';
import type { StepStatus, Verification } from '../verify/report';
import { countsText, uncheckedLines } from './coverage';
import { decisionLook } from './looks';

/** Colours a word for a terminal. */
export type Paint = (meaning: Meaning, text: string) => string;

export type Meaning = Classification | Decision | StepStatus | Verification['decision'] | 'gap' | 'unplanned' | 'aside';

export const PLAIN: Paint = (_meaning, text) => text;
const EVIDENCE_SHOWN = 5;

/** What a report shows: every alarm, and what a person waived. */
export function shownFindings(report: Report): Finding[] {
  return report.items.flatMap((item) =>
    item.findings.filter(
      ({ classification, waiver, repeatOf }) => (classification !== 'correct' && !repeatOf) || waiver,
    ),
  );
}

/** A report as a compiler would print it. `name` stands for the plan in each `name:line`. */
export function reportText(report: Report, name: string, paint: Paint = PLAIN): string {
  const findings = shownFindings(report).map((finding) => findingText(finding, name, paint));
  const unchecked = uncheckedLines(report, name).map((line) => paint('aside', line));
  const decision = paint(decisionLook(report).tone === 'neutral' ? 'unchecked' : report.decision, report.decision);
  return [
    ...[findings, unchecked].flatMap((lines) => (lines.length ? [...lines, ''] : [])),
    `${printableLine(name)}: ${decision}: ${printableLine(report.rationale)}`,
    paint('aside', printableLine(`  Items: ${countsText(report)}. Codebase: ${report.root}`)),
  ].join('\n');
}

export function findingText(finding: Finding, name: string, paint: Paint = PLAIN): string {
  const { line, classification, message, code, waiver } = finding;
  const label = paint(classification, waiver?.kind === 'waive' ? 'waived' : classification);
  const head = `${printableLine(name)}:${line}: ${label}: ${printableLine(message)} ${paint('aside', `[${code}]`)}`;
  return [head, ...notesOf(finding, name).map((note) => paint('aside', `    ${printableLine(note)}`))].join('\n');
}

function notesOf({ evidence, fix, rationale, waiver, model }: Finding, name: string): string[] {
  if (waiver) return [`${waiver.kind === 'accept' ? 'accepted' : 'reason'}: ${waiver.reason}`];
  return [
    ...evidence.slice(0, EVIDENCE_SHOWN).map((entry) => evidenceText(entry, name)),
    evidence.length > EVIDENCE_SHOWN && `… and ${evidence.length - EVIDENCE_SHOWN} more`,
    rationale && `harmless: ${rationale}`,
    fix && `${fix.certain ? 'fix' : 'possible fix'}: ${fix.title}`,
    model && `judged by ${model}, not looked up`,
  ].filter((note) => typeof note === 'string');
}

export function evidenceText(evidence: Evidence, name: string): string {
  switch (evidence.kind) {
    case 'code': {
      const source = evidence.excerpt?.text.split('\n')[evidence.line - evidence.excerpt.line]?.trim();
      return `${evidence.file}:${evidence.line}${source ? `: ${shorten(source, 100)}` : ''}`;
    }
    case 'plan':
      return `${name}:${evidence.line}: ${shorten(evidence.text, 100)}`;
    case 'commit':
      return `commit ${evidence.id.slice(0, 8)}: ${shorten(evidence.subject, 100)}`;
    case 'search':
      return evidence.text;
  }
}
