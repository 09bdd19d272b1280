import { uniqueBy } from '../base/collections';
import { isDistinctive, lettersOf, wordsOfName } from '../base/identifiers';
import { type Language, languageOf } from '../base/languages';
import { endsWithPath, folderOf, isTestFile, nameOf, stemOf } from '../codebase/file-tree';
import { type Code, readCode } from '../codebase/lexical';
import type { Candidate, CodeEdit } from '../plan/edit';
import { wordsOf } from './hosts';
import { squash } from './quote';

export interface Choice {
  readonly path: string;
  readonly isSure: boolean;
  /** Its task's other files that it may be for, since neither the words before it nor its code rule them out. */
  readonly rivals?: readonly string[];
}

/** A candidate, resolved. `text` is what the edits so far have left there. */
export interface Option extends Candidate {
  readonly path: string;
  readonly text: string | undefined;
  /** Whether the plan's code at this offset of the text came to that file by a guess. */
  readonly isGuessed?: (at: number) => boolean;
}

interface Ranked extends Option {
  /** Its task changes it, and does not only read it. */
  readonly isEdited: boolean;
  readonly score: number;
}

const TESTS =
  /^[ \t]*(?:(?:describe|it|test)(?:\.\w+)?\(['"`]|(?:async )?def test_|func Test|@Test\b|\[(?:Fact|Test|TestMethod)\]|(?:public )?(?:void|function) test)/m;
const ASSERTS =
  /^(?:from|import) (?:unittest|pytest)\b|\bexpect\(|\b(?:vi|jest)\.\w+\(|^[ \t]*(?:self\.assert|assert(?![A-Za-z])|assert(?:Equal|Not|True|False|Null|Same|That|Throws))|\bt\.(?:Fatal|Error)|\b(?:require|assert)\.[A-Z]/m;
const DECLARED =
  /\b(?:function\*?|class|interface|type|enum|struct|trait|record|def|fn|func(?: \([^()]*\))?|impl)\s+(\w+)|^export const (\w+)/gm;
const ONE_TYPE_A_FILE =
  /^(?:public |internal |final |abstract |readonly |sealed |static )*(?:class|interface|enum|trait|record) (\w+)/m;
/** A class that cannot stand inside another, and so has a file of its own. */
const OWN_CLASS = /^(?:public |final |abstract |readonly )+(?:class|interface) (\w+)/m;
const SOMETHING_IN = /\b(?:a|one) (?:\w+ ){0,2}(?:helper|function|type|constant|class|hook) in `([^`]+)`/;
const MIRRORS = /\b(?:mirror(?:s|ing)?|modell?ed (?:on|after)) `?$/i;
const ALIASED_IMPORT = /(?<= from ['"](?:\$lib|[@~])\/)[\w-]+(?:\/[\w.-]+)+/g;
const IMPORT_STATEMENT =
  /^import\b[^'";]*['"][^'"\n]+['"];?|^from \S+ import (?:\([^)]*\)|.*)|^(?:import|using|use) .*/gm;
const RECEIVER = /(?<=^func \(\w* ?\*?)\b\w+(?=\))/gm;
const OPENS_FILE = /^(?:<\?php|package |namespace |import |from \S+ import |use |['"]use client)/m;

/** What each sign is worth. A lead of `DECISIVE` over the next file leaves no doubt. */
const WORTH = {
  quote: 8,
  toCreate: 8,
  namesake: 6,
  lead: 4,
  toEdit: 4,
  carried: 4,
  declares: 3,
  anchor: 3,
  toWrite: 5,
  vocabulary: 3,
  topic: 2,
  nearest: 1,
  onlyRead: -3,
} as const;
const DECISIVE = 2;

/** The file that a block is for, among those that its task names. */
export function chooseFile(edit: CodeEdit, language: Language, all: readonly Option[]): Choice | undefined {
  const own = all.find(({ place }) => place === 'block');
  if (own) return languageOf(own.path) === language ? { path: own.path, isSure: true } : undefined;
  const code = readCode((edit.code ?? edit.old)?.text ?? '', language);
  const named = all.filter(({ path }) => languageOf(path) === language);
  const options = uniqueBy(named, ({ path }) => path).filter(
    (option) => mayHold(option, code) && !isModel(option, named),
  );
  const [best, ...rest] = options
    .map((option, rank): Ranked => {
      const mentions = named.filter(({ path }) => path === option.path);
      const isEdited = mentions.some((one) => one.reference.intent !== 'use' || getsSomething(one));
      return {
        ...option,
        isEdited,
        isSpent: mentions.every(({ isSpent }) => isSpent),
        score:
          worthOf(option, options, edit, code) +
          Math.min(WORTH.vocabulary, ownWords(option, options, code)) +
          (option.isCarried ? WORTH.carried : 0) +
          (rank ? 0 : WORTH.nearest) +
          (isEdited ? 0 : WORTH.onlyRead),
      };
    })
    .sort((a, b) => b.score - a.score);
  if (!best || (!best.isEdited && best.score < DECISIVE)) return undefined;
  // The files of a Go package are one scope.
  const rival = rest.find(
    ({ path }) => language !== 'go' || folderOf(path) !== folderOf(best.path) || !/^func /m.test(code.text),
  );
  const file = readCode(best.text ?? '', language);
  const declares = (name: string): boolean => file.declarationOf(name) !== undefined;
  const isTied = best.place !== 'task' || edit.old !== undefined || edit.anchors.some(declares);
  const shown = [...declaredNames(code), ...(code.text.match(RECEIVER) ?? [])];
  // "Use `total` from `a.ts`" names a file for what it declares, which says nothing of where the block goes.
  const isCited = !best.isEdited && named.some((one) => one.reference.intent !== 'use');
  const held = [...edit.anchors.slice(0, isCited ? 0 : 1), ...shown].flatMap((name) => file.declarationOf(name) ?? []);
  const holdsIt = edit.old !== undefined || held.length > 0;
  const isBesideNewFile =
    best.place === 'task' &&
    edit.old === undefined &&
    !isCreated(best.path, named) &&
    rest.some(({ path }) => isCreated(path, named) && isAlike(path, best.path));
  const doubts = [
    rival && best.score - rival.score < DECISIVE,
    // Tests go into a file of tests, and other code does not.
    language !== 'rust' &&
      best.place !== 'lead' &&
      (isTestFile(best.path) ? !looksLikeTest(code) && !holdsIt : looksLikeTest(code) || edit.isForTest),
    // A file that is yet to be written has no words to show for itself.
    best.place === 'task' &&
      best.score < WORTH.toWrite &&
      options.some(({ path, text }) => text === undefined && path !== best.path && isAlike(path, best.path)),
    // A summary of several types stands for as many files.
    best.place === 'task' && shown.includes(stemOf(best.path)) && rest.some(({ path }) => shown.includes(stemOf(path))),
    // What a guess put there speaks for it no more than that guess did.
    isBesideNewFile && holdsIt && held.every((at) => best.isGuessed?.(at)),
    // Code that mirrors a file is more likely for a new one.
    isBesideNewFile && !holdsIt && named.some((one) => one.place === 'lead' && isModel(one, named)),
    // A file that the task only reads may be its model.
    !best.isEdited && !holdsIt && (best.reference.force === 'sentence' || isCited),
    best.isSpent && !isTied && !holdsIt,
    // The step was last about another file.
    best.place === 'task' &&
      !holdsIt &&
      rest.some(
        ({ isCarried, place, isEdited, path }) =>
          (isCarried === true || (place === 'lead' && isEdited)) && isAlike(path, best.path),
      ),
  ];
  const isQuoted = edit.old !== undefined && squash(file.text).includes(squash(edit.old.text));
  // Statements stand in what the words before them name. A new declaration may stand anywhere.
  const ties = shown.length ? outerNames(code).filter(declares) : edit.anchors.filter(declares).slice(0, 1);
  const isTitled = isTestFile(best.path) && isSpokenOf(stemOf(best.path), edit, code);
  const rivals = isQuoted || isTitled ? [] : rest.filter((one) => isRival(one, best, ties, code));
  return { path: best.path, isSure: !doubts.some(Boolean), rivals: rivals.map(({ path }) => path) };
}

/** Only the words that lead to a block, or the declarations that tie it to a file, rule out another that its task edits. */
function isRival(other: Ranked, best: Ranked, ties: readonly string[], code: Code): boolean {
  if (other.place === 'lead')
    return best.place !== 'lead' || best.reference.intent === 'use' || other.reference.intent !== 'use';
  if (!other.isEdited || (best.place === 'lead' && best.isEdited)) return false;
  if (other.isCarried) return true;
  if (best.isCarried && !isTestFile(best.path)) return false;
  const file = readCode(other.text ?? '', code.language);
  const isOfItsKind =
    code.language === 'rust' || isAlike(other.path, best.path) || (isTestFile(best.path) && !looksLikeTest(code));
  return isOfItsKind && ties.every((name) => file.declarationOf(name) !== undefined);
}

/** `CartTotals` belongs in `cart-totals.ts`, and so does `CartTotalsOptions`, or in `useCartTotals.ts`. */
function isNamedFor(name: string, stem: string): boolean {
  const [shorter = '', longer = ''] = [name, stem].sort((a, b) => lettersOf(a).length - lettersOf(b).length);
  return wordsOfName(shorter).length > 1
    ? lettersOf(longer).includes(lettersOf(shorter))
    : lettersOf(name) === lettersOf(stem);
}

function isCreated(path: string, all: readonly Option[]): boolean {
  return all.some((one) => one.path === path && one.reference.intent === 'create');
}

/** "Mirroring `a.rs`:" gives a model for a file that the task creates, unless the task edits that one too. */
function isModel({ path, item, reference }: Option, all: readonly Option[]): boolean {
  return (
    MIRRORS.test(item.text.slice(0, reference.start - item.start)) &&
    all.every((one) => one.path !== path || one.reference.intent === 'use') &&
    all.some((one) => one.reference.intent === 'create' && isAlike(one.path, path))
  );
}

/** "Use a shared helper in `a.ts`:" puts one there. */
function getsSomething({ place, item, reference }: Option): boolean {
  return place === 'lead' && SOMETHING_IN.exec(item.text)?.[1] === reference.path;
}

function isAlike(path: string, other: string): boolean {
  return isTestFile(path) === isTestFile(other);
}

/** How many of the code's longer words this file has and the others lack. Each is a small sign. */
function ownWords(option: Option, all: readonly Option[], code: Code): number {
  const words = [...wordsOf(code.bare())].filter((word) => isDistinctive(word) && option.text?.includes(word));
  const rivals = all.filter((other) => other !== option && isAlike(other.path, option.path));
  return words.filter((word) => !rivals.some(({ text }) => text?.includes(word))).length;
}

export function declaredNames(code: Code): string[] {
  return Array.from(code.bare().matchAll(DECLARED), ([, name, constant]) => name ?? constant ?? '');
}

/** What code declares outside its own functions and classes, and the receivers of its Go methods. */
function outerNames(code: Code): string[] {
  const lines = code
    .bare()
    .split('\n')
    .filter((line) => line.trim());
  const margin = lines.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  const outer = lines.filter((line) => line.search(/\S/) === margin).join('\n');
  return [...declaredNames(readCode(outer, code.language)), ...(outer.match(RECEIVER) ?? [])];
}

function mayHold({ path, place, text }: Option, code: Code): boolean {
  const type = /^(?:java|php)$/.test(code.language ?? '') ? ONE_TYPE_A_FILE.exec(code.uncommented())?.[1] : undefined;
  if (type && type !== stemOf(path) && !text?.includes(type) && /^(?:package|namespace) /m.test(code.text))
    return false;
  const [, own] = /^(?:java|php)$/.test(code.language ?? '') ? (OWN_CLASS.exec(code.uncommented()) ?? []) : [];
  if (own && own !== stemOf(path) && !text?.includes(own) && place !== 'lead') return false;
  // A module does not import itself.
  const imported = code.language === 'python' ? (code.text.match(/(?<=^from )\w+(?:\.\w+)+(?= import)/gm) ?? []) : [];
  if (imported.some((module) => endsWithPath(path, `${module.replaceAll('.', '/')}.py`))) return false;
  const aliased = code.language === 'typescript' && place !== 'lead' ? (code.text.match(ALIASED_IMPORT) ?? []) : [];
  if (aliased.some((module) => endsWithPath(path.replace(/\.[jt]sx?$/, ''), module))) return false;
  // Nor does a Go package qualify its own types.
  const home = code.language === 'go' && place !== 'lead' ? /^package (\w+)/m.exec(text ?? '')?.[1] : undefined;
  if (home && !/^package /m.test(code.text) && new RegExp(String.raw`[\s&(]${home}\.[A-Z]\w*\{`).test(code.bare()))
    return false;
  // Rust keeps its tests beside its code.
  if (place === 'lead' || code.language === 'rust') return true;
  return TESTS.test(code.text) ? isTestFile(path) : true;
}

/** "Add the view" speaks of `tag_views.py`, and "Update the controller" of `CartController.php`. */
function isTopic(path: string, { topic }: CodeEdit): boolean {
  const singular = (word: string): string => word.toLowerCase().replace(/s$/, '');
  const last = wordsOfName(stemOf(path)).at(-1);
  return last !== undefined && !isTestFile(path) && topic.some((word) => singular(word) === singular(last));
}

/** "Add to `CartMapper`:", unless the code only uses that class. */
function isSpokenOf(stem: string, { topic, anchors }: CodeEdit, code: Code): boolean {
  return isDistinctive(stem) && (topic.includes(stem) || (anchors.includes(stem) && !code.text.includes(stem)));
}

function looksLikeTest({ text, language }: Code): boolean {
  // A whole Go file shows what it imports.
  if (language === 'go' && /^package \w+\s+import\b/m.test(text)) return /"testing"|^package \w+_test$/m.test(text);
  // Any Python function may hold an `assert`.
  const asserting =
    language === 'python' && /^(?:def|class) [A-Za-z]/m.test(text) ? text.replace(/^ +assert /gm, '') : text;
  return TESTS.test(text) || ASSERTS.test(asserting) || (language === 'go' && /\w\(t[,)]|\*testing\.T\b/.test(text));
}

function worthOf({ path, place, text, reference }: Option, all: readonly Option[], edit: CodeEdit, code: Code): number {
  const declared = declaredNames(code);
  // Python's constructor says nothing of a package's `__init__.py`.
  const stem = stemOf(path) === '__init__' ? nameOf(folderOf(path)) : stemOf(path);
  const goPackage = code.language === 'go' ? /^package (\w+?)(?:_test)?$/m.exec(code.text)?.[1] : undefined;
  const file = readCode(text ?? '', code.language);
  const hasAnchor = edit.anchors.some((name) => file.declarationOf(name) !== undefined);
  // What goes into a test's helper does not look like a test. A test's double shares its name with the real thing.
  const isReal = (name: string): boolean =>
    all.some(
      (other) => !isTestFile(other.path) && readCode(other.text ?? '', code.language).declarationOf(name) !== undefined,
    );
  const hasReceiver = code.text
    .match(RECEIVER)
    ?.some((name) => file.declarationOf(name) !== undefined && !isReal(name));
  const isForHelper = isTestFile(path) && (hasReceiver === true || (hasAnchor && !edit.anchors.some(isReal)));
  // Nor do its imports.
  const isItsImports = place === 'lead' && !code.uncommented().replace(IMPORT_STATEMENT, '').trim();
  const isTest = looksLikeTest(code) || (edit.isForTest === true && !all.some((one) => one.place === 'lead'));
  const isOfItsKind = isTest === isTestFile(path) || code.language === 'rust' || isForHelper || isItsImports;
  const common =
    (place === 'lead' ? WORTH.lead : 0) +
    (place === 'lead' && isOfItsKind && /^(?:modify|touch)$/.test(reference.intent) ? WORTH.toEdit : 0) +
    (declared.some((name) =>
      reference.intent === 'create' ? isNamedFor(name, stem) : lettersOf(name) === lettersOf(stem),
    ) && !isTestFile(path)
      ? WORTH.namesake / 2
      : 0) +
    (ONE_TYPE_A_FILE.exec(code.uncommented())?.[1] === stemOf(path) ? WORTH.namesake : 0) +
    (isTopic(path, edit) ? WORTH.topic : 0) +
    (code.language === 'python' && edit.anchors[0] === stem ? WORTH.lead : 0) +
    (isSpokenOf(stem, edit, code) ? WORTH.lead : 0) +
    (goPackage && folderOf(path).endsWith(goPackage) ? WORTH.nearest : 0) +
    (isOfItsKind ? 0 : -WORTH.namesake);
  if (text === undefined && place === 'lead' && reference.intent === 'create') return common + WORTH.toCreate;
  if (text === undefined)
    return (
      common +
      (OPENS_FILE.test(code.text) || (declared.length && edit.kind === 'patch') ? WORTH.toWrite : -WORTH.nearest)
    );
  return (
    common +
    (edit.old && squash(text).includes(squash(edit.old.text)) ? WORTH.quote : 0) +
    (declared.some((name) => file.declarationOf(name) !== undefined) ? WORTH.declares : 0) +
    (hasAnchor || hasReceiver ? WORTH.anchor : 0) +
    (edit.anchors.length > 1 && edit.anchors.every((name) => file.declarationOf(name) !== undefined) ? WORTH.anchor : 0)
  );
}
