import { folderOf } from '../../codebase/file-tree';
import type { Item } from '../../plan/item';
import { type Location, locator } from './locate';
import { markOtherRepository } from './other-repository';
import { type Replay, replayPaths } from './replay';
import type { Setting } from './setting';

export interface ResolvedPaths {
  readonly replay: Replay;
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
  const replay = replayPaths(plan, markOtherRepository(plan, tree, located));
  return {
    replay,
    locate: (path, item) => replay.filesAround(item).find(({ reference }) => reference.path === path) ?? locate(path),
  };
}
