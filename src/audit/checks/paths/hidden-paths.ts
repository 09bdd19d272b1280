import ignore from 'ignore';
import { textOf } from '../../../codebase/codebase';
import { nameOf } from '../../../codebase/file-tree';
import type { Context } from '../../context/context';

/** Ignored files come and go with builds and runs, and a link or a submodule may hide what is behind it. */
export async function mayBeHidden({ codebase, tree }: Context, path: string): Promise<boolean> {
  const folders = path.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'));
  if (folders.some((folder) => tree.hasFile(folder)) || /\.local\b|^\.env/.test(nameOf(path))) return true;
  if (!tree.filesNamedLike(nameOf(path)).length && (await codebase.exists(path))) return true;
  const verdicts = await Promise.all(
    folders.map(async (folder) => {
      const rules = await textOf(codebase, folder ? `${folder}/.gitignore` : '.gitignore');
      const inner = folder ? path.slice(folder.length + 1) : path;
      return (
        rules !== undefined &&
        ignore.isPathValid(inner) &&
        [inner, `${inner}/`].some((form) => ignore().add(rules).ignores(form))
      );
    }),
  );
  return verdicts.includes(true);
}
