import { cached } from '../base/collections';
import { type Codebase, textOf } from './codebase';
import { nameOf } from './file-tree';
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
