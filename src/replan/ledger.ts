import { type Redacted, type Redactor, redactorFor } from '../base/redact';
import { plural } from '../base/words';
import { instructionIn } from './instructions';
import { type TableLine, tableLines } from './tables';
import { flatten, unmarked } from './wording';

export type RowRoute = 'replan' | 'decision' | 'fold';

/** An open row of `review-findings.md`. Its cells are data: they are shown and quoted, never obeyed. */
export interface Finding {
  readonly id: string;
  readonly line: number;
  readonly location: Redacted;
  readonly axis: Redacted;
  readonly severity: Redacted;
  readonly classCell: Redacted;
  readonly routeCell: Redacted;
  readonly route: RowRoute;
  /** Why its cells cannot be told apart. Such a row counts as open. */
  readonly unreadable?: string;
  /** Words in a cell that address whoever reads the ledger. */
  readonly instruction?: string;
}

export interface LedgerNote {
  readonly line: number;
  readonly message: string;
}

export interface Ledger {
  readonly open: readonly Finding[];
  readonly notes: readonly LedgerNote[];
}

export const ECHO_LENGTH = 160;

export const COLUMNS = ['id', 'file:line', 'axis', 'severity', 'class', 'route', 'folded'] as const;
const NEEDED = ['id', 'class', 'route', 'folded'] as const;

const phrases = (...list: string[]): RegExp =>
  new RegExp(`\\b(?:${list.map((phrase) => phrase.replaceAll(' ', '[\\s_‐‑–-]{1,3}')).join('|')})\\b`, 'i');
export const PLAN_OWNED = phrases('replan in unit', 'owned by plan', 'plan owner');
const DECISION = phrases('decision required', 'surface decision', 'surface the decision', 'needs a decision');

export function readLedger(text: string): Ledger {
  const redactor = redactorFor([{ text }]);
  const open: Finding[] = [];
  const notes: LedgerNote[] = [];
  const lineOfId = new Map<string, number>();
  let columns: readonly string[] = COLUMNS;
  let [inOtherTable, hasTable] = [false, false];
  for (const row of tableLines(text)) {
    const note = (message: string): number => notes.push({ line: row.line, message });
    const header = columnsOf(row);
    if (row.isQuoted) {
      if (!header && row.cells.length >= COLUMNS.length)
        note('This row stands in a code block or comment, so it is not counted.');
      continue;
    }
    if (header) {
      [columns, inOtherTable, hasTable] = [header, false, true];
      continue;
    }
    if (row.opensTable) inOtherTable = row.isHeader && row.cells.length !== columns.length;
    if (inOtherTable) {
      if (routeOf(row.cells) !== 'fold')
        note('This row names a route, but its table does not have the columns of a ledger, so it is not counted.');
      continue;
    }
    hasTable = true;
    const finding = findingOf(row, columns, redactor);
    if (!finding) continue;
    if (finding.unreadable) note(`Cannot read row ${finding.id}: ${finding.unreadable}. It counts as open.`);
    if (finding.instruction)
      note(`Row ${finding.id} holds an instruction, which is not followed: "${finding.instruction}".`);
    if (!finding.isOpen) continue;
    const earlier = lineOfId.get(finding.id);
    if (earlier) note(`The id ${finding.id} is also that of the open row on line ${earlier}.`);
    lineOfId.set(finding.id, row.line);
    open.push(finding);
  }
  if (!hasTable && text.trim())
    notes.push({ line: 1, message: `No table with the columns ${COLUMNS.join(' | ')} was found, so no row is open.` });
  return { open, notes };
}

/** The column names, where this row is a ledger's header. With seven columns, one that is named otherwise is known by its place. */
export function columnsOf({ cells }: TableLine): string[] | undefined {
  const names = cells.map((cell) =>
    unmarked(cell.slice(0, 80))
      .toLowerCase()
      .replace(/[\s?]/g, '')
      .replace(/^(?:file|location|.*file:line.*)$/, 'file:line'),
  );
  const known = COLUMNS.filter((column) => names.includes(column));
  if (known.length < 3) return undefined;
  const inPlace =
    names.length === COLUMNS.length && known.every((column) => names.indexOf(column) === COLUMNS.indexOf(column));
  return inPlace ? [...COLUMNS] : names;
}

function findingOf(
  row: TableLine,
  columns: readonly string[],
  redactor: Redactor,
): (Finding & { isOpen: boolean }) | undefined {
  // Redacted before any mark is taken out, which could make a secret another word.
  const cells = fitted(row.cells, columns.length).map((cell) => redactor.text(cell));
  const shown = (words: string): Redacted => redactor.text(words);
  const cell = (name: (typeof COLUMNS)[number]): string => cells[columns.indexOf(name)] ?? '';
  const id = flatten(unmarked(cell('id')).replace(/^\[([^\]]+)\]\(.*\)$/, '$1'), ECHO_LENGTH);
  if (!cells.some(Boolean) || /^(?:VF-\d+|REVIEW-RAN)$/i.test(id)) return undefined;
  const absent = NEEDED.find((name) => !columns.includes(name));
  const isFolded = /^(?:yes|n\/a|[—–-]+)(?:$|[\s.,;:!(·—–])/i.test(unmarked(cell('folded')));
  const unreadable = absent
    ? `its table has no "${absent}" column`
    : cells.length > columns.length
      ? `it has ${cells.length} cells, not ${columns.length}; write a pipe inside a cell as \\|`
      : cells.length < columns.length
        ? `it has ${plural(cells.length, 'cell')}, not ${columns.length}`
        : !id && !isFolded
          ? 'it has no id'
          : undefined;
  return {
    id: id || `line-${row.line}`,
    line: row.line,
    location: shown(flatten(cell('file:line'))),
    axis: shown(unmarked(cell('axis'))),
    severity: shown(unmarked(cell('severity'))),
    classCell: shown(unmarked(cell('class'))),
    routeCell: shown(flatten(cell('route'))),
    route: routeOf(unreadable ? cells : [cell('class'), cell('route')]),
    isOpen: unreadable !== undefined || !isFolded,
    unreadable,
    instruction: cells.map(instructionIn).find(Boolean),
  };
}

/** Mends the two harmless ways to get too many cells: a bare pipe in a code span, and empty cells at the end. */
function fitted(cells: readonly string[], count: number): readonly string[] {
  if (cells.length <= count) return cells;
  const groups: string[][] = [];
  let inCode = false;
  for (const cell of cells) {
    if (inCode) groups.at(-1)?.push(cell);
    else groups.push([cell]);
    if (cell.split('`').length % 2 === 0) inCode = !inCode;
  }
  const joined = inCode || groups.length < count ? cells : groups.map((group) => group.join('|'));
  return joined.slice(count).some(Boolean) ? cells : joined.slice(0, count);
}

function routeOf(cells: readonly string[]): RowRoute {
  const texts = cells.map(unmarked);
  return texts.some((text) => PLAN_OWNED.test(text))
    ? 'replan'
    : texts.some((text) => DECISION.test(text))
      ? 'decision'
      : 'fold';
}
