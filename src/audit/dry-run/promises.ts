/** Whether a plan says that a name will be there, though it shows no code that puts it there. */
import { lettersOf, wordsOfName } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { textOf } from '../../codebase/codebase';
import { endsWithPath, nameOf } from '../../codebase/file-tree';
import { type Code, lineBefore, wordOffsets } from '../../codebase/lexical';
import { editsOf } from '../../overlay/overlay';
import { candidatesOf, leadOf } from '../../plan/candidates';
import type { Item } from '../../plan/item';
import { says, sentencesIn } from '../../plan/sentences';
import { stepOf, taskOf } from '../../plan/steps';
import { type Case, isCalled, restOfLine } from './case';
import { isWholeFile } from './certainty';
import { isModulePromised } from './new-modules';
import { isShownOutOfReach } from './reach';
import { isInTest, isLeftUnwritten, isMemberLeftUnwritten } from './unwritten';
import { isHedge } from './unshown';

const IMPORT_LINE = /^\s*(?:import|from|use|using|package|#include)\b|\brequire\b/;
const IMPORTED_LIST = /(?<=\bimport (?:type )?|::)(?:\([^()]*\)|\{[^{}]*\})/g;
const IMPORT_IN_SPAN = /`(?:import|from \S+ import|use|using|#include)\b[^`]*`/g;
const COMMENT = /(?<=(?:^|\s)(?:\/\/|#) ).*/gm;
const HELPERS = /\bhelper(?:s| functions| methods)\b|\b(?:the|this) helper\b/i;
const NEW_HELPER = /\bnew helpers?\b/i;
const OF_TESTS = /\b(?:tests?|specs?|harness)\b/i;
const FAMILY =
  /(?<=`[*…]?)\w+(?=[*…]?` (?:wrappers|variants|twins|versions|counterparts|overloads|handlers|methods)\b)/g;
/** The names that follow are what the helper uses. */
const UNNAMED_HELPER = /\b(?:add|create|write) an? (?:\w+ ){0,2}helper (?:that|which|to)\b/i;
const IN_DOTTED_STRING = /['"](?:\w+\.)+$/;
const NAME_IN_SPAN = /`\w+(?:\([^`]*)?`/;

export async function isPromised(one: Case): Promise<boolean> {
  if (isHedged(one) || isNewHandler(one) || isOfAddedFamily(one)) return true;
  switch (one.problem.kind) {
    case 'unknown-module':
      return isModulePromised(one);
    case 'missing-import':
      return isImportPromised(one) || isOwnCopy(one);
    case 'unknown-name':
    case 'unknown-fixture':
      if (isShownOutOfReach(one)) return isLeftToBuilder(one);
      return isDeclaredElsewhere(one) || isLeftToBuilder(one) || (await isAdded(one)) || isLeftUnwritten(one);
    case 'not-exported':
    case 'unknown-member':
    case 'unresolved-member':
    case 'unknown-field':
    case 'unknown-argument':
      return (
        isDescribed(one) ||
        (await isPatchedOnceUsed(one)) ||
        isAddedAsKey(one) ||
        isOwnHelper(one) ||
        (await isAdded(one)) ||
        isMemberLeftUnwritten(one)
      );
    default:
      return false;
  }
}

/** The line's comment or the sentence after the block says to use whatever is there, or the task what to do if it is not. */
function isHedged(one: Case): boolean {
  const { context, unshown, problem } = one;
  const next = context.plan.items[problem.placement.edit.item.index + 1];
  const trail = next?.shape === 'statement' ? sentencesIn(next.text).slice(0, 1) : [];
  return (
    [...(restOfLine(one).match(COMMENT) ?? []), ...trail].some(isHedge) ||
    [...proseOf(unshown.itemsAround(problem.placement.edit.item)), ...trail].some((sentence) => {
      const [, subject = '', rest = ''] = /^\W*If (?:the |no )?`([^`]*)`([^,]*)/.exec(sentence) ?? [];
      return wordOffsets(subject, problem.name.replace(/^.*\//, '')).length > 0 && /\bexists?\b/.test(rest);
    })
  );
}

async function isAdded({ context, unshown, problem }: Case): Promise<boolean> {
  const { kind, name, definition, at } = problem;
  // Words that add what the plan's code declares say nothing of any other module.
  const isOfModule = kind === 'not-exported' || (kind === 'unknown-member' && definition?.at === 0);
  const isSaid = isOfModule && unshown.isShown(name) ? unshown.isSaid(name, 'exports') : unshown.adds(name, at.start);
  // "Expected: fails, as `total` is undefined" comes before the step that defines it.
  const isAwaited =
    !unshown.isShown(name) &&
    unshown.sentencesWith(name).some((one) => says(one, 'expectation') && says(one, 'failure'));
  return isSaid || isAwaited || (await context.companions()).some(({ text }) => wordOffsets(text, name).length > 0);
}

/** "Wire the tax table into `Cart`" gives `Cart` a `taxTable`. */
function isDescribed({ unshown, problem: { name, owner } }: Case): boolean {
  const words = wordsOfName(name);
  return (
    owner !== undefined &&
    words.length > 1 &&
    unshown
      .sentencesWith(owner)
      .some((sentence) => !sentence.includes(name) && spaced(sentence).includes(spaced(words.join(' '))))
  );
}

/** A test patches a name in a module whose new code its task gives in words, and those words call it. */
async function isPatchedOnceUsed({ context: { plan }, run, unshown, problem }: Case): Promise<boolean> {
  const { kind, name, definition, placement, at } = problem;
  if (kind !== 'not-exported' || !definition || !IN_DOTTED_STRING.test(lineBefore(plan.text, at.start))) return false;
  const { item } = placement.edit;
  const calls = new RegExp(`\`(?:await )?${name}(?:\\.\\w+)*\\(`);
  const isCalledThere = unshown
    .itemsAround(item)
    .filter((other) => other.index > item.index)
    .filter((other) => proseOf([other]).some((one) => calls.test(one) && !says(one, 'delete', 'expectation')))
    .some((other) => endsWithPath(definition.file, candidatesOf(plan, other)[0]?.reference.path ?? ''));
  // Where the module's code has the name, that shows how it gets there.
  return isCalledThere && !wordOffsets((await textOf(run.overlay.after, definition.file)) ?? '', name).length;
}

/** "Add `Async` variants" gives a `loadAsync` to what has a `load`. */
function isOfAddedFamily({ unshown, problem: { name, names = [], placement } }: Case): boolean {
  return proseOf(unshown.itemsAround(placement.edit.item))
    .flatMap((sentence) => (says(sentence, 'add', 'create') ? (sentence.match(FAMILY) ?? []) : []))
    .some((affix) => names.some((real) => [real + affix, affix + real].map(lettersOf).includes(lettersOf(name))));
}

/** "Persist `tax_rate`" gives a type the field `TaxRate`. */
function isAddedAsKey({ unshown, problem: { kind, name, names = [] } }: Case): boolean {
  const key = wordsOfName(name).join('_').toLowerCase();
  return (
    kind !== 'not-exported' &&
    key !== name &&
    key.includes('_') &&
    !names.some((real) => lettersOf(real) === lettersOf(name)) &&
    unshown.isSaid(key, 'add', 'create', 'added', 'created')
  );
}

function spaced(text: string): string {
  return ` ${text.split(/\s+/).map(lettersOf).join(' ')} `;
}

/** The plan's words have the name, or another of its blocks declares it: it knows of the name, and its place is not sure. */
function isDeclaredElsewhere(one: Case): boolean {
  const { context, unshown, problem } = one;
  const { name, file, placement } = problem;
  if (placement.isFileSure && isWholeFile(one)) return unshown.edits(file) && unshown.isSaid(name);
  // Outside JavaScript, a field, method or local of that name is nothing that a bare call could mean.
  if (isCalled(one) && languageOf(file) !== 'typescript' && unshown.isAccountedFor(name)) return false;
  return (
    unshown.isSaid(name) ||
    context.names
      .snippetsWith(name)
      .some(({ code }) => code.declarationOf(name) !== undefined || destructures(code, name))
  );
}

function destructures(code: Code, name: string): boolean {
  return code.offsetsOf(name).some((at) => /\b(?:const|let|var) [[{][^=]*$/.test(lineBefore(code.text, at)));
}

/** The code is a sketch, or its task says to write helpers. For a test it need only speak of its set-up, or explain the call in a comment. */
function isLeftToBuilder(one: Case): boolean {
  const { context, unshown } = one;
  const { kind, name, placement } = one.problem;
  const { item } = placement.edit;
  if (unshown.isSketch(placement)) return true;
  if (kind !== 'unknown-name') return false;
  const around = proseOf(unshown.itemsAround(item));
  if (!isInTest(one)) return writesHelpers(around);
  const isExplained = context.names
    .blocksWith(name)
    .flatMap(({ text }) => text.split('\n'))
    .some((line) => wordOffsets(line, name).length > 0 && line.match(COMMENT));
  // Words that name a helper are about that one.
  const general = [...wordsAboutTest(one), ...commentsOf([item])].filter(
    (sentence) => !NAME_IN_SPAN.test(sentence) || UNNAMED_HELPER.test(sentence),
  );
  return isExplained || general.some((sentence) => says(sentence, 'setUp'));
}

/**
 * What a test's task says in the test's own step, outside its steps, or of tests. Another step's helpers are the product's,
 * and those that lead to another block are shown there.
 */
function wordsAboutTest({ context: { plan }, unshown, problem }: Case): string[] {
  const { item } = problem.placement.edit;
  const title = taskOf(plan, item)?.item;
  const near = [stepOf(plan, item), title && stepOf(plan, title)];
  return unshown.itemsAround(item).flatMap((other) => {
    const next = plan.items[other.index + 1];
    const isShown = next?.shape === 'code' && next !== item && other.text.endsWith(':');
    const sentences = other === title ? [] : proseOf([other]).slice(0, isShown ? -1 : undefined);
    return near.includes(stepOf(plan, other)) ? sentences : sentences.filter((one) => OF_TESTS.test(one));
  });
}

/** Words that name their helpers are about those. */
function writesHelpers(sentences: readonly string[]): boolean {
  return sentences.some(
    (one) => !NAME_IN_SPAN.test(one) && (NEW_HELPER.test(one) || (HELPERS.test(one) && says(one, 'add', 'create'))),
  );
}

/** A method of the code's own class, where the words next to the block say to write helpers. */
function isOwnHelper(one: Case): boolean {
  const { plan } = one.context;
  const { at, placement } = one.problem;
  const { index } = placement.edit.item;
  const isOwn = /\b(?:this|self)(?:\.|->)$/.test(lineBefore(plan.text, at.start));
  return isOwn && isCalled(one) && writesHelpers(proseOf(plan.items.slice(Math.max(0, index - 1), index + 2)));
}

/** A step that wires up a handler of its own class or file is where that gets written. */
function isNewHandler(one: Case): boolean {
  const { name, at } = one.problem;
  const before = lineBefore(one.context.plan.text, at.start);
  return /^handle[A-Z_]/.test(name) && !isCalled(one) && /(?:(?:this|self)(?:\.|::)|[({=] ?)$/.test(before);
}

/** A private helper that the words say to write is not the one that another module has under that name. */
function isOwnCopy({ unshown, problem: { name, at } }: Case): boolean {
  return name.startsWith('_') && !unshown.isShown(name) && unshown.adds(name, at.start);
}

/** The block's task adds any imports that are needed, or this one, or earlier words about its file do. */
function isImportPromised({ context: { plan }, run, unshown, problem }: Case): boolean {
  const { file, placement, name, at } = problem;
  const { item } = placement.edit;
  const has = (text: string): boolean => wordOffsets(text, name).length > 0;
  // Pseudocode owes no imports.
  if (proseOf(leadOf(plan, item)).some(isHedge)) return true;
  const own = unshown.itemsAround(item);
  const blocks = own.filter((other) => other.shape === 'code' && other !== item && has(other.text));
  if (blocks.length && unshown.isStray(name, at.start)) return true;
  const isAnyImport = (sentence: string): boolean =>
    says(sentence, 'imports') && !sentence.includes('`') && !says(sentence, 'expectation');
  if ([...proseOf(own), ...commentsOf(own)].some(isAnyImport)) return true;
  if (proseOf(own).some((sentence) => says(sentence, 'consumed') && has(sentence))) return true;
  const beside = editsOf(run.overlay, file).flatMap(({ item: { index } }) =>
    plan.items.slice(Math.max(0, index - 1), index + 2),
  );
  const earlier = [...beside, ...plan.items.filter(({ text }) => text.includes(nameOf(file)))].filter(
    ({ index }) => index < item.index,
  );
  // A block of nothing but imports may be for this file, wherever it was put.
  const isImports = ({ shape, text }: Item): boolean =>
    shape === 'code' &&
    text
      .replace(IMPORTED_LIST, '')
      .split('\n')
      .every((line) => !line.trim() || IMPORT_LINE.test(line));
  return (
    own.some((other) => isImports(other) && has(other.text)) ||
    [...proseOf([...own, ...earlier].filter(({ text }) => has(text))), ...commentsOf(own)].some(
      (sentence) => has(sentence) && (says(sentence, 'imports') || sentence.match(IMPORT_IN_SPAN)?.some(has)),
    )
  );
}

function proseOf(items: readonly Item[]): string[] {
  return items.flatMap(({ shape, text }) => (shape === 'code' ? [] : sentencesIn(text)));
}

function commentsOf(items: readonly Item[]): string[] {
  return items.flatMap(({ shape, text }) => (shape === 'code' ? (text.match(COMMENT) ?? []) : []));
}
