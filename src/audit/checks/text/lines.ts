import { diffArrays } from 'diff';
import { cached, groupBy, unique } from '../../../base/collections';
import { escapeRegExp, plural } from '../../../base/words';
import { codeOf } from '../../../codebase/codebase';
import { folderOf } from '../../../codebase/file-tree';
import { type Code, endOfBlock, lineAt, memberDeclaration, wordOffsets } from '../../../codebase/lexical';
import { ancestorsOf } from '../../../plan/item';
import type { LinesReference } from '../../../plan/reference';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import type { Location } from '../../context/locate';
import { fileOf } from '../../context/replay';
import { byCommit } from '../../history/past';
import { type Check, type Draft, inCode, judgeEach } from '../check';

/** How far off a line may be, from the shortest files to the longest. "About" allows three times as much. */
const SLACK = { least: 5, most: 10 };
/** "After `total()`" may cite its closing bracket, or the blank line below. */
const CLOSING_LINES = 2;
const MOST_NAMESAKES = 20;
/** Many types have these members, so the name alone does not tell whose it is. */
const COMMON_CALL = /^\w+::(?:new|default|from)\b/;
const FOUND = 'Only the line number is off, and the audit found the place.';

/** A cited line is within its file, has not moved, and is near what the plan says stands there. */
export const lines: Check = {
  run: (context) =>
    judgeEach(
      context.cited('lines').filter(({ reference, item }) => !reference.mention && !item.done),
      (cited) => checkLines(context, cited),
    ),
};

async function checkLines(context: Context, cited: Cited<'lines'>): Promise<Draft | undefined> {
  const paths = filesOf(context, cited);
  const drafts = await Promise.all(
    paths.map(async (path) => {
      const location = context.locate(path, cited.item);
      if (isQualified(context, cited, path, location)) return undefined;
      const namesake = await namesakeWithAnchor(context, cited, path, location);
      if (namesake) return judgeIn(context, cited, path, namesake);
      const each = await Promise.all(
        (location.form === 'file' ? location.matches.slice(0, 5) : []).map((file) =>
          judgeIn(context, cited, path, file),
        ),
      );
      return fileOf(location) || each.every((draft) => draft?.classification !== 'correct') ? each[0] : undefined;
    }),
  );
  // Where the plan leaves the file open, a line is wrong only if it is wrong in each.
  return drafts.includes(undefined)
    ? undefined
    : (drafts.find((draft) => draft?.classification === 'correct') ?? drafts[0]);
}

