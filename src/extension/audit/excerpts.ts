import { withExcerpt } from '../../audit/findings/excerpt';
import type { Report } from '../../audit/report';
import { redactorFor } from '../../base/redact';
import type { Codebase } from '../../codebase/codebase';

/** An audit quotes code only for its problems. This quotes it for the items on these lines too. */
export async function withExcerptsAt(
  lines: ReadonlySet<number>,
  report: Report,
  planText: string,
  codebase: Codebase,
): Promise<Report> {
  const redactor = redactorFor([{ text: planText }]);
  const items = await Promise.all(
    report.items.map(async (item) =>
      !lines.has(item.line)
        ? item
        : {
            ...item,
            findings: await Promise.all(
              item.findings.map(async (finding) => ({
                ...finding,
                evidence: await Promise.all(
                  finding.evidence.map(async (evidence) =>
                    evidence.kind === 'code' ? withExcerpt(evidence, codebase, redactor) : evidence,
                  ),
                ),
              })),
            ),
          },
    ),
  );
  return { ...report, items };
}
