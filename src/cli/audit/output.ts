import { codebaseAround } from '../../agents/root';
import { DECISIONS } from '../../audit/classes';
import type { Report } from '../../audit/report';
import { plural } from '../../base/words';
import type { Batch } from '../../report/batch';
import { reportText, shownFindings } from '../../report/text';
import type { AuditFlags } from './flags';
import { paint } from '../paint';
import { displayName, print, printJson } from '../terminal';

/** One plan's text, printed as soon as it is known. */
export function printReport(report: Report, { fix }: AuditFlags, follows: boolean): void {
  // Written directly, since `print` would take out the colours. The report's text is made printable piece by piece.
  process.stdout.write(`${follows ? '\n' : ''}${reportText(report, displayName(report.plan.path), paint)}\n`);
  const fixable = shownFindings(report).filter((finding) => finding.fix?.certain && !finding.waiver).length;
  if (fixable && !fix && report.plan.path) print(`  --fix can correct ${plural(fixable, 'finding')}.`);
}

/** What comes after the last plan: the whole of JSON and SARIF, or a sum. */
export async function printBatch(batch: Batch, { format }: AuditFlags, isBatch: boolean): Promise<void> {
  const { reports, failures } = batch;
  if (format === 'sarif') {
    const { sarifLog } = await import('../../report/sarif');
    printJson(sarifLog(batch, await codebaseAround('.')));
  } else if (format === 'json') {
    printJson(isBatch ? batch : reports[0]);
  } else if (isBatch) {
    const counts = DECISIONS.map(
      (decision) => `${reports.filter((report) => report.decision === decision).length} ${decision}`,
    );
    if (failures.length) counts.push(`${failures.length} not audited`);
    print(`\n${plural(reports.length + failures.length, 'plan')}: ${counts.join(', ')}.`);
  }
}
