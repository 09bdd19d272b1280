import type { Nodes } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { cached } from '../base/collections';
import { PlanproofError } from '../base/errors';
import { LIMITS } from '../base/limits';
import { textCache } from '../base/text-cache';

/** A paragraph or heading, over zero-based lines `first` to `last`. */
export interface Leaf {
  readonly first: number;
  readonly last: number;
  readonly headingLevel?: number;
  /** How many lists it is inside. */
  readonly depth: number;
  readonly opensItem: boolean;
}

const PREFIX =
  /^(?:[ \t>\u00a0\u3000]|[-*+–](?=[ \t\u00a0]|$)|[•‣◦▪●○・]|\d{1,9}[.)](?=[ \t]|$))*(?:#{1,6}(?=[ \t])[ \t]*)?/;
const RULE = /^[ \t]*(?:[-*_][-*_ \t]{2,}|={3,}[ \t]*)$/;
const LONGEST_CHUNK = 500;

// Plans indent prose inside tags, so indentation is never code.
const remark = unified()
  .use(remarkParse)
  .data('micromarkExtensions', [{ disable: { null: ['codeIndented'] } }])
  .freeze();
const chunks = textCache<string, readonly Leaf[]>({ max: 2000 });

/** Where a line's words begin, after quote marks, bullets and heading marks. */
export function contentColumn(line: string): number {
  return PREFIX.exec(line.slice(0, 1000))?.[0].length ?? 0;
}

/**
 * The block structure of markdown lines. It depends only on how each line begins, so remark is given just that, one
 * top-level block at a time. Most blocks then look alike and are parsed once, and typing within a line parses nothing again.
 */
export function layOut(lines: readonly string[]): Leaf[] {
  const skeleton = lines.map(skeletonOf);
  refuseDeepNesting(skeleton);
  const leaves: Leaf[] = [];
  let from = 0;
  for (let to = 1; to <= skeleton.length; to++) {
    if (to < skeleton.length && to - from < LONGEST_CHUNK && !startsAfresh(skeleton, to)) continue;
    const chunk = skeleton.slice(from, to).join('\n').trimEnd();
    for (const leaf of cached(chunks, chunk, () => leavesOf(remark.parse(chunk), 0, false))) {
      leaves.push({ ...leaf, first: leaf.first + from, last: leaf.last + from });
    }
    from = to;
  }
  return leaves;
}

function skeletonOf(line: string): string {
  if (RULE.test(line)) return /^[ \t]*(?:-{3,}|={3,})[ \t]*$/.test(line) ? line.trim().slice(0, 3) : '***';
  const prefix = line.slice(0, contentColumn(line));
  if (!line.slice(prefix.length).trim()) return '';
  // Any number may open a list, and any bullet is a bullet.
  return `${prefix.replace(/[\u00a0\u3000]/g, ' ').replace(/(?:[*+–•‣◦▪●○・-]|\d+[.)])[ \t]*/g, '- ')}x`;
}

function startsAfresh(skeleton: readonly string[], at: number): boolean {
  const line = skeleton[at] ?? '';
  return line.startsWith('#') || line.startsWith('- ') || (line === 'x' && !skeleton[at - 1]);
}

function refuseDeepNesting(skeleton: readonly string[]): void {
  const indents: number[] = [];
  for (const [index, line] of skeleton.entries()) {
    const marks = line.match(/- |>/g)?.length ?? 0;
    if (!marks) continue;
    const indent = line.length - line.trimStart().length;
    while ((indents.at(-1) ?? -1) >= indent) indents.pop();
    if (indents.push(indent) + marks - 1 > LIMITS.planNesting) {
      throw new PlanproofError(
        'plan-too-deep',
        `Line ${index + 1} of the plan is nested deeper than the limit of ${LIMITS.planNesting} levels.`,
      );
    }
  }
}

function leavesOf(node: Nodes, depth: number, opensItem: boolean): Leaf[] {
  if (node.position && (node.type === 'paragraph' || node.type === 'heading')) {
    const [first, last] = [node.position.start.line - 1, node.position.end.line - 1];
    if (node.type === 'paragraph') return [{ first, last, depth, opensItem }];
    return [{ first, last: Math.max(first, last - 1), depth, opensItem, headingLevel: node.depth }];
  }
  if (!('children' in node)) return [];
  const isItem = node.type === 'listItem';
  return node.children.flatMap((child, index) =>
    leavesOf(child, depth + Number(isItem), index === 0 && (isItem || opensItem)),
  );
}
