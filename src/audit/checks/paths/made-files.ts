import { isProse, languageOf } from '../../../base/languages';
import { folderOf, nameOf } from '../../../codebase/file-tree';
import { isScaffolded } from '../../../plan/generators';
import { PREREQUISITE } from '../../../plan/lexicon/statements';
import { says } from '../../../plan/sentences';
import { comesAfter } from '../../../plan/steps';
import type { Context } from '../../context/context';
import type { Target } from '../../context/replay';

const LOCK_FILE = /\.lockb?$|-lock\.(?:json|yaml)$|^go\.sum$/;

/** A package manager, a project's generator or the plan's own code writes the file, so no step need create it. */
export function isMadeByRunning(context: Context, target: Target): boolean {
  return LOCK_FILE.test(nameOf(target.path)) || isFromGenerator(context, target) || isWrittenByCode(context, target);
}

/** A project is generated in the root, or beside a repository that has no code yet and is to receive it. */
function isFromGenerator({ replay, tree }: Context, { item }: Target): boolean {
  return replay.targets.some(
    (other) =>
      isScaffolded(other.reference) &&
      other.item.index <= item.index &&
      (other.path === '.' || !tree.files.some(languageOf)),
  );
}

/** Data that the plan's code names, and that no list of files has. */
function isWrittenByCode({ replay, snippets }: Context, target: Target): boolean {
  const { path, form } = target;
  return (
    form === 'file' &&
    !languageOf(path) &&
    !isProse(path) &&
    !replay.sameAs(target).some(({ item, reference }) => reference.force === 'label' && !item.level) &&
    snippets.some(({ code }) => code.language && code.text.includes(nameOf(path)))
  );
}

/** An earlier task opens a line with the file's name and goes on to a block, which is then its first text. */
export function isShownEarlier({ plan, replay }: Context, target: Target): boolean {
  return replay
    .sameAs(target)
    .some(
      ({ item, reference }) =>
        reference.force === 'named' &&
        /^\W*$/.test(plan.text.slice(item.start, reference.start)) &&
        /[:：]\W*$/.test(item.text) &&
        plan.items[item.index + 1]?.shape === 'code' &&
        comesAfter(plan, target.item, item),
    );
}

/** "Add: `a.ts`" may add to a file, but one that is not there it creates. */
export function isAddedEarlier({ item, reference }: Target, later: Target): boolean {
  const label = /^\W*(\w+)\W*[:：]/.exec(item.text)?.[1] ?? '';
  return reference.force === 'label' && item.index < later.item.index && says(label, 'add', 'added');
}

/** It lies in a folder that is not there, and that the plan says other work must bring first. */
export function awaitsPrerequisite({ plan, replay, tree }: Context, { path }: Target): boolean {
  const folder = folderOf(path);
  const isPrerequisite = ({ item }: Target): boolean =>
    [item, plan.items[item.parent ?? -1]].some((one) => PREREQUISITE.test(one?.text ?? ''));
  return (
    folder !== '' &&
    !tree.foldersEndingWith(folder).length &&
    replay.targets.some((other) => `${other.path}/`.startsWith(`${folder}/`) && isPrerequisite(other))
  );
}
