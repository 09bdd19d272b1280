import { PlanproofError } from '../base/errors';
import { pathWithin } from '../base/paths';
import { writeTextFile } from '../base/safe-write';
import { withNewlines } from '../base/text-file';
import { loadPlanFile } from '../plan/input';
import { withLineEndingsOf } from './line-endings';

/** The plan under review: a file, or an editor's buffer. Its text has `\n` line endings here, whatever the file has. */
export interface PlanDocument {
  read(): Promise<string>;
  /** Writes `text` only where the plan still reads `expected`; fails with the code `changed-meanwhile` otherwise. */
  replace(expected: string, text: string): Promise<void>;
  /** Puts unsaved changes on disk. */
  save?(): Promise<void>;
}

export function changedMeanwhile(path: string): PlanproofError {
  return new PlanproofError('changed-meanwhile', `${path} changed after it was read, so it was left as it is.`);
}

/** A plan inside the workspace is never written through a link that leaves it. */
export function planOnDisk(path: string, root: string): PlanDocument {
  return {
    read: async () => withNewlines((await loadPlanFile(path)).text),
    async replace(expected, text) {
      const file = await loadPlanFile(path);
      if (withNewlines(file.text) !== expected) throw changedMeanwhile(path);
      await writeTextFile(path, withLineEndingsOf(file.text, text), {
        replaces: file,
        within: pathWithin(root, path) && root,
      });
    },
  };
}
