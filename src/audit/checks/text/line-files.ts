import { groupBy, unique } from '../../../base/collections';
import { codeOf } from '../../../codebase/codebase';
import { isCopy } from '../../../codebase/derived';
import { folderOf } from '../../../codebase/file-tree';
import { lineAt } from '../../../codebase/lexical';
import { ancestorsOf, type Item } from '../../../plan/item';
import { isLinesCell } from '../../../plan/row-lines';
import { taskOf } from '../../../plan/steps';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import type { Location } from '../../context/locate';
import { fileOf, type Target } from '../../context/replay';
import { nameIn, offsetsOf } from './anchor-places';

const ENTRY = /^\W*\w+\W*: `/;
/** As in "`a.ts` (`total()` around line 3)", where the name in brackets does not count. */
const MOST_WORDS_BESIDE_PATH = 3;
const NAME_IN_BRACKETS = /^` \(`[^`]+`/;
const MOST_NAMESAKES = 20;
const MOST_FILES_OF_ITEM = 10;
/** Comparing each citation of a longer task with all the others would take too long. */
const MOST_CITATIONS = 60;

/** The paths, as written, of the files that cited lines may be in. */
export function pathsOfLines(context: Context, cited: Cited<'lines'>): Promise<string[]> {
  const { reference, item } = cited;
  return context.remember(`paths of lines ${reference.start}`, async () => {
    if (reference.file) return [reference.file];
    const paths = pathsAtHand(context, cited);
    if (paths.length < 2) return paths;
    const listed = linesOfTask(context, item).flatMap(({ reference: { file = '', from } }) =>
      from === reference.from && paths.includes(file) ? file : [],
    );
    const narrowed = listed.length ? unique(listed) : await pathsWithAnchor(context, cited, paths);
    return narrowed.length ? narrowed : paths;
  });
}

/** All that an item's task cites. */
export function linesOfTask({ plan, cited, remember }: Context, item: Item): readonly Cited<'lines'>[] {
  const byTask = remember('lines by task', () => groupBy(cited('lines'), (one) => taskOf(plan, one.item)));
  const task = taskOf(plan, item);
  return (task && byTask.get(task)?.slice(0, MOST_CITATIONS)) ?? [];
}

/** The files of the item; or of what it stands under, and those named since; or else of its task. */
function pathsAtHand({ plan, replay }: Context, { item, reference: lines }: Cited<'lines'>): string[] {
  // A file that is named further on, with lines of its own or in another clause, is another citation.
  const mayHold = ({ reference: { start, path } }: Target): boolean =>
    start < lines.start ||
    (!plan.text.slice(lines.end, start).includes('; ') &&
      !item.references.some((other) => other.kind === 'lines' && other.file === path));
  const around = replay.filesAround(item).filter(mayHold);
  const filesIn = (one: Item): Target[] =>
    replay
      .targetsIn(one)
      .slice(0, MOST_FILES_OF_ITEM)
      .filter((target) => target.form === 'file' && mayHold(target));
  const above = [item, ...ancestorsOf(plan.items, item)].find((one) => filesIn(one).length);
  const since = around.filter(
    (target) => above && target.item.index > above.index && target.item.shape === 'statement',
  );
  // An entry in a list of files has a file of its own, even where its name could not be read as one.
  const isEntry =
    around[0]?.item.kind === 'file-target' && around[0].item.parent === item.parent && ENTRY.test(item.text);
  const isLed = !isEntry && around.some(({ reference }) => reference.force !== 'named');
  const targets = above ? [...since, ...filesIn(above)] : isLed ? around : [];
  return unique(targets.map(({ reference }) => reference.path));
}

/** Those that declare the name, or hold the code, that is said to stand on the lines. */
async function pathsWithAnchor(
  { locate, codebase }: Context,
  {
    item,
    reference: {
      anchors: [anchor = ''],
      anchored,
    },
  }: Cited<'lines'>,
  paths: readonly string[],
): Promise<string[]> {
  const name = nameIn(anchor);
  const holders = await Promise.all(
    (anchored ? paths : []).map(async (path) => {
      const file = fileOf(locate(path, item));
      const code = file ? await codeOf(codebase, file) : undefined;
      return code && (name ? code.declarationOf(name) !== undefined : offsetsOf(code, anchor).length) ? path : [];
    }),
  );
  return holders.flat();
}

/** The file stands next to the lines, or in their row; or their item names none, and only one is at hand. */
export function isFileGiven(context: Context, cited: Cited<'lines'>): boolean {
  const [{ plan, replay }, { item, reference }] = [context, cited];
  const own = replay.targetsIn(item).filter(({ form }) => form === 'file');
  if (!own.length) return pathsAtHand(context, cited).length === 1;
  const isCell = item.cells?.some((cell) => isLinesCell(cell) && cell.start <= reference.start) === true;
  const isBeside = ({ reference: { start, end } }: Target): boolean => {
    const between =
      start < reference.start ? plan.text.slice(end, reference.start) : plan.text.slice(reference.end, start);
    return (between.replace(NAME_IN_BRACKETS, '').match(/\p{L}+/gu)?.length ?? 0) <= MOST_WORDS_BESIDE_PATH;
  };
  return isCell || own.some(isBeside);
}

/** A short path takes its file from the rest of the plan, which is a poor guess where only a namesake is that long. */
export async function mayBeShortForLonger(
  { replay, codebase, tree }: Context,
  { item, reference: { file: written, to } }: Cited<'lines'>,
): Promise<boolean> {
  const isShort =
    written !== undefined &&
    !tree.hasFile(written) &&
    !replay.filesAround(item).some((target) => target.reference.path.endsWith(`/${written}`));
  const namesakes = isShort ? tree.filesEndingWith(written).filter((file) => !isCopy(file)) : [];
  const codes = await Promise.all(namesakes.slice(0, MOST_NAMESAKES).map((file) => codeOf(codebase, file)));
  return codes.some((code) => code && lineAt(code.text, code.text.length) >= to);
}

/** "The billing `index.ts`" means the one under billing, whichever the plan names in full elsewhere. */
export function isQualified({ tree }: Context, { item }: Cited<'lines'>, written: string, { path }: Location): boolean {
  const qualifier = /([\w-]{4,})(?:'s)?\W{1,2}$/.exec(
    item.text.slice(0, Math.max(0, item.text.indexOf(written))).slice(-60),
  )?.[1];
  return (
    qualifier !== undefined &&
    !path.includes(qualifier) &&
    tree.filesEndingWith(written).some((other) => other.includes(qualifier))
  );
}

/** Where the likeliest file of a short path lacks what the plan says stands there, it means a namesake among the plan's folders that has it. */
export async function namesakeWithAnchor(
  { tree, codebase, replay }: Context,
  { reference }: Cited<'lines'>,
  written: string,
  { form, matches }: Location,
): Promise<string | undefined> {
  const [anchor = ''] = reference.anchors;
  const isOpen = form === 'file' && matches.length > 0 && reference.anchored && !tree.hasFile(written);
  const files = isOpen ? tree.filesEndingWith(written) : [];
  if (files.length < 2 || files.length > MOST_NAMESAKES) return undefined;
  const codes = await Promise.all(files.map((file) => codeOf(codebase, file)));
  const holders = files.filter((_, at) => codes[at] && offsetsOf(codes[at], anchor).length);
  const near = holders.filter((file) => replay.namedFiles.some((other) => folderOf(other) === folderOf(file)));
  const [only, another] = holders.some((file) => matches.includes(file)) ? [] : near;
  return another ? undefined : only;
}
