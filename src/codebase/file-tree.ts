import { groupBy, once } from '../base/collections';

/** The listed files of a codebase, for look-up by path. */
export interface FileTree {
  readonly files: readonly string[];
  hasFile(path: string): boolean;
  hasFolder(path: string): boolean;
  /** Files whose path is `tail` or ends with `/tail`. */
  filesEndingWith(tail: string): readonly string[];
  foldersEndingWith(tail: string): readonly string[];
  /** Files whose name is `name` in any letter case. */
  filesNamedLike(name: string): readonly string[];
  filesUnder(folder: string): readonly string[];
  /** The files directly in a folder; `''` is the root. */
  filesIn(folder: string): readonly string[];
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A file's name up to its first dot. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\..*/, '');
}

export function isTestFile(path: string): boolean {
  return /(?:^|\/)(?:tests?|__tests__|spec|e2e)\/|(?:^|\/)(?:test_|conftest)[^/]*$|[._-](?:test|spec)s?\.[^/]+$|Tests?\.\w+$/.test(
    path,
  );
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** A folder and each one above it, up to the root, which is ''. */
export function foldersAround(folder: string): string[] {
  return folder ? [folder, ...foldersAround(folderOf(folder))] : [''];
}

export function endsWithPath(path: string, tail: string): boolean {
  return path === tail || path.endsWith(`/${tail}`);
}

export function isUnder(path: string, folder: string): boolean {
  return folder === '' || path.startsWith(`${folder}/`);
}

export function fileTree(files: readonly string[]): FileTree {
  const all = new Set(files);
  const byName = once(() => groupBy(files, (file) => nameOf(file).toLowerCase()));
  const byFolder = once(() => groupBy(files, folderOf));
  const folders = once(() => {
    const found = new Set<string>();
    for (let folder of byFolder().keys())
      for (; folder && !found.has(folder); folder = folderOf(folder)) found.add(folder);
    return found;
  });
  const foldersByName = once(() => groupBy(folders(), nameOf));
  const filesNamedLike = (name: string): readonly string[] => byName().get(name.toLowerCase()) ?? [];
  return {
    files,
    filesNamedLike,
    hasFile: (path) => all.has(path),
    hasFolder: (path) => folders().has(path),
    filesEndingWith: (tail) => filesNamedLike(nameOf(tail)).filter((file) => endsWithPath(file, tail)),
    foldersEndingWith: (tail) =>
      (foldersByName().get(nameOf(tail)) ?? []).filter((folder) => endsWithPath(folder, tail)),
    filesUnder(folder) {
      if (folder && !folders().has(folder)) return [];
      const prefix = folder && `${folder}/`;
      return [...byFolder().keys()]
        .filter((inner) => inner === folder || inner.startsWith(prefix))
        .flatMap((inner) => byFolder().get(inner) ?? []);
    },
    filesIn: (folder) => byFolder().get(folder) ?? [],
  };
}

/**
 * A tree without the files at `replaced`, and then with `written`. The usual questions are answered from the indexes
 * of `base`, since a plan changes few files of many.
 */
export function changedTree(base: FileTree, replaced: ReadonlySet<string>, written: readonly string[]): FileTree {
  const own = fileTree(written);
  const joined = (ask: (tree: FileTree) => readonly string[]): string[] => [
    ...ask(base).filter((file) => !replaced.has(file)),
    ...ask(own),
  ];
  const files = once(() => joined((tree) => tree.files));
  const whole = once(() => fileTree(files()));
  const shrunk = new Set([...replaced].flatMap((file) => foldersAround(folderOf(file))));
  const keepsFolder = (path: string): boolean =>
    base.hasFolder(path) && (!shrunk.has(path) || base.filesUnder(path).some((file) => !replaced.has(file)));
  return {
    get files() {
      return files();
    },
    hasFile: (path) => own.hasFile(path) || (base.hasFile(path) && !replaced.has(path)),
    hasFolder: (path) => own.hasFolder(path) || keepsFolder(path),
    filesNamedLike: (name) => joined((tree) => tree.filesNamedLike(name)),
    filesEndingWith: (tail) => joined((tree) => tree.filesEndingWith(tail)),
    filesIn: (folder) => joined((tree) => tree.filesIn(folder)),
    filesUnder: (folder) => whole().filesUnder(folder),
    foldersEndingWith: (tail) => whole().foldersEndingWith(tail),
  };
}
