import { groupBy, uniqueBy } from '../../base/collections';
import { languageOf } from '../../base/languages';
import { endsWithPath } from '../../codebase/file-tree';
import { isTestCode } from '../../codebase/project/tests';
import { editsEitherWay, isUnderHedge } from '../../plan/asks';
import type { FileEdit } from '../../plan/edit';
import type { Plan } from '../../plan/plan';
import { says } from '../../plan/sentences';
import { taskOf } from '../../plan/steps';
import type { Block } from '../blocks';
import { type Context, isWork } from '../context';
import { isGap, type Observation } from '../observation';
import { type FileState, isChanged } from '../work';
import { standInFor, testsElsewhere } from './stand-in';

interface Asked {
  readonly edit: FileEdit;
  readonly file: FileState;
}

/** Each file that the plan creates, changes, moves or removes was. `ofCode` is what was seen of the plan's code. */
export function checkFiles(context: Context, blocks: readonly Block[], ofCode: readonly Observation[]): Observation[] {
  const { plan } = context;
  const byItem = groupBy(ofCode, ({ item }) => item);
  const leftOut = blocks.filter(({ edit }) => byItem.get(edit.item)?.some(isGap));
  const all = [...askedInWords(context), ...leftOut.flatMap(askedByCode)];
  return [...groupBy(all, ({ file }) => file)].flatMap(([file, same]) => {
    const seen = blocks.filter((block) => block.file === file).flatMap(({ edit }) => byItem.get(edit.item) ?? []);
    return oneForEachTask(plan, same).flatMap((asked) => {
      const { edit } = asked;
      const observation = takesAway(edit) ? observeRemoval(context, asked) : observeChange(context, asked, seen);
      const isFirm = edit.isSure && !isUnderHedge(plan, edit.item);
      return observation && (isFirm || !isGap(observation)) ? observation : [];
    });
  });
}

function askedInWords({ plan, replay, fileOf, planPath }: Context): Asked[] {
  return [...plan.edits, ...plan.items.flatMap(editsEitherWay)].flatMap((edit) => {
    if (edit.subject !== 'file' || !isWork(plan, edit.item)) return [];
    const target = replay.targetsIn(edit.item).find(({ reference }) => reference === edit.reference);
    const file = target && fileOf(target);
    return file && file.path !== planPath ? { edit, file } : [];
  });
}

/** Code that is given for a file asks for a change to it, however the file was named. */
function askedByCode({ edit: { files, item, at }, file }: Block): Asked | [] {
  if (!file || isChanged(file)) return [];
  const reference = files.find((one) => endsWithPath(file.path, one.reference.path))?.reference;
  const kind = file.after ? 'patch' : 'create';
  return reference ? { file, edit: { subject: 'file', kind, item, at, reference, isSure: true } } : [];
}

function takesAway({ kind }: FileEdit): boolean {
  return kind === 'delete' || kind === 'rename';
}

/** Of the edits to one file, those that agree with its final state. An overview of files only repeats the tasks. */
function oneForEachTask(plan: Plan, same: readonly Asked[]): Asked[] {
  const inTasks = same.filter(({ edit }) => taskOf(plan, edit.item));
  const last = inTasks.findLast(({ edit }) => edit.isSure)?.edit;
  const standing = last ? inTasks.filter(({ edit }) => takesAway(edit) === takesAway(last)) : same;
  const surestFirst = standing.toSorted((a, b) => Number(b.edit.isSure) - Number(a.edit.isSure));
  return uniqueBy(surestFirst, ({ edit }) => taskOf(plan, edit.item));
}

function said({ edit, file }: Asked, result: Observation['result'], rest: string): Observation {
  const target = file.from ?? file.path;
  return { item: edit.item, at: edit.at, target, file, result, message: `${target} ${rest}.` };
}

function observeRemoval({ work }: Context, asked: Asked): Observation | undefined {
  const { kind, to } = asked.edit;
  const { path, change } = asked.file;
  if (change === 'renamed') {
    const isAsPlanned = kind === 'rename' && (!to || endsWithPath(path, to.path));
    return said(asked, isAsPlanned ? 'as-planned' : 'differs', `was moved to ${path}`);
  }
  if (change === 'absent' && work.hasStart) return undefined;
  if (change === 'absent' || change === 'deleted') return said(asked, 'as-planned', 'is gone');
  // A new file is where something was moved to.
  if (change === 'added' && kind === 'rename') return said(asked, 'changed', 'was added');
  return said(asked, 'file-not-removed', 'is still there');
}

function observeChange(context: Context, asked: Asked, ofCode: readonly Observation[]): Observation | undefined {
  const { edit, file } = asked;
  const { path, change } = file;
  const isCreation = edit.kind === 'create';
  if (change === 'renamed' && !context.plan.text.includes(path)) return said(asked, 'differs', `was moved to ${path}`);
  if (change === 'added') return said(asked, isCreation ? 'as-planned' : 'changed', 'was created');
  if (change === 'modified' || change === 'renamed') return said(asked, 'changed', 'was changed');
  if (change === 'unknown') return isCreation ? said(asked, 'as-planned', 'is there') : undefined;

  const fate = { absent: 'was not created', unchanged: 'has not changed', deleted: 'was removed, not changed' }[change];
  const other =
    standInFor(context, file, ofCode) ?? (ofCode.length ? undefined : testsElsewhere(context, edit.item, file));
  if (other) return { ...said(asked, 'differs', `${fate}; its work is in ${other.path}`), file: other };
  if (change === 'absent') return isPromised(asked) ? said(asked, 'file-not-created', fate) : undefined;
  if (change === 'deleted' && context.replay.removersOf(path).length) return undefined;
  const isIfAbsent = isCreation && edit.reference.mention !== undefined;
  return isIfAbsent || isOnlyRun(context, edit, file, ofCode) ? undefined : said(asked, 'file-not-changed', fate);
}

/** A sentence may name a page, an output or a local setting that no folder holds. */
function isPromised({ edit: { kind, reference }, file: { path } }: Asked): boolean {
  if (reference.intent === 'modify') return languageOf(path) !== undefined;
  return kind === 'create' || reference.force === 'label' || path.includes('/');
}

/** "Test: `a.test.ts`" may only name the tests to run, in a task that writes none. */
function isOnlyRun(
  { plan }: Context,
  { item, reference }: FileEdit,
  file: FileState,
  ofCode: readonly Observation[],
): boolean {
  const others = taskOf(plan, item)?.items.filter((other) => other !== item && other.shape !== 'code');
  return (
    reference.intent === 'touch' &&
    reference.force === 'label' &&
    !reference.mention &&
    isTestCode(file.path) &&
    !ofCode.length &&
    others !== undefined &&
    !says(item.text, 'add', 'modify') &&
    !others.some(({ text }) => says(text, 'test'))
  );
}
