/** Some plans show only the outline of their code, and leave the functions and types that it uses to whoever builds it. */
import { uniqueBy } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { isTestFile } from '../../codebase/file-tree';
import { allDeclarations } from '../../semantics/outline';
import { slipBetween } from '../findings/likeness';
import { type Case, isCalled } from './case';

/** One or two new names that nothing declares are an oversight. This many are the plan's way of writing. */
const LEAST_OF_AN_OUTLINE = 4;
/** So are a few in a long plan: an outline leaves out one name for so many that it declares. */
const MOST_DECLARED_FOR_EACH = 5;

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
