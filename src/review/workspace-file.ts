import { pathWithin } from '../base/paths';
import { redact } from '../base/redact';
import { withLockedFile } from '../base/safe-write';
import { readTextFile, type TextFile, withNewlines } from '../base/text-file';
import { withLineEndingsOf } from './line-endings';

/** Rewrites a file of the workspace in its own encoding and line endings. `change` gets `''` for a file that is not there, and may run twice. */
export async function rewriteFile(path: string, root: string, change: (text: string) => string): Promise<void> {
  const revise = async (): Promise<{ file?: TextFile; text: string } | undefined> => {
    const file = await readTextFile(path, Number.MAX_SAFE_INTEGER);
    const before = withNewlines(file?.text ?? '');
    const after = change(before);
    return after === before ? undefined : { file, text: withLineEndingsOf(file?.text ?? '', after) };
  };
  // Taking the lock makes the file's folder, so it is taken only where there is something to write.
  if (!(await revise())) return;
  await withLockedFile(path, pathWithin(root, path) && root, async (write) => {
    const revised = await revise();
    if (revised) await write(revised.text, revised.file);
  });
}

/** `text` followed by a blank line and `block`. */
export function appended(text: string, block: string): string {
  const gap = !text || text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return `${text}${gap}${block}\n`;
}

/** A title as part of a file's name. */
export function kebab(title: string): string {
  return (
    redact(title)
      .toLowerCase()
      .match(/[\p{L}\p{N}]{1,30}/gu) ?? []
  )
    .slice(0, 6)
    .join('-')
    .slice(0, 60);
}
