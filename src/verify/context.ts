import type { Replay, Target } from '../audit/context/replay';
import { resolvePaths } from '../audit/context/resolve-paths';
import { batched } from '../base/batched';
import { cached, once, unique } from '../base/collections';
import { isProse } from '../base/languages';
import type { Codebase } from '../codebase/codebase';
import { isCopy } from '../codebase/derived';
import { changedTree, type FileTree } from '../codebase/file-tree';
import { lineBefore } from '../codebase/lexical';
import { isTestCode } from '../codebase/project/tests';
import type { Item } from '../plan/item';
import type { Plan } from '../plan/plan';
import { isEdit } from '../plan/reference';
import { stepOf, taskOf } from '../plan/steps';
import { termsOf } from './likeness';
import { namedIn } from './located';
import { type FileState, isChanged, type Work } from './work';

/** All that a check of the work may know. */
export interface Context {
  readonly plan: Plan;
  readonly planPath: string | undefined;
  readonly work: Work;
  /** Today's files, and those that went since the start. */
  readonly tree: FileTree;
  readonly replay: Replay;
  /** The files in which work may be found: those that changed, or without a start, those that the plan names. No prose. */
  readonly worked: readonly FileState[];
  /** The one file that a path means; of several, the one that changed. */
  fileOf(target: Target): FileState | undefined;
  /** The files that an item's task edits. */
  filesOfTask(item: Item): readonly FileState[];
  /** The files of code that hold a word today. Those of one turn are searched for in one pass. */
  holdersOf(word: string): Promise<readonly string[]>;
  /** Whether any worked file but a test has this name outside its declarations and imports. */
  isUsed(name: string): boolean;
  /** Whether the plan has this name anywhere. */
  names(word: string): boolean;
}

export interface Setting {
  readonly plan: Plan;
  readonly planPath: string | undefined;
  readonly codebase: Codebase;
  readonly signal?: AbortSignal;
}

const MOST_MEANINGS = 20;
const IN_IMPORT = /^\s*(?:import|from|(?:pub )?use|export \{)/;

export async function openContext({ plan, planPath, codebase, signal }: Setting, work: Work): Promise<Context> {
  const gone = work.changed.flatMap(({ path, from, change }) => from ?? (change === 'deleted' ? path : []));
  const today = await codebase.tree();
  const tree = gone.length ? changedTree(today, new Set(), unique(gone.filter((path) => !today.hasFile(path)))) : today;
  const { replay } = resolvePaths({ plan, planPath, codebase, tree });
  const meanings = new Map<Target, readonly string[]>();
  const pathsOf = (target: Target): readonly string[] => cached(meanings, target, () => meaningsOf(target));
  const meaningsOf = (target: Target): readonly string[] => {
    const { form, matches } = target;
    if (form !== 'file' || matches.length > MOST_MEANINGS) return [];
    const inTask = taskOf(plan, target.item)?.items.flatMap((item) => replay.targetsIn(item)) ?? [];
    const longer = inTask.filter((other) => other.reference.path.endsWith(`/${target.reference.path}`));
    // A task may shorten a path that it has given in full.
    if (
      longer.length &&
      !inTask.some((other) => other.reference.force === 'label' && other.reference.path === target.reference.path)
    )
      return unique(longer.map(({ path }) => path));
    // Another step may give the whole path of a file that is not there.
    const spellings = matches.length ? [] : [target, ...replay.sameAs(target)].map(({ path }) => path);
    return matches.length ? matches : spellings.sort((a, b) => b.length - a.length).slice(0, 1);
  };
  const named = new Map(
    await Promise.all(
      unique(replay.targets.flatMap(pathsOf)).map(async (path) => [path, await work.file(path)] as const),
    ),
  );
  const fileOf = (target: Target): FileState | undefined => {
    const files = pathsOf(target).flatMap((path) => named.get(path) ?? []);
    return files.length === 1 ? files[0] : files.find(isChanged);
  };
  const worked = (work.hasStart ? work.changed : [...named.values()]).filter(
    ({ path, after }) => after && isSource(path),
  );
  const byTask = new Map<unknown, readonly FileState[]>();
  const terms = once(() => termsOf(plan.text));
  return {
    plan,
    planPath,
    work,
    tree,
    replay,
    worked,
    isUsed: (name) => worked.some((file) => !isTestCode(file.path) && usesOf(file, name) > 0),
    fileOf,
    filesOfTask: (item) =>
      cached(byTask, taskOf(plan, item) ?? item, () =>
        unique(
          (taskOf(plan, item)?.items ?? [item])
            .flatMap((own) => replay.targetsIn(own))
            .flatMap((target) => (isEdit(target.reference) && !target.reference.mention ? (fileOf(target) ?? []) : [])),
        ),
      ),
    holdersOf: batched(async (words: readonly string[]) => {
      const hits = await codebase.search(
        words.filter((word) => /^\w+$/.test(word)),
        signal,
      );
      return words.map((word) => hits.get(word)?.filter((path) => path !== planPath && isSource(path)) ?? []);
    }),
    names: (word) => terms().has(word),
  };

  function isSource(path: string): boolean {
    return path !== planPath && !isProse(path) && !isCopy(path);
  }
}

/** Whether what an item says is work to do, and not background, a rejected idea or a step that was struck. */
export function isWork(plan: Plan, item: Item): boolean {
  if (stepOf(plan, item)?.struck) return false;
  return taskOf(plan, item)
    ? item.role !== 'excluded' && item.role !== 'prompts'
    : item.role === 'work' || item.role === 'other';
}

function usesOf(file: FileState, name: string): number {
  const { after } = file;
  if (!after) return 0;
  const uses = after.offsetsOf(name).filter((at) => !IN_IMPORT.test(lineBefore(after.text, at)));
  return uses.length - namedIn(file, 'after', name).length;
}
