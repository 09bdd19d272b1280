import { PlanproofError } from '../../base/errors';
import { type Redactor, redactorFor } from '../../base/redact';
import type { TextEdit } from '../../base/text-edit';
import { lineEndingOf } from '../../base/text-file';
import type { Finding, Report } from '../report';

type Waiver = NonNullable<Finding['waiver']>;

const WAIVER = /(?:<!--|#) planproof: (accept|waive) ([a-z-]+) "([^"\n]{0,400})": (.+?)(?: -->|$)/gm;

/** Codes that tell of one fault, as more or less of its history is known. A comment on one covers the others. */
const FAMILIES: readonly (readonly string[])[] = [
  ['file-renamed', 'file-deleted', 'file-not-found'],
  ['symbol-renamed', 'symbol-deleted', 'symbol-not-found', 'member-not-found'],
  ['lines-moved', 'line-mismatch', 'line-past-end'],
  ['quote-changed', 'quote-not-found'],
];
/** What a rename or a removal reads as where its history is not known, as in another clone. */
const WITHOUT_HISTORY = /^(?:file|symbol|member)-not-found$/;

function keyOf(code: string, target: string): string {
  return `${code} ${asCommentText(target).replaceAll('"', "'").slice(0, 400)}`;
}

/** Text that can neither end its comment nor split a table cell. */
function asCommentText(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/-{2,}(?=!?>)/g, '-')
    .replace(/[|`]/g, (mark) => (mark === '|' ? '/' : "'"))
    .trim();
}

/** Applies the plan's waiver comments to a finding. Only what is stale can be accepted. */
export function waiversIn(text: string, redactor: Redactor): (finding: Finding) => Finding {
  const waivers = new Map(
    Array.from(text.matchAll(WAIVER), ([, kind, code = '', target = '', reason = '']): [string, Waiver] => [
      keyOf(code, redactor.text(target)),
      { kind: kind === 'accept' ? 'accept' : 'waive', reason: redactor.text(reason) },
    ]),
  );
  return (finding) => {
    if (!waivers.size) return finding;
    const codes = [finding.code, ...(FAMILIES.find((family) => family.includes(finding.code)) ?? [])];
    const code = codes.find((one) => waivers.has(keyOf(one, finding.target)));
    const waiver = code && waivers.get(keyOf(code, finding.target));
    if (!waiver) return finding;
    if (waiver.kind === 'waive') return { ...finding, waiver, classification: 'correct' };
    const wasStale = WITHOUT_HISTORY.test(finding.code) && !WITHOUT_HISTORY.test(code);
    return finding.classification === 'stale' || wasStale ? { ...finding, waiver, classification: 'stale' } : finding;
  };
}

/** The edit that keeps a person's acceptance or waiver in the plan, as a comment after the finding's item. It repeats no secret. */
export function waiverEdit(
  text: string,
  report: Report,
  finding: Finding,
  { kind, reason }: Pick<Waiver, 'kind'> & { readonly reason: string },
): TextEdit {
  if (!asCommentText(reason)) throw new PlanproofError('needs-reason', `Give a reason to ${kind} a finding.`);
  if (kind === 'accept' && finding.classification !== 'stale') {
    throw new PlanproofError(
      'not-stale',
      `Only a stale finding can be accepted, and this one is ${finding.classification}. Fix it, or waive it as a false alarm.`,
    );
  }
  if (report.plan.form === 'json')
    throw new PlanproofError(
      'no-comments',
      'A JSON plan cannot hold a comment. Fix the finding, or keep the plan as YAML.',
    );
  const why = asCommentText(redactorFor([{ text }]).text(reason));
  const note = `planproof: ${kind} ${keyOf(finding.code, finding.target).replace(' ', ' "')}": ${why}`;
  const lines = text.split(/\r\n?|\n/);
  const item = report.items.findLast(({ line, endLine }) => line <= finding.line && finding.line <= endLine);
  const inProse =
    item && report.plan.form !== 'yaml' && item.shape !== 'field' && item.shape !== 'code' && item.shape !== 'row';
  // A comment inside code, a table or structured data would change what those say, so it goes to the plan's end.
  const line = inProse ? item.endLine : lines.length;
  const end = { line, column: (lines[line - 1] ?? '').length + 1 };
  const comment = report.plan.form === 'yaml' ? `# ${note}` : `<!-- ${note} -->`;
  const newLine = lineEndingOf(text);
  return {
    range: { start: end, end },
    newText: inProse ? ` ${comment}` : `${end.column > 1 ? newLine : ''}${comment}${newLine}`,
  };
}
