import { groupBy, unique } from '../../base/collections';
import { endsWithPath, type FileTree, folderOf, nameOf } from '../../codebase/file-tree';
import { ancestorsOf, type Item, withDescendants } from '../../plan/item';
import { namesFile } from '../../plan/path-syntax';
import type { Plan } from '../../plan/plan';
import { brings, isEdit } from '../../plan/reference';
import { taskOf } from '../../plan/steps';
import { FEWEST_FOREIGN_FILES } from '../decision';
import { checkoutsOf } from './checkouts';
import type { Target } from './replay';

/** Places that hold no project: the system's, and a tool's own under the home folder. */
export const NO_PROJECT = /^\/(?:tmp|var|dev)\/|^(?:~|\/(?:home|Users)\/[^/]+)\/\./;

export interface Placed {
  /** The same targets, with those of another repository marked. */
  readonly targets: readonly Target[];
  /** The items that speak of another repository, so that nothing in this one bears on them. */
  readonly elsewhere: ReadonlySet<Item>;
}

/**
 * A plan may span repositories. A section or an item is about another where it names one, and the files that it counts
 * on lie in folders that this one lacks. So is a task that edits only such files, or only files outside the workspace.
 */
export function markOtherRepository(plan: Plan, tree: FileTree, targets: readonly Target[]): Placed {
  const brought = groupBy(
    targets.filter(({ reference }) => brings(reference) && reference.force !== 'named'),
    ({ path }) => nameOf(path),
  );
  const isBrought = ({ path, reference }: Target): boolean =>
    (brought.get(nameOf(path)) ?? []).some(
      (other) => endsWithPath(other.path, path) && (other.reference.intent === 'create' || !isEdit(reference)),
    );
  const strangers = new Set(targets.filter((target) => isStrange(tree, target) && !isBrought(target)));
  if (!strangers.size && !targets.some(({ form }) => form === 'outside')) return { targets, elsewhere: new Set() };

  const checkouts = checkoutsOf(plan, tree, targets);
  const byItem = groupBy(targets, ({ item }) => item);
  const targetsOf = (items: readonly Item[]): Target[] => items.flatMap((item) => byItem.get(item) ?? []);
  const isForeign = (items: readonly Item[]): boolean => {
    const own = targetsOf(items);
    const atHome = own.filter(isAtHome);
    // One item may cite another repository's files. A whole section is there only if it edits them.
    const isSection = items[0]?.level !== undefined;
    const absent = own.filter((target) => strangers.has(target) && (!isSection || isFirmEdit(target)));
    return !atHome.some(isFirmEdit) && countOf(absent) > countOf(atHome);
  };
  const spansRepositories =
    targets.filter(isAtHome).length >= FEWEST_FOREIGN_FILES && /\brepo(?:s|sitory|sitories)?\b/i.test(plan.text);
  const editsManyStrangers = (items: readonly Item[]): boolean =>
    countOf(targetsOf(items).filter((target) => strangers.has(target) && isFirmEdit(target))) >= FEWEST_FOREIGN_FILES;
  const headingOf = (item: Item): Item | undefined =>
    [item, ...ancestorsOf(plan.items, item)].find(({ level }) => level);

  const naming = plan.items.filter(({ text }) => checkouts.isNamedIn(text));
  const scopes = [
    // What stands under the title alone may name this repository, or any that the work is meant for.
    ...unique([...naming, ...naming.flatMap((item) => headingOf(item) ?? [])])
      .filter((item) => item !== plan.sections[0]?.heading || item.level !== 1)
      .map((item) => withDescendants(plan, item)),
    ...(spansRepositories ? [...groupBy(plan.items, headingOf).values()].filter(editsManyStrangers) : []),
  ];
  const elsewhere = new Set(scopes.filter(isForeign).flat());

  // Under a heading that names a repository whose files the plan cites, short paths are that one's too.
  const cited = [...strangers].map(({ reference }) => reference.path).filter((path) => checkouts.holds(path));
  const citedNames = new Set(cited.map((path) => path.split('/')[0]));
  for (const heading of naming.filter(({ level = 0 }) => level > 1)) {
    const items = heading.text.split(/[^\w.-]+/).some((word) => citedNames.has(word))
      ? withDescendants(plan, heading)
      : [];
    if (!targetsOf(items).some(isAtHome)) for (const item of items) elsewhere.add(item);
  }

  // "Run `npm test` in the backend's checkout" names no file.
  const runsThere = (item: Item): boolean =>
    item.references.some(({ kind }) => kind === 'script' || kind === 'operand') && !targetsOf([item]).some(isAtHome);
  if (elsewhere.size) for (const item of naming.filter(runsThere)) elsewhere.add(item);

  const seeds = groupBy(
    targets.filter(
      ({ item, matches, reference }) => !matches.length && (elsewhere.has(item) || checkouts.holds(reference.path)),
    ),
    ({ reference }) => nameOf(reference.path),
  );
  const isAbroad = ({ form, matches, reference: { path } }: Target): boolean =>
    form !== 'outside' &&
    !matches.length &&
    (seeds.get(nameOf(path)) ?? []).some(({ reference }) => endsWithPath(reference.path, path));
  const isAway = (target: Target): boolean =>
    target.form === 'outside' ? namesFile(target.path) && !NO_PROJECT.test(target.path) : isAbroad(target);
  for (const [task, items] of groupBy(plan.items, (item) => taskOf(plan, item))) {
    const edits = targetsOf(items).filter(isFirmEdit);
    const isListed = edits.some((target) => isAway(target) && target.reference.force === 'label');
    if (task && isListed && edits.every((target) => isAway(target) || strangers.has(target)))
      for (const item of items) elsewhere.add(item);
  }
  return {
    elsewhere,
    targets: targets.map((target) =>
      isAbroad(target) || (elsewhere.has(target.item) && target.form !== 'outside')
        ? { ...target, path: target.reference.path, form: 'other-repository', matches: [] }
        : target,
    ),
  };
}

/** The plan takes the file to be there, and not even its folder is. */
function isStrange(tree: FileTree, { form, matches, path, reference, item }: Target): boolean {
  return (
    !(reference.force === 'named' && (item.shape === 'code' || isEdit(reference))) &&
    form === 'file' &&
    !matches.length &&
    path.includes('/') &&
    !brings(reference) &&
    !reference.mention &&
    !tree.hasFolder(folderOf(path))
  );
}

function isAtHome({ path, reference, matches, form }: Target): boolean {
  return form === 'file' && matches.length > 0 && path.includes('/') && reference.path.includes('/');
}

export function isFirmEdit({ reference }: Target): boolean {
  return isEdit(reference) && reference.force !== 'named' && !reference.mention;
}

function countOf(targets: readonly Target[]): number {
  return new Set(targets.map(({ path }) => path)).size;
}