/** "The billing `index.ts`" means the one under billing, whichever the plan names in full elsewhere. */
function isQualified({ tree }: Context, { item }: Cited<'lines'>, written: string, { path }: Location): boolean {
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
async function namesakeWithAnchor(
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

function filesOf({ plan, replay }: Context, { reference, item }: Cited<'lines'>): string[] {
  if (reference.file) return [reference.file];
  const above = [item, ...ancestorsOf(plan.items, item)]
    .map((parent) =>
      replay
        .targetsIn(parent)
        .slice(0, 10)
        .filter(({ form }) => form === 'file'),
    )
    .find((targets) => targets.length);
  return unique(
    (
      above ??
      (replay.filesAround(item).some(({ reference }) => reference.force !== 'named') ? replay.filesAround(item) : [])
    ).map((target) => target.reference.path),
  );
}

async function judgeIn(
  context: Context,
  cited: Cited<'lines'>,
  written: string,
  file: string,
): Promise<Draft | undefined> {
  const { reference, item } = cited;
  const { from, to, text } = reference;
  const code = await codeOf(context.codebase, file);
  if (!code) return undefined;
  const length = lineAt(code.text, code.text.trimEnd().length);
  const allowed = Math.min(SLACK.most, Math.max(SLACK.least, length / 25)) * (reference.approximate ? 3 : 1);
  const common = { item, at: reference, target: `${written}:${text}`, explainedByWork: true };
  const stale = { ...common, classification: 'stale' } as const;
  const fixTo = (line: number, last: number, certain: boolean): Draft['fix'] => ({
    at: reference,
    newText: text.replace(/^\d+/, String(line)).replace(/(?<=\D)\d+$/, String(last)),
    certain,
  });

  const baseline = await context.past.baselineOf(
    context.plan.text.slice(Math.max(item.start, reference.start - 12), reference.end),
  );
  const before = await baseline?.read(file);
  const moved = before === undefined || before === code.text ? undefined : lineMap(before, code);
  const [now, last] = [moved?.get(from), moved?.get(to)];
  const [anchor = ''] = reference.anchors;
  const places =
    reference.anchored && !file.split('/').includes(anchor)
      ? offsetsOf(code, anchor).map((offset) => lineAt(code.text, offset))
      : [];
  const isGuessedWrongly =
    !reference.file &&
    reference.anchors.length > 0 &&
    reference.anchors.every((one) =>
      from > length && nameIn(one) && one.includes('.')
        ? code.declarationOf(nameIn(one)) === undefined
        : !offsetsOf(code, one).length,
    );
  if (isGuessedWrongly) return undefined;
  if (baseline && now && Math.abs(now - from) > (reference.approximate ? allowed / 2 : 0) && !places.includes(from)) {
    const commit = await baseline.blame([file]);
    const message = `Line ${from} of ${file} moved to line ${now}${byCommit(commit)}.`;
    const fix = fixTo(now, last ?? now + to - from, true);
    return {
      ...stale,
      code: 'lines-moved',
      summary: `now line ${now}`,
      message,
      evidence: [inCode(file, now), ...commit],
      fix,
      rationale: FOUND,
    };
  }

  const inserted = insertedEarlier(context, cited, file);
  const slack = allowed + inserted;
  const declaration = declarationAmong(code, anchor);
  const place =
    places.length && declaration !== undefined
      ? lineAt(code.text, declaration)
      : places.toSorted((a, b) => Math.abs(a - from) - Math.abs(b - from))[0];
  const found =
    place === undefined
      ? {}
      : {
          fix: fixTo(
            place,
            Math.min(length, place + to - from),
            from === to && (declaration !== undefined || places.length === 1),
          ),
          rationale: FOUND,
        };
  if (from > length + 1 + (reference.approximate ? slack : inserted) || to > length * 1.1 + slack) {
    const message = `${file} has ${plural(length, 'line')}, so line ${from > length ? from : to} is past its end.${place ? ` ${anchor} is at line ${place}.` : ''}`;
    return {
      ...stale,
      code: 'line-past-end',
      summary: `file has ${plural(length, 'line')}`,
      message,
      evidence: [inCode(file, place ?? length)],
      ...found,
    };
  }
  if (place !== undefined && !standsNear(code, reference, allowed, inserted)) {
    const message = `${anchor} is at line ${place} of ${file}, not at ${from === to ? 'line' : 'lines'} ${text}.`;
    return {
      ...stale,
      code: 'line-mismatch',
      summary: `at line ${place}`,
      message,
      evidence: [inCode(file, place)],
      ...found,
    };
  }
  const message = `${file} has ${from === to ? 'line' : 'lines'} ${text}.`;
  return {
    ...common,
    code: 'lines-found',
    classification: 'correct',
    summary: 'in range',
    message,
    evidence: [inCode(file, Math.min(from, length))],
  };
}

/** A later step may count lines after those that earlier steps put in. */
function insertedEarlier({ snippets, remember }: Context, { item }: Cited<'lines'>, file: string): number {
  const byFile = remember('snippets by file', () => groupBy(snippets, (snippet) => snippet.file?.path));
  return (byFile.get(file) ?? [])
    .filter((snippet) => snippet.item.index < item.index && !snippet.isCurrent)
    .reduce((sum, snippet) => sum + snippet.item.endLine - snippet.item.line, 0);
}

function nameIn(anchor: string): string {
  return /^(?:[\w$]+ )*(?:[\w$]*(?:\.|::|#))*([\w$]+)(?:$|[(<])/.exec(anchor)?.[1] ?? '';
}

/** Where an anchor stands: by the name that it ends in, or else as it is written. */
function offsetsOf(code: Code, anchor: string): number[] {
  const name = nameIn(anchor);
  if (anchor.length < 4) return [];
  const call = COMMON_CALL.exec(anchor)?.[0];
  const offsets =
    call && code.text.includes(call)
      ? [...occurrencesOf(code, call), ...memberOffsets(code, call)]
      : name
        ? wordOffsets(code.text, name)
        : occurrencesOf(code, anchor);
  return offsets.slice(0, 200);
}

function declarationAmong(code: Code, anchor: string): number | undefined {
  const at = code.declarationOf(nameIn(anchor));
  return at !== undefined && (!COMMON_CALL.test(anchor) || offsetsOf(code, anchor).includes(at)) ? at : undefined;
}

function occurrencesOf({ text }: Code, written: string): number[] {
  return Array.from(text.matchAll(new RegExp(escapeRegExp(written), 'g')), ({ index }) => index);
}

function memberOffsets(code: Code, path: string): number[] {
  const [type = '', member = ''] = path.split('::');
  const at = memberDeclaration(code, type, member);
  return at === undefined ? [] : [at];
}

/** A line may point at a use of any name in its sentence, or anywhere inside the block that the first of them opens. */
function standsNear(
  code: Code,
  { anchors, from, to, approximate }: LinesReference,
  slack: number,
  inserted: number,
): boolean {
  const pastBlock = approximate ? slack : CLOSING_LINES;
  return anchors.some((anchor, index) =>
    offsetsOf(code, anchor).some((offset) => {
      const line = lineAt(code.text, offset);
      const last = index ? line : lineAt(code.text, endOfBlock(code.uncommented(), offset)) + pastBlock;
      return line <= to + slack && from - inserted <= Math.max(line + slack, last);
    }),
  );
}

const lineMaps = new WeakMap<Code, Map<string, ReadonlyMap<number, number>>>();

/** For each line that a file had, where it is today. A changed line stands where its change does. */
function lineMap(before: string, code: Code): ReadonlyMap<number, number> {
  return cached(
    cached(lineMaps, code, () => new Map()),
    before,
    () => {
      const map = new Map<number, number>();
      let [old, now] = [1, 1];
      for (const { added, removed, count } of diffArrays(before.split('\n'), code.text.split('\n'), {
        maxEditLength: 3000,
      }) ?? []) {
        for (let at = 0; at < count && !added; at++) map.set(old + at, now + (removed ? 0 : at));
        if (!added) old += count;
        if (!removed) now += count;
      }
      return map;
    },
  );
}
