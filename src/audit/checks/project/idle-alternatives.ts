import { wordsOfName } from '../../../base/identifiers';
import { fits } from '../../../codebase/project/tests';
import { about, type Draft, inCode, inPlan } from '../check';
import { isSaidElsewhere } from './running';
import type { Run } from './test-runs';
import { testWorkOf } from './test-work';

interface Test {
  readonly name: string;
  readonly file: string;
}

/** So many words of a filter in a row are no chance likeness to a test's name. */
const FEWEST_WORDS_SHARED = 3;

/**
 * `go test -run 'Fee|refund'` passes without running `TestRefund`. An alternative may be a net that catches nothing, so
 * it counts only where it all but names a test that the command then leaves out, or names one of another package.
 */
export async function idleAlternative(
  { context, operand, tool }: Run,
  tests: readonly Test[],
  testsElsewhere: () => Promise<readonly Test[]>,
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
    // A name that the plan speaks of may be one that it writes here too.
    const isName = /^Test\w+$/.test(written) && !mayBeWritten && !(await isSaidElsewhere(context, written));
    const home = isName ? (await testsElsewhere()).find(({ name }) => fits(tool, pattern, name))?.file : undefined;
    if (home)
      return {
        ...fault,
        message: `${written} matches no test of the packages that the command runs, only one in ${home}.`,
        evidence: [inCode(home)],
      };
  }
  return undefined;
}

function plainly(text: string): string {
  return text.replace(/[-_]/g, '').toLowerCase();
}

function lessFirstWord(pattern: string): string[] {
  const words = /^\*\w+\*$/.test(pattern) ? wordsOfName(pattern.slice(1, -1).replace(/^Test/, '')).slice(1) : [];
  return words.length >= FEWEST_WORDS_SHARED ? [`*${words.join('')}*`] : [];
}
