import { posix } from 'node:path';
import { cached } from '../../../../base/collections';
import { folderOf } from '../../../../codebase/file-tree';
import { type Scope, scopesAround } from '../../forms';
import type { ModuleRules, Resolver } from '../../language';
import { type Module, UNKNOWN_TYPE } from '../../types';

const INCLUDE = /(?<=^[ \t]*#[ \t]*include[ \t]*["<])[^">\n]+/gm;

/** A macro or a system header may give any bare name, so none is a fault. */
export function cppModules(resolver: Resolver): ModuleRules {
  const { tree } = resolver;
  const closures = new Map<string, string[]>();

  function headerOf(specifier: string, from: string): string | undefined {
    const beside = posix.join(folderOf(from), specifier);
    const others = tree.filesEndingWith(specifier);
    return tree.hasFile(beside) ? beside : others.length === 1 ? others[0] : undefined;
  }

  /** A file, and all that it includes through any other. */
  function closureOf(path: string): string[] {
    return cached(closures, path, () => {
      const files = new Set([path]);
      for (const file of files)
        for (const specifier of resolver.text(file).match(INCLUDE) ?? []) files.add(headerOf(specifier, file) ?? file);
      return [...files];
    });
  }

  function pathOf(scope: Scope): string[] {
    return scopesAround(scope)
      .flatMap(({ kind, container }) => (kind === 'module' && container ? [container.name] : []))
      .reverse();
  }

  function within(scope: Scope, [first, ...rest]: readonly string[]): Scope[] {
    if (!first) return [scope];
    const blocks = scope.bindings.get(first)?.filter(({ kind }) => kind === 'module') ?? [];
    return blocks.flatMap((block) => block.shape().members ?? []).flatMap((inner) => within(inner, rest));
  }

  /** A namespace, as far as one file sees it. */
  function namespaceAt(path: readonly string[], from: string): Module {
    const scopes = (name: string): Scope[] =>
      closureOf(from)
        .filter((file) => resolver.text(file).includes(name))
        .flatMap((file) => resolver.file(file)?.scope ?? [])
        .flatMap((scope) => within(scope, path));
    return { name: path.join('::'), isOpen: true, scopes, names: () => [] };
  }

  return {
    resolve: ({ specifier, scope }) =>
      specifier.startsWith('.') && !headerOf(specifier, scope.file.path) ? undefined : UNKNOWN_TYPE,
    moduleOf: ({ name, scope }) => ({ kind: 'module', module: namespaceAt([...pathOf(scope), name], scope.file.path) }),
    around: (scope) => [namespaceAt(pathOf(scope), scope.file.path)],
    ambient: () => UNKNOWN_TYPE,
    importable: () => undefined,
    // A function that is declared apart from the one seen may have defaults or overloads, and a macro may stand for it.
    mayOverload: ({ scope }, seen) =>
      seen.some(({ name, kind, owner, scope: home }) => {
        if (kind !== 'function' || owner || !name) return true;
        const isElsewhere = (file: string): boolean =>
          file !== home.file.path && resolver.text(file).includes(` ${name}(`);
        return home.kind !== 'members' && closureOf(scope.file.path).slice(1).some(isElsewhere);
      }),
  };
}
