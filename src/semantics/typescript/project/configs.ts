import { posix } from 'node:path';
import picomatch from 'picomatch';
import { ts } from 'ts-morph';
import { cached, once } from '../../../base/collections';
import { folderOf } from '../../../codebase/file-tree';

/** A `tsconfig.json`, with what it extends. Its paths are absolute. */
export interface Config {
  readonly options: ts.CompilerOptions;
  includes(path: string): boolean;
}

/** Reads a config, and then those that it refers to. */
export function configReader(host: ts.ParseConfigHost): (path: string) => readonly Config[] {
  const configs = new Map<string, readonly Config[]>();

  function read(path: string): readonly Config[] {
    // Configs may refer to each other.
    configs.set(path, []);
    if (!host.fileExists(path)) return [];
    const folder = folderOf(path);
    const matching = (patterns: readonly string[] = []): ((file: string) => boolean) => {
      const full = patterns.filter(Boolean).map((pattern) => posix.resolve(folder, pattern));
      const matcher = once(() => picomatch(full.flatMap((pattern) => [pattern, `${pattern}/**`])));
      return (file) => matcher()(file);
    };
    let isMatched: (file: string) => boolean = () => false;
    const readDirectory: ts.ParseConfigHost['readDirectory'] = (_, __, excludes, includes) => {
      const [isIn, isOut] = [matching(includes), matching(excludes)];
      isMatched = (file) => isIn(file) && !isOut(file);
      return [];
    };
    const json: unknown = ts.readConfigFile(path, (file) => host.readFile(file)).config;
    const parsed = ts.parseJsonConfigFileContent(json, { ...host, readDirectory }, folder);
    return [
      { options: parsed.options, includes: (file) => parsed.fileNames.includes(file) || isMatched(file) },
      ...(parsed.projectReferences ?? []).flatMap((reference) => configsAt(ts.resolveProjectReferencePath(reference))),
    ];
  }

  const configsAt = (path: string): readonly Config[] => cached(configs, path, () => read(path));
  return configsAt;
}
