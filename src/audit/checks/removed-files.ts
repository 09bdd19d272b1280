import { posix } from 'node:path';
import { groupBy, unique } from '../../base/collections';
import { languageOf } from '../../base/languages';
import { codeOf } from '../../codebase/codebase';
import { endsWithPath, folderOf, isUnder, nameOf } from '../../codebase/file-tree';
import { type Code, lineAt } from '../../codebase/lexical';
import { importsOf, resolveScript } from '../../codebase/modules';
import { about, type Check, type Draft, judgeEach } from '../check';
import { stemOf } from '../names';
import { isFirmRemoval, type Target } from '../replay';
import type { Scene } from '../scene';
import { breaking, isTouched, sweepsUsers, type User } from '../users';

const MOST_READ = 400;

/** A file or folder that a step deletes or renames is not imported by a file that the plan never touches. */
export const removedFiles: Check = {
  words: (scene) => removals(scene).map(wordOf),
  run: (scene) => judgeEach(removals(scene), (target) => judge(scene, target)),
};

function removals(scene: Scene): Target[] {
  return scene.remember('removed files', () => findRemovals(scene));
}

/** One for each path: the first step to remove it speaks for the others. */
function findRemovals(scene: Scene): Target[] {
  const all = scene.replay.targets.filter(
    (target) =>
      isFirmRemoval(target) && target.matches.length === 1 && (target.form === 'folder' || languageOf(target.path)),
  );
  return [...groupBy(all, ({ path }) => path).values()]
    .filter(
      (same) =>
        !same.some(({ item }) => sweepsUsers(scene, item)) &&
        !isPutBack(scene, same) &&
        !same.some((target) => keepsItsName(scene, target)),
    )
    .flatMap((same) => same.slice(0, 1));
}

function isPutBack({ replay }: Scene, [first]: readonly Target[]): boolean {
  return (
    first !== undefined &&
    replay.sameAs(first).some(({ item, reference }) => item.index > first.item.index && reference.intent === 'create')
  );
}

/** Java and C# import a class by its package and name, wherever its file lies. */
function keepsItsName({ replay }: Scene, target: Target): boolean {
  const siblings = replay.targetsIn(target.item);
  const to = target.reference.intent === 'rename' ? siblings[siblings.indexOf(target) + 1]?.reference.path : undefined;
  const qualified = (path: string): string => (path.endsWith('.cs') ? nameOf(path) : path.replace(/^.*\/java\//, ''));
  return to !== undefined && /\.(?:java|cs)$/.test(target.path) && qualified(target.path).startsWith(qualified(to));
}

/** A word that every import of it must hold. */
function wordOf({ path }: Target): string {
  const stem = stemOf(path);
  const module = /^(?:index|mod|__init__)$/.test(stem) ? nameOf(folderOf(path)) : stem;
  return module.split(/\W+/).reduce((a, b) => (b.length > a.length ? b : a));
}

async function judge(scene: Scene, target: Target): Promise<Draft | undefined> {
  const candidates = (await scene.names.filesWith(wordOf(target)))
    .filter((file) => languageOf(file) && !isTouched(scene, file))
    .slice(0, MOST_READ);
  const found = await Promise.all(
    candidates.map(async (file): Promise<User[]> => {
      const code = await codeOf(scene.codebase, file);
      const at = code && (await useIn(scene, target, file, code));
      return code && at !== undefined ? [{ file, line: lineAt(code.text, at) }] : [];
    }),
  );
  const what = `${target.path} is ${target.reference.intent === 'delete' ? 'deleted' : 'moved'}, but is still imported by`;
  const users = found.flat();
  return users.length ? { ...about(target), code: 'removed-file-in-use', ...breaking(what, users) } : undefined;
}

async function useIn(scene: Scene, target: Target, file: string, code: Code): Promise<number | undefined> {
  const { path, form } = target;
  if (form === 'file' && languageOf(path) !== code.language) return undefined;
  // Classes of one package need no import.
  if (form === 'file' && /^(?:java|c-sharp|php)$/.test(code.language ?? '')) {
    const isAlone = scene.tree.filesEndingWith(nameOf(path)).length === 1 || folderOf(file) === folderOf(path);
    return isAlone ? code.offsetsOf(stemOf(path)).find((at) => code.bare()[at] !== ' ') : undefined;
  }
  for (const { specifier, at, names } of importsOf(code).filter((one) =>
    code.text.slice(one.start, one.end).includes(wordOf(target)),
  )) {
    const resolved = code.language === 'typescript' ? await resolveScript(scene.codebase, file, specifier) : undefined;
    if (
      resolved
        ? resolved === path || isUnder(resolved, path)
        : spellings(
            file,
            code,
            specifier,
            names.map(({ name }) => name),
          ).some((module) => means(module, target))
    )
      return at;
  }
  return undefined;
}

/** The module paths that an import of another language, or through an unknown alias, may spell. */
function spellings(file: string, { language }: Code, specifier: string, names: readonly string[]): string[] {
  const beside = (relative: string): string => `/${posix.join(folderOf(file), relative)}`;
  if (language === 'typescript')
    return /^[@~#]/.test(specifier)
      ? [specifier.replace(/^(?:@[\w-]+\/[\w-]+|[@~#][\w-]*)\/?/, '').replace(/\.js$/, '')]
      : [];
  if (language === 'go' || language === 'ruby' || language === 'cpp')
    return [specifier.replace(/\.\w+$/, ''), beside(specifier.replace(/\.\w+$/, ''))];
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const module = specifier
    .slice(dots)
    .replace(/^(?:crate|super|self)(?:::|$)/, '')
    .split(/::|[.\\]/)
    .filter(Boolean)
    .join('/');
  const isRelative = dots > 0 || (language === 'rust' && !names.length);
  const inner =
    language === 'rust' && !/^(?:mod|lib|main)$/.test(stemOf(file))
      ? stemOf(file)
      : '../'.repeat(Math.max(0, dots - 1));
  const base = isRelative ? beside(posix.join(inner, module)) : module;
  return unique([base, ...names.map((name) => posix.join(base, name))]);
}

/** A leading slash marks a module path that is known from the root. */
function means(module: string, { path, form }: Target): boolean {
  const own = path.replace(/(?:\/(?:index|mod|__init__))?\.\w+$/, '');
  if (module.startsWith('/')) return module === `/${own}` || isUnder(module, `/${own}`);
  if (form === 'file' && languageOf(path) === 'go') return false;
  const parts = module.split('/');
  return (
    Boolean(module) &&
    (endsWithPath(module, own) || parts.some((_, at) => endsWithPath(own, parts.slice(0, at + 1).join('/'))))
  );
}
