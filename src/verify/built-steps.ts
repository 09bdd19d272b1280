import type { Item } from '../plan/item';
import { openContext, type Setting } from './context';
import { isBuilt } from './progress';
import { judgeSteps } from './steps';
import { readWork } from './work';

/** The items of the steps that were built since a commit. What merely changed, or differs, may be another's work, which is drift. */
export async function builtItems(
  setting: Setting,
  commit: string,
  isNewer: (path: string) => Promise<boolean>,
): Promise<ReadonlySet<Item>> {
  const work = await readWork(setting.codebase, commit, setting.plan);
  if (work.changed.every(({ path }) => path === setting.planPath)) return new Set();
  const { steps } = await judgeSteps(await openContext(setting, work));
  const built = await Promise.all(
    steps.map(async ({ step, status, observations }) => {
      const seen = isBuilt(status) ? observations.filter(({ result }) => result === 'as-planned') : [];
      const newer = await Promise.all(seen.map(async ({ file }) => file !== undefined && isNewer(file.path)));
      return newer.includes(true) ? (step?.items ?? []) : [];
    }),
  );
  return new Set(built.flat());
}
