import { PlanproofError } from '../../base/errors';
import { table, tableRow } from '../../base/markdown';
import type { Verification } from '../../verify/report';
import { inserted } from '../insert';
import { COLUMNS, columnsOf, readLedger } from '../ledger';
import { tableLines } from '../tables';
import { unmarked } from '../wording';
import type { Extended } from './follow-up';
import { type GapTask, tasksFor } from './tasks';

/**
 * The ledger with a plan-owned row for each gap of a ticked task, unless an open row has it. An unticked task has yet to be built.
 * Fails with the code `cannot-append` unless the result reads back as the earlier rows and the new ones.
 */
export function withGapRows(text: string, report: Verification): Extended {
  const { open } = readLedger(text);
  const known = new Set(open.map(({ routeCell }) => wordsOf(routeCell)));
  const steps = report.steps.map((step) => ({ ...step, gaps: step.gaps.filter(({ ticked }) => ticked) }));
  const tasks = tasksFor(steps).filter((task) => !known.has(wordsOf(routeOf(task))));
  if (!tasks.length) return { text, tasks };

  const first = Math.max(0, ...Array.from(text.matchAll(/\bF(\d{1,9})\b/gi), (match) => Number(match[1]))) + 1;
  const rowsIn = (columns: readonly string[]): string[][] =>
    tasks.map((task, index) => cellsOf(task, `F${first + index}`, columns));
  const rows = tableLines(text).filter(({ isQuoted }) => !isQuoted);
  const header = rows.findLast((row) => columnsOf(row));
  const columns = header && columnsOf(header);
  let extended = `${table(COLUMNS, rowsIn(COLUMNS))}\n`;
  if (header && columns) {
    const lines = new Set(rows.map(({ line }) => line));
    let after = header.line + Number(header.isHeader);
    while (lines.has(after + 1)) after++;
    extended = inserted(text, [{ after, lines: rowsIn(columns).map(tableRow) }]);
  } else if (text.trim()) {
    const after = text.trimEnd().split(/\r\n?|\n/).length;
    extended = inserted(text, [{ after, lines: ['', ...extended.trimEnd().split('\n')] }]);
  }

  const now = readLedger(extended).open;
  const added = now.filter(({ id, unreadable }) => !unreadable && !open.some((row) => row.id === id));
  if (now.length !== open.length + tasks.length || added.length !== tasks.length)
    throw new PlanproofError(
      'cannot-append',
      'New rows would not be read as such in this ledger. Mend its table first.',
    );
  return { text: extended, tasks };
}

function routeOf({ sentence }: GapTask): string {
  return `replan-in-unit: ${sentence}`;
}

/** A cell is the same without the marks and escapes that a table gives it. */
function wordsOf(cell: string): string {
  return unmarked(cell).replace(/[\\']/g, '');
}

function cellsOf(task: GapTask, id: string, columns: readonly string[]): string[] {
  const { place } = task.gap;
  const cells: Readonly<Record<string, string | undefined>> = {
    id,
    'file:line': place && [place.path, place.line].filter(Boolean).join(':'),
    axis: 'verify',
    severity: 'high',
    class: 'fix-now',
    route: routeOf(task),
    folded: 'no',
  };
  return columns.map((column) => cells[column] ?? '—');
}
