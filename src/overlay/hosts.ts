import { cached } from '../base/collections';
import { lettersOf } from '../base/identifiers';
import { textCache } from '../base/text-cache';
import { stemOf } from '../codebase/file-tree';
import { lineAt } from '../codebase/lexical';
import type { CodeEdit } from '../plan/edit';
import { allDeclarations, type Declaration } from '../semantics/outline';
import type { WorkFile } from './work-file';
import { SYNTHETIC } from './wrappers';

/** The declaration that a piece of code goes into. */
export interface Host {
  readonly declaration: Declaration;
  /** The step names it, or cites a line in it. */
  readonly isNamed: boolean;
}

/** Worth as much as this many words that only one host shares with the code. */
const NAMED = 4;
const CITED = 2;
const BESIDE_NAMED = 3;
const NAMESAKE_OF_FILE = 1;
const TYPE_OF_FIELD = -2;
const LEAST_LIKENESS = 0.6;

/** A host is sought for each member of a block, by the words of all of them. */
const wordsOfBlocks = textCache<string, ReadonlySet<string>>({ max: 1 });

export function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[A-Za-z_]\w*/g));
}

/** The function, or test, that statements belong in: the one that the step names, or that has most of their words. */
export function hostFunction(file: WorkFile, edit: CodeEdit, bare: string): Host | undefined {
  const functions = allDeclarations(file.outline().declarations).filter(
    ({ kind, body, name }) => body && name !== SYNTHETIC && (kind === 'function' || kind === 'test'),
  );
  const best = likeliest(file, functions, bare, (one) => namedScore(file, edit, one));
  return best && best.score >= LEAST_LIKENESS ? best : undefined;
}

/** The type that members belong in. Rust's fields go to the type, and its methods to an `impl` or a trait. */
export function hostType(file: WorkFile, edit: CodeEdit, member: Declaration, bare: string): Host | undefined {
  const types = allDeclarations(file.outline().declarations).filter(
    (one) => one.body && mayHold(file, edit, one, member),
  );
  function spokenScore(type: Declaration): number {
    const named = namedScore(file, edit, type);
    const beside = type.children.some(({ name }) => edit.anchors.includes(name)) ? BESIDE_NAMED : 0;
    if (member.kind !== 'value') return Math.max(named, beside);
    // The words may name a new field's type as well as the one that gains it.
    return named + beside + (cached(wordsOfBlocks, bare, () => wordsOf(bare)).has(type.name) ? TYPE_OF_FIELD : 0);
  }
  // A field of another type is not what a method for the named one replaces.
  const isAnyNamed = types.some(({ name }) => edit.anchors.includes(name));
  const isNamesake = ({ name, kind }: Declaration): boolean =>
    name === member.name && (kind === member.kind || !isAnyNamed);
  const bonus = (type: Declaration): number =>
    spokenScore(type) +
    (type.children.some(isNamesake) ? NAMED : 0) +
    (lettersOf(type.name) === lettersOf(stemOf(file.path)) ? NAMESAKE_OF_FILE : 0);
  const best = likeliest(file, types, bare, bonus);
  return best && (types.length === 1 || best.score >= LEAST_LIKENESS)
    ? { ...best, isNamed: best.isNamed || types.length === 1 }
    : undefined;
}

/** The group of tests that a test belongs in, for what that sets up. */
export function hostGroup(file: WorkFile, edit: CodeEdit, bare: string): Host | undefined {
  const groups = allDeclarations(file.outline().declarations).filter(
    ({ kind, body, name }) => kind === 'module' && body && (file.language !== 'rust' || /test/.test(name)),
  );
  return likeliest(file, groups, bare, (one) => namedScore(file, edit, one));
}

function mayHold(
  { language, content }: WorkFile,
  { anchors }: CodeEdit,
  type: Declaration,
  member: Declaration,
): boolean {
  const hasCode = type.children.some(({ kind, body }) => kind === 'function' && body);
  if (type.kind === 'value') return anchors.includes(type.name);
  if (member.kind === 'function' && member.body && language === 'rust')
    return type.kind === 'extension' || (type.kind === 'type' && type.children.some(({ kind }) => kind === 'function'));
  if (member.kind === 'function' && member.body && language === 'typescript')
    return type.kind === 'type' && (hasCode || !type.children.length);
  if (member.kind === 'function' && member.body && language === 'php')
    return type.kind === 'type' && !/\binterface\s+$/.test(content.text.slice(type.start, type.nameAt));
  return type.kind === 'type';
}

function namedScore({ content }: WorkFile, { anchors, line }: CodeEdit, { name, start, end }: Declaration): number {
  const isCited = line !== undefined && lineAt(content.text, start) <= line && line <= lineAt(content.text, end);
  return (anchors.includes(name) ? NAMED : 0) + (isCited ? CITED : 0);
}

/** A shared word counts for less the more candidates have it. Of two that are level, the smaller wins. */
function likeliest(
  { content }: WorkFile,
  candidates: readonly Declaration[],
  bare: string,
  bonusOf: (candidate: Declaration) => number,
): (Host & { score: number }) | undefined {
  const wanted = cached(wordsOfBlocks, bare, () => wordsOf(bare));
  const shared = candidates.map(({ start, end }) =>
    [...wordsOf(content.text.slice(start, end))].filter((word) => wanted.has(word)),
  );
  const holders = new Map<string, number>();
  for (const word of shared.flat()) holders.set(word, (holders.get(word) ?? 0) + 1);
  const size = ({ declaration }: Host): number => declaration.end - declaration.start;
  return candidates
    .map((declaration, index) => {
      const bonus = bonusOf(declaration);
      const likeness = (shared[index] ?? []).reduce((sum, word) => sum + 1 / (holders.get(word) ?? 1), 0);
      return { declaration, isNamed: bonus >= CITED, score: bonus + likeness };
    })
    .sort((a, b) => b.score - a.score || size(a) - size(b))[0];
}
