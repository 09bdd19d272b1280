import { isMap, isScalar, isSeq, parseDocument, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { PlanproofError } from '../base/errors';
import { LIMITS } from '../base/limits';
import { positionAt } from '../base/text-edit';
import type { Block, Cell, Quoting } from './item';

const DONE = /^(?:completed?|done|finished)$/i;

/**
 * The blocks of YAML or JSON in `text` up to `end`, appended to `blocks`: a row for each step that has fields, and a
 * field for any other text. Gives the first syntax error, if any; what could be read is kept.
 */
export function readStructured(
  text: string,
  lineStarts: readonly number[],
  end: number,
  blocks: Block[],
): string | undefined {
  const document = parseDocument(text.slice(0, end), { uniqueKeys: false, prettyErrors: false });

  function cellOf(node: unknown, label: string, inFlow: boolean | undefined): Cell | undefined {
    if (!isScalar(node) || !node.range || node.value === null) return undefined;
    const [from, to] = node.range;
    const quote = Number(node.type === 'QUOTE_DOUBLE' || node.type === 'QUOTE_SINGLE');
    const header = node.type?.startsWith('BLOCK') ? (/^.*\s*/.exec(text.slice(from, to))?.[0].length ?? 0) : 0;
    const own = text.slice(from + quote + header, to - quote).trimEnd();
    return own
      ? {
          label,
          text: own,
          start: from + quote + header,
          end: from + quote + header + own.length,
          quoting: quotingOf(node, inFlow),
        }
      : undefined;
  }

  function add(block: Omit<Block, 'line' | 'endLine' | 'text'>): number {
    const [line, endLine] = [positionAt(lineStarts, block.start).line, positionAt(lineStarts, block.end).line];
    return blocks.push({ ...block, text: text.slice(block.start, block.end), line, endLine }) - 1;
  }

  function addStep(step: YAMLMap, label: string, parent: number | undefined): number | undefined {
    const cells = step.items.flatMap(({ key, value }) => cellOf(value, String(key), step.flow) ?? []);
    const [first, last] = [cells[0], cells.at(-1)];
    const state = cells.find((cell) => /^(?:status|done)$/i.test(cell.label));
    const ticked = state && (DONE.test(state.text) || state.text === 'true');
    return first && last
      ? add({ shape: 'row', start: first.start, end: last.end, cells, label, parent, ticked })
      : parent;
  }

  function visit(
    node: unknown,
    label: string,
    parent: number | undefined,
    depth: number,
    holder?: YAMLMap | YAMLSeq,
  ): void {
    const inList = isSeq(holder);
    if (depth > LIMITS.planNesting) {
      throw new PlanproofError(
        'plan-too-deep',
        `The plan is nested deeper than the limit of ${LIMITS.planNesting} levels.`,
      );
    }
    if (isSeq(node)) for (const child of node.items) visit(child, label, parent, depth + 1, node);
    else if (isMap(node)) {
      const step = inList ? addStep(node, label, parent) : parent;
      for (const { key, value } of node.items)
        if (!inList || !isScalar(value)) visit(value, String(key), step, depth + 1, node);
    } else {
      const cell = cellOf(node, label, holder?.flow);
      if (cell && (inList || label === 'title' || /[\s/]|\.[a-z]/i.test(cell.text)))
        add({ shape: 'field', start: cell.start, end: cell.end, label, parent, quoting: cell.quoting });
    }
  }

  visit(document.contents, '', undefined, 0);
  const [error] = document.errors;
  return error && `line ${positionAt(lineStarts, error.pos[0]).line}: ${error.message}`;
}

function quotingOf({ type }: Scalar, inFlow: boolean | undefined): Quoting {
  if (type === 'QUOTE_DOUBLE') return 'double';
  if (type === 'QUOTE_SINGLE') return 'single';
  if (type === 'PLAIN') return inFlow ? 'flow' : 'plain';
  return 'block';
}
