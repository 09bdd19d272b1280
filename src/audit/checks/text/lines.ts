import { diffArrays } from 'diff';
import { cached, groupBy } from '../../../base/collections';
import { plural } from '../../../base/words';
import { codeOf } from '../../../codebase/codebase';
import { type Code, lineAt } from '../../../codebase/lexical';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { fileOf } from '../../context/replay';
import { byCommit } from '../../history/past';
import { type Check, type Draft, inCode, judgeEach } from '../check';
import { declarationAmong, nameIn, offsetsOf, placesOf, standsNear } from './anchor-places';
import { isFileGiven, isQualified, mayBeShortForLonger, namesakeWithAnchor, pathsOfLines } from './line-files';
import { withAnchorsOfTask } from './task-anchors';

/** How far off a line may be, from the shortest files to the longest. "About" allows twice as much. */
const SLACK = { least: 5, most: 10 };
/** How far past the end a range may reach, as a share of the file. One from the first line only says "all of it". */
const OVERSHOOT = { part: 1.1, whole: 1.25 };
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
  const paths = await pathsOfLines(context, cited);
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
  const draft = drafts.includes(undefined)
    ? undefined
    : (drafts.find((one) => one?.classification === 'correct') ?? drafts[0]);
  if (draft?.code !== 'line-past-end') return draft;
  // A line that a guessed file does not have speaks against the guess.
  return isFileGiven(context, cited) && (draft.fix || !(await mayBeShortForLonger(context, cited))) ? draft : undefined;
}

async function judgeIn(
  context: Context,
  cited: Cited<'lines'>,
  written: string,
  file: string,
): Promise<Draft | undefined> {
  const code = await codeOf(context.codebase, file);
  if (!code) return undefined;
  const { item } = cited;
  const reference = await withAnchorsOfTask(context, cited, file, code);
  const { from, to, text } = reference;
  const length = lineAt(code.text, code.text.trimEnd().length);
  const allowed = Math.min(SLACK.most, Math.max(SLACK.least, length / 25)) * (reference.approximate ? 2 : 1);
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
      ? placesOf(code, anchor).map((offset) => lineAt(code.text, offset))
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
  const furthest = length * (from === 1 ? OVERSHOOT.whole : OVERSHOOT.part) + slack;
  if (from > length + 1 + (reference.approximate ? slack : inserted) || to > furthest) {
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
