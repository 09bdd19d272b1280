import { posix } from 'node:path';
import picomatch from 'picomatch';
import { cached, groupBy, unique } from '../../base/collections';
import { isCopy } from '../../codebase/derived';
import { endsWithPath, type FileTree, folderOf, isUnder, nameOf } from '../../codebase/file-tree';
import { isGlob, namesFile } from '../../plan/path-syntax';

/** What a written path means in the codebase today. */
export interface Location {
  /** From the root where that is known, else as much of its end as the plan gives. */
  readonly path: string;
  readonly form: 'file' | 'folder' | 'glob' | 'outside' | 'other-repository';
  /** The files or folders that it may mean, likeliest first. One alone is certain; none, and nothing is there. */
  readonly matches: readonly string[];
  /** It is written from the folder that most of the plan's paths start in. */
  readonly isFromBase?: boolean;
}

const ROOTED = /^(?:[A-Za-z]:|~)?\//;
const SYSTEM = /^\/(?:Users|home|root|tmp|etc|usr|var|opt|srv|mnt)\//;

/** Resolves a plan's paths. They are read together, since the full ones tell what the partial ones mean. */
export function locator(
  tree: FileTree,
  root: string,
  planFolder: string | undefined,
  written: readonly string[],
  created: readonly string[],
): (path: string) => Location {
  const paths = unique(written);
  const creations = new Set(created);
  const newFolders = foldersAfterSlash(tree, paths, created);
  const startsWithSlash = (path: string): boolean => {
    const [before, first = ''] = path.split('/');
    return !before && (tree.hasFolder(first) || tree.hasFile(first) || newFolders.has(first));
  };
  const roots = unique([
    `${root.replaceAll('\\', '/')}/`,
    ...paths.flatMap((path) => foreignRoot(tree, nameOf(root), path) ?? []),
  ]).filter((prefix) => !newFolders.has(prefix.slice(1, -1)));
  const ownName = repositoryName(tree, paths, creations);
  // A file to create that has a namesake in some folder is no sign that the plan starts there.
  const startsAtRoot = (path: string): boolean => path.includes('/') && tree.hasFolder(path.split('/')[0] ?? '');
  const relatives = paths
    .filter((path) => !(creations.has(path) && startsAtRoot(path)))
    .flatMap((path) => relativeTo(path) ?? []);
  const certain = relatives.flatMap((path) => {
    const [match, another] = tree.hasFile(path) ? [path] : tree.filesEndingWith(path);
    return match && !another ? [{ path, match }] : [];
  });
  const named = new Set(certain.map(({ match }) => match));
  const namedFolders = new Set([...named].map(folderOf));
  const votes = groupBy(
    certain.filter(({ path }) => path.includes('/')),
    ({ path, match }) => match.slice(0, -path.length),
  );
  const [base = ''] = [...votes.keys()].sort((a, b) => (votes.get(b)?.length ?? 0) - (votes.get(a)?.length ?? 0));
  const byName = groupBy(paths, nameOf);
  const locations = new Map<string, Location>();
  const located = (path: string): Location => cached(locations, path, () => locate(path));

  function relativeTo(path: string): string | undefined {
    if (path.startsWith('../')) {
      const joined = posix.join(planFolder ?? '', path);
      // Seen from the plan's folder it may stay inside, and still be meant from the root.
      const isThere = tree.hasFile(joined) || tree.hasFolder(folderOf(joined)) || !folderOf(joined);
      if (isThere && !joined.startsWith('../')) return joined;
      // A link that climbs too few or too many folders, as in a plan that has moved, still leads to the root.
      const tail = path.replace(/^(?:\.\.\/)+/, '');
      const isInside = tree.hasFile(tail) || (folderOf(tail).includes('/') && tree.hasFolder(folderOf(tail)));
      return tail.includes('/') && isInside ? tail : undefined;
    }
    if (!ROOTED.test(path)) return ownName && path.startsWith(ownName) ? path.slice(ownName.length) : path;
    const prefix = roots.find((candidate) =>
      /^\w:/.test(path) ? path.toLowerCase().startsWith(candidate.toLowerCase()) : path.startsWith(candidate),
    );
    if (prefix) return path.slice(prefix.length);
    return startsWithSlash(path) ? path.slice(1) : undefined;
  }

  function likeliest(path: string, matches: readonly string[]): readonly string[] {
    const beside = posix.join(planFolder ?? '', path);
    const tests = [
      (match: string): boolean =>
        Boolean(base) && match === base + path && (path.includes('/') || !matches.includes(path)),
      (match: string): boolean => match === path && path.includes('/'),
      (match: string): boolean => match === path || named.has(match),
      (match: string): boolean => match === beside,
      (match: string): boolean => namedFolders.has(folderOf(match)),
      (match: string): boolean => Boolean(base) && isUnder(match, base.slice(0, -1)),
    ];
    return tests.map((test) => matches.filter(test)).find((passed) => passed.length) ?? matches;
  }

  function locate(original: string): Location {
    const relative = relativeTo(original);
    if (relative === undefined) return { path: original, form: 'outside', matches: [] };
    const path = posix.normalize(relative).replace(/\/$/, '');
    if (isGlob(path)) {
      const isMatch = picomatch(`**/${path}`, { dot: true });
      const literal = path
        .split(/[*?]|\{.*\}/)
        .reduce((a, b) => (b.length > a.length ? b : a))
        .replace(/^\/|\/$/g, '');
      return { path, form: 'glob', matches: tree.files.filter((file) => file.includes(literal) && isMatch(file)) };
    }
    const isFull = !base && creations.has(original) && startsAtRoot(path);
    const alike = relative.endsWith('/') ? [] : ownFirst(tree.filesEndingWith(path), path);
    const files = isFull ? alike.filter((file) => file === path) : alike;
    const other = namesake(original, path, files);
    if (other && (files.length || other.form === 'outside')) return other;
    // "The `.module.css` files" gives an ending.
    const ending = !files.length && /^\.[^/]+\.\w+$/.test(path) ? tree.files.filter((file) => file.endsWith(path)) : [];
    if (ending.length) return { path: `*${path}`, form: 'glob', matches: ending };
    const folders = files.length ? [] : tree.foldersEndingWith(path);
    const form = files.length || (!folders.length && namesFile(relative)) ? 'file' : 'folder';
    const matches = likeliest(path, files.length ? files : folders.length ? folders : otherSpellings(path));
    return {
      path: matches.length > 1 ? path : (matches[0] ?? placed(path)),
      form,
      matches,
      isFromBase: matches[0] === base + path,
    };
  }

  /** A short path means the new or outside file that the plan gives in full, unless the plan gives one of `files` in full too. */
  function namesake(original: string, path: string, files: readonly string[]): Location | undefined {
    const fuller = (byName.get(nameOf(path)) ?? []).filter(
      (other) => other.length > original.length && endsWithPath(other, path),
    );
    const places = files.includes(path) ? [] : fuller.map(located);
    if (places.some(({ matches }) => matches.length)) return undefined;
    return places.find(({ form }) => form === 'outside') ?? places.find((_, at) => creations.has(fuller[at] ?? ''));
  }

  /** A path that is not there starts in the base under which most of its folders exist. */
  function placed(path: string): string {
    const depthUnder = (start: string): number =>
      path.split('/').findIndex((_, at, parts) => !tree.hasFolder(start + parts.slice(0, at + 1).join('/')));
    const starts = path.includes('/') ? unique([base, '', ...votes.keys()]).slice(0, 6) : [''];
    const best = starts.reduce((a, b) => (depthUnder(b) > depthUnder(a) ? b : a));
    // The plan's own longer path to a file of that name says more than the folders do.
    const fuller = (byName.get(nameOf(path)) ?? []).filter(
      (other) => other.endsWith(`/${path}`) && !ROOTED.test(other),
    );
    const isGivenElsewhere = fuller.length > 0 && !fuller.some((other) => endsWithPath(best + path, other));
    return depthUnder(best) > 0 && !isGivenElsewhere ? best + path : path;
  }

  /** `tax.js` as an import spells `tax.ts`; a path may also begin with an alias or the repository's own name. */
  function otherSpellings(path: string): readonly string[] {
    const [first = '', ...rest] = path.split('/');
    const tail = rest.join('/');
    const source =
      /\.m?jsx?$/.test(path) && !path.includes('/src/') && !path.startsWith('src/')
        ? [path.replace(/js(x?)$/, 'ts$1')]
        : [];
    const unprefixed = tail && (first === nameOf(root) || /^[@~]/.test(first)) ? [tail] : [];
    return [...source, ...unprefixed].flatMap((other) => tree.filesEndingWith(other));
  }

  return located;
}

