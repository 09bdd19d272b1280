import { pathWithin } from '../base/paths';
import { changedMeanwhile, writeTextFile } from '../base/safe-write';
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
