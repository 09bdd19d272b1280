import { posix } from 'node:path';
import { codeOf } from '../../codebase/codebase';
import { isCopy } from '../../codebase/derived';
import { endsWithPath, folderOf, isUnder, nameOf } from '../../codebase/file-tree';
import { lineAt } from '../../codebase/lexical';
import { governing } from '../../codebase/project/files';
import { isTestCode, mayHoldTests, type TestTool, testNamesIn } from '../../codebase/project/tests';
import { namesFile, normalizePath } from '../../plan/path-syntax';
import { taskOf } from '../../plan/steps';
import { about, type Check, type Draft, inCode, judgeEach, searched } from '../check';
import { didYouMean, slipBetween } from '../likeness';
import { cratesOf } from '../project';
import {
  broughtBy,
  creatorsOf,
  expectsFailure,
  isSaidElsewhere,
  type Operand,
  operandFound,
  operandsOf,
  outcomeSays,
  plannedAt,
  plannedPaths,
  workingFolder,
} from '../running';
import type { Scene } from '../scene';
import { type TestWork, testWorkOf } from '../test-work';
import { isOutOfSight } from './absent-paths';

/** A filter over more files than this is not checked. */
const MOST_TEST_FILES = 1500;

/** One run of tests: its tool, and the folder that it starts in. */
interface Run {
  readonly scene: Scene;
  readonly operand: Operand;
  readonly tool: TestTool;
  readonly from: string;
}

/** The paths and filters of a test command select some test: one that is there, or one that the plan adds. */
export const testSelection: Check = {
  run: (scene) =>
    judgeEach(operandsOf(scene, 'tests', 'test-name'), async (operand) => {
      const { tool, role, folders } = operand.reference;
      const from = workingFolder(scene, operand.item, folders);
      if (tool === 'shell' || from === undefined) return undefined;
      return (role === 'tests' ? checkPath : checkFilter)({ scene, operand, tool, from });
    }),
};

function pathOf(written: string): string {
  return posix.normalize(normalizePath(written)).replace(/\/\.{3}$|\/$/, '');
}

/** Tells which files a command's path selects. JavaScript's runners take any part of a path. */
function selector(tool: TestTool, written: string, from = ''): (file: string) => boolean {
  const path = pathOf(written);
  const [lowered, whole] = [path.toLowerCase(), `/${posix.join(from, path)}/`];
  if (tool === 'node') return (file) => file.toLowerCase().includes(lowered);
  if (tool === 'go' && !written.endsWith('...')) return (file) => endsWithPath(folderOf(file), path);
  // A JVM class may be in a file of any of its languages.
  if (path.endsWith('.java')) return (file) => nameOf(file).startsWith(path.slice(0, -'java'.length));
  return (file) => path === '.' || `/${file}/`.includes(whole);
}

async function checkPath(run: Run): Promise<Draft | undefined> {
  const { scene, operand, tool, from } = run;
  const { item, reference } = operand;
  const path = pathOf(reference.value);
  if (path.startsWith('..') || isCopy(path)) return undefined;
  const files = scene.tree.files.filter(selector(tool, path, from));
  const isFile = namesFile(path);
  const found = files.find((file) => isFile || mayHoldTests(tool, file));
  if (found) return operandFound(operand, found);
  const selects = selector(tool, path);
  const planned = [
    ...(await plannedPaths(scene)).filter((one) => selects(one.path)),
    ...(await plannedAt(scene, path)),
  ].filter((one) => !files.length || mayHoldTests(tool, one.path));
  if (planned.length) return broughtBy(scene, operand, creatorsOf(scene, planned, item));
  // A task that asks for tests and names no file for them leaves that to the command.
  const isImplied = workBefore(run).some((work) => work.isAsked && !work.files.length);
  if ((isImplied && !isInFolderOfCode(run, path)) || mayFindNothing(run)) return undefined;
  if (!files.length && (await isOutOfSight(scene, posix.join(from, path)))) return undefined;
  // A folder without tests fails pytest only where it is all that the command gives.
  if (files.length && (reference.within.length !== 1 || (await hasUnusualTests(run, files)))) return undefined;
  if (isFile && !from && (await isSaidElsewhere(scene, nameOf(path)))) return undefined;
  const [meant, another] = scene.tree.filesEndingWith(nameOf(path));
  const fault = files.length ? `${path} holds no tests` : `${posix.join(from, path)} does not exist`;
  return noTests(operand, `${fault}, and no step adds ${files.length ? 'any' : 'it'}.`, another ? undefined : meant, [
    searched(`Tests at ${posix.join(from, path)}`),
  ]);
}

