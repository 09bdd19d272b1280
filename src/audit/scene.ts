import { cached, groupBy, once, unique } from '../base/collections';
import type { Codebase } from '../codebase/codebase';
import { endsWithPath, type FileTree } from '../codebase/file-tree';
import type { Resolve } from '../overlay/workspace';
import type { Item, Plan } from '../plan/plan';
import type { Reference } from '../plan/reference';
import type { Cited } from './check';
import { type Companion, readCompanions } from './companions';
import { type DryRun, dryRun } from './dry-run/dry-run';
import type { Location } from './locate';
import { type Names, openNames } from './names';
import type { Past } from './past';
import type { Replay } from './replay';
import { resolvePaths } from './resolve-paths';
import { type Snippet, snippetsOf } from './snippets';

export interface Setting {
  readonly plan: Plan;
  /** From the root; undefined for a plan that lives outside it. */
  readonly planPath: string | undefined;
  readonly codebase: Codebase;
  readonly tree: FileTree;
  readonly past: Past;
  readonly signal: AbortSignal | undefined;
  /** The dry run then applies no edit, and so finds nothing. */
  readonly skipsDryRun?: boolean;
}

/** All that a check may know, for one audit. What it holds is worked out once and shared. */
export interface Scene extends Setting {
  cited<Kind extends Reference['kind']>(kind: Kind): readonly Cited<Kind>[];
  /** What a path means where this item says it. */
  locate(path: string, item: Item): Location;
  readonly resolve: Resolve;
  readonly replay: Replay;
  readonly snippets: readonly Snippet[];
  readonly names: Names;
  companions(): Promise<readonly Companion[]>;
  dryRun(): Promise<DryRun>;
  /** Works a value out once in this audit. A key begins with a word of the caller's own. */
  remember<Value>(key: string, compute: () => Value): Value;
}

export function setScene(setting: Setting): Scene {
  const { plan, planPath, codebase, tree } = setting;
  const byKind = groupBy(
    plan.items.flatMap((item) => item.references.map((reference) => ({ item, reference }))),
    ({ reference }) => reference.kind,
  );
  const cited = <Kind extends Reference['kind']>(kind: Kind): Cited<Kind>[] =>
    (byKind.get(kind) ?? []) as Cited<Kind>[];
  const { replay, locate } = resolvePaths(setting);
  const memory = new Map<string, unknown>();
  const scene: Omit<Scene, 'names'> = {
    ...setting,
    cited,
    replay,
    locate,
    resolve: (path, item) => pathsOf(locate(path, item), replay),
    dryRun: once(() => dryRun(setting.skipsDryRun ? { ...scene, plan: { ...plan, edits: [] } } : scene)),
    snippets: snippetsOf(plan, replay),
    companions: once(() => readCompanions(codebase, tree, plan, planPath)),
    remember: (key, compute) => cached(memory, key, compute),
  };
  return { ...scene, names: openNames(scene) };
}

/** A file that is not there goes by the fullest path that the plan gives it. */
function pathsOf(location: Location, replay: Replay): readonly string[] {
  if (location.form !== 'file' && location.form !== 'folder') return [];
  if (location.matches.length) return location.matches;
  const fuller = unique(replay.sameAs(location).map(({ path }) => path)).filter(
    (path) => path.length >= location.path.length,
  );
  const longest = fuller.filter((path) => !fuller.some((other) => other !== path && endsWithPath(other, path)));
  return longest.length ? longest : [location.path];
}
