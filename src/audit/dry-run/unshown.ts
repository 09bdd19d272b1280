import { cached, once } from '../../base/collections';
import { isDistinctive, lettersOf } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { folderOf, isTestFile, nameOf, stemOf } from '../../codebase/file-tree';
import { type Code, lineBefore, readCode } from '../../codebase/lexical';
import { trace } from '../../overlay/overlay';
import { type Pieces, spanInFragment } from '../../overlay/pieces';
import { endOfBrackets } from '../../overlay/repair';
import type { Placement } from '../../overlay/work-file';
import type { Item } from '../../plan/item';
import { leadOf } from '../../plan/candidates';
import { type Cue, cuesOf } from '../../plan/lexicon';
import { brings } from '../../plan/reference';
import { says, sentencesIn } from '../../plan/sentences';
import { taskOf } from '../../plan/steps';
import type { Definition } from '../../semantics/semantics';
import type { Context } from '../context/context';
import type { DryRun } from './dry-run';

const ALL_ILLUSTRATIVE = /\b(?:names|snippets|code|blocks|examples)\b[^.]{0,200}\b(?:is|are) (?:only )?illustrative\b/;
/** "Adapt the assertion" leaves the rest of a test as it stands. */
const OF_ASSERTIONS = /\b(?:adapt|adjust) (?:the|this|these) (?:assertion|expectation)/i;
/** A function whose body is a list of steps, in comments. */
const OUTLINED_BODY = /\)[^\n{]*\{(?:\s*\/\/.*){3,}\s*\}/;
/** A member or a call follows, and not a parameter with its type. */
const USE = /^\s*(?:\.|::|\((?!(?!new |await )[\w<>[\]]+ \w+[,)]))/;

/** What a plan does without showing the code for it. The overlay lacks all this, so its absence there proves nothing. */
export interface Unshown {
  /** Its words add the name, or code that found no true place declares it, other than the code at `asker`. */
  adds(name: string, asker: number): boolean;
  isStray(name: string, asker: number): boolean;
  /** The plan's code uses or declares a member of this name, in a true place, which explains why its prose says the word. */
  isAccountedFor(name: string): boolean;
  /** Code of the plan declares it at the top of a file. */
  isShown(name: string): boolean;
  /** It changes the parameters or fields of this declaration in words, or in code with a gap. */
  reshapes(name: string, definition: Definition | undefined): boolean;
  /** A task edits the file and shows no code for it, or edits one that is yet to come from other work. */
  edits(file: string): boolean;
  /** It creates a file of code in the folder, and shows no code for it. */
  addsTo(folder: string): boolean;
  /** It creates a file or folder that an import may mean, and shows no code for it. */
  creates(specifier: string): boolean;
  /** It is an outline, or its task or the whole plan says to fit the code's names to the real ones. */
  isSketch(placement: Placement): boolean;
  /** Its block leaves code out, before this offset of the plan where one is given. */
  hasElision(placement: Placement, before?: number): boolean;
  /** This offset of the plan is in what a `return` gives, in a block that does not show its function. */
  isReturned(placement: Placement, at: number): boolean;
  /** Its block has a declaration or a whole test, and not just statements. */
  declaresAny(placement: Placement): boolean;
  /** The plan removes the field in words, shows its type anew without it, or may mean it for another type. */
  mayDrop(type: string, field: string): boolean;
  /** The items of its task, or those that lead to it where it has none. */
  itemsAround(item: Item): readonly Item[];
  /** The sentences of its prose that have the word as a name. */
  sentencesWith(word: string): readonly string[];
  /** The brackets after this offset of the plan hold an elision. */
  isElided(placement: Placement, at: number): boolean;
  /** A sentence of its prose has the word as a name, and one of the cues where any are given. */
  isSaid(word: string, ...cues: readonly Cue[]): boolean;
}

/** Its indexes of the plan are built once for an audit. */
export function unshownIn(context: Context, run: DryRun): Unshown {
  return context.remember('unshown', () => readUnshown(context, run));
}

function readUnshown({ plan, replay, names, tree }: Context, { overlay, resolved }: DryRun): Unshown {
  const sentencesByWord = once(() => {
    const index = new Map<string, string[]>();
    const prose = plan.items.filter(({ shape }) => shape !== 'code');
    for (const sentence of prose.flatMap(({ text }) => sentencesIn(text)))
      for (const word of namesIn(sentence)) cached(index, word, (): string[] => []).push(sentence);
    return index;
  });
  const isSaid: Unshown['isSaid'] = (word, ...cues) =>
    (sentencesByWord().get(word) ?? []).some((sentence) => !cues.length || says(sentence, ...cues));
  const strays = once(() =>
    [...overlay.outcomes].flatMap(([edit, { strays: spans, file }]) =>
      spans.map((span) => ({
        ...span,
        code: readCode(plan.text.slice(span.start, span.end), edit.language ?? languageOf(file ?? '')),
      })),
    ),
  );
  const isStray = (name: string, asker = -1): boolean =>
    strays().some(({ start, end, code }) => (asker < start || asker >= end) && mayDeclare(code, name));
  const resolvedNames = once(() => new Set(resolved.map(({ definition }) => definition.name)));
  const isAccountedFor = (name: string): boolean =>
    !isDistinctive(name) &&
    !isStray(name) &&
    (resolvedNames().has(name) || names.snippetsWith(name).some(({ code }) => code.declarationOf(name) !== undefined));
  const unwritten = once(() =>
    replay.targets.filter(
      ({ reference, matches, path }) => brings(reference) && !matches.length && !overlay.files.get(path),
    ),
  );
  const editedInWords = once(() => {
    const shown = new Set([...overlay.outcomes].map(([edit, { file }]) => `${taskOf(plan, edit.item)?.index} ${file}`));
    return new Set(
      replay.targets
        .filter(
          ({ reference, item }) => /modify|touch|create/.test(reference.intent) && !reference.mention && !item.done,
        )
        .flatMap(({ path, item }) => {
          const task = taskOf(plan, item);
          // A table of all changes is no task of its own.
          const isShown = task && item.shape !== 'row' ? shown.has(`${task.index} ${path}`) : overlay.files.has(path);
          return isShown || item.shape === 'code' ? [] : [path];
        }),
    );
  });

  const isAwaited = (file: string): boolean => {
    const own = tree.hasFile(file) ? [] : replay.targets.filter(({ path }) => path === file);
    return (
      own.some(({ reference }) => reference.intent === 'modify') && !own.some(({ reference }) => brings(reference))
    );
  };

  const isAllSketch = once(() =>
    plan.items.some((item) => item.shape !== 'code' && !taskOf(plan, item)?.id && ALL_ILLUSTRATIVE.test(item.text)),
  );

  const itemsAround = (item: Item): readonly Item[] => taskOf(plan, item)?.items ?? leadOf(plan, item);
  const piecesOf = ({ edit }: Placement): Pieces | undefined =>
    edit.subject === 'code' ? overlay.outcomes.get(edit)?.pieces : undefined;

  const isElided: Unshown['isElided'] = (placement, at) => {
    const pieces = piecesOf(placement);
    const from = at - placement.edit.at.start;
    const end = pieces ? endOfBrackets(pieces.bare, from) : 0;
    return Boolean(pieces?.elisions.some((elision) => from <= elision && elision <= end));
  };

  /** The members of each block that shows a type without an elision. */
  const showingsOf = (type: string): string[][] =>
    [...overlay.outcomes].flatMap(([{ kind }, { pieces }]) =>
      (kind === 'insert' && pieces?.pieces.length === 1 ? [] : (pieces?.pieces ?? [])).flatMap((piece) => {
        if (piece.role !== 'declaration' || piece.declaration.name !== type || piece.declaration.kind !== 'type')
          return [];
        const { start, end } = spanInFragment(piece.source, piece);
        const hasGap = pieces?.elisions.some((at) => start <= at && at <= end);
        return hasGap ? [] : [piece.declaration.children.map(({ name }) => name)];
      }),
    );

  return {
    itemsAround,
    sentencesWith: (word) => sentencesByWord().get(word) ?? [],
    mayDrop: (type, field) =>
      isSaid(field, 'delete', 'deleted') || isStray(field) || showingsOf(type).at(-1)?.includes(field) === false,
    declaresAny: (placement) => Boolean(piecesOf(placement)?.pieces.some((piece) => 'declaration' in piece)),
    isReturned(placement, at) {
      const { bare = '', pieces = [] } = piecesOf(placement) ?? {};
      const from = at - placement.edit.at.start;
      return (
        placement.scope !== 'exact' &&
        !pieces.some((piece) => 'declaration' in piece && piece.declaration.kind === 'function') &&
        [...bare.matchAll(/\breturn \(?\{/g)].some(({ index }) => index <= from && from < endOfBrackets(bare, index))
      );
    },
    isSaid,
    isStray,
    isAccountedFor,
    isShown: (name) =>
      !isStray(name) &&
      [...overlay.outcomes.values()].some(({ pieces }) =>
        pieces?.pieces.some((piece) => piece.role === 'declaration' && piece.declaration.name === name),
      ),
    isElided,
    isSketch: ({ edit: { item } }) =>
      isAllSketch() ||
      OUTLINED_BODY.test(item.text) ||
      itemsAround(item)
        .flatMap(({ shape, text }) => (shape === 'code' ? [] : sentencesIn(text)))
        .some((sentence) => isHedge(sentence) || (says(sentence, 'existing') && says(sentence, 'style'))),
    hasElision: (placement, before = Infinity) =>
      Boolean(piecesOf(placement)?.elisions.some((at) => placement.edit.at.start + at < before)),
    adds: (name, asker) =>
      names.citing(name).some(({ reference }) => brings(reference) && reference.mention !== 'negated') ||
      (isSaid(name, 'add', 'create', 'added', 'created', 'rename') && !isAccountedFor(name)) ||
      isStray(name, asker) ||
      unwritten().some(({ path }) => lettersOf(stemOf(path)) === lettersOf(name)),
    reshapes(name, definition) {
      const origin = definition && trace(overlay, definition.file, definition.at);
      if (isStray(name)) return true;
      return origin?.placement ? isElided(origin.placement, origin.offset) : isSaid(name, 'shape');
    },
    edits: (file) => editedInWords().has(file) || isAwaited(file),
    addsTo: (folder) =>
      unwritten().some(({ path }) => languageOf(path) && !isTestFile(path) && folderOf(path) === folder),
    creates(specifier) {
      const parts = specifier
        .replace(/\.[cm]?[jt]sx?$/, '')
        .split(/[/.\\]|::/)
        .filter(Boolean)
        .slice(-2);
      const isMeant = (path: string): boolean =>
        stemOf(path) === parts.at(-1) ||
        (parts.includes(nameOf(folderOf(path))) &&
          (/^(?:index|mod|__init__)$/.test(stemOf(path)) || languageOf(path) === 'go')) ||
        nameOf(path) === parts.at(-1);
      const unsure = [...overlay.outcomes.values()].flatMap(({ file, strays: spans }) =>
        file && spans.length ? [file] : [],
      );
      return [...unwritten().map(({ path }) => path), ...unsure].some(isMeant);
    },
  };
}

/** Also as a key, a variant, a string of a union or a method's head without its result, which open their line. */
function mayDeclare(code: Code, name: string): boolean {
  return (
    code.declarationOf(name) !== undefined ||
    code
      .offsetsOf(name)
      .some(
        (at) =>
          /^[\s|]*(?:case |pub |\w+: (?=['"]))?['"]?$/.test(lineBefore(code.text, at)) &&
          !USE.test(code.text.slice(at + name.length, at + name.length + 80)),
      )
  );
}

/** Whether words say to fit the code to what is really there. */
export function isHedge(sentence: string): boolean {
  return says(sentence, 'sketch') && !OF_ASSERTIONS.test(sentence);
}

/** A plain word is a name in backticks, in quotes, or beside a word such as "field". */
function namesIn(sentence: string): Set<string> {
  const marked = sentence.match(/`[^`]*`|["'“]\w+["'”]/g)?.join(' ') ?? '';
  const words = sentence.match(/\w+/g) ?? [];
  const isNoun = (word = ''): boolean => cuesOf(word.toLowerCase()).some((cue) => cue === 'code' || cue === 'member');
  // "Task 2" is a part of the plan.
  const isProper = (word: string, at: number): boolean => /^[A-Z]/.test(word) && !/^\d/.test(words[at + 1] ?? '');
  return new Set([
    ...(marked.match(/\w+/g) ?? []),
    ...words.filter(
      (word, at) => isDistinctive(word) || isProper(word, at) || isNoun(words[at - 1]) || isNoun(words[at + 1]),
    ),
  ]);
}
