import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { unique } from '../base/collections';
import type { Verification } from './report';
import { isChanged, placesIn } from './places';

/**
 * Whether a plan is being built: a step is ticked, or a file that a step is about has changed since the plan was
 * approved or saved. Uncommitted work that is older than a new plan is no sign of that.
 */
export async function isUnderWay({ root, start, steps }: Verification, savedAt: Date | undefined): Promise<boolean> {
  if (steps.some(({ ticked, gaps }) => ticked || gaps.some((gap) => gap.ticked))) return true;
  const changed = unique(
    steps
      .flatMap(placesIn)
      .filter(isChanged)
      .map(({ path }) => path),
  );
  if (start.source === 'approval') return changed.length > 0;
  const files = await Promise.all(changed.map((path) => stat(join(root, path)).catch(() => undefined)));
  return files.some((file) => file && savedAt && file.mtime > savedAt);
}
