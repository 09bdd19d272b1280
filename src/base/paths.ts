import { readlink, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { errorCode } from './errors';

/** `path` relative to `root`, with forward slashes; undefined where it lies outside. Links are not followed. */
export function pathWithin(root: string, path: string): string | undefined {
  const inner = relative(root, path);
  return inner === '..' || inner.startsWith(`..${sep}`) || isAbsolute(inner) ? undefined : inner.replaceAll(sep, '/');
}

/** Where `path` leads once links are followed, also for a file that does not exist yet. */
export async function realLocation(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' || dirname(path) === path) throw error;
    const folder = await realLocation(dirname(path));
    const link = await readlink(path).catch(() => undefined);
    return link === undefined ? join(folder, basename(path)) : realLocation(resolve(folder, link));
  }
}

/** Whether `path` lies outside `root` once the links of both are followed. */
export async function leadsOutside(root: string, path: string): Promise<boolean> {
  return pathWithin(await realLocation(root), await realLocation(path)) === undefined;
}

/** `wanted` as it is spelled among `names`: exactly, or else in another letter case. */
export function inAnyCase(names: readonly string[], wanted: string): string | undefined {
  return names.includes(wanted) ? wanted : names.find((name) => name.toLowerCase() === wanted.toLowerCase());
}
