import { resolve } from 'node:path';
import { PlanproofError } from '../base/errors';
import { readTextFile, type TextFile } from '../base/text-file';

export type PlanOrigin = 'file' | 'stdin' | 'selection' | 'untitled' | 'inline';

export interface PlanInput {
  readonly text: string;
  readonly origin: PlanOrigin;
  /** Absolute; absent for text that no file holds. */
  readonly path?: string;
  readonly savedAt?: Date;
  /** The whole text that a selection is taken from. Its waivers count, wherever they stand. */
  readonly document?: string;
}

/** The lines from `first` to `last`, 0-based. Blank lines stand in for what comes before, so that a report's lines are the document's. */
export function selectionOf(document: string, [first, last]: readonly [number, number]): PlanInput {
  const lines = document.split(/(?<=\n|\r(?!\n))/).slice(first, last + 1);
  return { text: '\n'.repeat(first) + lines.join(''), origin: 'selection', document };
}

export type PlanFile = PlanInput & TextFile;

/** Fails with the code `plan-unreadable`. */
export async function loadPlanFile(path: string): Promise<PlanFile> {
  const file = await readTextFile(resolve(path)).catch((error: Error) => {
    throw new PlanproofError('plan-unreadable', error.message.replace('Cannot read', 'Cannot read the plan'), {
      cause: error,
    });
  });
  if (!file) throw new PlanproofError('plan-unreadable', `Cannot read the plan ${resolve(path)}: it does not exist.`);
  return { ...file, origin: 'file' };
}
