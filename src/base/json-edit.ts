// jsonc-parser's own `modify` lays out the lines around an edit afresh, and those are other people's.
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { lineEndingOf } from './text-file';

/** Sets the value at a path of keys; `undefined` removes it. An index past an array's end appends. */
export type JsonEdit = readonly [path: readonly (string | number)[], value: unknown];

const endOf = ({ offset, length }: Node): number => offset + length;

/** Valid JSON with one edit applied. No character outside the edited entry and its separator changes. */
export function withJsonEdit(text: string, [path, value]: JsonEdit): string {
  const tree = parseTree(text) as Node;
  const node = findNodeAtLocation(tree, [...path]);
  if (value === undefined) return node ? without(text, node.parent?.type === 'property' ? node.parent : node) : text;
  if (node) return text.slice(0, node.offset) + laidOut(text, value, indentAt(text, node)) + text.slice(endOf(node));
  const [outer, key = ''] = [path.slice(0, -1), path.at(-1)];
  const holder = findNodeAtLocation(tree, outer);
  if (holder?.type === (typeof key === 'number' ? 'array' : 'object')) return appended(text, holder, key, value);
  return withJsonEdit(text, [outer, typeof key === 'number' ? [value] : { [key]: value }]);
}

function appended(text: string, holder: Node, key: string | number, value: unknown): string {
  const entry = (indent: string | undefined): string =>
    (typeof key === 'string' ? `${JSON.stringify(key)}: ` : '') + laidOut(text, value, indent);
  const newLine = lineEndingOf(text);
  const last = holder.children?.at(-1);
  if (last) {
    const indent = /[\r\n]([ \t]*)$/.exec(text.slice(holder.offset, last.offset))?.[1];
    const gap = indent === undefined ? ' ' : newLine + indent;
    return `${text.slice(0, endOf(last))},${gap}${entry(indent)}${text.slice(endOf(last))}`;
  }
  const outer = indentAt(text, holder);
  const inner = outer + indentStepOf(text);
  const body = newLine + inner + entry(inner) + newLine + outer;
  return text.slice(0, holder.offset + 1) + body + text.slice(endOf(holder) - 1);
}

function without(text: string, entry: Node): string {
  const holder = entry.parent as Node;
  const index = holder.children?.indexOf(entry) ?? 0;
  const [previous, next] = [holder.children?.[index - 1], holder.children?.[index + 1]];
  if (previous) return text.slice(0, endOf(previous)) + text.slice(endOf(entry));
  if (next) return text.slice(0, entry.offset) + text.slice(next.offset);
  return text.slice(0, holder.offset + 1) + text.slice(endOf(holder) - 1);
}

/** On one line where there is no `indent` to go on from. */
function laidOut(text: string, value: unknown, indent: string | undefined): string {
  if (indent === undefined) return JSON.stringify(value);
  return JSON.stringify(value, undefined, indentStepOf(text)).replaceAll('\n', lineEndingOf(text) + indent);
}

function indentAt(text: string, { offset }: Node): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function indentStepOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}
