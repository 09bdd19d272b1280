import { columnNamed } from './named';
import type { Secret } from './secret';

interface Cell {
  readonly start: number;
  readonly text: string;
}

/** How a kind of table is laid out. A cell pattern matches each cell, empty ones too, with the separator after it. */
interface Layout {
  readonly cell: RegExp;
  isHeader(lines: readonly string[], index: number): boolean;
  isRow(line: string): boolean;
}

const MARKDOWN: Layout = {
  cell: /(?:^[ \t>]*\|)?((?:\\\||[^|])*)(?:\||$)/g,
  isHeader: (lines, index) => /^(?=[^|]*\|)(?=[^-]*-)[\s>|:-]+$/.test(lines[index + 1] ?? ''),
  isRow: (line) => line.includes('|'),
};
const SEPARATED: Layout = {
  cell: /("(?:[^"]|"")*"|[^,;\t]*)(?:[,;\t]|$)/g,
  isHeader: (_lines, index) => index === 0,
  isRow: () => true,
};
const WRAPPED = /^(\s*(?:\*\*)?[`"]?)(.*?)[`"]?(?:\*\*)?$/s;
const LONGEST_CELL = 4000;

/** The values in a column that is headed like a secret, in a markdown table or a CSV file. */
export function columnSecrets(text: string, path: string): Secret[] {
  const layout = /\.[ct]sv$/i.test(path) ? SEPARATED : MARKDOWN;
  if (layout === MARKDOWN && !/-:? *\||\| *:?-/.test(text)) return [];
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const secrets: Secret[] = [];
  let columns: ReturnType<typeof columnNamed>[] = [];
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    if (!layout.isRow(line)) columns = [];
    else if (layout.isHeader(lines, index)) columns = cellsOf(line, layout).map((cell) => columnNamed(cell.text));
    else if (columns.some(Boolean)) {
      for (const [position, cell] of cellsOf(line, layout).entries()) {
        const [column, start] = [columns[position], offset + cell.start];
        if (column?.holds(cell.text)) secrets.push({ kind: column.kind, start, end: start + cell.text.length });
      }
    }
    offset += line.length;
  }
  return secrets;
}

/** Without their padding, emphasis and quotation marks. */
function cellsOf(line: string, { cell }: Layout): Cell[] {
  return Array.from(line.matchAll(cell), ({ 0: whole, 1: content = '', index }) => {
    const [, lead = '', text = ''] = WRAPPED.exec(content.slice(0, LONGEST_CELL).trimEnd()) ?? [];
    return { start: index + whole.lastIndexOf(content) + lead.length, text };
  });
}
