import { groupBy } from '../../base/collections';
import { endsWithPath, folderOf } from '../../codebase/file-tree';
import type { Item } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import { taskOf } from '../../plan/steps';
import { type Location, locator } from './locate';
import { markOtherRepository } from './other-repository';
import { type Replay, replayPaths, type Target } from './replay';
import type { Setting } from './setting';

export interface ResolvedPaths {
  readonly replay: Replay;
  /** The items that speak of another repository. */
  readonly elsewhere: ReadonlySet<Item>;
  /** What a path means where this item says it. */
  locate(path: string, item: Item): Location;
}

/** What the plan's paths mean in a tree of files. */
export function resolvePaths({
  plan,
  planPath,
  codebase,
  tree,
}: Pick<Setting, 'plan' | 'planPath' | 'codebase' | 'tree'>): ResolvedPaths {
  const paths = plan.items.flatMap((item) =>
    item.references.flatMap((reference) => (reference.kind === 'path' ? { item, reference } : [])),
  );
  const locate = locator(
    tree,
    codebase.root,
    planPath && folderOf(planPath),
    paths.map(({ reference }) => reference.path),
    paths.flatMap(({ reference }) => (reference.intent === 'create' ? reference.path : [])),
  );
  const located = paths.map((path) => ({ ...path, ...locate(path.reference.path) }));
  const { targets, elsewhere } = markOtherRepository(plan, tree, asTasksList(plan, located));
  const replay = replayPaths(plan, targets);
  return {
    replay,
    elsewhere,
    locate: (path, item) => replay.filesAround(item).find(({ reference }) => reference.path === path) ?? locate(path),
  };
}

/** A task's "Create `src/lib.rs`" means the `ffi/src/lib.rs` that its list of files gives, though the root has one too. */
function asTasksList(plan: Plan, targets: readonly Target[]): Target[] {
  const listed = groupBy(
    targets.filter(({ item, reference }) => item.kind === 'file-target' && reference.force === 'label'),
    ({ item }) => taskOf(plan, item),
  );
  return targets.map((target) => {
    const { item, reference } = target;
    const task = reference.intent === 'create' && target.matches.length ? taskOf(plan, item) : undefined;
    const fuller = ((task && listed.get(task)) ?? []).filter((other) =>
      endsWithPath(other.reference.path, reference.path),
    );
    const [meant] = fuller;
    return meant && fuller.every(({ path }) => path === meant.path) ? { ...meant, item, reference } : target;
  });
}
