import { cached, groupBy, once, unique } from '../base/collections';
import { lettersOf } from '../base/identifiers';
import { isProse, languageOf } from '../base/languages';
import { codeOf } from '../codebase/codebase';
import { isCopy, isOwnRecord } from '../codebase/derived';
import { stemOf } from '../codebase/file-tree';
import { type Code, lineAt } from '../codebase/lexical';
import { brings } from '../plan/reference';
import { type Cited, representatives } from './check';
import { isDistinctive, wordsOfName } from './likeness';
import type { Scene } from './scene';
import type { Snippet } from './snippets';

export interface Place {
  readonly file: string;
  readonly line: number;
  readonly declared: boolean;
}

/** What the code, and the plan itself, hold under a name. */
export interface Names {
  /** The files that hold the word, but for prose and the plan itself. A comment may be all that does. */
  filesWith(name: string): Promise<readonly string[]>;
  /** Where the code declares it, or else uses it. `file` is tried first. */
  find(name: string, file?: string): Promise<Place | undefined>;
  /** It takes no search. */
  declarationIn(file: string, name: string): Promise<Place | undefined>;
  /** Documents other than the plan that hold the word. */
  documentsWith(name: string): Promise<readonly string[]>;
  citing(name: string): readonly Cited<'symbol'>[];
  snippetsWith(name: string): readonly Snippet[];
  /** Whether a step creates it: in so many words, in a block of code, or as a file's name. */
  isIntroduced(name: string): boolean;
  /** Whether it is the name of a file that is not there and that a step may create. */
  mayNameNewFile(name: string): boolean;
  /** Whether the plan says the word anywhere. */
  isInPlan(name: string): boolean;
  /** The names of several words that these files declare, and that begin or end as `like` does. */
  declaredIn(files: readonly string[], like: string): Promise<readonly string[]>;
}

const FILES_RANKED = 200;
const FILES_TRIED = 12;
const identifiers = new WeakMap<Code, ReadonlySet<string>>();

export function identifiersOf(code: Code): ReadonlySet<string> {
  return cached(identifiers, code, () => new Set(code.text.match(/[A-Za-z_]\w{2,}/g)));
}

export { stemOf };

export function openNames(scene: Omit<Scene, 'names'>): Names {
  const { codebase, replay } = scene;
  const symbols = new Map(
    [...groupBy(scene.cited('symbol'), ({ reference }) => reference.name)].map(([name, all]) => [
      name,
      representatives(all),
    ]),
  );
  const inSnippets = once(() => {
    const index = new Map<string, Snippet[]>();
    for (const snippet of scene.snippets)
      for (const name of identifiersOf(snippet.code)) cached(index, name, (): Snippet[] => []).push(snippet);
    return index;
  });
  const newFiles = once(() =>
    groupBy(
      replay.targets.filter(({ reference, matches }) => brings(reference) && !matches.length),
      ({ path }) => lettersOf(stemOf(path)),
    ),
  );
  const planWords = once(() => new Set(scene.plan.text.match(/\w+/g)));
  const named = new Set(replay.namedFiles);
  const places = new Map<string, Promise<Place | undefined>>();
  const sources = new Map<string, Promise<Code | undefined> | undefined>();
  const introduced = new Map<string, boolean>();
  const holders = new Map<string, Promise<readonly string[]>>();

  const holding = (name: string): Promise<readonly string[]> =>
    cached(holders, name, async () =>
      ((await codebase.search([name], scene.signal)).get(name) ?? []).filter(
        (file) => file !== scene.planPath && !isOwnRecord(file) && !isCopy(file),
      ),
    );
  const filesWith = (name: string): Promise<readonly string[]> =>
    scene.remember(`holders ${name}`, async () => (await holding(name)).filter((file) => !isProse(file)));
  const snippetsWith = (name: string): readonly Snippet[] => inSnippets().get(name) ?? [];

  async function declarationIn(file: string, name: string): Promise<Place | undefined> {
    const code = await codeOf(codebase, file);
    const provided = code?.language
      ? undefined
      : (await codebase.outline(file))?.declarations.find((declaration) => declaration.name === name);
    if (provided) return { file, line: provided.line, declared: true };
    const at = isProse(file) ? undefined : code?.declarationOf(name);
    return code && at !== undefined ? { file, line: lineAt(code.text, at), declared: true } : undefined;
  }

  async function find(name: string): Promise<Place | undefined> {
    const letters = lettersOf(name);
    const rank = (file: string): number =>
      (lettersOf(stemOf(file)) === letters ? 1 : named.has(file) ? 2 : 4) +
      (languageOf(file) ? 0 : 4) +
      Number(/test|spec/i.test(file));
    const files = (await filesWith(name))
      .filter((file, index) => index < FILES_RANKED || named.has(file) || file.includes(name))
      .map((file) => ({ file, rank: rank(file) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ file }) => file);
    for (const file of files.slice(0, FILES_TRIED)) {
      const place = await declarationIn(file, name);
      if (place) return place;
    }
    for (const file of files) {
      const code = await codeOf(codebase, file);
      const [at] = code?.offsetsOf(name) ?? [];
      if (code && at !== undefined) return { file, line: lineAt(code.text, at), declared: false };
    }
    return undefined;
  }

  return {
    filesWith,
    snippetsWith,
    declarationIn,
    find: async (name, file) =>
      (file === undefined ? undefined : await declarationIn(file, name)) ?? cached(places, name, () => find(name)),
    documentsWith: async (name) => (await holding(name)).filter(isProse),
    citing: (name) => symbols.get(name) ?? [],
    isInPlan: (name) => planWords().has(name),
    isIntroduced: (name) =>
      cached(
        introduced,
        name,
        () =>
          Boolean(
            symbols
              .get(name)
              ?.some(({ reference }) => reference.intent === 'create' && reference.mention !== 'negated'),
          ) ||
          snippetsWith(name).some(
            ({ code, isCurrent, item }) =>
              code.declarationOf(name) !== undefined && (!isCurrent || /^\W*after\b/im.test(item.text)),
          ) ||
          Boolean(
            newFiles()
              .get(lettersOf(name))
              ?.some(({ reference }) => reference.intent === 'create'),
          ),
      ),
    mayNameNewFile: (name) => newFiles().has(lettersOf(name)),
    async declaredIn(files, like) {
      const codes = await Promise.all(
        files.map((file) => cached(sources, file, () => (languageOf(file) ? codeOf(codebase, file) : undefined))),
      );
      const ends = endsOf(like);
      return unique(
        codes.flatMap((code) =>
          code
            ? ends
                .flatMap((end) => byEnds(code).get(end) ?? [])
                .filter((name) => code.declarationOf(name) !== undefined)
            : [],
        ),
      );
    },
  };
}

/** A name's first and last word, marked so that the two differ. */
function endsOf(name: string): string[] {
  const words = wordsOfName(name);
  return [`^${words[0]}`, `${words.at(-1)}$`];
}

const endIndexes = new WeakMap<Code, ReadonlyMap<string, readonly string[]>>();

function byEnds(code: Code): ReadonlyMap<string, readonly string[]> {
  return cached(endIndexes, code, () => {
    const index = new Map<string, string[]>();
    for (const name of identifiersOf(code))
      if (isDistinctive(name)) for (const end of endsOf(name)) cached(index, end, (): string[] => []).push(name);
    return index;
  });
}
