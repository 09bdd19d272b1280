import type { Span } from '../base/text-edit';

const DIVIDER = /^[\s|:]*-[\s|:-]*$/;

export function isTableDivider(line: string): boolean {
  return line.includes('|') && DIVIDER.test(line);
}

/** The trimmed cells of a table row, as offsets into `line`. `\|` does not divide; without pipes, tabs do. */
export function splitCells(line: string): Span[] {
  const dividers = Array.from(line.matchAll(line.includes('|') ? /(?<!\\)\|/g : /\t+/g), (match) => match.index);
  const cells = [...dividers, line.length].map((stop, index) => {
    const from = (dividers[index - 1] ?? -1) + 1;
    const raw = line.slice(from, stop);
    const start = from + raw.length - raw.trimStart().length;
    return { start, end: start + raw.trim().length };
  });
  const isEdge = (cell: Span, index: number): boolean =>
    cell.start === cell.end && (index === 0 || index === cells.length - 1);
  return cells.filter((cell, index) => !isEdge(cell, index));
}
