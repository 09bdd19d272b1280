import { posix } from 'node:path';
import { endsWithPath } from '../../../codebase/file-tree';
import type { Crate } from '../../../codebase/project/cargo';
import { type Runner, type ScriptFile, scriptFiles } from '../../../codebase/project/scripts';
import type { Context } from '../../context/context';

export function scriptFilesOf({ remember, codebase }: Context, runner: Runner): Promise<ScriptFile[]> {
  return remember(`script files ${runner}`, () => scriptFiles(codebase, runner));
}

export function cratesOf({ remember, codebase }: Context): Promise<Crate[] | undefined> {
  return remember('crates', async () => (await import('../../../codebase/project/cargo')).readCrates(codebase));
}

/** The packages that `--workspace` or `--filter` selects; undefined for a pattern or a graph of packages. */
export function selectedPackages(packages: readonly ScriptFile[], selector: string): ScriptFile[] | undefined {
  if (!/^[@\w./-]+$/.test(selector) || selector.includes('..')) return undefined;
  const folder = posix.normalize(selector).replace(/\/$/, '');
  const named = packages.filter(({ name }) => name && endsWithPath(name, selector));
  return named.length ? named : packages.filter(({ file }) => `/${file}`.includes(`/${folder}/`));
}
