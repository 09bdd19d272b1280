import { cached, groupBy, once } from '../../base/collections';
import { lettersOf } from '../../base/identifiers';
import { isProse, languageOf } from '../../base/languages';
import { codeOf } from '../../codebase/codebase';
import { isCopy, isOwnRecord } from '../../codebase/derived';
import { stemOf } from '../../codebase/file-tree';
import type { Code } from '../../codebase/lexical';
import { isTestCode } from '../../codebase/project/tests';
import type { Item } from '../../plan/item';
import { brings } from '../../plan/reference';
import { declaredInSpans } from '../../plan/span-declarations';
import { type Cited, representatives } from './cited';
import { declarationIn, type Place } from './declarations';
import type { Replay } from './replay';
import type { Setting } from './setting';
import type { Snippet } from './snippets';

/** What the code, and the plan itself, hold under a name. */
export interface Names {
  /** The files that hold the word, but for prose, copies and the plan itself. A comment may be all that does. */
  filesWith(name: string): Promise<readonly string[]>;
  /** Documents other than the plan that hold the word. */
  documentsWith(name: string): Promise<readonly string[]>;
  /** Whether any of those files says it outside a comment. */
  isInCode(name: string): Promise<boolean>;
  /** Its plain declarations in the likeliest files; those in tests only where there is no other. With `isCode`, no keys. */
  declarationsOf(name: string, isCode?: boolean): Promise<readonly Place[]>;
  citing(name: string): readonly Cited<'symbol'>[];
  snippetsWith(name: string): readonly Snippet[];
  /** The plan's fenced blocks, of any language or none, that hold the text. */
  blocksWith(name: string): readonly Item[];
  /** Whether a step creates it: in so many words, in a block or span of code, or as a file's name. */
  isIntroduced(name: string): boolean;
  /** Whether a block shows a new form of what the plan has already taken to be there. It then introduces nothing. */
  rewrites(block: Item, name: string): boolean;
  /** Whether it is the name of a file that is not there and that a step may create. */
  mayNameNewFile(name: string): boolean;
  /** Whether the plan says the word anywhere. */
  isInPlan(name: string): boolean;
}

interface Known extends Setting {
  cited(kind: 'symbol'): readonly Cited<'symbol'>[];
  readonly replay: Replay;
  readonly snippets: readonly Snippet[];
  remember<Value>(key: string, compute: () => Value): Value;
}

