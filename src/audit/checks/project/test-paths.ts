import { posix } from 'node:path';
import { codeOf } from '../../../codebase/codebase';
import { isCopy } from '../../../codebase/derived';
import { nameOf } from '../../../codebase/file-tree';
import { isTestCode, mayHoldTests, testNamesIn } from '../../../codebase/project/tests';
import { namesFile } from '../../../plan/path-syntax';
import { says } from '../../../plan/sentences';
import { type Check, type Draft, searched } from '../check';
import { mayBeHidden } from '../paths/hidden-paths';
import { broughtBy, creatorsOf, isSaidElsewhere, operandFound, plannedAt, plannedPaths } from './running';
import {
  checkRuns,
  mayFindNothing,
  MOST_TEST_FILES,
  noTests,
  ownWork,
  pathOf,
  type Run,
  selector,
  workBefore,
} from './test-runs';

const LEAD_ITEMS = 2;

/** A path in a test command holds tests, or a step adds them in time. */
export const testPaths: Check = { run: (context) => checkRuns(context, 'tests', checkPath) };

async function checkPath(run: Run): Promise<Draft | undefined> {
  const { context, operand, tool, from } = run;
  const { item, reference } = operand;
  const path = pathOf(reference.value);
  if (path.startsWith('..') || isCopy(path)) return undefined;
  const files = context.tree.files.filter(selector(tool, path, from));
  const isFile = namesFile(path);
  const found = files.find((file) => isFile || mayHoldTests(tool, file));
  if (found) return operandFound(operand, found);
  const selects = selector(tool, path);
  const isOld = runsExistingTests(run);
  const planned = [
    ...(await plannedPaths(context)).filter((one) => selects(one.path)),
    ...(await plannedAt(context, path)),
  ].filter(
    ({ path, cited }) => (!files.length || mayHoldTests(tool, path)) && !(isOld && cited?.reference.intent === 'use'),
  );
  if (planned.length) return broughtBy(context, operand, creatorsOf(context, planned, item));
  // A task that asks for tests and names no file for them leaves that to the command.
  const isImplied =
    !isOld && !ownWork(run)?.files.length && workBefore(run).some((work) => work.isAsked && !work.files.length);
  if ((isImplied && !isInFolderOfCode(run, path)) || mayFindNothing(run)) return undefined;
  if (!files.length && (await mayBeHidden(context, posix.join(from, path)))) return undefined;
  // A folder without tests fails pytest only where it is all that the command gives.
  if (files.length && (reference.within.length !== 1 || (await hasUnusualTests(run, files)))) return undefined;
  if (isFile && !from && !isOld && (await isSaidElsewhere(context, nameOf(path)))) return undefined;
  const [meant, another] = context.tree.filesEndingWith(nameOf(path));
  const fault = files.length ? `${path} holds no tests` : `${posix.join(from, path)} does not exist`;
  return noTests(operand, `${fault}, and no step adds ${files.length ? 'any' : 'it'}.`, another ? undefined : meant, [
    searched(`Tests at ${posix.join(from, path)}`),
  ]);
}

/** "Verify that the existing tests still pass", with no word of new ones, in the command's item or just above it. */
function runsExistingTests({ context, operand: { item } }: Run): boolean {
  const above =
    item.shape === 'code' ? context.plan.items.slice(Math.max(0, item.index - LEAD_ITEMS), item.index) : [item];
  const lead = above
    .slice(above.findLastIndex(({ shape }) => shape === 'code') + 1)
    .map(({ text }) => text.replace(/`[^`]*`/g, ' '))
    .join('\n');
  return (
    /\bexisting\b/i.test(lead) &&
    says(lead, 'run') &&
    !says(lead, 'add', 'added', 'create', 'created', 'hedge', 'doubt')
  );
}

/** A project may tell its runner to look in files of any name. */
async function hasUnusualTests({ context, tool }: Run, files: readonly string[]): Promise<boolean> {
  const codes = await Promise.all(files.slice(0, MOST_TEST_FILES).map((file) => codeOf(context.codebase, file)));
  return codes.some((code) => code && (testNamesIn(tool, code.text).length > 0 || code.text.includes('>>> ')));
}

/** A folder that is not named for tests comes with its code, not with them. */
function isInFolderOfCode({ tool }: Run, path: string): boolean {
  return tool !== 'node' && !namesFile(path) && !isTestCode(`${path}/`);
}
