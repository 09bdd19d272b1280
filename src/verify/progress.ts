import { plural } from '../base/words';
import type { StepStatus, Verification } from './report';

export function isBuilt(status: StepStatus): boolean {
  return status === 'done' || status === 'differs';
}

/** "7 of 12 steps built". */
export function progressOf({ counts }: Pick<Verification, 'counts'>): string {
  const all = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return `${counts.done + counts.differs} of ${plural(all, 'step')} built`;
}

/** A plan that is approved halfway keeps its start, or verify would lose sight of what is committed already. */
export function startOfBuiltWork({ steps, start }: Verification): string | undefined {
  const isBegun = steps.some(({ ticked, status, filesOnly }) => ticked || (isBuilt(status) && !filesOnly));
  return isBegun ? start.commit : undefined;
}