/** A name that more files hold is looked for in the likeliest only, and may stay unresolved. */
const MOST_FILES_READ = 24;
const DECLARING_STEM = /(?:models?|types?|schemas?|base|lib|mod|index|constants?|config|utils?|interfaces?)$/;
const KEEPS_OLD_CODE = /(?:\.{3}|…) ?\(?existing\b|\bexisting [\w ]{1,30}(?:\.{3}|…)/;
const identifiers = new WeakMap<Code, ReadonlySet<string>>();

export function identifiersOf(code: Code): ReadonlySet<string> {
  return cached(identifiers, code, () => new Set(code.text.match(/[A-Za-z_]\w{2,}/g)));
}

export function openNames(context: Known): Names {
  const { codebase, replay } = context;
  const symbols = new Map(
    [...groupBy(context.cited('symbol'), ({ reference }) => reference.name)].map(([name, all]) => [
      name,
      representatives(all),
    ]),
  );
  const inSnippets = once(() => {
    const index = new Map<string, Snippet[]>();
    for (const snippet of context.snippets)
      for (const name of identifiersOf(snippet.code)) cached(index, name, (): Snippet[] => []).push(snippet);
    return index;
  });
  const newFiles = once(() =>
    groupBy(
      replay.targets.filter(({ reference, matches }) => brings(reference) && !matches.length),
      ({ path }) => lettersOf(stemOf(path)),
    ),
  );
  const planWords = once(() => new Set(context.plan.text.match(/\w+/g)));
  const named = new Set(replay.namedFiles);
  const inSpans = once(() => declaredInSpans(context.plan.items));
  const introduced = new Map<string, boolean>();
  const holders = new Map<string, Promise<readonly string[]>>();

  const holding = (name: string): Promise<readonly string[]> =>
    cached(holders, name, async () =>
      ((await codebase.search([name], context.signal)).get(name) ?? []).filter(
        (file) => file !== context.planPath && !isOwnRecord(file) && !isCopy(file),
      ),
    );
  const filesWith = (name: string): Promise<readonly string[]> =>
    context.remember(`holders ${name}`, async () => (await holding(name)).filter((file) => !isProse(file)));
  const snippetsWith = (name: string): readonly Snippet[] => inSnippets().get(name) ?? [];

  /** The lower, the likelier a file is to declare the name. */
  function rankOf(file: string, letters: string): number {
    const stem = lettersOf(stemOf(file));
    if (stem === letters) return 0;
    if (named.has(file)) return 1;
    if (!languageOf(file)) return 4;
    return letters.includes(stem) || DECLARING_STEM.test(stem) ? 2 : 3;
  }

  async function declarationsAmong(files: readonly string[], name: string, isCode: boolean): Promise<Place[]> {
    const letters = lettersOf(name);
    const likeliest = files
      .map((file) => ({ file, rank: rankOf(file, letters) }))
      .sort((a, b) => a.rank - b.rank)
      .slice(0, MOST_FILES_READ);
    const places = await Promise.all(likeliest.map(({ file }) => declarationIn(codebase, file, name, isCode)));
    return places.flatMap((place) => place ?? []);
  }

  async function declarationsOf(name: string, isCode: boolean): Promise<readonly Place[]> {
    const byKind = groupBy(await filesWith(name), isTestCode);
    const places = await declarationsAmong(byKind.get(false) ?? [], name, isCode);
    return places.length ? places : declarationsAmong(byKind.get(true) ?? [], name, true);
  }

  async function isInCode(name: string): Promise<boolean> {
    for (const file of await filesWith(name)) if ((await codeOf(codebase, file))?.offsetsOf(name).length) return true;
    return false;
  }

  /** A key of that name counts only where nothing else declares it. */
  async function bestDeclarations(name: string, isCode: boolean): Promise<readonly Place[]> {
    const places = await context.remember(`declarations ${name}`, () => declarationsOf(name, true));
    return places.length || isCode ? places : context.remember(`keys ${name}`, () => declarationsOf(name, false));
  }

  function rewrites(block: Item, name: string): boolean {
    const first = symbols.get(name)?.find(({ reference }) => !reference.mention);
    const declares = snippetsWith(name).some(
      ({ item, code }) => item === block && code.declarationOf(name) !== undefined,
    );
    if (!first || !declares || first.item.index > block.index) return false;
    const { intent, force, isDeclaredThere } = first.reference;
    return (
      (intent === 'modify' && force === 'sentence') ||
      ((force === 'stated' || Boolean(isDeclaredThere)) && KEEPS_OLD_CODE.test(block.text))
    );
  }

  return {
    rewrites,
    filesWith,
    snippetsWith,
    isInCode: (name) => context.remember(`in code ${name}`, () => isInCode(name)),
    declarationsOf: (name, isCode = false) => bestDeclarations(name, isCode),
    blocksWith: (name) =>
      context.remember(`blocks ${name}`, () =>
        context.plan.items.filter(({ shape, text }) => shape === 'code' && text.includes(name)),
      ),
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
          inSpans().has(name) ||
          snippetsWith(name).some(
            ({ code, isCurrent, item }) =>
              code.declarationOf(name) !== undefined &&
              (!isCurrent || /^\W*after\b/im.test(item.text)) &&
              !rewrites(item, name),
          ) ||
          Boolean(
            newFiles()
              .get(lettersOf(name))
              ?.some(({ reference }) => reference.intent === 'create'),
          ),
      ),
    mayNameNewFile: (name) => newFiles().has(lettersOf(name)),
  };
}
