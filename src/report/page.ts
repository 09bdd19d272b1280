import { join } from 'node:path';
import type { Report } from '../audit/report';
import { causeOf, errorCode, PlanproofError } from '../base/errors';
import { writeTextFile } from '../base/safe-write';
import { readTextFile } from '../base/text-file';
import { renderBody } from './page-view';

const MARK = '<meta name="generator" content="Planproof">';
const PAGE_BYTES = 256 * 1024 * 1024;

/**
 * Writes `diagrams/plan-review.html` under the report's root and returns its path.
 * It replaces only a page that Planproof made. Fails with the code `page-unwritable`.
 */
export async function writeVerdictPage(report: Report): Promise<string> {
  const path = join(report.root, 'diagrams', 'plan-review.html');
  try {
    const replaces = await readTextFile(path, PAGE_BYTES);
    if (replaces && !replaces.text.slice(0, 400).includes(MARK)) throw new Error('a file that Planproof did not make is there; move or rename it');
    await writeTextFile(path, `<!DOCTYPE html>\n<meta charset="utf-8">${MARK}${renderBody(report, new Date())}`, { replaces, within: report.root });
    return path;
  } catch (error) {
    const cause = errorCode(error) === 'changed-meanwhile' ? 'another audit wrote it at the same time' : causeOf((error as Error).cause ?? error);
    throw new PlanproofError('page-unwritable', `Cannot write the verdict page ${path}: ${cause}.`, { cause: error });
  }
}
