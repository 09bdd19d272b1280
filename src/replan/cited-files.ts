import { posix } from 'node:path';
import { cached, unique } from '../base/collections';
import { PlanproofError } from '../base/errors';
import { ECHO_LENGTH, type Finding, type LedgerNote } from './ledger';
import { kindOf, type Unit } from './units';
import { asPath, codeSpans, flatten, looksLikeFile, pathWords } from './wording';

/** An open row that decides the route. */
export interface RoutedFinding extends Finding {
  /** The files that it cites and the workspace holds. */
  readonly files: readonly string[];
  /** The files that it cites and that are absent or outside the workspace. */
  readonly unread: readonly string[];
}

const MOST_PATHS = 5000;

/** Looks up what each row's `file:line` cell names, from the root or else from the unit's folder. No file is opened. */
export async function withCitedFiles(
  root: string,
  unit: Unit,
  rows: readonly Finding[],
): Promise<{ findings: RoutedFinding[]; notes: LedgerNote[] }> {
  const cited = rows.map((row) => ({ row, paths: citedPaths(row.location) }));
  if (unique(cited.flatMap(({ paths }) => paths)).length > MOST_PATHS) {
    throw new PlanproofError(
      'ledger-too-large',
      `The open rows of the ledger cite more than the limit of ${MOST_PATHS} paths.`,
    );
  }
  const kinds = new Map<string, ReturnType<typeof kindOf>>();
  const kindAt = (path: string): ReturnType<typeof kindOf> => cached(kinds, path, () => kindOf(root, path));
  const findings: RoutedFinding[] = [];
  const notes: LedgerNote[] = [];
  for (const { row, paths } of cited) {
    const [files, unread]: [string[], string[]] = [[], []];
    for (const path of paths) {
      const kind = await kindAt(path);
      const inUnit = posix.join(unit.folder ?? '', path);
      if (kind === 'file') files.push(path);
      else if (kind === 'absent' && (await kindAt(inUnit)) === 'file') files.push(inUnit);
      else if (path.includes(' ')) continue;
      else if (kind === 'outside' && path.length > 1) {
        unread.push(path);
        notes.push({
          line: row.line,
          message: `Row ${row.id} cites ${flatten(path, ECHO_LENGTH)}, which is outside the workspace and is not read.`,
        });
      } else if (looksLikeFile(path)) unread.push(path);
    }
    const lastWords = new Set(files.map((file) => file.split(' ').at(-1)));
    findings.push({ ...row, files: unique(files), unread: unread.filter((path) => !lastWords.has(path)) });
  }
  return { findings, notes };
}

/** A path with spaces counts where it fills the cell or a code span. */
function citedPaths(location: string): string[] {
  const spaced = [location, ...codeSpans(location).map(({ code }) => code)].filter(
    (text) => /^[^`]{1,300}$/.test(text) && text.includes(' '),
  );
  return unique([...pathWords(location), ...spaced.map(asPath)]).filter(
    (path) => path && !/(?:^|\/)\.git\//i.test(path),
  );
}
