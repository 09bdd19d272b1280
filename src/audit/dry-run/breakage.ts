import { unique } from '../../base/collections';
import { type Language, languageOf } from '../../base/languages';
import { type Codebase, textOf } from '../../codebase/codebase';
import { isCopy, isGenerated } from '../../codebase/derived';
import { folderOf, nameOf, stemOf } from '../../codebase/file-tree';
import { lineAt, wordOffsets } from '../../codebase/lexical';
import type { Change } from '../../overlay/changes';
import { trace } from '../../overlay/overlay';
import type { Problem, Region } from '../../semantics/semantics';
import { checkAll, type DryRun, keyOf, spansOf } from './dry-run';

/** A place in today's code that the plan would break. */
export interface User {
  readonly file: string;
  readonly line: number;
  /** The name that is wrong there. */
  readonly name: string;
}

export interface Breakage {
  readonly users: readonly User[];
  /** How many more files say the name and were not checked. */
  readonly unchecked: number;
}

/** What to look for, and in which files. */
export interface Question {
  readonly language: Language;
  readonly words: readonly string[];
  readonly isBroken: (problem: Problem) => boolean;
  /** False for a file that the plan sees to. */
  readonly counts: (file: string) => boolean;
}

/** The files that are checked for one change: first those that name its module, and then the nearest. */
const MOST_USERS = 40;
const CONSTRUCTORS = /^(?:constructor|__init__|__construct|initialize)$/;
const ABSENCE: ReadonlySet<Problem['kind']> = new Set([
  'unknown-name',
  'missing-import',
  'not-exported',
  'unknown-member',
  'unresolved-member',
  'unknown-field',
  'unknown-module',
  'unknown-fixture',
]);
const MISFIT: ReadonlySet<Problem['kind']> = new Set([
  'argument-count',
  'unknown-argument',
  'wrong-type',
  'missing-field',
]);

/** The name under which other code uses a declaration. */
export function usedName({ old }: Change): string {
  return CONSTRUCTORS.test(old.name) ? (old.owner ?? old.name) : old.name;
}

export function questionAbout(change: Change): Omit<Question, 'counts'> {
  const { kind, language, file, old, gained } = change;
  const name = usedName(change);
  if (kind === 'removed')
    return {
      language,
      words: [name],
      isBroken: (problem) => ABSENCE.has(problem.kind) && problem.name.split(/\W+/).includes(name),
    };
  const isAboutIt = (problem: Problem): boolean => problem.definition?.file === file || problem.name === name;
  if (kind === 'reshaped' && old.kind === 'value')
    return {
      language,
      words: [name],
      isBroken: (problem) =>
        problem.definition?.file === file &&
        (problem.kind === 'wrong-type'
          ? problem.name === name || problem.detail?.includes(` for ${name},`) === true
          : isIncomplete(problem) && problem.names?.includes(name) === true),
    };
  if (kind === 'reshaped')
    return { language, words: [name], isBroken: (problem) => MISFIT.has(problem.kind) && isAboutIt(problem) };
  // A literal need not name its type, but has the members that the type has had.
  const telling = old.children
    .flatMap((member) => member.name.split(/\W+/))
    .sort((a, b) => b.length - a.length)
    .slice(0, language === 'typescript' ? 1 : 0);
  return {
    language,
    words: [name, ...telling].filter((word) => /^\w+$/.test(word)),
    isBroken: (problem) =>
      problem.kind === 'argument-count'
        ? problem.name === name
        : isIncomplete(problem) && gained.some((member) => problem.names?.includes(member.name)),
  };
}

/** A literal, a `match`, or a class with no name. A type that has one is asked as an implementer. */
function isIncomplete({ kind, owner }: Problem): boolean {
  return kind === 'missing-field' || kind === 'missing-case' || (kind === 'unimplemented' && !owner);
}

/** The word by which an import names a file: its own, or for an index and for Go, its folder's. */
export function moduleWord(path: string): string {
  const stem = stemOf(path);
  const module = /^(?:index|mod|__init__)$/.test(stem) || languageOf(path) === 'go' ? nameOf(folderOf(path)) : stem;
  return longestWord(module);
}

/** A search is for whole words, and the longest of a name's is the rarest. */
export function longestWord(name: string): string {
  return name.split(/\W+/).reduce((a, b) => (b.length > a.length ? b : a));
}

export function questionAboutFile(path: string, language: Language): Omit<Question, 'counts'> {
  const word = moduleWord(path);
  // An import of `cart` does not mean `cart.test.ts`.
  const suffix = /\.[^.]+(?=\.[^.]+$)/.exec(nameOf(path).replace('.d.', '.'))?.[0] ?? '';
  return {
    language,
    words: [word],
    isBroken: ({ kind, name }) =>
      (ABSENCE.has(kind) || kind === 'external-module') && name.split(/\W+/).includes(word) && name.includes(suffix),
  };
}

/** The problems that a change brings to code that the plan does not write, less those that are there today. */
export async function breakageOf(
  run: DryRun,
  question: Question,
  near: string,
  signal?: AbortSignal,
): Promise<Breakage> {
  const { overlay } = run;
  const { language, words, isBroken, counts } = question;
  const home = moduleWord(near);
  const importers = new Set((await overlay.before.search([home], signal)).get(home));
  const holders = unique([...(await overlay.after.search(words, signal)).values()].flat())
    .filter((file) => languageOf(file) === language && !isCopy(file) && counts(file))
    .sort(
      (a, b) => Number(importers.has(b)) - Number(importers.has(a)) || sharedLength(b, near) - sharedLength(a, near),
    );
  const after = await checkAll(run.after, await regionsIn(overlay.after, holders.slice(0, MOST_USERS), words), signal);
  const broken = after.problems.filter(isBroken).flatMap((problem) => {
    const origin = trace(overlay, problem.file, problem.start);
    return origin && !origin.placement ? [{ problem, offset: origin.offset }] : [];
  });
  const before = await checkAll(
    run.before,
    await regionsIn(overlay.before, unique(broken.map(({ problem }) => problem.file)), words),
    signal,
  );
  const known = new Set(before.problems.map((problem) => `${keyOf(problem)} ${problem.start}`));
  const users = await Promise.all(
    broken
      .filter(
        ({ problem, offset }) =>
          !known.has(`${keyOf(problem)} ${offset}`) && !before.skipped.some(({ file }) => file === problem.file),
      )
      .map(async ({ problem: { file, name, kind }, offset }): Promise<User[]> => {
        const text = await textOf(overlay.before, file);
        // The plan has rewritten each use, and whoever does that drops the import with them.
        const count = (of = ''): number => wordOffsets(of, name).length;
        const isLeftOver = kind === 'not-exported' && count(overlay.files.get(file)?.text) === 1 && count(text) > 1;
        return text === undefined || isLeftOver ? [] : [{ file, name, line: lineAt(text, offset) }];
      }),
  );
  return { users: users.flat(), unchecked: Math.max(0, holders.length - MOST_USERS) + after.skipped.length };
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

async function regionsIn(codebase: Codebase, files: readonly string[], words: readonly string[]): Promise<Region[]> {
  const regions = await Promise.all(
    files.map(async (file) => {
      const text = (await textOf(codebase, file)) ?? '';
      return { file, spans: isGenerated(file, text) ? [] : spansOf(text, words) };
    }),
  );
  return regions.filter(({ spans }) => spans.length);
}
