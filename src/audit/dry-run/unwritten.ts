/** Some plans show only the outline of their code, and leave the functions and types that it uses to whoever builds it. */
import { uniqueBy } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { isTestFile } from '../../codebase/file-tree';
import type { Outcome } from '../../overlay/overlay';
import type { CodeEdit } from '../../plan/edit';
import { says } from '../../plan/sentences';
import { allDeclarations } from '../../semantics/outline';
import { slipBetween } from '../findings/likeness';
import { type Case, isCalled } from './case';
import { isSlip } from './members';
import { proseOf } from './spoken';

/** One or two new names that nothing declares are an oversight. This many are the plan's way of writing. */
const LEAST_OF_AN_OUTLINE = 4;
/** So are a few in a long plan: an outline leaves out one name for so many that it declares. */
const MOST_DECLARED_FOR_EACH = 5;

const UNNAMED_ABSENT =
  /(?<!` )\b(?:methods?|functions?|exports?|helpers?|APIs?) (?:do(?:es)?(?: not|n't) (?:yet )?exist|(?:is|are) (?:missing|undefined|not (?:yet )?(?:defined|implemented)))/;
const RUST_TEST = /#\[(?:\w+::)?(?:test|rstest)\b/;

/** Whether a name is one of many that are new, and that the plan's code uses without ever declaring them. */
export async function isLeftUnwritten(one: Case): Promise<boolean> {
  const unwritten = await outlinedNames(one);
  // A test builds the outline's types. Its helpers are its own business.
  return unwritten.has(one.problem.name) || (unwritten.size > 0 && isInTest(one) && !isCalled(one) && isNewName(one));
}

/** Such a plan leaves its new fields and methods unwritten too. One that is near a real member is more likely a slip. */
export async function isMemberLeftUnwritten(one: Case): Promise<boolean> {
  const { kind, name, names = [] } = one.problem;
  return (
    kind === 'unknown-member' &&
    !isInTest(one) &&
    isDistinctive(name) &&
    !names.some((real) => slipBetween(name, real) !== undefined) &&
    (await outlinedNames(one)).size > 0 &&
    !(await one.context.names.filesWith(name)).length
  );
}

/**
 * A test is written first, and is to fail since "the helper methods do not exist". A new name in it is among those,
 * unless the plan tells which are meant: its words name one that the test calls, or a later block of the task shows one.
 */
export async function isAwaitedUnnamed(one: Case): Promise<boolean> {
  const { context, unshown, problem } = one;
  const { name, names = [], placement } = problem;
  const { item } = placement.edit;
  const later = unshown.itemsAround(item).filter(({ index }) => index > item.index);
  const isAwaited = proseOf(later).some((sentence) => UNNAMED_ABSENT.test(sentence) && says(sentence, 'expectation'));
  const showsFunction = ([edit, { pieces }]: [CodeEdit, Outcome]): boolean =>
    later.includes(edit.item) &&
    allDeclarations(pieces?.pieces.flatMap((piece) => ('declaration' in piece ? piece.declaration : [])) ?? []).some(
      ({ kind, body }) => kind === 'function' && body,
    );
  const callsNamed = (other: Case['problem']): boolean =>
    other.placement.edit === placement.edit &&
    other.kind === 'unknown-name' &&
    isCalled({ ...one, problem: other }) &&
    unshown.isSaid(other.name);
  return (
    isAwaited &&
    !one.run.problems.some(callsNamed) &&
    isDistinctive(name) &&
    !unshown.isShown(name) &&
    ![...one.run.overlay.outcomes].some(showsFunction) &&
    !isSlip(name, names) &&
    !(await context.names.filesWith(name)).length
  );
}

/** Empty for a plan that is no outline. */
function outlinedNames(one: Case): Promise<ReadonlySet<string>> {
  return one.context.remember('unwritten', async () => {
    const names = await unwrittenNames(one);
    const declared = [...one.run.overlay.outcomes.values()]
      .flatMap(({ file = '', pieces }) => (isTestFile(file) ? [] : (pieces?.pieces ?? [])))
      .flatMap((piece) => ('declaration' in piece ? allDeclarations([piece.declaration]) : []))
      .filter(({ kind }) => kind === 'function' || kind === 'type');
    const least = Math.max(LEAST_OF_AN_OUTLINE, declared.length / MOST_DECLARED_FOR_EACH);
    return new Set(names.length < least ? [] : names);
  });
}

async function unwrittenNames(any: Case): Promise<string[]> {
  const cases = any.run.problems
    .map((problem): Case => ({ ...any, problem }))
    .filter((one) => one.problem.kind === 'unknown-name' && !isInTest(one));
  const names = await Promise.all(
    uniqueBy(cases, ({ problem }) => problem.name).map(async (one) => ((await isNewName(one)) ? one.problem.name : [])),
  );
  return names.flat();
}

export function isInTest({ problem: { file, placement } }: Case): boolean {
  return isTestFile(file) || RUST_TEST.test(placement.edit.item.text);
}

/** A function or type that neither the repository nor the plan's code declares. */
async function isNewName(one: Case): Promise<boolean> {
  const { names } = one.context;
  const { name } = one.problem;
  return (
    isDistinctive(name) &&
    (isCalled(one) || /^[A-Z][a-z]/.test(name)) &&
    !names.snippetsWith(name).some(({ code }) => code.declarationOf(name) !== undefined) &&
    !(await names.filesWith(name)).length
  );
}
