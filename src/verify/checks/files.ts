import { groupBy, uniqueBy } from '../../base/collections';
import { extensionOf, languageOf } from '../../base/languages';
import { endsWithPath, folderOf, isUnder, nameOf, stemOf } from '../../codebase/file-tree';
import { isTestCode } from '../../codebase/project/tests';
import { editsEitherWay } from '../../plan/asks';
import type { FileEdit } from '../../plan/edit';
import { says } from '../../plan/sentences';
import { taskOf } from '../../plan/steps';
import type { Block } from '../blocks';
import { type Context, isWork } from '../context';
import { likenessOf, stemsOf } from '../likeness';
import { isGap, type Observation } from '../observation';
import { type FileState, isChanged } from '../work';

interface Asked {
  readonly edit: FileEdit;
  readonly file: FileState;
}

/** A new file in the same folder with this much of a planned name's words stands for it. */
const SAME_NAME = 0.55;

/** Each file that the plan creates, changes, moves or removes was. `ofCode` is what was seen of the plan's code. */
export function checkFiles(context: Context, blocks: readonly Block[], ofCode: readonly Observation[]): Observation[] {
  const { plan, replay, fileOf, planPath } = context;
  const all = [...plan.edits, ...plan.items.flatMap(editsEitherWay)].flatMap((edit): Asked | [] => {
    if (edit.subject !== 'file' || !isWork(plan, edit.item)) return [];
    const target = replay.targetsIn(edit.item).find(({ reference }) => reference === edit.reference);
    const file = target && fileOf(target);
    return file && file.path !== planPath ? { edit, file } : [];
  });
  const byItem = groupBy(ofCode, ({ item }) => item);
  // Code that is given for a file asks for a change to it, however the file was named.
  for (const { edit, file } of blocks) {
    const reference = edit.files.find((one) => file && endsWithPath(file.path, one.reference.path))?.reference;
    const isLeftOut = file && !isChanged(file) && byItem.get(edit.item)?.some(isGap);
    if (reference && isLeftOut)
      all.push({
        file,
        edit: {
          subject: 'file',
          kind: file.after ? 'patch' : 'create',
          item: edit.item,
          at: edit.at,
          reference,
          isSure: true,
        },
      });
  }
  return [...groupBy(all, ({ file }) => file)].flatMap(([file, same]) => {
    const last = same.findLast(({ edit }) => edit.isSure && taskOf(plan, edit.item))?.edit.kind;
    const isTakenAway = last === 'delete' || last === 'rename';
    const standing = same.filter(
      ({ edit }) => (edit.kind === 'delete' || edit.kind === 'rename') === isTakenAway || !last,
    );
    // An overview of files repeats what the steps say.
    const inSteps = standing.filter(({ edit }) => edit.isSure && taskOf(plan, edit.item));
    const asks = uniqueBy(
      standing
        .filter(({ edit }) => !inSteps.length || taskOf(plan, edit.item))
        .toSorted((a, b) => Number(b.edit.isSure) - Number(a.edit.isSure)),
      ({ edit }) => taskOf(plan, edit.item),
    );
    const seen = blocks.filter((block) => block.file === file).flatMap(({ edit }) => byItem.get(edit.item) ?? []);
    return asks.flatMap((asked) => {
      const observation = observe(context, asked, seen);
      return observation && (asked.edit.isSure || !isGap(observation)) ? observation : [];
    });
  });
}

function observe(context: Context, { edit, file }: Asked, ofCode: readonly Observation[]): Observation | undefined {
  const { path, change, from } = file;
  const asked = { item: edit.item, at: edit.at, target: from ?? path, file };
  const is = (result: Observation['result'], words: string): Observation => ({
    ...asked,
    result,
    message: `${asked.target} ${words}.`,
  });
  if (edit.kind === 'delete' || edit.kind === 'rename') {
    if (from)
      return is(
        edit.kind === 'rename' && (!edit.to || path.endsWith(edit.to.path)) ? 'as-planned' : 'differs',
        `was moved to ${path}`,
      );
    if (change === 'deleted' || (change === 'absent' && !context.work.hasStart)) return is('as-planned', 'is gone');
    if (change === 'absent') return undefined;
    return change === 'added' ? is('changed', 'was added') : is('file-not-removed', 'is still there');
  }
  if (from && !edit.reference.path.endsWith(nameOf(path)) && !context.plan.text.includes(path))
    return is('differs', `was moved to ${path}`);
  if (change === 'deleted') return is('differs', 'was removed, not changed');
  if (change === 'added') return is(edit.kind === 'create' ? 'as-planned' : 'changed', 'was created');
  if (isChanged(file)) return is('changed', 'was changed');
  if (change === 'unknown') return edit.kind === 'create' ? is('as-planned', 'is there') : undefined;
  const other = standInFor(context, file, ofCode);
  if (other)
    return {
      ...is('differs', `was not ${change === 'absent' ? 'created' : 'changed'}; its work is in ${other.path}`),
      file: other,
    };
  if (change === 'unchanged' && isOnlyRun(context, edit, file, ofCode)) return undefined;
  if (change === 'unchanged')
    return edit.kind === 'create' && edit.reference.mention ? undefined : is('file-not-changed', 'has not changed');
  // A sentence may name a page or an output that no folder holds.
  const { intent, force } = edit.reference;
  const isPromised =
    intent === 'modify'
      ? languageOf(path) !== undefined
      : edit.kind === 'create' || force === 'label' || path.includes('/');
  return isPromised ? is('file-not-created', 'was not created') : undefined;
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

/** The file that took this one's place: it holds the code that was meant for it, or has its name. */
function standInFor(
  { work, replay, fileOf, tree }: Context,
  file: FileState,
  ofCode: readonly Observation[],
): FileState | undefined {
  const planned = new Set(replay.targets.map(fileOf));
  // Files that the plan edits side by side share many words.
  const found = ofCode.filter(
    (one) => !isGap(one) && one.file !== file && !(one.isByLikeness && planned.has(one.file)),
  );
  const [most = []] = [...groupBy(found, (one) => one.file).values()].sort((a, b) => b.length - a.length);
  if (found.length * 2 > ofCode.length) return most[0]?.file;
  if (file.change !== 'absent') return undefined;
  // Where the planned folder was never made, the file may be in one beside it.
  const folder = folderOf(file.path);
  const hasFolder = !folder || tree.hasFolder(folder);
  const isAlike = ({ path }: FileState): boolean =>
    nameOf(path) === nameOf(file.path) ||
    ((folderOf(path) === folder || (!hasFolder && isUnder(path, folderOf(folder)))) &&
      extensionOf(path) === extensionOf(file.path) &&
      isTestCode(path) === isTestCode(file.path) &&
      likenessOf(stemsOf(stemOf(path)), stemsOf(stemOf(file.path))) >= SAME_NAME);
  return work.changed.find((other) => other.change === 'added' && !planned.has(other) && isAlike(other));
}
