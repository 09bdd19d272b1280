import { groupBy } from '../../base/collections';
import { type FileTree, folderOf } from '../../codebase/file-tree';
import { ancestorsOf } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import { isEdit } from '../../plan/reference';
import { FEWEST_FOREIGN_FILES } from '../decision';
import type { Target } from './replay';

/**
 * A plan may span repositories. Where it speaks of repositories, and most files that one of its sections edits lie in
 * folders that this one lacks, that section's paths belong to another. So do those of any section that shares them.
 */
export function markOtherRepository(plan: Plan, tree: FileTree, targets: readonly Target[]): readonly Target[] {
  const isStrange = ({ form, matches, path, reference }: Target): boolean =>
    form === 'file' &&
    !matches.length &&
    path.includes('/') &&
    (reference.intent === 'modify' || reference.intent === 'delete') &&
    reference.force !== 'named' &&
    !reference.mention &&
    !tree.foldersEndingWith(folderOf(path)).some((folder) => folder === folderOf(path));
  const isAtHome = ({ path, reference, matches }: Target): boolean =>
    matches.length > 0 && path.includes('/') && reference.path.startsWith(path);
  const created = new Set(targets.filter(({ reference }) => reference.intent === 'create').map(({ path }) => path));
  const strangers = new Set(targets.filter((target) => isStrange(target) && !created.has(target.path)));
  if (
    strangers.size < FEWEST_FOREIGN_FILES ||
    targets.filter(isAtHome).length < FEWEST_FOREIGN_FILES ||
    !/\brepo(?:s|sitory|sitories)?\b/i.test(plan.text)
  )
    return targets;
  const sections = [
    ...groupBy(targets, ({ item }) => ancestorsOf(plan.items, item).find(({ level }) => level)).values(),
  ].filter((section) => !section.some((target) => isAtHome(target) && isEdit(target.reference)));
  const seeds = sections
    .filter(
      (section) =>
        new Set(section.filter((target) => strangers.has(target)).map(({ path }) => path)).size >= FEWEST_FOREIGN_FILES,
    )
    .flat();
  const paths = new Set(
    seeds
      .filter((target) => !isAtHome(target) && target.reference.path.includes('/'))
      .map(({ reference }) => reference.path),
  );
  const foreign = new Set(
    sections.filter((section) => section.some(({ reference }) => paths.has(reference.path))).flat(),
  );
  return targets.map((target) =>
    foreign.has(target) && !isAtHome(target)
      ? { ...target, path: target.reference.path, form: 'other-repository', matches: [] }
      : target,
  );
}
