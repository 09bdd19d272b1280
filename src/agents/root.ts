import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { gitOutput } from '../codebase/git';

/**
 * The codebase that someone working in `folder` means: the repository around it, or else the folder itself.
 * A repository that ignores the folder does not count, nor one that is the home folder.
 */
export async function codebaseAround(folder: string): Promise<string> {
  const start = resolve(folder);
  let root = start;
  while (!existsSync(join(root, '.git'))) {
    root = dirname(root);
    if (isHomeOrTop(root)) return start;
  }
  return root === start || (await gitOutput(start, ['check-ignore', '-q', '.'])) === undefined ? root : start;
}

export function isHomeOrTop(folder: string): boolean {
  return folder === resolve(homedir()) || dirname(folder) === folder;
}
