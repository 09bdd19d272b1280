import { posix } from 'node:path';
import { ts } from 'ts-morph';
import { cached, once } from '../../../base/collections';
import type { Files } from '../../../codebase/codebase';
import { isCopy } from '../../../codebase/derived';
import { folderOf, foldersAround } from '../../../codebase/file-tree';

const BUILD_FOLDER = /^(?:dist|build|lib|out)\/(?:(?:esm?|cjs|types|src)\/)?/;
const BUILT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/;
const SAMPLE = /(?:^|\/)(?:__)?(?:fixtures?|testdata|templates?)(?:__)?\//;

/** The project's own packages. */
export interface Packages {
  /** The folder of the nearest package.json. */
  folderOf(file: string): string;
  /** A package.json around the file lists the specifier's package. */
  isDependency(specifier: string, file: string): boolean;
  /**
   * Where the source of `name/subpath` may be, without extension, the likeliest first; undefined where the project has no
   * such package. `isListed` says that the package's manifest names this entry, so that a build may make it.
   */
  sourcesOf(specifier: string): { readonly paths: readonly string[]; readonly isListed: boolean } | undefined;
}

export function textIn(files: Files, path: string): string | undefined {
  const content = files.read(path);
  return content.status === 'text' ? content.text : undefined;
}

export function packageNameOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

export function openPackages(files: Files): Packages {
  const manifests = new Map<string, Record<string, unknown>>();
  const manifestAt = (path: string): Record<string, unknown> =>
    cached(manifests, path, () => fieldsOf(ts.readConfigFile(path, () => textIn(files, path)).config));
  const all = once(() =>
    files.tree
      .filesEndingWith('package.json')
      .filter((path) => !isCopy(path) && !SAMPLE.test(path))
      .sort((a, b) => a.length - b.length),
  );

  return {
    folderOf: (file) =>
      foldersAround(folderOf(file)).find((folder) => files.tree.hasFile(posix.join(folder, 'package.json'))) ?? '',
    isDependency: (specifier, file) =>
      foldersAround(folderOf(file))
        .flatMap((folder) => Object.entries(manifestAt(posix.join(folder, 'package.json'))))
        .some(([key, listed]) => /dependencies$/i.test(key) && packageNameOf(specifier) in fieldsOf(listed)),
    sourcesOf(specifier) {
      const name = packageNameOf(specifier);
      const naming = new RegExp(`"name"\\s*:\\s*"${name.replace(/[^\w@/-]/g, '.')}"`);
      const path = all().find((one) => naming.test(textIn(files, one) ?? '') && manifestAt(one).name === name);
      if (!path) return undefined;
      const { exports, source, types, module, main } = manifestAt(path);
      const subpath = `.${specifier.slice(name.length)}`;
      const listed = stringsIn(
        subpath === '.'
          ? [source, fieldsOf(exports)['.'] ?? conditionsOf(exports), types, module, main]
          : fieldsOf(exports)[subpath],
      );
      const paths = [...listed, ...matchingPatterns(exports, subpath), subpath === '.' ? 'index' : subpath]
        .map((target) => posix.normalize(target).replace(BUILT_EXTENSION, ''))
        .flatMap((target) => [`src/${target.replace(BUILD_FOLDER, '')}`, target.replace(BUILD_FOLDER, ''), target]);
      return {
        paths: paths.map((inner) => posix.join(folderOf(path), inner)),
        isListed: subpath === '.' || listed.length > 0,
      };
    },
  };
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

function stringsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(fieldsOf(value)).flatMap(stringsIn);
}

/** `exports` where it describes only the main entry. */
function conditionsOf(exports: unknown): unknown {
  return Object.keys(fieldsOf(exports)).some((key) => key.startsWith('.')) ? undefined : exports;
}

function matchingPatterns(exports: unknown, subpath: string): string[] {
  return Object.entries(fieldsOf(exports)).flatMap(([pattern, targets]) =>
    pattern.includes('*') ? substituted(pattern, stringsIn(targets), subpath) : [],
  );
}

/** The targets with what the pattern's `*` stands for in the specifier; none where it does not match. */
export function substituted(pattern: string, targets: readonly string[], specifier: string): string[] {
  const [head = '', tail] = pattern.split('*');
  if (tail === undefined) return specifier === head ? [...targets] : [];
  if (!specifier.startsWith(head) || !specifier.endsWith(tail)) return [];
  const middle = specifier.slice(head.length, specifier.length - tail.length);
  return targets.map((target) => target.split('*').join(middle));
}
