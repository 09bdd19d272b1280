import { cached, groupBy, once, unique } from '../../base/collections';
import { endsWithPath } from '../../codebase/file-tree';
import type { Resolve } from '../../overlay/workspace';
import type { Reference } from '../../plan/reference';
import { type DryRun, dryRun } from '../dry-run/dry-run';
import type { Cited } from './cited';
import { type Companion, readCompanions } from './companions';
import type { Location } from './locate';
import { type Names, openNames } from './names';
import type { Replay } from './replay';
import { type ResolvedPaths, resolvePaths } from './resolve-paths';
import type { Setting } from './setting';
import { type Snippet, snippetsOf } from './snippets';

/** All that a check may know, for one audit. What it holds is worked out once and shared. */
export interface Context extends Setting, ResolvedPaths {
  cited<Kind extends Reference['kind']>(kind: Kind): readonly Cited<Kind>[];
  readonly resolve: Resolve;
  readonly snippets: readonly Snippet[];
  readonly names: Names;
  companions(): Promise<readonly Companion[]>;
  dryRun(): Promise<DryRun>;
  /** Works a value out once in this audit. A key begins with a word of the caller's own. */
  remember<Value>(key: string, compute: () => Value): Value;
}

export function openContext(setting: Setting): Context {
  const { plan, planPath, codebase, tree } = setting;
  const byKind = groupBy(
    plan.items.flatMap((item) => item.references.map((reference) => ({ item, reference }))),
    ({ reference }) => reference.kind,
  );
  const cited = <Kind extends Reference['kind']>(kind: Kind): Cited<Kind>[] =>
    (byKind.get(kind) ?? []) as Cited<Kind>[];
  const { replay, elsewhere, locate } = resolvePaths(setting);
  const memory = new Map<string, unknown>();
  const context: Omit<Context, 'names'> = {
    ...setting,
    cited,
    replay,
    elsewhere,
    locate,
    resolve: (path, item) => pathsOf(locate(path, item), replay),
    dryRun: once(() => dryRun(setting.skipsDryRun ? { ...context, plan: { ...plan, edits: [] } } : context)),
    snippets: snippetsOf(plan, replay),
    companions: once(() => readCompanions(codebase, tree, plan, planPath)),
    remember: (key, compute) => cached(memory, key, compute),
  };
  return { ...context, names: openNames(context) };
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
