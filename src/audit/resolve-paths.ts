import { folderOf } from '../codebase/file-tree';
import { locator } from './locate';
import { markOtherRepository } from './other-repository';
import { replayPaths } from './replay';
import type { Scene } from './scene';

/** What the plan's paths mean in a tree of files. */
export function resolvePaths({
  plan,
  planPath,
  codebase,
  tree,
}: Pick<Scene, 'plan' | 'planPath' | 'codebase' | 'tree'>): Pick<Scene, 'replay' | 'locate'> {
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
