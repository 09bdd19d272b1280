import { isTableDivider, splitCells } from './cells';
import type { Block, Cell } from './item';
import { contentColumn, type Leaf } from './layout';
import { stepOpening } from './step-names';

/** A block whose place among the others is not settled yet. */
export type LooseBlock = Omit<Block, 'parent' | 'text'> & {
  /** How many lists it is inside. */
  readonly depth: number;
  /** How many XML-like tags are open around it, where that is known. */
  readonly openTags?: number;
};

const BOX = /^\[([ xX✓✔~-])\]\*?[ \t]*/;
const TAG = /^<(\/?)([a-z][\w-]*)(?:\s[^<>]*)?>[ \t]*/i;
const CLOSING_TAGS = /(?:<\/[\w-]+>){1,4}$/;
/** Lines that stand alone even with no blank line before them. */
const OPENS_STATEMENT = /^(?:\*\*[^*]{1,60}(?::\*\*|\*\*:|:\*\*|\*\*$)|[A-Z][A-Za-z -]{1,24}:(?:\s|$)|@[\w.~]|[│├└])/;

function standsAlone(line: string): boolean {
  return OPENS_STATEMENT.test(line) || (/^\p{Lu}\p{L}+ \d+[:.]/u.test(line) && stepOpening(line) !== undefined);
}

/** Cuts paragraphs into the statements and table rows that they hold. It remembers open tags and table headers. */
export function statementReader(
  lines: readonly string[],
  lineStarts: readonly number[],
  plain: boolean,
): (leaf: Leaf) => LooseBlock[] {
  const tags: string[] = [];
  let headers: readonly string[] = [];

  function rowAt(row: number, from: number, depth: number): LooseBlock[] {
    const line = (lines[row] ?? '').slice(from);
    const start = (lineStarts[row] ?? 0) + from;
    const cells = splitCells(line).map((cell, column): Cell => ({
      start: start + cell.start,
      end: start + cell.end,
      text: line.slice(cell.start, cell.end),
      label: headers[column] ?? '',
    }));
    if (isTableDivider(lines[row + 1] ?? '')) headers = cells.map((cell) => cell.text.replace(/[*_`]/g, ''));
    else if (!isTableDivider(line) && cells.some((cell) => cell.text)) {
      return [
        { shape: 'row', start, end: start + line.trimEnd().length, line: row + 1, endLine: row + 1, cells, depth },
      ];
    }
    return [];
  }

  function afterTags(line: string, column: number): number {
    for (let tag; (tag = TAG.exec(line.slice(column, column + 300))); column += tag[0].length) {
      if (tag[1]) tags.pop();
      else if (!tag[0].includes('/>')) tags.push((tag[2] ?? '').toLowerCase());
    }
    return column;
  }

  return (leaf) => {
    const blocks: LooseBlock[] = [];
    let [continues, inTable] = [false, false];
    for (let row = leaf.first; row <= leaf.last; row++) {
      const line = (lines[row] ?? '').trimEnd();
      const bare = contentColumn(line);
      const opensItem = leaf.opensItem && row === leaf.first;
      inTable = line.includes('|') && (inTable || isTableDivider(lines[row + 1] ?? ''));
      if (!opensItem && !leaf.headingLevel && (inTable || line[bare] === '|' || /\S\t+\S[^\t]*\t+\S/.test(line))) {
        for (const block of rowAt(row, bare, leaf.depth)) blocks.push(block);
        continues = false;
        continue;
      }
      const tagged = opensItem ? bare : afterTags(line, bare);
      const box = BOX.exec(line.slice(tagged));
      const column = tagged + (box?.[0].length ?? 0);
      const [label, openTags] = [tags.at(-1), tags.length];
      const closing = (label && CLOSING_TAGS.exec(line.slice(Math.max(column, line.length - 100)))?.[0]) || '';
      tags.length = Math.max(0, tags.length - (closing.split('</').length - 1));
      const [start, end] = [(lineStarts[row] ?? 0) + column, (lineStarts[row] ?? 0) + line.length - closing.length];
      const last = blocks.at(-1);
      if (continues && last && column === bare && !plain && !standsAlone(line.slice(column))) {
        blocks[blocks.length - 1] = { ...last, end, endLine: row + 1 };
      } else if (end > start) {
        const level = leaf.headingLevel ?? (label === 'name' ? 6 : undefined);
        const shape = level ? 'heading' : opensItem || box ? 'list-item' : 'statement';
        const depth = tagged > bare ? 0 : Math.max(leaf.depth, shape === 'list-item' ? 1 : 0);
        const ordinal = opensItem ? Number(/(\d+)[.)]\s*$/.exec(line.slice(0, bare))?.[1]) || undefined : undefined;
        const ticked = box ? /[x✓✔]/i.test(box[0]) : undefined;
        blocks.push({
          shape,
          start,
          end,
          line: row + 1,
          endLine: row + 1,
          level,
          label,
          depth,
          openTags,
          ordinal,
          ticked,
        });
      }
      continues = end > start && !closing;
    }
    return blocks;
  };
}
