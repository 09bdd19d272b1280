// A checker reads only the files that types lead to, and only listed ones. This looks in the rest for what was missed.
import { posix } from 'node:path';
import type { Codebase } from '../../codebase/codebase';
import { folderOf, foldersAround } from '../../codebase/file-tree';
import type { Problem } from '../semantics';
import { holdersOf, wholeName } from './project/holders';
import type { Modules } from './project/modules';
import { textIn } from './project/packages';
import type { Suspicion } from './rules/context';

const MODULE_ENDINGS = ['', '.ts', '.tsx', '.js', '.d.ts', '/index.ts', '/index.js'];

/** A member that other code adds is only unresolved, and a module that git ignores is no problem. */
export async function confirmed(
  codebase: Codebase,
  modules: Modules,
  suspicions: readonly Suspicion[],
  signal?: AbortSignal,
): Promise<Problem[]> {
  const files = await codebase.files();
  const isAddable = ({ kind, addedBy }: Suspicion): boolean => addedBy !== undefined && kind !== 'unresolved-member';
  const holding = await holdersOf(
    codebase,
    suspicions.filter(isAddable).map(({ name }) => name),
    signal,
  );
  const suspected = new Set(suspicions.map(({ file }) => file));

  function isAdded({ name, owner, addedBy }: Suspicion): boolean {
    const word = wholeName(name);
    const declared = new RegExp(`^(?:declare )?(?:global|module ['"].+['"])\\s*\\{(?:(?!^\\})[^])*?${word}`, 'm');
    const assigned = new RegExp(`\\.${word}\\s*(?:\\?\\?|\\|\\|)?=[^=]|(?:defineProperty|assign)\\([^;]*${word}`);
    return holding(name).some((path) => {
      const text = textIn(files, path) ?? '';
      const isGlobalDeclarations = path.endsWith('.d.ts') && !/^(?:import|export)\b/m.test(text);
      if (isGlobalDeclarations || declared.test(text)) return true;
      if (addedBy === 'plug-in') return !suspected.has(path);
      if (
        addedBy === 'subclass' &&
        text.includes(`extends ${owner}`) &&
        new RegExp(`^\\s+(?:\\w+ )*${word}`, 'm').test(text)
      )
        return true;
      return addedBy !== 'declaration' && assigned.test(text);
    });
  }

  async function isIgnored({ name, file }: Suspicion): Promise<boolean> {
    const resolution = modules.resolve(name, file);
    if (resolution.kind !== 'absent') return false;
    const { default: ignore } = await import('ignore');
    const stem = resolution.path.replace(/\.[cm]?js$/, '');
    return foldersAround(folderOf(stem)).some((folder) => {
      const rules = ignore({ allowRelativePaths: true }).add(textIn(files, posix.join(folder, '.gitignore')) ?? '');
      const ignores = (path: string): boolean => rules.ignores(folder ? path.slice(folder.length + 1) : path);
      // `*.js` and `*.d.ts` ignore what is compiled from a source, which would be listed.
      return (
        MODULE_ENDINGS.some((ending) => ignores(stem + ending) && !ignores(`${stem}-other${ending}`)) ||
        ignores(`${stem}.ts`)
      );
    });
  }

  const problems: Problem[] = [];
  for (const suspicion of suspicions) {
    const { addedBy, ...problem } = suspicion;
    if (problem.kind === 'unknown-module' && (await isIgnored(suspicion))) continue;
    if (!addedBy || !isAddable(suspicion) || !isAdded(suspicion)) problems.push(problem);
    else if (problem.kind === 'unknown-member') problems.push({ ...problem, kind: 'unresolved-member' });
  }
  return problems;
}
