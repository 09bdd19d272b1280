import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { causeOf, errorCode, PlanproofError } from './errors';
import { leadsOutside, realLocation } from './paths';
import { encodeText, type TextFile } from './text-file';

export interface WriteGuard {
  /** The file as it was read, or undefined where there was none. Its encoding is kept. */
  readonly replaces: TextFile | undefined;
  /** A folder that the write may not leave, through links either. */
  readonly within?: string;
}

/**
 * The one way to write a file: all of it or nothing, and never over a change made since it was read.
 * Fails with the code `changed-meanwhile` or `unwritable`.
 */
export async function writeTextFile(path: string, text: string, { replaces, within }: WriteGuard): Promise<TextFile> {
  const bytes = encodeText(text, replaces?.bytes);
  try {
    const target = await realLocation(path);
    if (within !== undefined && (await leadsOutside(within, target))) {
      throw new Error(`it leads outside ${within}`);
    }
    const { writeFile } = await import('atomically');
    await mkdir(dirname(target), { recursive: true });
    if (!(await isUnchanged(target, replaces))) {
      throw new PlanproofError('changed-meanwhile', `${path} changed after it was read, so it was left as it is.`);
    }
    // As a stream: given a buffer, the library takes a short write on a full disk for a whole one.
    await writeFile(target, Readable.from(bytes), { timeout: 1000 });
    return { path, text, bytes, savedAt: new Date() };
  } catch (error) {
    if (error instanceof PlanproofError) throw error;
    throw new PlanproofError('unwritable', `Cannot write ${path}: ${causeOf(error)}. Nothing was changed.`, {
      cause: error,
    });
  }
}

async function isUnchanged(path: string, before: TextFile | undefined): Promise<boolean> {
  try {
    const bytes = await readFile(path);
    return before?.bytes.equals(bytes) ?? false;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return before === undefined;
    throw error;
  }
}
