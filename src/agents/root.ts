import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { PlanproofError } from '../base/errors';
import { pathWithin } from '../base/paths';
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

/** An agent's project. Its current folder may have wandered, and counts only as another work tree of the same repository. */
export async function sessionRoot(folders: readonly (string | undefined)[]): Promise<string | undefined> {
  const roots = await Promise.all(folders.flatMap((folder) => (folder ? [codebaseAround(folder)] : [])));
  const [project, current = project] = roots.filter((folder) => !isHomeOrTop(folder));
  if (!project || !current || current === project) return project;
  const [one, other] = await Promise.all(
    [project, current].map((folder) => gitOutput(folder, ['rev-parse', '--path-format=absolute', '--git-common-dir'])),
  );
  return one && one === other ? current : project;
}

/** The repository that a plan lies in, where that is none of `roots`, and neither holds one nor lies in one. */
export async function otherRepositoryOf(planPath: string, roots: readonly string[]): Promise<string | undefined> {
  if (roots.some((root) => pathWithin(root, planPath) !== undefined)) return undefined;
  const own = await codebaseAround(dirname(planPath));
  const isRelated = (root: string): boolean =>
    (pathWithin(real(own), real(root)) ?? pathWithin(real(root), real(own))) !== undefined;
  return existsSync(join(own, '.git')) && !isHomeOrTop(own) && !roots.some(isRelated) ? own : undefined;
}

/** Through links too. */
export function isHomeOrTop(folder: string): boolean {
  return dirname(folder) === folder || real(folder) === real(resolve(homedir()));
}

function real(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

/** What an agent's call says of the folder that it means. */
export interface WantedRoot {
  readonly root?: string;
  readonly path?: string;
}

/** The open folder that an agent's call means. Among several it is never a guess. */
export function rootAmong(
  open: readonly string[],
  { root, path }: WantedRoot,
  labelOf: (folder: string) => string | undefined = basename,
): string {
  const isNamed = (folder: string): boolean =>
    [labelOf(folder), basename(folder)].includes(root) || pathWithin(folder, root ?? '') === '';
  const holdsPath = (folder: string): boolean =>
    Boolean(path) &&
    pathWithin(folder, resolve(folder, path ?? '')) !== undefined &&
    existsSync(resolve(folder, path ?? ''));
  const [only, other] = root ? open.filter(isNamed) : open.length > 1 ? open.filter(holdsPath) : open;
  if (only !== undefined && other === undefined) return only;
  throw new PlanproofError('no-root', `Pass "root" as one of the open folders: ${open.join(', ')}.`);
}