/** A short path never means a vendored or built copy where the project has a file of its own by that name. */
function ownFirst(files: readonly string[], path: string): readonly string[] {
  const own = files.filter((file) => file === path || !isCopy(file));
  return own.length ? own : files;
}

/** The new top folders of a plan that writes the repository's root as `/`. */
function foldersAfterSlash(tree: FileTree, paths: readonly string[], created: readonly string[]): ReadonlySet<string> {
  if (!paths.some((path) => path.startsWith('/') && tree.hasFile(path.slice(1)))) return new Set();
  return new Set(created.flatMap((path) => (SYSTEM.test(path) ? [] : (/^\/([^/]+)\//.exec(path)?.[1] ?? []))));
}

/**
 * A first folder that is not in the repository, though several paths are right without it. Files to create speak against
 * that: a new package has a `Cargo.toml` and a `src/lib.rs` of its own.
 */
function repositoryName(tree: FileTree, paths: readonly string[], created: ReadonlySet<string>): string | undefined {
  const isNew = (path: string): boolean => created.has(path) || created.has(`/${path}`);
  const isPackage = (prefix: string, same: readonly string[]): boolean =>
    same.filter(isNew).length >= same.length / 2 || tree.filesIn('').some((file) => isNew(prefix + file));
  const prefixed = paths.filter(
    (path) => /^\w[^/]*\/.*\//.test(path) && tree.hasFile(path.slice(path.indexOf('/') + 1)),
  );
  const byPrefix = groupBy(prefixed, (path) => path.slice(0, path.indexOf('/') + 1));
  return [...byPrefix].find(
    ([prefix, same]) =>
      same.length > 1 && !isPackage(prefix, same) && !tree.foldersEndingWith(prefix.slice(0, -1)).length,
  )?.[0];
}

/** Where the repository lay on the author's machine, if this absolute path shows it. */
function foreignRoot(tree: FileTree, rootName: string, path: string): string | undefined {
  if (!ROOTED.test(path) || /^~\/\.|^\/(?:tmp|etc|usr|var)\//.test(path)) return undefined;
  const match = tree
    .filesNamedLike(nameOf(path))
    .filter((file) => endsWithPath(path, file))
    .sort((a, b) => b.length - a.length)[0];
  if (match?.includes('/')) return path.slice(0, -match.length);
  const at = path.lastIndexOf(`/${rootName}/`);
  return at > 0 ? path.slice(0, at + rootName.length + 2) : undefined;
}
