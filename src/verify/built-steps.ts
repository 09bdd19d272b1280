import type { Item } from '../plan/plan';
import { openContext, type Setting } from './context';
import { isBuilt } from './progress';
import { judgeSteps } from './steps';
import { readWork } from './work';

/** The items of the steps that were built since a commit. What merely changed, or differs, may be another's work, which is drift. */
export async function builtItems(setting: Setting, commit: string): Promise<ReadonlySet<Item>> {
  const { steps } = await judgeSteps(await openContext(setting, await readWork(setting.codebase, commit)));
  const built = steps.filter(
    ({ status, observations }) => isBuilt(status) && observations.some(({ result }) => result === 'as-planned'),
  );
  return new Set(built.flatMap(({ step }) => step?.items ?? []));
}
