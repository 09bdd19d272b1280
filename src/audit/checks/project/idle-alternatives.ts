import { wordsOfName } from '../../../base/identifiers';
import { fits, mayHoldTests } from '../../../codebase/project/tests';
import type { Context } from '../../context/context';
import { about, type Draft, inCode, inPlan } from '../check';
import { isSaidElsewhere } from './running';
import type { Run } from './test-runs';
import { testWorkOf } from './test-work';

/** So many words of a filter in a row are no chance likeness to a test's name. */
const FEWEST_WORDS_SHARED = 3;

/**
 * `go test -run 'Fee|refund'` passes without running `TestRefund`. An alternative may be a net that catches nothing, so
 * it counts only where it all but names a test that the command then leaves out, or names one of another package.
 */
export async function idleAlternative(
  { context, operand, tool }: Run,
  tests: readonly { readonly name: string; readonly file: string }[],
): Promise<Draft | undefined> {
  const { patterns = [] } = operand.reference;
  if (tool !== 'go' || patterns.length < 2) return undefined;
  const work = testWorkOf(context, tool);
  const all = [...tests, ...work.flatMap(({ shown }) => shown)];
  const idle = patterns.filter((pattern) => !all.some(({ name }) => fits(tool, pattern, name)));
  if (idle.length === patterns.length) return undefined;
  const mayBeWritten = work.some(
    ({ task, isAsked, leavesTestsUnnamed }) =>
      task && task.index <= operand.item.index && isAsked && leavesTestsUnnamed,
  );
  for (const pattern of idle) {
    const loosened = [pattern, ...(mayBeWritten ? [] : lessFirstWord(pattern))].map(plainly);
    const near = all.filter(({ name }) => loosened.some((one) => fits(tool, one, plainly(name))));
    const meant = near.find(({ name }) => !patterns.some((other) => fits(tool, other, name)));
    const written = pattern.replace(/^\*|\*$/g, '').replaceAll('*', '.*');
    const fault = {
      ...about(operand),
      code: 'tests-not-found',
      classification: 'stale',
      summary: 'a part selects no test',
    } as const;
    if (meant)
      return {
        ...fault,
        message: `No test matches ${written}, so the command passes without running ${meant.name}.`,
        evidence: ['file' in meant ? inCode(meant.file) : inPlan(meant.item)],
      };
    const home = await fileWithTest(context, written);
    if (home)
      return {
        ...fault,
        message: `${written} is in ${home}, which the command leaves out, so it passes without running that test.`,
        evidence: [inCode(home)],
      };
  }
  return undefined;
}

/** The file that has a test of just this name, unless the plan speaks of the name, and so may write another. */
async function fileWithTest(context: Context, name: string): Promise<string | undefined> {
  if (!/^Test\w+$/.test(name) || (await isSaidElsewhere(context, name))) return undefined;
  return (await context.names.declarationsOf(name, true)).find(({ file }) => mayHoldTests('go', file))?.file;
}

function plainly(text: string): string {
  return text.replace(/[-_]/g, '').toLowerCase();
}

function lessFirstWord(pattern: string): string[] {
  const words = /^\*\w+\*$/.test(pattern) ? wordsOfName(pattern.slice(1, -1).replace(/^Test/, '')).slice(1) : [];
  return words.length >= FEWEST_WORDS_SHARED ? [`*${words.join('')}*`] : [];
}
