import { posix } from 'node:path';
import { endsWithPath, folderOf, nameOf } from '../../../codebase/file-tree';
import { type TestTool } from '../../../codebase/project/tests';
import { normalizePath } from '../../../plan/path-syntax';
import { taskOf } from '../../../plan/steps';
import type { Context } from '../../context/context';
import { didYouMean } from '../../findings/likeness';
import { about, type Draft, judgeEach } from '../check';
import { expectsFailure, type Operand, operandsOf, outcomeSays, workingFolder } from './running';
import { type TestWork, testWorkOf } from './test-work';

/** A filter over more files than this is not checked. */
export const MOST_TEST_FILES = 1500;

/** One run of tests: its tool, and the folder that it starts in. */
export interface Run {
  readonly context: Context;
  readonly operand: Operand;
  readonly tool: TestTool;
  readonly from: string;
}

/** Checks each operand of this role whose folder is known. */
export function checkRuns(
  context: Context,
  role: 'tests' | 'test-name',
  check: (run: Run) => Promise<Draft | undefined>,
): Promise<Draft[]> {
  return judgeEach(operandsOf(context, role), async (operand) => {
    const { tool, folders } = operand.reference;
    const from = workingFolder(context, operand.item, folders);
    return tool === 'shell' || from === undefined ? undefined : check({ context, operand, tool, from });
  });
}

export function pathOf(written: string): string {
  return posix.normalize(normalizePath(written)).replace(/\/\.{3}$|\/$/, '');
}

/** Tells which files a command's path selects. JavaScript's runners take any part of a path. */
export function selector(tool: TestTool, written: string, from = ''): (file: string) => boolean {
  const path = pathOf(written);
  const [lowered, whole] = [path.toLowerCase(), `/${posix.join(from, path)}/`];
  if (tool === 'node') return (file) => file.toLowerCase().includes(lowered);
  if (tool === 'go' && !written.endsWith('...')) return (file) => endsWithPath(folderOf(file), path);
  // A JVM class may be in a file of any of its languages.
  if (path.endsWith('.java')) return (file) => nameOf(file).startsWith(path.slice(0, -'java'.length));
  return (file) => path === '.' || `/${file}/`.includes(whole);
}

export function ownWork({ context, operand, tool }: Run): TestWork | undefined {
  const own = taskOf(context.plan, operand.item)?.item;
  return own && testWorkOf(context, tool).find(({ task }) => task === own);
}

/** The work of the command's own task, where that shows its tests and so leaves no doubt about them. */
function shownWork(run: Run): TestWork | undefined {
  const own = ownWork(run);
  return own?.shown.length ? own : undefined;
}

/** A step that expects its own tests to fail still counts on running them. */
export function mayFindNothing(run: Run): boolean {
  const { plan } = run.context;
  return shownWork(run) ? outcomeSays(plan, run.operand.item, 'denialAfter') : expectsFailure(plan, run.operand.item);
}

/** The work on tests that the command may count on. An overview counts only in a plan whose tasks show no tests. */
export function workBefore(run: Run): TestWork[] {
  const { context, operand, tool } = run;
  const own = shownWork(run);
  if (own) return [own];
  const all = testWorkOf(context, tool);
  const tasksShowTests = all.some(({ task, shown }) => task && shown.length);
  // A list of commands above all the tasks is run after them.
  const isAboveTasks = all.every(({ task }) => !task || task.index > operand.item.index);
  return all.filter(({ task }) => (task ? isAboveTasks || task.index <= operand.item.index : !tasksShowTests));
}

export function noTests(
  operand: Operand,
  fault: string,
  meant: string | undefined,
  evidence: Draft['evidence'],
): Draft {
  return {
    ...about(operand),
    code: 'tests-not-found',
    classification: 'missing',
    summary: 'selects no test',
    message: `${fault}${didYouMean(meant)}`,
    evidence,
  };
}
