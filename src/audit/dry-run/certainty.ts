/** How sure a block's place is. A name is only missing where it is missing from every place that the block may have. */
import { unique } from '../../base/collections';
import { isDistinctive, wordsOfName } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { encloses, type Span } from '../../base/text-edit';
import { codeOf } from '../../codebase/codebase';
import { folderOf, isTestFile, stemOf } from '../../codebase/file-tree';
import { readCode, wordOffsets } from '../../codebase/lexical';
import { trace } from '../../overlay/overlay';
import { taskOf } from '../../plan/steps';
import { loadOutliner } from '../../semantics/index';
import { allDeclarations } from '../../semantics/outline';
import { type Case, isCalled, restOfLine } from './case';

/** The narrowest part of the code in which a block is known to stand. */
export const Certainty = {
  /** Its file is a guess, or a new one that the plan shows only as a design or without its head. */
  none: 0,
  file: 1,
  function: 2,
  /** All that it can see is known. */
  exact: 3,
} as const;
export type Certainty = (typeof Certainty)[keyof typeof Certainty];

export const HEAD_OF_FILE = /^[ \t]*(?:import|from|use|using|package|namespace|#include)\b|\brequire\b/m;
const STANDS_ALONE = /^[ \t]*(?:export|class|private|protected|public)\b|\bthis\./m;
/** Test libraries have names that open with `assert` or `mock`, so those say nothing. */
const HELPER_OPENING = /^(?:seed|seeded|setup|make|must|fake|stub)$/;
const HELPER_NAME = /^render(?:With|In)[A-Z]|(?:[a-z]F|_f)ixture$/;
const TAKES_TEST = /^\(t[,)]/;
/** Enough characters to hold a function's head. */
const LOOK_BACK = 600;
const MOST_FILES_OF_TASK = 20;
const ALWAYS_THERE = /^\$?(?:_*|self|cls|this)$/;

function isNewFile({ run, problem }: Case): boolean {
  return !run.overlay.files.get(problem.file)?.segments.some(({ source }) => source === 'file');
}

/** A file that no step creates, shown outside any task, is a design for one. */
function isDesign({ context: { plan, tree }, problem: { file, placement } }: Case): boolean {
  const { edit } = placement;
  return (
    !tree.hasFile(file) &&
    !taskOf(plan, edit.item) &&
    !edit.files.some(({ reference }) => reference.intent === 'create')
  );
}

export function certaintyOf(one: Case): Certainty {
  const { run, problem } = one;
  const { file, placement } = problem;
  const { item } = placement.edit;
  const versions = run.overlay.versions.get(file) ?? [];
  const isHeadless = isNewFile(one) && !HEAD_OF_FILE.test(versions[0]?.content?.text ?? '');
  if (!placement.isFileSure || isHeadless || isDesign(one)) return Certainty.none;
  if (placement.scope !== 'exact') return placement.scope === 'hosted' ? Certainty.function : Certainty.file;
  // JavaScript's functions nest, so one that looks whole may still stand inside another.
  const mayNest = languageOf(file) === 'typescript' && !STANDS_ALONE.test(item.text) && !isWholeFile(one);
  return mayNest ? Certainty.file : Certainty.exact;
}

/** The block is all that the plan writes to a new file. A Go file also sees the rest of its package. */
export function isWholeFile({ context, run, problem: { file, placement } }: Case): boolean {
  return (
    placement.scope === 'exact' &&
    languageOf(file) !== 'go' &&
    !context.tree.hasFile(file) &&
    run.overlay.versions.get(file)?.length === 1
  );
}

/** Whether a name that is unknown where the block was put is unknown wherever it may belong. */
export async function isUnknownEverywhere(one: Case): Promise<boolean> {
  const { context, problem } = one;
  const certainty = certaintyOf(one);
  if (ALWAYS_THERE.test(problem.name)) return false;
  if (isTestHelper(one) && (await isOutOfReach(one))) return true;
  if (certainty === Certainty.none) return false;
  // The types of a file that has no import at all may come from anywhere.
  const isType = !isCalled(one) && /^[A-Z][a-z]/.test(problem.name);
  if (isType && !HEAD_OF_FILE.test(one.run.overlay.files.get(problem.file)?.text ?? '')) return false;
  if (certainty === Certainty.exact && isWholeFile(one)) return true;
  if (certainty < certaintyNeeded(one)) return isOwnName(one) && !(await context.names.filesWith(problem.name)).length;
  return !(await isBoundNearby(one, certainty)) && !(await isInTestBeside(one)) && !(await isLocalOfTask(one));
}

/** Statements use a variable that a function in another file of their task has, and so may be for that function. */
export async function isLocalOfTask(one: Case): Promise<boolean> {
  const { context, unshown, problem } = one;
  const { name, file, placement } = problem;
  if (isCalled(one) || !/^[a-z]\w*$/.test(name) || placement.scope === 'exact') return false;
  const around = unshown.itemsAround(placement.edit.item);
  const others = unique(context.replay.targets.flatMap(({ item, matches }) => (around.includes(item) ? matches : [])))
    .filter((path) => path !== file && languageOf(path) === languageOf(file))
    .slice(0, MOST_FILES_OF_TASK);
  // Each module has its own `logger`.
  const atTopLevel = new RegExp(String.raw`^(?:(?:export|const|let|var) )*${name}\b`, 'm');
  return (await Promise.all(others.map((path) => codeOf(context.codebase, path)))).some((code) => {
    const bare = code?.bare() ?? '';
    return !atTopLevel.test(bare) && wordOffsets(bare, name).some((at) => isVariableAt(bare, at, name));
  });
}

/** Whether the file that lacks an import is surely the block's, and the name is no variable of the code around it. */
export async function isUnimportedEverywhere(one: Case): Promise<boolean> {
  const { file, name, definition, at, placement } = one.problem;
  const certainty = certaintyOf(one);
  // Whoever assembles a new file from fragments writes its imports. A declaration that is added to a whole file is no fragment.
  const opening = one.run.overlay.files.get(file)?.segments[0]?.source;
  const isAdded = typeof opening === 'object' && opening.scope === 'exact' && one.unshown.declaresAny(placement);
  const isPlaced = placement.edit.subject === 'code' && !one.run.overlay.outcomes.get(placement.edit)?.strays.length;
  const isAssembled = isNewFile(one) && placement.scope !== 'exact' && !(isAdded && isPlaced);
  if (certainty === Certainty.none || isAssembled || isOfNewNeighbour(one)) return false;
  const language = languageOf(file);
  const isPackage =
    language === 'go' &&
    (/^\.[A-Z]\w+[{)]/.test(restOfLine(one)) || one.run.resolved.some((member) => member.at.start === at.end + 1));
  const mayBeLocal = /^[a-z]+$/.test(name) && !isPackage && (definition !== undefined || language === 'typescript');
  if (mayBeLocal && one.unshown.isSketch(placement)) return false;
  if (placement.scope !== 'exact')
    return !mayBeLocal && !isLocalOfOtherBlock(one) && !(await isBoundNearby(one, certainty));
  return !(mayBeLocal && language === 'typescript' && (await isBoundNearby(one, certainty)));
}

/** Each block of statements is put in a scope of its own, though its variables may be meant for the next. */
function isLocalOfOtherBlock({ run, problem: { file, name } }: Case): boolean {
  const text = run.overlay.files.get(file)?.text ?? '';
  const isDeclared = (at: number): boolean => /\b(?:const|let|var) $/.test(text.slice(Math.max(0, at - 8), at));
  return (
    /^[a-z]/.test(name) &&
    wordOffsets(text, name).some((at) => isDeclared(at) && trace(run.overlay, file, at)?.placement)
  );
}

/** A class that the plan creates in words, in the same package or folder, needs no import. */
function isOfNewNeighbour({ context, problem: { file, name, definition } }: Case): boolean {
  const packageOf = (path: string): string => folderOf(path).replace(/(^|\/)src\/\w+\/java\//, '$1');
  return (
    /^(?:java|c-sharp|php)$/.test(languageOf(file) ?? '') &&
    definition === undefined &&
    context.replay.targets.some(({ path }) => stemOf(path) === name && packageOf(path) === packageOf(file))
  );
}

/** A function, type or constant is in reach in all of its file, and a variable only in its function. */
function certaintyNeeded(one: Case): Certainty {
  const { unshown, problem } = one;
  const { name, file, placement } = problem;
  if (problem.kind === 'unknown-fixture' && !unshown.hasElision(placement, problem.at.start)) return Certainty.file;
  if (isCalled(one) && !mayBeState(one)) return Certainty.file;
  // What is left out may declare any variable, and a test's set-up often is left out.
  if (!isDistinctive(name) || unshown.hasElision(placement) || isTestFile(file))
    return placement.scope === 'exact' && !/^\$?[a-z]/.test(name) ? Certainty.file : Certainty.exact;
  return /^\$?[a-z]/.test(name) ? Certainty.function : Certainty.file;
}

/** A component's state and its setters are variables, which plans leave for the builder to declare. */
export function mayBeState(one: Case): boolean {
  return /\.[jt]sx$/.test(one.problem.file) && (!isCalled(one) || /^set[A-Z]/.test(one.problem.name));
}

/** A name that no library is likely to bring, used as a thing that must be there: it is called, or its methods are. */
function isOwnName(one: Case): boolean {
  const { context, unshown, problem } = one;
  const { name, at, placement, file } = problem;
  if (!isDistinctive(name) || !/^[a-z_]/.test(name) || mayBeState(one)) return false;
  if (isCalled(one)) return true;
  const isBareAssertion = isTestFile(file) && !unshown.declaresAny(placement);
  return (
    !isBareAssertion &&
    !unshown.hasElision(placement, at.start) &&
    taskOf(context.plan, placement.edit.item) !== undefined &&
    /^\.\w+\(/.test(restOfLine(one))
  );
}

/** A name in a task's test that serves the test. Any other may be the code under test, which a later step writes. */
function isTestHelper(one: Case): boolean {
  const { name, file, placement } = one.problem;
  const words = wordsOfName(name);
  if (!isTestFile(file) || !taskOf(one.context.plan, placement.edit.item) || !isDistinctive(name)) return false;
  if (!isCalled(one)) return words[0] === 'test' && languageOf(file) === 'go';
  return (
    HELPER_OPENING.test(words[0] ?? '') ||
    HELPER_NAME.test(name) ||
    words.at(-1) === 'test' ||
    TAKES_TEST.test(restOfLine(one))
  );
}

/** No file has the name, or in Go none in a package that the block may be for. */
async function isOutOfReach({ context, problem: { name, file, placement } }: Case): Promise<boolean> {
  const holders = await context.names.filesWith(name);
  const folders = [file, ...placement.edit.files.map(({ reference }) => reference.path)].map(folderOf);
  const isNear = (holder: string): boolean => folders.some((folder) => folderOf(holder).endsWith(folder));
  return languageOf(file) === 'go' ? !holders.some(isNear) : !holders.length;
}

/** The block may be for a test beside its file, which has the name. */
async function isInTestBeside({ context, problem: { file, name } }: Case): Promise<boolean> {
  const mayBeTest = !isTestFile(file) && isDistinctive(name);
  const holders = mayBeTest ? await context.names.filesWith(name) : [];
  return holders.every(isTestFile) && holders.some((path) => folderOf(path) === folderOf(file));
}

/** Whether today's code around the block has the word, where it may be a local that the block's true place can see. */
async function isBoundNearby(one: Case, certainty: Certainty): Promise<boolean> {
  const { overlay } = one.run;
  const { file, name } = one.problem;
  const language = languageOf(file);
  const text = overlay.files.get(file)?.text ?? '';
  const isScript = language === 'typescript';
  // In JavaScript, a step may name the function that the code calls, not the one that it stands in.
  const host = certainty === Certainty.function && !isScript ? await namedHost(one, text) : undefined;
  const { start, end } = host ?? { start: 0, end: text.length };
  const bare = readCode(text.slice(start, end), language).bare();
  // Elsewhere, a field of that name is nothing that could be called bare.
  const mayBeIt = (after: string): boolean => isScript || !isCalled(one) || /^(?:\(| ?:?=)/.test(after);
  return wordOffsets(bare, name).some(
    (offset) =>
      isVariableAt(bare, offset, name) &&
      mayBeIt(bare.slice(offset + name.length, offset + name.length + 3)) &&
      trace(overlay, file, start + offset)?.placement === undefined,
  );
}

/** A member, the end of a path and the keyword of an argument put no name in scope. */
export function isVariableAt(bare: string, at: number, name: string): boolean {
  const before = bare.slice(Math.max(0, at - LOOK_BACK), at);
  const isKeyword = /[(,]\s*$/.test(before) && /^=[^=>]/.test(bare.slice(at + name.length, at + name.length + 2));
  const isDefault = isKeyword && /\b(?:def|lambda|function) [^)]*$/.test(before);
  return !/(?:\.|::)$/.test(before) && (!isKeyword || isDefault);
}

/** The outermost function around the problem, where the step names it or one inside it. */
async function namedHost({ problem }: Case, text: string): Promise<Span | undefined> {
  const { file, placement } = problem;
  const { edit } = placement;
  const language = languageOf(file);
  const outliner = language && (await loadOutliner(language));
  const around = allDeclarations(outliner?.(file, text).declarations ?? []).filter(
    (one) => one.kind === 'function' && encloses(one, problem),
  );
  return edit.subject === 'code' && around.some(({ name }) => edit.anchors.includes(name)) ? around[0] : undefined;
}
