import { isDistinctive } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { encloses } from '../../base/text-edit';
import { codeOf } from '../../codebase/codebase';
import { folderOf, isTestFile } from '../../codebase/file-tree';
import { type Code, lineBefore, readCode, wordOffsets } from '../../codebase/lexical';
import { isScratch } from '../../overlay/apply-code';
import { trace } from '../../overlay/overlay';
import { leadOf } from '../../plan/candidates';
import { says } from '../../plan/sentences';
import { taskOf } from '../../plan/steps';
import { loadOutliner } from '../../semantics/index';
import { allDeclarations } from '../../semantics/outline';
import type { Problem } from '../../semantics/semantics';
import type { Context } from '../context/context';
import type { DryRun, Planned } from './dry-run';
import { sentencesIn, type Unshown } from './unshown';

/** A problem in the plan's code, with what it takes to judge it. */
export interface Case {
  readonly context: Context;
  readonly run: DryRun;
  readonly unshown: Unshown;
  readonly problem: Planned<Problem>;
}

const HAS_IMPORTS = /^\s*(?:import|from|use|using|package|#include)\b|\brequire\b/m;
const STANDS_ALONE = /^\s*(?:export|class|private|protected|public)\b|\bthis\./m;
const ALWAYS_THERE = /^\$?(?:_*|self|cls|this)$/;

/** Only a file that has imports is owed one more, and not where its task says to add this one, or any that are needed. */
export async function isImportOwed(one: Case): Promise<boolean> {
  const { context, run, unshown, problem } = one;
  const { file, placement, name, at, definition } = problem;
  const { item } = placement.edit;
  const isNew = !run.overlay.files.get(file)?.segments.some(({ source }) => source === 'file');
  if (!placement.isFileSure || (isNew && placement.scope !== 'exact')) return false;
  const around = taskOf(context.plan, item)?.items ?? leadOf(context.plan, item);
  const isInTask = around.some((other) => other !== item && other.shape === 'code' && other.text.includes(name));
  if (isInTask && unshown.isStray(name, at.start)) return false;
  // A block of nothing but imports may be for this file, wherever it was put.
  const isShown = around.some(
    ({ shape, text }) =>
      shape === 'code' &&
      wordOffsets(text, name).length > 0 &&
      text.split('\n').every((line) => !line.trim() || HAS_IMPORTS.test(line)),
  );
  const isSaid = around
    .flatMap(({ shape, text }) => (shape === 'code' ? (text.match(/(?:\/\/|#) .*/g) ?? []) : sentencesIn(text)))
    .filter((sentence) => says(sentence, 'imports') || (says(sentence, 'consumed') && sentence.includes(name)))
    .some(
      (sentence) =>
        wordOffsets(sentence, name).length > 0 || (!sentence.includes('`') && !says(sentence, 'expectation')),
    );
  if (isShown || isSaid || (await fitsOtherFile(one))) return false;
  const isPackage =
    languageOf(file) === 'go' &&
    (/^\.[A-Z]\w+[{)]/.test(context.plan.text.slice(at.end, at.end + 80)) ||
      run.resolved.some((member) => member.at.start === at.end + 1));
  const mayBeLocal =
    /^[a-z]+$/.test(name) && !isPackage && (definition !== undefined || languageOf(file) === 'typescript');
  if (mayBeLocal && unshown.isSketch(placement)) return false;
  if (placement.scope !== 'exact') return !(mayBeLocal || (await isBoundNearby(one)));
  // JavaScript's functions nest, so one that looks whole may still close over a variable of its file.
  return !(mayBeLocal && languageOf(file) === 'typescript' && (await isBoundNearby(one)));
}

/** A block that no words tie to its file may be for another of its task's files, which has the name. */
async function fitsOtherFile({ context, problem: { file, name, placement } }: Case): Promise<boolean> {
  const { edit } = placement;
  if (edit.subject !== 'code' || edit.old) return false;
  const options = edit.files.flatMap(({ reference, item, place }) =>
    context.resolve(reference.path, item).map((path) => ({ path, place })),
  );
  const today = await codeOf(context.codebase, file);
  const isTied =
    options.some(({ path, place }) => path === file && place !== 'task') ||
    edit.anchors.some((anchor) => today?.declarationOf(anchor) !== undefined);
  const others = options.filter(
    ({ path }) => path !== file && languageOf(path) === languageOf(file) && isTestFile(path) === isTestFile(file),
  );
  const codes = isTied ? [] : await Promise.all(others.map(({ path }) => codeOf(context.codebase, path)));
  return codes.some((code) => code?.offsetsOf(name).length && code.declarationOf(name) === undefined);
}

/** Where the place is a guess, a name must be one that nothing could provide. */
export async function isScopeKnown(one: Case): Promise<boolean> {
  const { context, run, unshown, problem } = one;
  const { name, file, placement, at } = problem;
  if (ALWAYS_THERE.test(name) || unshown.isSketch(placement)) return false;
  const isCalled = context.plan.text[at.end] === '(';
  const isDeclaredByPlan = context.names
    .snippetsWith(name)
    .some(({ code }) => code.declarationOf(name) !== undefined || destructures(code, name));
  if (!placement.isFileSure) {
    const isWork = !isScratch(file) || taskOf(context.plan, placement.edit.item) !== undefined;
    const isTelling = isWork && isCalled && isDistinctive(name) && /^[a-z_]/.test(name);
    return isTelling && !isDeclaredByPlan && !unshown.isSaid(name) && !(await context.names.filesWith(name)).length;
  }
  // A file that the plan gives without any import is a sketch, whose types may come from anywhere.
  if (!isCalled && /^[A-Z][a-z]/.test(name) && !HAS_IMPORTS.test(run.overlay.files.get(file)?.text ?? '')) return false;
  const isWholeFile =
    placement.scope === 'exact' && !context.tree.hasFile(file) && run.overlay.versions.get(file)?.length === 1;
  // A Go file also sees the other files of its package.
  if (isWholeFile && languageOf(file) !== 'go') return !unshown.edits(file) || !unshown.isSaid(name);
  // Outside JavaScript, a field, method or local of that name is nothing that a bare call could mean.
  const isOther = isCalled && languageOf(file) !== 'typescript' && unshown.isAccountedFor(name);
  if ((!isOther && (isDeclaredByPlan || unshown.isSaid(name))) || (await isBoundNearby(one))) return false;
  if (mayBeEnclosed(one) || (await isTestsOwn(one))) return false;
  if (placement.scope === 'exact' || isCalled) return true;
  // What is left out may declare any variable, and bare assertions leave out all that comes before them.
  if (placement.scope === 'loose' && /^\$?[a-z]/.test(name)) return false;
  return isDistinctive(name) && !unshown.hasElision(placement) && !isTestFile(file);
}

/** Code that uses what only the tests beside its file have is likely for one of those. */
async function isTestsOwn({ context, problem: { file, name } }: Case): Promise<boolean> {
  const holders = isTestFile(file) || !isDistinctive(name) ? [] : await context.names.filesWith(name);
  return holders.length > 0 && holders.every(isTestFile) && holders.some((path) => folderOf(path) === folderOf(file));
}

function destructures(code: Code, name: string): boolean {
  return code.offsetsOf(name).some((at) => /\b(?:const|let|var) [[{][^=]*$/.test(lineBefore(code.text, at)));
}

/**
 * JavaScript's functions and tests close over the variables around them, which a block need not show: a test's set-up, a
 * component's state with its setter.
 */
function mayBeEnclosed({ context: { plan }, run, problem: { file, name, at, placement } }: Case): boolean {
  if (languageOf(file) !== 'typescript' || !/^[a-z]/.test(name)) return false;
  const { text } = placement.edit.item;
  const isVariable = plan.text[at.end] !== '(' || (/^set[A-Z]/.test(name) && /\.[jt]sx$/.test(file));
  // A function that the file declares out of reach shows that the block belongs there.
  if (!isVariable)
    return readCode(run.overlay.files.get(file)?.text ?? '', 'typescript')
      .bare()
      .includes(`function ${name}(`);
  if (placement.scope !== 'hosted') return placement.scope === 'loose' || !STANDS_ALONE.test(text);
  // A step may name the function that the code calls, not the one that it stands in.
  const written = run.overlay.files.get(file)?.text ?? '';
  return wordOffsets(written, name).some(
    (offset) => written[offset - 1] !== '.' && !trace(run.overlay, file, offset)?.placement,
  );
}

/** Whether code around the block has the word, where it may be a local that the block's true place can see. */
async function isBoundNearby({ context, run: { overlay }, problem }: Case): Promise<boolean> {
  const { file, placement, name, at } = problem;
  const language = languageOf(file);
  const text = overlay.files.get(file)?.text ?? '';
  const { edit, scope } = placement;
  const outliner = language && scope === 'hosted' ? await loadOutliner(language) : undefined;
  const around = allDeclarations(outliner?.(file, text).declarations ?? []).filter(
    (one) => one.kind === 'function' && encloses(one, problem),
  );
  const isNamed = edit.subject === 'code' && around.some((one) => edit.anchors.includes(one.name));
  const { start, end } = (isNamed && around[0]) || { start: 0, end: text.length };
  const bare = readCode(text.slice(start, end), language).bare();
  // A field or a method of that name is nothing that could be called bare.
  const isCalled = context.plan.text[at.end] === '(';
  return wordOffsets(bare, name).some(
    (offset) =>
      bare[offset - 1] !== '.' &&
      !(
        isCalled &&
        language !== 'typescript' &&
        bare[offset + name.length] !== '(' &&
        !/^ ?:?=/.test(bare.slice(offset + name.length, offset + name.length + 3))
      ) &&
      trace(overlay, file, start + offset)?.placement === undefined,
  );
}
