import picomatch from 'picomatch';
import { cached, groupBy, once } from '../../base/collections';
import { endsWithPath, isUnder, nameOf } from '../../codebase/file-tree';
import { candidatesOf } from '../../plan/candidates';
import type { Item } from '../../plan/item';
import { namesFile } from '../../plan/path-syntax';
import type { Plan } from '../../plan/plan';
import { brings, type Claim, isEdit, takesAway } from '../../plan/reference';
import { type Cited, representatives } from './cited';
import type { Location } from './locate';

export type Target = Cited<'path'> & Location;

/** The plan's paths laid over the file tree, in the plan's order. */
export interface Replay {
  readonly targets: readonly Target[];
  targetsIn(item: Item): readonly Target[];
  /** All that name the same file or folder as this one, itself included. */
  sameAs(target: Pick<Location, 'path' | 'matches'>): readonly Target[];
  /** What brings about a path that is not there today: by name, by pattern, or with the folder that holds it. */
  bringersOf(path: string): readonly Target[];
  /** What deletes or renames a file that is there today, by name or with its folder. */
  removersOf(file: string): readonly Target[];
  /** The files of an item, and then of what comes before it in its task, nearest first. */
  filesAround(item: Item): readonly Target[];
  /** Edits of several files at once: by a pattern, or by a name that fits more than one. */
  looseEdits(): readonly Target[];
  /** Files that are there today and that the plan names one by one. */
  readonly namedFiles: readonly string[];
}

export function isFirmRemoval({ reference }: { readonly reference: Claim }): boolean {
  return takesAway(reference) && reference.force !== 'named' && !reference.mention;
}

/** The one file that a target means, where it means one. */
export function fileOf({ form, matches }: Location): string | undefined {
  return form === 'file' && matches.length === 1 ? matches[0] : undefined;
}

export function replayPaths(plan: Plan, targets: readonly Target[]): Replay {
  const byItem = groupBy(targets, ({ item }) => item);
  const byPath = new Map(
    [...groupBy(targets, ({ path }) => path)].map(([path, same]) => [path, representatives(same)]),
  );
  const byName = groupBy(
    [...byPath.values()]
      .flat()
      .filter(({ matches }) => !matches.length)
      .sort((a, b) => a.reference.start - b.reference.start),
    ({ path }) => nameOf(path),
  );
  const absent = new Map<string, readonly Target[]>();
  const sample = [...byPath.values()].flat();
  const bringers = sample.filter(
    ({ reference }) => brings(reference) && (!reference.mention || /hedged|placeholder/.test(reference.mention)),
  );
  const folders = bringers.filter(
    ({ form, matches, reference }) => form === 'folder' && reference.force !== 'named' && !matches.length,
  );
  const patterns = once(() =>
    bringers
      .filter(({ form, path }) => form === 'glob' && path.includes('/'))
      .map((target) => ({ target, isMatch: picomatch(`**/${target.path.replace(/\/\*$/, '/**')}`, { dot: true }) })),
  );
  const bringing = new Set(bringers);
  const removers = groupBy(
    sample.filter((target) => isFirmRemoval(target) && target.matches.length === 1),
    ({ path }) => path,
  );
  const around = new Map<Item, readonly Target[]>();
  const brought = new Map<string, readonly Target[]>();
  const targetsIn = (item: Item): readonly Target[] => byItem.get(item) ?? [];
  const sameAs: Replay['sameAs'] = ({ path, matches }) =>
    matches.length
      ? (byPath.get(path) ?? [])
      : cached(absent, path, () =>
          (byName.get(nameOf(path)) ?? []).filter(
            (other) => endsWithPath(path, other.path) || endsWithPath(other.path, path),
          ),
        );

  const byReference = new Map(targets.map((target) => [target.reference, target]));
  const filesAround = (item: Item): Target[] =>
    candidatesOf(plan, item)
      .flatMap(({ reference }) => byReference.get(reference) ?? [])
      .filter(({ form }) => form === 'file' || form === 'other-repository');

  return {
    targets,
    targetsIn,
    sameAs,
    bringersOf: (path) =>
      cached(brought, path, () => [
        ...sameAs({ path, matches: [] }).filter((target) => bringing.has(target)),
        ...folders.filter((folder) => `/${path}`.includes(`/${folder.path}/`)),
        ...(namesFile(path)
          ? []
          : bringers.filter((target) => target.path.includes(path) && isUnder(target.path, path))),
        ...patterns()
          .filter(({ isMatch }) => isMatch(path))
          .map(({ target }) => target),
      ]),
    removersOf: (file) =>
      file.split('/').flatMap((_, depth, parts) => removers.get(parts.slice(0, depth + 1).join('/')) ?? []),
    looseEdits: once(() =>
      sample.filter(
        ({ reference, form, matches }) =>
          isEdit(reference) &&
          !reference.mention &&
          (form === 'folder'
            ? reference.intent === 'modify' && reference.force === 'label'
            : form === 'glob' || matches.length > 1),
      ),
    ),
    filesAround: (item) => cached(around, item, () => filesAround(item)),
    namedFiles: [
      ...new Set(
        targets.flatMap((target) => (target.form === 'file' && target.matches.length <= 3 ? target.matches : [])),
      ),
    ],
  };
}
