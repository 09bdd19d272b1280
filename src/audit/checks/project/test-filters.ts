import { codeOf } from '../../../codebase/codebase';
import { folderOf, isUnder, nameOf } from '../../../codebase/file-tree';
import { lineAt } from '../../../codebase/lexical';
import { thousands } from '../../../base/words';
import { governing } from '../../../codebase/project/files';
import { fits, mayHoldTests, type TestTool, testNamesIn } from '../../../codebase/project/tests';
import { says } from '../../../plan/sentences';
import type { Context } from '../../context/context';
import { slipBetween } from '../../findings/likeness';
import { about, type Check, type Draft, inCode, inPlan, notChecked, searched } from '../check';
import { idleAlternative } from './idle-alternatives';
import { cratesOf } from './project';
import { broughtBy, isSaidElsewhere, operandFound, plannedPaths } from './running';
import { checkRuns, mayFindNothing, MOST_TEST_FILES, noTests, type Run, selector, workBefore } from './test-runs';
import { testWorkOf } from './test-work';

/** A filter in a test command selects some test: one that is there, or one that the plan adds. */
export const testFilters: Check = { run: (context) => checkRuns(context, 'test-name', checkFilter) };

async function checkFilter(run: Run): Promise<Draft | undefined> {
  const { context, operand, tool } = run;
  const { item, reference } = operand;
  const isInScope = await scopeOf(run);
  if (!isInScope) return undefined;
  const files = context.tree.files.filter((file) => mayHoldTests(tool, file) && isInScope(file));
  if (files.length > MOST_TEST_FILES)
    return notChecked(
      about(operand),
      `${reference.text} was not looked up: it filters more files of tests than the limit of ${thousands(MOST_TEST_FILES)}.`,
    );
  const misplaced = tool === 'pytest' ? await wrongNesting(run, files) : undefined;
  if (misplaced) return misplaced;
  const tests = (await Promise.all(files.map((file) => testsIn(context, tool, file)))).flat();
  // Cargo matches a path of modules, each part of which must be there.
  const wanted =
    reference.value.includes('::') && tool === 'cargo' ? cargoParts(reference.value) : [reference.patterns ?? []];
  const isSelected = (patterns: readonly string[], name: string): boolean =>
    patterns.some((pattern) => fits(tool, pattern, name));
  const lacking = wanted.filter((patterns) => !tests.some(({ name }) => isSelected(patterns, name)));
  const found = tests.find(({ name }) => isSelected(wanted.at(-1) ?? [], name));
  const idle = await idleAlternative(run, tests, async () => {
    const others = context.tree.files.filter((file) => mayHoldTests(tool, file) && !isInScope(file));
    return (await Promise.all(others.slice(0, MOST_TEST_FILES).map((file) => testsIn(context, tool, file)))).flat();
  });
  if (idle) return idle;
  if (found && !lacking.length) return operandFound(operand, found.file, lineAt(found.text, found.at));
  const planned = (await plannedPaths(context)).filter(({ path }) => mayHoldTests(tool, path));
  const plannedNames = [
    ...testWorkOf(context, tool).flatMap(({ shown }) => shown),
    ...planned.flatMap(({ path, cited }) =>
      namesOfNewFile(tool, path).map((name) => ({ name, item: cited?.item ?? item })),
    ),
  ];
  const unplanned = lacking.filter((patterns) => !plannedNames.some(({ name }) => isSelected(patterns, name)));
  if (!unplanned.length) {
    const adders = plannedNames.filter(({ name }) => isSelected(lacking[0] ?? [], name));
    return broughtBy(
      context,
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
      [context.tree.hasFile(namesake) ? inCode(namesake) : searched(`${reference.text} among the names of tests`)],
    );
  const isLeftOpen = workBefore(run).some(
    (work) => work.leavesTestsUnnamed && (work.files.length ? work.files.some(isInScope) : work.isAsked),
  );
  // A row of a table may say in another cell that its tests are to be written.
  const isToWrite = item.shape === 'row' && says(item.text, 'create', 'add', 'modify', 'created');
  if (isLeftOpen || isToWrite || mayFindNothing(run)) return undefined;
  const meant = [...tests, ...plannedNames].find(({ name }) => slipBetween(reference.value, name) === 0)?.name;
  return noTests(operand, `No test matches ${reference.text}, and no step adds one.`, meant, [
    searched(`${reference.text} among the names of tests in ${files.length} files`),
  ]);
}

/** A node id names a class before a method, and none before a function. The plan's code outranks the file's. */
async function wrongNesting(run: Run, files: readonly string[]): Promise<Draft | undefined> {
  const { context, operand } = run;
  const { value, option, patterns, within } = operand.reference;
  if (!/^test\w*$/.test(value) || patterns?.[0] !== value || !within.length || mayFindNothing(run)) return undefined;
  const declaration = new RegExp(String.raw`^([ \t]*)(?:async )?def ${value}\(\s*(self\b)?`, 'gm');
  const blocks = context.names.blocksWith(value).filter(({ text }) => text.search(declaration) >= 0);
  const texts = blocks.length
    ? blocks.map(({ text }) => text)
    : await Promise.all(files.map(async (file) => (await codeOf(context.codebase, file))?.text ?? ''));
  const declarations = texts.flatMap((text) => [...text.matchAll(declaration)]);
  const isMember = option === 'member';
  if (!declarations.length || !declarations.every(([, indent, self]) => (isMember ? !indent && !self : self)))
    return undefined;
  const fault = isMember
    ? `${value} is a function outside any class, so this node id selects no test.`
    : `${value} is a method, so a node id without its class selects no test.`;
  const file = files[texts.findIndex((text) => text.search(declaration) >= 0)] ?? '';
  return noTests(operand, fault, undefined, [blocks[0] ? inPlan(blocks[0]) : inCode(file)]);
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
  const crates = (await cratesOf(run.context)) ?? [];
  const named = crates.filter(({ name }) => within.includes(name));
  if (named.length < within.length) return undefined;
  return (file) =>
    named.some((crate) => isUnder(file, folderOf(crate.file)) && governing(crates, folderOf(file)) === crate);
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
  { remember, codebase }: Context,
  tool: TestTool,
  file: string,
): Promise<{ name: string; at: number; file: string; text: string }[]> {
  return remember(`tests in ${file}`, async () => {
    const text = (await codeOf(codebase, file))?.text ?? '';
    return testNamesIn(tool, text, file).map((test) => ({ ...test, file, text }));
  });
}

/** Tests also get their names from macros, parameters, enclosing groups and base classes, or from the plan's words. */
async function mayBeUnseen(run: Run, files: readonly string[], patterns: readonly string[]): Promise<boolean> {
  const { context, tool, operand } = run;
  const { option, value } = operand.reference;
  const wordLists = patterns.map((pattern) => pattern.toLowerCase().match(/[\p{L}\w]+/gu) ?? []);
  for (const pattern of patterns) if (await isSaidElsewhere(context, pattern.replace(/^\*|\*$/g, ''))) return true;
  if (option === 'member' && (await context.names.filesWith(value)).length) return true;
  if (tool === 'go') return false;
  const blocks = tool === 'cargo' ? [] : context.snippets.map(({ code }) => code);
  const codes = [...blocks, ...(await Promise.all(files.map((file) => codeOf(context.codebase, file))))];
  const holdsWords = (text: string): boolean => wordLists.some((words) => words.every((word) => text.includes(word)));
  return codes.some(
    (code, at) =>
      code &&
      holdsWords(`${tool === 'pytest' ? files[at - blocks.length] : ''} ${code.text}`.toLowerCase()) &&
      (tool !== 'cargo' || holdsWords(code.bare().toLowerCase())),
  );
}