/** A project may tell its runner to look in files of any name. */
async function hasUnusualTests({ scene, tool }: Run, files: readonly string[]): Promise<boolean> {
  const codes = await Promise.all(files.slice(0, MOST_TEST_FILES).map((file) => codeOf(scene.codebase, file)));
  return codes.some((code) => code && (testNamesIn(tool, code.text).length > 0 || code.text.includes('>>> ')));
}

/** A folder that is not named for tests comes with its code, not with them. */
function isInFolderOfCode({ tool }: Run, path: string): boolean {
  return tool !== 'node' && !namesFile(path) && !isTestCode(`${path}/`);
}

/** The work of the command's own task, where that shows its tests and so leaves no doubt about them. */
function shownWork({ scene, operand, tool }: Run): TestWork | undefined {
  const own = taskOf(scene.plan, operand.item)?.item;
  return testWorkOf(scene, tool).find(({ task, shown }) => own && task === own && shown.length);
}

/** A step that expects its own tests to fail still counts on running them. */
function mayFindNothing(run: Run): boolean {
  const { plan } = run.scene;
  return shownWork(run) ? outcomeSays(plan, run.operand.item, 'denialAfter') : expectsFailure(plan, run.operand.item);
}

/** The work on tests that the command may count on. An overview counts only in a plan whose tasks show no tests. */
function workBefore(run: Run): TestWork[] {
  const { scene, operand, tool } = run;
  const own = shownWork(run);
  if (own) return [own];
  const all = testWorkOf(scene, tool);
  const tasksShowTests = all.some(({ task, shown }) => task && shown.length);
  return all.filter(({ task }) => (task ? task.index <= operand.item.index : !tasksShowTests));
}

/** Tells which files a filter is applied to; undefined where the command names a package that is not there. */
async function scopeOf(run: Run): Promise<((file: string) => boolean) | undefined> {
  const { within } = run.operand.reference;
  if (run.tool !== 'cargo' || !within.length) {
    const paths = within.filter((path) => path !== './...' && !path.includes(':'));
    const isWhole = !paths.length || paths.length < within.length;
    const selectors = paths.map((path) => selector(run.tool, path));
    return (file) => isWhole || selectors.some((selects) => selects(file));
  }
  const crates = (await cratesOf(run.scene)) ?? [];
  const named = crates.filter(({ name }) => within.includes(name));
  if (named.length < within.length) return undefined;
  return (file) =>
    named.some((crate) => isUnder(file, folderOf(crate.file)) && governing(crates, folderOf(file)) === crate);
}

async function checkFilter(run: Run): Promise<Draft | undefined> {
  const { scene, operand, tool } = run;
  const { item, reference } = operand;
  const isInScope = await scopeOf(run);
  if (!isInScope) return undefined;
  const files = scene.tree.files.filter((file) => mayHoldTests(tool, file) && isInScope(file));
  if (files.length > MOST_TEST_FILES) return undefined;
  const tests = (await Promise.all(files.map((file) => testsIn(scene, tool, file)))).flat();
  // Cargo matches a path of modules, each part of which must be there.
  const wanted =
    reference.value.includes('::') && tool === 'cargo' ? cargoParts(reference.value) : [reference.patterns ?? []];
  const isSelected = (patterns: readonly string[], name: string): boolean =>
    patterns.some((pattern) => fits(tool, pattern, name));
  const lacking = wanted.filter((patterns) => !tests.some(({ name }) => isSelected(patterns, name)));
  const found = tests.find(({ name }) => isSelected(wanted.at(-1) ?? [], name));
  if (found && !lacking.length) return operandFound(operand, found.file, lineAt(found.text, found.at));
  const planned = (await plannedPaths(scene)).filter(({ path }) => mayHoldTests(tool, path));
  const plannedNames = [
    ...testWorkOf(scene, tool).flatMap(({ shown }) => shown),
    ...planned.flatMap(({ path, cited }) =>
      namesOfNewFile(tool, path).map((name) => ({ name, item: cited?.item ?? item })),
    ),
  ];
  const unplanned = lacking.filter((patterns) => !plannedNames.some(({ name }) => isSelected(patterns, name)));
  if (!unplanned.length) {
    const adders = plannedNames.filter(({ name }) => isSelected(lacking[0] ?? [], name));
    return broughtBy(
      scene,
      operand,
      adders.map((adder) => adder.item),
    );
  }
  if (!files.length && !planned.some(({ path }) => isInScope(path))) return undefined;
  if (await mayBeUnseen(run, files, unplanned.flat())) return undefined;
  const namesake = [...files, ...planned.map(({ path }) => path)].find(
    (file) => tool === 'cargo' && unplanned.flat().includes(`*${nameOf(file).replace(/\.rs$/, '')}*`),
  );
  if (namesake)
    return noTests(
      operand,
      `${namesake} is a file, and a filter matches only the names of tests and modules.`,
      undefined,
      [scene.tree.hasFile(namesake) ? inCode(namesake) : searched(`${reference.text} among the names of tests`)],
    );
  const isLeftOpen = workBefore(run).some(
    (work) => !work.shown.length && (work.files.length ? work.files.some(isInScope) : work.isAsked),
  );
  if (isLeftOpen || mayFindNothing(run)) return undefined;
  const meant = [...tests, ...plannedNames].find(({ name }) => slipBetween(reference.value, name) === 0)?.name;
  return noTests(operand, `No test matches ${reference.text}, and no step adds one.`, meant, [
    searched(`${reference.text} among the names of tests in ${files.length} files`),
  ]);
}

