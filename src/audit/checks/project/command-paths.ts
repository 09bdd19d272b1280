import { posix } from 'node:path';
import { textOf } from '../../../codebase/codebase';
import { isCopy } from '../../../codebase/derived';
import { folderOf, nameOf } from '../../../codebase/file-tree';
import { namesFile, normalizePath } from '../../../plan/path-syntax';
import type { Context } from '../../context/context';
import { didYouMean } from '../../findings/likeness';
import { about, type Check, type Draft, judgeEach, searched } from '../check';
import { mayBeHidden } from '../paths/hidden-paths';
import {
  broughtBy,
  creatorsOf,
  isSaidElsewhere,
  type Operand,
  operandFound,
  operandsOf,
  plannedAt,
  workingFolder,
} from './running';

const README_HEAD = 400;

/** The folder that a command changes into, and the script that it starts or the path that it searches, are there by the time that it runs. */
export const commandPaths: Check = {
  run: (context) =>
    judgeEach(operandsOf(context, 'folder', 'program', 'searched'), (operand) => checkPath(context, operand)),
};

async function checkPath(context: Context, operand: Operand): Promise<Draft | undefined> {
  const { item, reference } = operand;
  const { tree } = context;
  const written = posix.normalize(normalizePath(reference.value)).replace(/\/$/, '');
  const start = workingFolder(context, item, reference.folders);
  const [from, path] = start && written.startsWith('../') ? ['', posix.join(start, written)] : [start, written];
  if (from === undefined || !/^\.?\w[^*?:]*$/.test(path)) return undefined;
  const isSearched = reference.role === 'searched';
  if (isSearched && (tree.foldersEndingWith(path).length || tree.filesEndingWith(path).length)) return undefined;
  const isFolder = reference.role === 'folder' || (isSearched && !namesFile(path));
  const [found] = isFolder ? tree.foldersEndingWith(path) : tree.filesEndingWith(path);
  if (found) return isFolder ? operandFound(operand, tree.filesUnder(found)[0] ?? found) : undefined;
  const planned = await plannedAt(context, path);
  if (planned.length)
    return isFolder || isSearched ? undefined : broughtBy(context, operand, creatorsOf(context, planned, item));
  const full = posix.join(from, path);
  if (isCopy(`${full}/`) || (await mayBeHidden(context, `${full}${isFolder ? '/x' : ''}`))) return undefined;
  if (await (isFolder ? mayComeAbout(context, path) : mayBeExample(context, path))) return undefined;
  if (isSearched && isFolder && !tree.foldersEndingWith(folderOf(path)).length) return undefined;
  const [meant, another] = isFolder ? tree.foldersEndingWith(nameOf(path)) : tree.filesEndingWith(nameOf(path));
  return {
    ...about(operand),
    code: isFolder ? 'folder-not-found' : 'file-not-found',
    classification: isSearched ? 'stale' : 'missing',
    summary: `no such ${isFolder ? 'folder' : 'file'}`,
    message: `${isSearched ? 'The search has nothing to read' : 'The command cannot run'}: ${full} does not exist, and no step creates it.${didYouMean(another ? undefined : meant)}`,
    evidence: [searched(`No ${full} among ${tree.files.length} files`)],
  };
}

/** A clone, a worktree or a generator may make the folder, or it may be the checkout itself, seen from outside. */
async function mayComeAbout({ codebase, tree, plan }: Context, path: string): Promise<boolean> {
  const absent = path
    .split('/')
    .find((_, at, parts) => !tree.foldersEndingWith(parts.slice(0, at + 1).join('/')).length);
  const name = absent ?? path;
  const makers = plan.text.match(/\b(?:mkdir|clone|worktree|create|init|new|tar|unzip|cp|mv|degit|cookiecutter)\b.*/g);
  if (makers?.some((line) => line.replace(/\bcd \S+/g, '').includes(name))) return true;
  const readme = (await textOf(codebase, 'README.md'))?.slice(0, README_HEAD) ?? '';
  const titles = `${nameOf(codebase.root)} ${/^#.*/m.exec(readme)?.[0].replaceAll(' ', '-')}`;
  return path.startsWith(name) && titles.toLowerCase().includes(name.toLowerCase());
}

/** Only a script in one of the project's folders is surely the project's. */
async function mayBeExample(context: Context, path: string): Promise<boolean> {
  return !context.tree.foldersEndingWith(folderOf(path)).length || (await isSaidElsewhere(context, nameOf(path)));
}
