import { blank } from '../base/words';
import { findFences } from './fences';
import type { Block } from './item';
import { layOut } from './layout';
import { type LooseBlock, statementReader } from './statements';
import { stepOpening } from './step-names';

/** The blocks of markdown or plain text, appended to `blocks`. `unread` are the zero-based lines that hold none. */
export function readMarkdown(
  text: string,
  lineStarts: readonly number[],
  unread: (line: number) => boolean,
  plain: boolean,
  blocks: Block[],
): void {
  const source = text.split('\n').map((line, row) => (unread(row) ? '' : line));
  const fences = findFences(source);
  for (const { open, close, isClosed } of fences) source.fill('', open, close + Number(isClosed));
  const lines = withoutComments(source);
  const code = fences.map(({ open, close, isClosed, info }): LooseBlock => {
    const start = lineStarts[open + 1] ?? text.length;
    const end = Math.max(start, (lineStarts[close] ?? text.length + 1) - 1);
    const isIndented = /[ \t]/.test(text[lineStarts[open] ?? 0] ?? '');
    return {
      shape: 'code',
      start,
      end,
      line: open + 1,
      endLine: close + Number(isClosed),
      label: info,
      depth: isIndented ? Infinity : 0,
    };
  });
  const prose = layOut(lines).flatMap(statementReader(lines, lineStarts, plain));
  const parentOf = nesting();
  for (const loose of [...prose, ...code].sort((a, b) => a.line - b.line)) {
    const { depth, openTags, ...block } = loose;
    const from = lineStarts[block.line - 1] ?? 0;
    const own =
      block.shape === 'code'
        ? text.slice(block.start, block.end)
        : lines
            .slice(block.line - 1, block.endLine)
            .map((line, row) => (row ? line.replace(/^[ \t>]+/, blank) : line))
            .join('\n')
            .slice(block.start - from, block.end - from);
    if (own.trim())
      blocks.push({ ...block, text: own, parent: parentOf({ ...block, text: own, depth, openTags }, blocks.length) });
  }
}

/** Blanks HTML comments, keeping every offset. A comment that never closes is text. */
function withoutComments(lines: readonly string[]): string[] {
  const lastClose = lines.findLastIndex((line) => line.includes('-->'));
  let inside = false;
  return lines.map((line, row) => {
    if (row > lastClose || (!inside && !line.includes('<!--'))) return line;
    let inCode = false;
    return line
      .split(/(<!--|-->|`)/)
      .map((part) => {
        if (part === '`' && !inside) inCode = !inCode;
        const hidden = (inside ||= part === '<!--' && !inCode);
        if (part === '-->') inside = false;
        return hidden ? blank(part) : part;
      })
      .join('');
  });
}

/** Gives each block, in order, the heading, step, lead-in or list item that it stands under. */
function nesting(): (block: LooseBlock & { readonly text: string }, index: number) => number | undefined {
  const open: { index: number; rank: number; openTags?: number }[] = [];
  // Headings rank 1 to 6. Below them: a bold step, a lead-in, and then two ranks for each level of list.
  const [STEP, LEAD_IN] = [7, 8];
  return ({ depth, openTags = Infinity, ...block }, index) => {
    // A `<name>` heads only what is inside the tag around it.
    const ended = open.findIndex((above) => openTags < (above.openTags ?? 0));
    if (ended >= 0) open.length = ended;
    const isStep =
      depth <= 1 &&
      (block.ticked !== undefined || block.shape === 'statement') &&
      block.text.startsWith('**') &&
      stepOpening(block.text)?.word !== undefined;
    const rank = block.level ?? (isStep ? STEP : LEAD_IN + 2 * depth - Number(block.shape === 'list-item'));
    const isContent = block.shape === 'code' || block.shape === 'row';
    while ((open.at(-1)?.rank ?? 0) >= rank + Number(isContent)) open.pop();
    const parent = open.at(-1)?.index;
    if (block.shape === 'code' && open.at(-1)?.rank === LEAD_IN) open.pop();
    if (
      block.level ||
      isStep ||
      block.shape === 'list-item' ||
      (!isContent && /(?:[:：]\**|\*\*|:\*\* \(.*\))$/.test(block.text.slice(-80)))
    )
      open.push({ index, rank, openTags: block.label === 'name' ? openTags - 1 : undefined });
    return parent;
  };
}
