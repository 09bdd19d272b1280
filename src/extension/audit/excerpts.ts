import type { Evidence, Report } from '../../audit/report';
import { redact } from '../../base/redact';
import { type Codebase, textOf } from '../../codebase/codebase';

export async function withExcerpt(evidence: Evidence, codebase: Codebase): Promise<Evidence> {
  if (evidence.kind !== 'code' || /(?:^|\/)\.env|\.(?:pem|key)$/.test(evidence.file)) return evidence;
  const text = await textOf(codebase, evidence.file);
  const line = Math.max(1, evidence.line - 1);
  if (!text) return evidence;
  const lines = redact(text, { path: evidence.file }).split('\n').slice(line - 1, evidence.line + 2);
  return { ...evidence, excerpt: { line, text: lines.map((one) => one.slice(0, 200)).join('\n') } };
}

/** An audit quotes code only for its problems. This quotes it for the items on these lines too. */
export async function withExcerptsAt(lines: ReadonlySet<number>, report: Report, codebase: Codebase): Promise<Report> {
  const items = await Promise.all(report.items.map(async (item) => (!lines.has(item.line) ? item : {
    ...item,
    findings: await Promise.all(item.findings.map(async (finding) =>
      ({ ...finding, evidence: await Promise.all(finding.evidence.map((evidence) => withExcerpt(evidence, codebase))) }))),
  })));
  return { ...report, items };
}
