/** Names that the plan or the file does have, but in a scope that the code cannot see. Their being there promises nothing. */
import { languageOf } from '../../base/languages';
import { encloses } from '../../base/text-edit';
import { textOf } from '../../codebase/codebase';
import { isTestFile } from '../../codebase/file-tree';
import { readCode, wordOffsets } from '../../codebase/lexical';
import { plannedSpans, trace } from '../../overlay/overlay';
import { says } from '../../plan/sentences';
import { taskOf } from '../../plan/steps';
import { loadOutliner } from '../../semantics/index';
import { allDeclarations, type Declaration } from '../../semantics/outline';
import { type Case, isCalled } from './case';
import { isLocalOfTask, isVariableAt, mayBeState } from './certainty';
import { isHedged, proseOf } from './spoken';

/** A block that knows more of its function's variables by other names is likely for another function. */
const MOST_UNKNOWN = 2;
const VARIABLE = /^(?!(?:self|cls|this)$)[a-z]\w*$/;

export async function isOutOfScope(one: Case): Promise<boolean> {
  const { kind, placement } = one.problem;
  if (kind === 'not-exported') return isImportedLocally(one);
  if (kind !== 'unknown-name' || !placement.isFileSure || one.unshown.isSketch(placement) || isHedged(one))
    return false;
  return isOnlyInGoTests(one) || isForeignVariable(one);
}

/** A Python module that imports a name inside a function has no attribute of that name to patch or import. */
async function isImportedLocally({ run, unshown, problem: { name, definition } }: Case): Promise<boolean> {
  if (!definition || languageOf(definition.file) !== 'python' || unshown.isSaid(name, 'imports')) return false;
  const text = (await textOf(run.overlay.after, definition.file)) ?? '';
  return new RegExp(String.raw`^[ \t]+(?:from \S+ )?import .*\b${name}\b`, 'm').test(text);
}

/** A package's own code does not see what its tests declare. */
function isOnlyInGoTests({ run: { overlay }, unshown, problem: { file, name, placement } }: Case): boolean {
  if (languageOf(file) !== 'go' || isTestFile(file) || placement.scope !== 'exact') return false;
  const declaration = new RegExp(String.raw`^(?:func|type|var|const) ${name}\b`, 'm');
  const declarers = [...overlay.outcomes].filter(([{ item }]) => declaration.test(item.text));
  return (
    declarers.length > 0 &&
    declarers.every(([, { file: home = '', choice }]) => choice?.isSure && isTestFile(home)) &&
    !unshown.isSaid(name, 'rename')
  );
}

/** Statements for a function that the step names use a variable that it does not have, and that no step may give it. */
async function isForeignVariable(one: Case): Promise<boolean> {
  const { context, run, unshown, problem } = one;
  const { name, file, placement, at } = problem;
  if (placement.scope !== 'hosted' || !VARIABLE.test(name) || isCalled(one) || mayBeState(one)) return false;
  if (isTestFile(file) || !context.tree.hasFile(file) || unshown.hasElision(placement, at.start)) return false;
  const unknown = run.problems.filter(
    (other) => other.placement.edit === placement.edit && other.kind === problem.kind,
  );
  if (
    new Set(unknown.flatMap((other) => (mayComeFromWords({ ...one, problem: other }) ? [] : other.name))).size >
    MOST_UNKNOWN
  )
    return false;
  if (mayComeFromBlock(one) || mayComeFromWords(one) || isInFile(one)) return false;
  return (await isHostCertain(one)) && !(await isLocalOfTask(one));
}

/** The block replaces a quote, or the step names one function only. One that the block calls is not where it stands. */
async function isHostCertain({ run, problem }: Case): Promise<boolean> {
  const { edit } = problem.placement;
  const language = languageOf(problem.file);
  const outliner = language && (await loadOutliner(language));
  const outline = outliner?.(problem.file, run.overlay.files.get(problem.file)?.text ?? '');
  const functions = allDeclarations(outline?.declarations ?? []).filter(({ kind }) => kind === 'function');
  const host = functions.find((one) => encloses(one, problem));
  const isUsed = ({ name }: Declaration): boolean => wordOffsets(edit.item.text, name).length > 0;
  if (!host || isUsed(host) || edit.subject !== 'code') return false;
  return (
    edit.old !== undefined ||
    functions.every((one) => encloses(host, one) || !edit.anchors.includes(one.name) || isUsed(one))
  );
}

/** A variable of any function of the file speaks against the block's place sooner than against its code. */
function isInFile({ run: { overlay }, problem: { file, name, placement } }: Case): boolean {
  const bare = readCode(overlay.files.get(file)?.text ?? '', languageOf(file)).bare();
  return wordOffsets(bare, name).some(
    (at) => isVariableAt(bare, at, name) && trace(overlay, file, at)?.placement?.edit !== placement.edit,
  );
}

/** Another block has the name, and its place is not known to be another function or file. */
function mayComeFromBlock({ run: { overlay }, unshown, problem: { file, name, placement } }: Case): boolean {
  const content = overlay.files.get(file);
  const loose = (content ? plannedSpans(content) : []).filter((span) => span.placement.scope !== 'exact');
  const around = unshown.itemsAround(placement.edit.item);
  return [...overlay.outcomes].some(([edit, outcome]) => {
    if (edit === placement.edit || !wordOffsets(edit.item.text, name).length) return false;
    if (!outcome.choice?.isSure) return outcome.file === file || around.includes(edit.item);
    return outcome.file === file && (outcome.strays.length > 0 || loose.some((span) => span.placement.edit === edit));
  });
}

/** Words that only call a method of the variable take it for granted, as the code does. */
function mayComeFromWords({ context: { plan }, unshown, problem: { name, placement } }: Case): boolean {
  const own = proseOf(unshown.itemsAround(placement.edit.item));
  const namesIt = (sentence: string): boolean =>
    wordOffsets(sentence, name).some((at) => !/^\.\w/.test(sentence.slice(at + name.length)));
  const inTasks = proseOf(plan.items.filter((item) => item.text.includes(name) && taskOf(plan, item)?.id));
  return (
    own.some(namesIt) || inTasks.some((one) => namesIt(one) && says(one, 'add', 'create', 'added', 'rename', 'shape'))
  );
}
