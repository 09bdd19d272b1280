import { randomBytes } from 'node:crypto';
import { lstat, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { causeOf, errorCode, PlanproofError } from './errors';
import { lockFile } from './file-lock';
import { leadsOutside, realLocation } from './paths';
import { encodeText, type TextFile } from './text-file';

export interface WriteGuard {
  /** The file as it was read, or undefined where there was none. Its encoding is kept. */
  readonly replaces: TextFile | undefined;
  /** A folder that the write may not leave, through links either. */
  readonly within?: string;
}

type Write = (text: string, replaces: TextFile | undefined) => Promise<TextFile>;

const TEMPORARY = /\.tmp-planproof[\da-f]{12}$/;
/** No write takes this long, so an older temporary file is that of a killed process. */
const ABANDONED_MS = 60_000;

/**
 * The one way to write a file: all of it or nothing, and never over a change made since it was read.
 * Fails with the code `changed-meanwhile` or `unwritable`.
 */
export function writeTextFile(path: string, text: string, { replaces, within }: WriteGuard): Promise<TextFile> {
  return withLockedFile(path, within, (write) => write(text, replaces));
}

/**
 * For reading, changing and writing a file: no other Planproof writes it while `work` runs, so `work` must ask nothing.
 * Its `write` is `writeTextFile` for this file.
 */
export async function withLockedFile<Result>(
  path: string,
  within: string | undefined,
  work: (write: Write) => Promise<Result>,
): Promise<Result> {
  const failed = (error: unknown): never => {
    if (error instanceof PlanproofError) throw error;
    throw new PlanproofError('unwritable', `Cannot write ${path}: ${causeOf(error)}. Nothing was changed.`, {
      cause: error,
    });
  };
  const target = await preparedTarget(path, within).catch(failed);
  const release = await lockFile(target).catch(failed);
  try {
    return await work((text, replaces) => replace(path, target, text, replaces).catch(failed));
  } finally {
    await release();
  }
}

export function changedMeanwhile(path: string): PlanproofError {
  return new PlanproofError('changed-meanwhile', `${path} changed after it was read, so it was left as it is.`);
}

async function preparedTarget(path: string, within: string | undefined): Promise<string> {
  const target = await realLocation(path);
  if (within !== undefined && (await leadsOutside(within, target))) throw new Error(`it leads outside ${within}`);
  await mkdir(dirname(target), { recursive: true });
  return target;
}

async function replace(path: string, target: string, text: string, replaces: TextFile | undefined): Promise<TextFile> {
  const bytes = encodeText(text, replaces?.bytes);
  const { writeFile } = await import('atomically');
  await removeLeftovers(target).catch(() => undefined);
  if (!(await isUnchanged(target, replaces))) throw changedMeanwhile(path);
  const tmpCreate = (): string => `${target}.tmp-planproof${randomBytes(6).toString('hex')}`;
  // As a stream: given a buffer, the library takes a short write on a full disk for a whole one.
  await writeFile(target, Readable.from(bytes), { timeout: 1000, tmpCreate });
  return { path, text, bytes, savedAt: new Date() };
}

/** Removes what killed writes left in the folder. The lock is held, so no write of `target` itself is under way. */
async function removeLeftovers(target: string): Promise<void> {
  const folder = dirname(target);
  for (const name of (await readdir(folder)).filter((one) => TEMPORARY.test(one))) {
    const path = join(folder, name);
    if (path.replace(TEMPORARY, '') === target || Date.now() - (await lstat(path)).mtimeMs > ABANDONED_MS)
      await rm(path, { force: true });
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