function cargoParts(filter: string): string[][] {
  return filter.split('::').flatMap((part) => (part ? [[`*${part}*`]] : []));
}

/** A new Rust file is a module, unless it is a target of its own. */
function namesOfNewFile(tool: TestTool, path: string): string[] {
  if (tool !== 'cargo') return testNamesIn(tool, '', path).map(({ name }) => name);
  return /(?:^|\/)tests\/[^/]+$/.test(path) && !path.includes('src/') ? [] : path.split(/[/.]/).slice(-4, -1);
}

function testsIn(
  { remember, codebase }: Scene,
  tool: TestTool,
  file: string,
): Promise<{ name: string; at: number; file: string; text: string }[]> {
  return remember(`tests in ${file}`, async () => {
    const text = (await codeOf(codebase, file))?.text ?? '';
    return testNamesIn(tool, text, file).map((test) => ({ ...test, file, text }));
  });
}

function fits(tool: TestTool, pattern: string, name: string): boolean {
  const [own, other] =
    tool === 'go' || tool === 'cargo' ? [pattern, name] : [pattern.toLowerCase(), name.toLowerCase()];
  const parts = own.split('*');
  let at = 0;
  for (const part of parts) {
    at = other.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return other.startsWith(parts[0] ?? '') && other.endsWith(parts.at(-1) ?? '');
}

/** Tests also get their names from macros, parameters, enclosing groups and base classes, or from the plan's words. */
async function mayBeUnseen(run: Run, files: readonly string[], patterns: readonly string[]): Promise<boolean> {
  const { scene, tool, operand } = run;
  const { option, value } = operand.reference;
  const wordLists = patterns.map((pattern) => pattern.toLowerCase().match(/[\p{L}\w]+/gu) ?? []);
  for (const pattern of patterns) if (await isSaidElsewhere(scene, pattern.replace(/^\*|\*$/g, ''))) return true;
  if (option === 'member' && (await scene.names.filesWith(value)).length) return true;
  if (tool === 'go') return false;
  const blocks = tool === 'cargo' ? [] : scene.snippets.map(({ code }) => code);
  const codes = [...blocks, ...(await Promise.all(files.map((file) => codeOf(scene.codebase, file))))];
  const holdsWords = (text: string): boolean => wordLists.some((words) => words.every((word) => text.includes(word)));
  return codes.some(
    (code, at) =>
      code &&
      holdsWords(`${tool === 'pytest' ? files[at - blocks.length] : ''} ${code.text}`.toLowerCase()) &&
      (tool !== 'cargo' || holdsWords(code.bare().toLowerCase())),
  );
}

function noTests(operand: Operand, fault: string, meant: string | undefined, evidence: Draft['evidence']): Draft {
  return {
    ...about(operand),
    code: 'tests-not-found',
    classification: 'missing',
    summary: 'selects no test',
    message: `${fault}${didYouMean(meant)}`,
    evidence,
  };
}
