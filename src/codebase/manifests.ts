import { posix } from 'node:path';
import { cached } from '../base/collections';
import { type Codebase, textOf } from './codebase';
import { folderOf, nameOf } from './file-tree';
import { lineAt } from './lexical';
import type { Manifest } from './manifest-schema';
import type { Content } from './source';

export interface Script {
  readonly name: string;
  readonly file: string;
  readonly line: number;
}

const DEPENDENCY_LISTS =
  /^(?:package\.json|go\.mod|Cargo\.toml|pyproject\.toml|requirements.*\.txt|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?)$/;
const manifests = new WeakMap<Content, Promise<Manifest | undefined>>();

async function readManifest(codebase: Codebase, path: string): Promise<Manifest | undefined> {
  const content = await codebase.read(path);
  if (content.status !== 'text') return undefined;
  return cached(manifests, content, async () => (await import('./manifest-schema')).parseManifest(content.text));
}

/** The scripts of every package in the codebase; undefined where it has no package.json. */
export async function packageScripts(codebase: Codebase): Promise<Script[] | undefined> {
  const files = (await codebase.tree()).filesEndingWith('package.json').toSorted((a, b) => a.length - b.length);
  const scripts = await Promise.all(
    files.map(async (file) => {
      const text = (await textOf(codebase, file)) ?? '';
      const names = Object.keys((await readManifest(codebase, file))?.scripts ?? {});
      return names.map((name) => ({
        name,
        file,
        line: lineAt(text, text.indexOf(JSON.stringify(name), text.indexOf('"scripts"'))),
      }));
    }),
  );
  return files.length ? scripts.flat() : undefined;
}

/** The targets of every makefile; undefined where there is none, or where one makes up targets as it runs. */
export async function makeTargets(codebase: Codebase): Promise<Script[] | undefined> {
  const files = (await codebase.tree()).files.filter((file) => /(?:^|\/)(?:GNU)?makefile$|\.mk$/i.test(file));
  const targets = await Promise.all(
    files.map(async (file) => {
      const text = (await textOf(codebase, file)) ?? '';
      return [...text.matchAll(/^([^\s:=#][^:=#\n]*)::?(?!=)/gm)].flatMap((rule) =>
        (rule[1] ?? '')
          .trim()
          .split(/\s+/)
          .map((name) => ({ name, file, line: lineAt(text, rule.index) })),
      );
    }),
  );
  return files.length && !targets.flat().some(({ name }) => name === '%' || name === '.DEFAULT')
    ? targets.flat()
    : undefined;
}

export async function isDependency(codebase: Codebase, name: string): Promise<boolean> {
  const lists = (await codebase.tree()).files.filter((file) => DEPENDENCY_LISTS.test(nameOf(file)));
  const texts = await Promise.all(lists.map((file) => textOf(codebase, file)));
  return texts.some((text) => text?.split(/[^\w@./-]+/).includes(name));
}

/** What the `paths` of the importer's tsconfig.json make of a specifier. */
export async function pathAliases(codebase: Codebase, importer: string, specifier: string): Promise<string[]> {
  const tree = await codebase.tree();
  let folder = folderOf(importer);
  while (folder && !tree.hasFile(`${folder}/tsconfig.json`)) folder = folderOf(folder);
  const configs = [posix.join(folder, 'tsconfig.json')];
  for (const config of configs) {
    const { compilerOptions: options, extends: bases = [] } = (await readManifest(codebase, config)) ?? {};
    if (options?.paths) {
      return Object.entries(options.paths).flatMap(([pattern, targets]) => {
        const [head = '', tail] = pattern.split('*');
        const matches =
          tail === undefined
            ? specifier === head
            : head !== '' && specifier.startsWith(head) && specifier.endsWith(tail);
        const middle = specifier.slice(head.length, specifier.length - (tail?.length ?? 0));
        return matches
          ? targets.map((target) =>
              posix.join(folderOf(config), options.baseUrl ?? '.', target.split('*').join(middle)),
            )
          : [];
      });
    }
    configs.push(
      ...[bases]
        .flat()
        .map((base) => posix.join(folderOf(config), base.replace(/(?:\.json)?$/, '.json')))
        .filter((base) => !configs.includes(base)),
    );
  }
  return [];
}
