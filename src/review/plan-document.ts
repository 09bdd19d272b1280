import { PlanproofError } from '../base/errors';
import { pathWithin } from '../base/paths';
import { writeTextFile } from '../base/safe-write';
import { lineEndingOf, readTextFile } from '../base/text-file';
import { loadPlanFile } from '../plan/input';

/** The plan under review: a file, or an editor's buffer. Its text has `\n` line endings here, whatever the file has. */
export interface PlanDocument {
  read(): Promise<string>;
  /** Writes `text` only where the plan still reads `expected`; fails with the code `changed-meanwhile` otherwise. */
  replace(expected: string, text: string): Promise<void>;
  /** Puts unsaved changes on disk. */
  save?(): Promise<void>;
}

export function withNewlines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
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
      await writeTextFile(path, text.replaceAll('\n', lineEndingOf(file.text)), { replaces: file, within: pathWithin(root, path) && root });
    },
  };
}

/** Rewrites a file of the workspace in its own encoding and line endings. `change` gets `''` for a file that is not there. */
export async function rewriteFile(path: string, root: string, change: (text: string) => string): Promise<void> {
  const file = await readTextFile(path, Number.MAX_SAFE_INTEGER);
  const before = withNewlines(file?.text ?? '');
  const after = change(before);
  if (after === before) return;
  const ending = lineEndingOf(file?.text ?? '');
  const text = after.startsWith(before) ? (file?.text ?? '') + after.slice(before.length).replaceAll('\n', ending) : after.replaceAll('\n', ending);
  await writeTextFile(path, text, { replaces: file, within: pathWithin(root, path) && root });
}

/** `text` followed by a blank line and `block`. */
export function appended(text: string, block: string): string {
  const gap = !text || text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return `${text}${gap}${block}\n`;
}
