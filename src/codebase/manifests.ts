import { posix } from 'node:path';
import { cached } from '../base/collections';
import { type Codebase, textOf } from './codebase';
import { folderOf, nameOf } from './file-tree';
import type { Manifest } from './manifest-schema';
import type { Content } from './source';

const DEPENDENCY_LISTS =
  /^(?:package\.json|go\.mod|Cargo\.toml|pyproject\.toml|requirements.*\.txt|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?)$/;
const manifests = new WeakMap<Content, Promise<Manifest | undefined>>();

export async function readManifest(codebase: Codebase, path: string): Promise<Manifest | undefined> {
  const content = await codebase.read(path);
  if (content.status !== 'text') return undefined;
  return cached(manifests, content, async () => (await import('./manifest-schema')).parseManifest(content.text));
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
