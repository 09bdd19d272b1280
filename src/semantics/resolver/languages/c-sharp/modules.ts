import { cached, once } from '../../../../base/collections';
import { folderOf, isUnder } from '../../../../codebase/file-tree';
import { type Binding, type Scope, scopesAround } from '../../forms';
import { allMembers } from '../../hierarchy';
import { found, type ModuleRules, type Resolver } from '../../language';
import { declaredIn } from '../../scopes';
import { anyOf, type Module, type Type, UNKNOWN_TYPE, valueOf } from '../../types';
import { NAMESPACE_OF } from './library';

const NAMESPACE = /^\s*namespace\s+([\w.]+)/gm;

export function cSharpModules(resolver: Resolver): ModuleRules {
  const namespaces = new Map<string, Module>();
  const declarations = new Map<string, Binding[]>();
  const matching = (word: string, pattern: RegExp): string[] =>
    resolver.filesHolding(word).filter((file) => pattern.test(resolver.text(file)));
  const allNamespaces = once(
    () =>
      new Set(
        resolver
          .filesHolding('namespace', 'global')
          .flatMap((file) => Array.from(resolver.text(file).matchAll(NAMESPACE), (match) => match[1] ?? '')),
      ),
  );
  const projects = once(() =>
    resolver.tree.files.filter((file) => file.endsWith('.csproj')).sort((a, b) => b.length - a.length),
  );
  const projectOf = (path: string): string => projects().find((file) => isUnder(path, folderOf(file))) ?? '';

  function namespaceOf(scope: Scope): string {
    const blocks = scopesAround(scope).flatMap(({ kind, container }) =>
      kind === 'module' && container ? [container.name] : [],
    );
    return blocks.reverse().join('.') || (/^\s*namespace\s+([\w.]+)\s*;/m.exec(scope.file.text)?.[1] ?? '');
  }

  /** The project's top-level types of a name, in any namespace. */
  function typesNamed(name: string): Binding[] {
    if (!/^[A-Z]\w*$/.test(name)) return [];
    return cached(declarations, name, () =>
      matching(name, new RegExp(`\\b(?:class|struct|interface|enum|record|delegate\\s+\\S+)\\s+${name}\\b`))
        .flatMap((file) => declaredIn(resolver.file(file)?.declarations ?? []))
        .filter((one) => one.kind === 'type' && one.name === name && one.scope.kind === 'module'),
    );
  }

  /** Open, since a dependency or a generator may add to any namespace. What is imported whole or lies around is not. */
  function namespaceNamed(name: string, isOpen = false): Module {
    return cached(namespaces, `${name} ${isOpen}`, (): Module => ({
      name,
      isOpen,
      exportsImports: false,
      scopes: (type) =>
        typesNamed(type)
          .map(({ scope }) => scope)
          .filter((scope) => namespaceOf(scope) === name),
      child: (inner) =>
        isOpen && isNamespace(`${name}.${inner}`)
          ? { kind: 'module', module: namespaceNamed(`${name}.${inner}`, true) }
          : undefined,
      names: () => [],
    }));
  }

  function isNamespace(name: string): boolean {
    return [...allNamespaces()].some((one) => `${one}.`.startsWith(`${name}.`));
  }

  /** A folder of other files gives a namespace too: resources, markup, or code in F#. */
  function mayBeMade(namespace: string): boolean {
    return resolver.tree.files.some(
      (file) => !file.endsWith('.cs') && `.${folderOf(file).replaceAll('/', '.')}`.endsWith(`.${namespace}`),
    );
  }

  function resolve(specifier: string): Type | undefined {
    if (specifier.endsWith('.*')) return { kind: 'module', module: namespaceNamed(specifier.slice(0, -2)) };
    const path = specifier.split('.');
    const outer = path.slice(0, -1).join('.');
    const types = typesNamed(path.at(-1) ?? '').filter(({ scope }) => namespaceOf(scope) === outer);
    if (types.length) return anyOf(types.map((type) => resolver.meaningOf(type)));
    if (isNamespace(specifier)) return { kind: 'module', module: namespaceNamed(specifier, true) };
    const isOwn = path.length > 2 && allNamespaces().has(outer) && !/^(?:System|Microsoft)\b/.test(outer);
    return isOwn && !mayBeMade(specifier) ? undefined : { kind: 'external', path };
  }

  /** The usings that a file has from its project. */
  function globalUsings(path: string): string {
    const project = projectOf(path);
    const sources = matching('global', /^\W?global using/m).filter((file) => projectOf(file) === project);
    return [project, ...sources].map((file) => resolver.text(file)).join('\n');
  }

  /** Whether a file sees a namespace from outside the project. A project file brings some by itself. */
  function usesOutside(path: string): boolean {
    const usings = `${resolver.text(path)}\n${globalUsings(path)}`;
    const imported = usings.match(/(?<=\busing |<Using Include=")[\w.]+(?=[;"])/g) ?? [];
    return projectOf(path) !== '' || imported.some((name) => !isNamespace(name));
  }

  /** A well-known type whose namespace neither the file nor its project names, and which no other file has without it. */
  function lacksUsing(name: string, path: string): boolean {
    const namespace = NAMESPACE_OF.get(name);
    const project = projectOf(path);
    if (!namespace || !project || typesNamed(name).length) return false;
    const names = (text: string): boolean => text.includes(`${namespace};`) || text.includes(`"${namespace}"`);
    const shared = resolver.tree.files.filter((file) => /\.(?:props|targets)$/.test(file));
    const siblings = resolver.filesHolding(name).filter((file) => file !== path && projectOf(file) === project);
    return (
      ![globalUsings(path), ...[path, ...shared].map((file) => resolver.text(file))].some(names) &&
      !siblings.some((file) => !names(resolver.text(file)))
    );
  }

  /** An extension method may be the project's, or one of a dependency that other code calls and none declares. */
  function mayExtend(name: string): boolean {
    if (/^(?:Should|Adapt|Returns|Received|DidNotReceive)/.test(name)) return true;
    if (matching(name, new RegExp(`\\b${name}(?:<[^(]*>)?\\(\\s*this\\b`)).length) return true;
    return (
      resolver.filesHolding(name).length > 1 && !matching(name, new RegExp(`[\\w>?\\]] ${name}(?:<[^(]*>)?\\(`)).length
    );
  }

  return {
    resolve: ({ specifier }) => resolve(specifier),
    around(scope) {
      const path = namespaceOf(scope).split('.');
      const global = scope.parent
        ? []
        : (globalUsings(scope.file.path).match(/(?<=global using |<Using Include=")[\w.]+/g) ?? []);
      const outward = path.map((_, index) => path.slice(0, path.length - index).join('.'));
      return [...outward, ...global, ...(scope.parent ? [] : [''])].map((name) => namespaceNamed(name));
    },
    // Any using of a dependency may give a type, so only other names can be unknown.
    ambient({ name, role, scope, isGeneric }) {
      if (name === 'args' || /using static|Static="/.test(globalUsings(scope.file.path))) return UNKNOWN_TYPE;
      if (role !== 'call' && lacksUsing(name, scope.file.path)) return undefined;
      const isOwn = /[a-z][A-Z]/.test(name) && !isGeneric && typesNamed(name).length > 0;
      return role !== 'call' && /^[A-Z]/.test(name) && !isOwn && usesOutside(scope.file.path)
        ? UNKNOWN_TYPE
        : undefined;
    },
    importable({ name, role, scope }) {
      if (role !== 'call' && lacksUsing(name, scope.file.path)) return found(UNKNOWN_TYPE);
      const types = role === 'call' ? [] : typesNamed(name);
      const [only] = types;
      return only && found(types.length === 1 ? resolver.meaningOf(only) : UNKNOWN_TYPE, types);
    },
    isNeverHidden: ({ name, role, scope: { file } }) =>
      (role === 'type' && lacksUsing(name, file.path)) ||
      (role !== 'call' && /^[A-Z]/.test(name) && !usesOutside(file.path) && !/\bpartial\b/.test(file.text)),
    mayHave: (type, { name, role }) => type.kind === 'instance' && role === 'call' && mayExtend(name),
    mayOverload: (_, seen) =>
      seen.some(({ kind, name, scope: { container } }) => {
        if (kind !== 'function' || !container || name === container.name) return false;
        return /^(?:ToString|Equals)$/.test(name) || allMembers(resolver, valueOf(container)).isOpen || mayExtend(name);
      }),
  };
}
