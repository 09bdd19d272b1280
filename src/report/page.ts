import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../assets';
import { VERDICT_PAGE } from '../audit/page-path';
import type { Report } from '../audit/report';
import { causeOf, errorCode, PlanproofError } from '../base/errors';
import { withLockedFile } from '../base/safe-write';
import { readTextFile } from '../base/text-file';
import type { Drawing } from '../map/map';

/** Loose enough to know a page that a formatter has been over. */
const OUR_MARK = /<meta name="generator" content="Planproof" ?\/?>/;
const PAGE_BYTES = 256 * 1024 * 1024;

/**
 * Writes the page under the report's root and returns its path.
 * It replaces only a page that Planproof made. Fails with the code `page-unwritable`.
 */
export async function writeVerdictPage(report: Report, drawing?: Drawing): Promise<string> {
  const { renderPage } = await import('./page-view');
  const styles = await Promise.all(
    ['base', 'audit', 'map', 'page'].map((name) => readFile(assetPath('media', `${name}.css`), 'utf8')),
  );
  return withPage(report.root, (write) => write(renderPage(report, styles.join('\n'), new Date(), drawing)));
}

/** Fails where `writeVerdictPage` would find the page's place taken or closed to it, and writes no page. */
export async function requireWritablePage(root: string): Promise<void> {
  await withPage(root, () => Promise.resolve());
}

async function withPage(
  root: string,
  work: (write: (html: string) => Promise<unknown>) => Promise<unknown>,
): Promise<string> {
  const path = join(root, VERDICT_PAGE);
  try {
    await withLockedFile(path, root, async (write) => {
      const replaces = await readTextFile(path, PAGE_BYTES);
      if (replaces && !OUR_MARK.test(replaces.text.slice(0, 400)))
        throw new Error('a file that Planproof did not make is there; move or rename it');
      await work((html) => write(html, replaces));
    });
    return path;
  } catch (error) {
    const cause =
      errorCode(error) === 'changed-meanwhile'
        ? 'something else wrote it at the same time'
        : causeOf((error as Error).cause ?? error);
    throw new PlanproofError('page-unwritable', `Cannot write the verdict page ${path}: ${cause}.`, { cause: error });
  }
}
