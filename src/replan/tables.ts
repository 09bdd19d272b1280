import { isTableDivider, splitCells } from '../plan/cells';
import { findFences } from '../plan/fences';

/** A line that is laid out as a table row. */
export interface TableLine {
  /** 1-based. */
  readonly line: number;
  readonly cells: readonly string[];
  /** A divider follows it. */
  readonly isHeader: boolean;
  /** No table line stands directly above it. */
  readonly opensTable: boolean;
  /** It stands in a fenced block or a comment. */
  readonly isQuoted: boolean;
}

/** As many cells as make a line a row on their own, with no edge pipe and no table around it. */
const CELLS_OF_A_LOOSE_ROW = 6;

/**
 * Every line that could be a table row. Unlike `readBlocks` it drops nothing, neither headers nor quoted rows, so that
 * a reader can account for each of them.
 */
export function tableLines(text: string): TableLine[] {
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const quoted = quotedLines(lines);
  const bare = lines.map((line) => line.replace(/^[\s>]*(?:[-*+]\s+(?=\|))?/, ''));
  const found: TableLine[] = [];
  let inTable = false;
  for (const [index, line] of bare.entries()) {
    if (isDivider(line)) continue;
    const cells = cellsOf(line);
    const isHeader = isDivider(bare[index + 1] ?? '');
    const isRow: boolean =
      line.startsWith('|') || cells.length >= CELLS_OF_A_LOOSE_ROW || (line.includes('|') && (inTable || isHeader));
    if (isRow && cells.some(Boolean))
      found.push({ line: index + 1, cells, isHeader, opensTable: !inTable, isQuoted: quoted[index] ?? false });
    inTable = isRow;
  }
  return found;
}

function isDivider(line: string): boolean {
  return !/[^\s|:—–-]/.test(line) && isTableDivider(line.replace(/[—–]/g, '-').replace(/-[-\s]*/g, '-'));
}

function cellsOf(line: string): string[] {
  return splitCells(line).map(({ start, end }) => line.slice(start, end).replaceAll('\\|', '|'));
}

/** Only a comment that opens a line counts, and nothing that never closes: one stray mark must not hide the rows after it. */
function quotedLines(lines: readonly string[]): boolean[] {
  const quoted = lines.map(() => false);
  for (const { open, close, isClosed } of findFences(lines)) if (isClosed) quoted.fill(true, open, close + 1);
  let open: number | undefined;
  for (const [index, line] of lines.entries()) {
    if (!quoted[index] && line.trimStart().startsWith('<!--')) open ??= index;
    if (open === undefined || !line.includes('-->')) continue;
    quoted.fill(true, open, index + 1);
    open = undefined;
  }
  return quoted;
}
