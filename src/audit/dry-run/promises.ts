/** Whether a plan says that a name will be there, though it shows no code that puts it there. */
import { lettersOf, wordsOfName } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { textOf } from '../../codebase/codebase';
import { endsWithPath } from '../../codebase/file-tree';
import { type Code, lineBefore, wordOffsets } from '../../codebase/lexical';
import { candidatesOf } from '../../plan/candidates';
import { says } from '../../plan/sentences';
import { stepOf, taskOf } from '../../plan/steps';
import { type Case, isCalled } from './case';
import { isWholeFile } from './certainty';
import { isModulePromised, isModuleShownInPart } from './new-modules';
import { isShownOutOfReach } from './reach';
import { isAwaitedUnnamed, isInTest, isLeftUnwritten, isMemberLeftUnwritten } from './unwritten';
import { isImportPromised } from './promised-imports';
import { COMMENT, commentsOf, isHedged, isLeftInComment, isMemberSpokenOf, proseOf } from './spoken';

const OF_TESTS = /\b(?:tests?|specs?|harness)\b/i;
const FAMILY =
  /(?<=`[*…]?)\w+(?=[*…]?` (?:wrappers|variants|twins|versions|counterparts|overloads|handlers|methods)\b)/g;
const IN_DOTTED_STRING = /['"](?:\w+\.)+$/;
const NAME_IN_SPAN = /`\w+(?:\([^`]*)?`/;
/** A helper that is brought in as new, with no name beside it. Any names that follow are what it uses. */
const UNNAMED_HELPER =
  /\b(?:an?|new) (?:[\w-]+ ){0,3}(?:helper|fixture)s?\b(?!(?: (?:function|method|called|named))?\W{0,3}`)/i;
const HELPERS = /\bhelper(?:s| functions| methods)\b|\b(?:the|this) helper\b/i;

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
        isModuleShownInPart(one) ||
        (isPatchedByPath(one) ? await isPatchedOnceUsed(one) : isMemberSpokenOf(one)) ||
        isAddedAsKey(one) ||
        isOwnHelper(one) ||
        (await isAdded(one)) ||
        isMemberLeftUnwritten(one)
      );
    default:
      return false;
  }
}

async function isAdded(one: Case): Promise<boolean> {
  const { context, unshown, problem } = one;
  const { kind, name, definition, at } = problem;
  // Words that add what the plan's code declares say nothing of any other module.
  const isOfModule = kind === 'not-exported' || (kind === 'unknown-member' && definition?.at === 0);
  const isSaid = isOfModule && unshown.isShown(name) ? unshown.isSaid(name, 'exports') : unshown.adds(name, at.start);
  // "Expected: fails, as `total` is undefined" comes before the step that defines it.
  const isAwaited =
    !unshown.isShown(name) &&
    unshown.sentencesWith(name).some((said) => says(said, 'expectation') && says(said, 'failure'));
  return (
    isSaid ||
    isAwaited ||
    (await isAwaitedUnnamed(one)) ||
    (await context.companions()).some(({ text }) => wordOffsets(text, name).length > 0)
  );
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

function isPatchedByPath({ context: { plan }, problem: { kind, at } }: Case): boolean {
  return kind === 'not-exported' && IN_DOTTED_STRING.test(lineBefore(plan.text, at.start));
}

/** A test patches a name in a module whose new code its task gives in words, and those words call it. */
async function isPatchedOnceUsed({ context: { plan }, run, unshown, problem }: Case): Promise<boolean> {
  const { name, definition, placement } = problem;
  if (!definition) return false;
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
  if (isLeftInComment(one) || isHelperAskedFor(one)) return true;
  if (!isInTest(one)) return writesHelpers(proseOf(unshown.itemsAround(item)));
  const isExplained = context.names
    .blocksWith(name)
    .flatMap(({ text }) => text.split('\n'))
    .some((line) => wordOffsets(line, name).length > 0 && line.match(COMMENT));
  // Words that name a helper are about that one.
  const general = [...wordsAboutTest(one), ...commentsOf([item])].filter(
    (sentence) => !NAME_IN_SPAN.test(sentence) || writesHelpers([sentence]),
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

/** "Add the helper" after a block is about the private function that the block calls. */
function isHelperAskedFor(one: Case): boolean {
  const { plan, names } = one.context;
  const { name } = one.problem;
  const blocks = name.startsWith('_') && isCalled(one) ? names.blocksWith(name) : [];
  return blocks.some(({ index }) =>
    writesHelpers(proseOf(plan.items.slice(index + 1, index + 2))[0]?.split(/[,—:]/, 1) ?? []),
  );
}

/** Words that name their helpers are about those. */
function writesHelpers(sentences: readonly string[]): boolean {
  return sentences.some(
    (one) =>
      (UNNAMED_HELPER.test(one) || (HELPERS.test(one) && !NAME_IN_SPAN.test(one))) &&
      says(one, 'add', 'create', 'created'),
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
