import { cached, groupBy, unique } from '../../../base/collections';
import type { Code } from '../../../codebase/lexical';
import type { Item } from '../../../plan/item';
import type { LinesReference } from '../../../plan/reference';
import { says } from '../../../plan/sentences';
import { taskOf } from '../../../plan/steps';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { fileOf } from '../../context/replay';
import { linesOfTask, pathsOfLines } from './line-files';

/** A shorter line, such as `} else {`, stands in many places. */
const SHORTEST_LINE = 15;
const MOST_LINES = 40;
const MOST_NAMES = 40;
const lineCounts = new WeakMap<Code, ReadonlyMap<string, readonly string[]>>();

/** Lines whose own sentence does not say what stands on them, with what the rest of their task says of that. */
export async function withAnchorsOfTask(
  context: Context,
  cited: Cited<'lines'>,
  file: string,
  code: Code,
): Promise<LinesReference> {
  const { reference } = cited;
  if (reference.anchored) return reference;
  const inFile = await citationsOf(context, cited.item, file);
  const inner = inFile.filter(
    (other) => reference.from <= other.reference.from && other.reference.from <= reference.to,
  );
  let anchors = [cited, ...inner].flatMap((one) =>
    one.reference.anchored ? one.reference.anchors : shownBelow(context, one, code),
  );
  if (!anchors.length && cited.item.kind === 'file-target' && inFile.every((other) => inner.includes(other)))
    anchors = shownInTask(context, cited.item, file, code);
  return anchors.length ? { ...reference, anchors: [...anchors, ...reference.anchors], anchored: true } : reference;
}

async function citationsOf(context: Context, item: Item, file: string): Promise<Cited<'lines'>[]> {
  const all = linesOfTask(context, item).filter(({ reference }) => !reference.mention);
  const paths = await Promise.all(all.map((one) => pathsOfLines(context, one)));
  return all.filter(
    (one, at) => paths[at]?.every((path) => fileOf(context.locate(path, one.item)) === file) && paths[at].length,
  );
}

/** "Replace lines 40-45 with:" above a block that keeps some of them. New code that is only put beside them tells nothing. */
function shownBelow({ plan }: Context, { item }: Cited<'lines'>, code: Code): string[] {
  const block = plan.items[item.index + 1];
  const isOnly = item.references.filter(({ kind }) => kind === 'lines').length === 1;
  return block?.shape === 'code' && isOnly && item.kind !== 'file-target' && !says(item.text, 'add', 'create')
    ? keptLines(block, code)
    : [];
}

/** A task's only lines of a file are where its blocks rewrite that file, or where some name that it gives stands. */
function shownInTask({ plan, snippets }: Context, item: Item, file: string, code: Code): string[] {
  const items = taskOf(plan, item)?.items ?? [];
  const kept = snippets
    .filter((snippet) => items.includes(snippet.item) && snippet.files.some(({ path }) => path === file))
    .flatMap((snippet) => keptLines(snippet.item, code));
  const names = items.flatMap(({ references }) => references.flatMap((one) => (one.kind === 'symbol' ? one.name : [])));
  return kept.length ? [...kept, ...names.slice(0, MOST_NAMES)] : [];
}

/** The lines of a block that the file has, where the block opens with one that has only one place, or mostly has such. */
function keptLines(block: Item, code: Code): string[] {
  const counts = cached(lineCounts, code, () => groupBy(code.text.split('\n'), (line) => line.trim()));
  const lines = block.text
    .split('\n', MOST_LINES)
    .map((line) => line.trim())
    .filter(({ length }) => length >= SHORTEST_LINE);
  const placed = lines.filter((line) => counts.get(line)?.length === 1);
  const isKept = placed.length > 0 && (placed[0] === lines[0] || placed.length >= lines.length / 2);
  return isKept ? unique([...placed, ...lines.map((line) => line.replace(/,?\s+(?:\/\/|#) .*/, ''))]) : [];
}
