import { cached, unique } from '../../../../base/collections';
import { isCopy } from '../../../../codebase/derived';
import { folderOf, foldersAround, nameOf } from '../../../../codebase/file-tree';
import type { NameTerm } from '../../forms';
import { declaredElsewhere } from '../../importable';
import { found, type Found, type Resolver } from '../../language';
import { type Module, type Type, UNKNOWN_TYPE } from '../../types';
import { STANDARD_MODULES, usualPathOf } from './standard-names';
import { FIXTURE, TEST_FILE } from './test-syntax';

export type FindModule = (specifier: string, importer: string) => Type | undefined;

/** Modules that a build writes, and that are seldom committed. */
const BUILT_MODULE = /^_|_pb2(?:_grpc)?$|^local_settings$/;
const MODULE_ATTRIBUTE = /^__(?:file|name|doc|path|dict|package|spec|loader|class)__$/;
/** A top folder with no `__init__.py` may only share its name with a dependency, unless it holds this many packages. */
const PACKAGES_OF_A_NAMESPACE = 2;

function join(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function moduleFinder(resolver: Resolver): FindModule {
  const { tree } = resolver;
  const modules = new Map<string, Type | undefined>();
  const isPackage = (folder: string): boolean => tree.hasFile(join(folder, '__init__.py'));

  /** `path` has no extension. */
  function moduleAt(path: string, name: string): Type | undefined {
    return cached(modules, `${path} ${name}`, (): Type | undefined => {
      const file = [join(path, '__init__.py'), `${path}.py`, join(path, '__init__.pyi'), `${path}.pyi`].find((one) =>
        tree.hasFile(one),
      );
      const inside = file && !isPackage(path) ? [] : tree.filesUnder(path).filter((one) => one.endsWith('.py'));
      if (!file && !inside.length)
        return tree.hasFile(`${path}.pyx`) || tree.hasFolder(path) ? UNKNOWN_TYPE : undefined;
      const children = (): string[] =>
        unique(inside.map((one) => one.slice(path ? path.length + 1 : 0).replace(/\/.*|\.py$/, '')));
      const isNamespace = !file && !foldersAround(path).some(isPackage);
      const module: Module = {
        name,
        definition: file ? { name, file, at: 0 } : undefined,
        scopes: () => [file && resolver.file(file)?.scope].flatMap((scope) => scope || []),
        child: (child) =>
          MODULE_ATTRIBUTE.test(child)
            ? UNKNOWN_TYPE
            : inside.length
              ? moduleAt(join(path, child), `${name}.${child}`)
              : undefined,
        names: () => [...((file && resolver.file(file)?.scope.bindings.keys()) || []), ...children()],
        isOpen: isNamespace && children().filter((one) => isPackage(join(path, one))).length < PACKAGES_OF_A_NAMESPACE,
      };
      return { kind: 'module', module };
    });
  }

  function descend(from: Type | undefined, parts: readonly string[]): Type | undefined {
    const [next, ...rest] = parts;
    if (!next || from?.kind !== 'module') return from;
    const child = from.module.child?.(next);
    if (child) return descend(child, rest);
    const makesModules = /\bsys\.(?:modules|meta_path)\b/.test(resolver.text(from.module.definition?.file ?? ''));
    return from.module.isOpen || makesModules || BUILT_MODULE.test(next) ? UNKNOWN_TYPE : undefined;
  }

  /** The folders that an absolute import may start from: those around the importer first. */
  function rootsFor(top: string, importer: string): string[] {
    const near = foldersAround(folderOf(importer)).flatMap((folder) => [folder, join(folder, 'src')]);
    const far = tree
      .filesEndingWith(`${top}/__init__.py`)
      .filter((file) => !isCopy(file))
      .map((file) => folderOf(folderOf(file)))
      .filter(
        (folder) => !foldersAround(folder).some(isPackage) && !/(?:^|\/)(?:fixtures|testdata|examples)\b/.test(folder),
      );
    return unique([...near, ...far]).filter((folder) => !folder || nameOf(folder) === 'src' || !isPackage(folder));
  }

  return (specifier, importer) => {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const parts = specifier.slice(dots).split('.').filter(Boolean);
    if (dots) {
      const folder = foldersAround(folderOf(importer))[dots - 1];
      const base = folder === undefined ? undefined : moduleAt(folder, nameOf(folder));
      return descend(base?.kind === 'module' ? { ...base, module: { ...base.module, isOpen: false } } : base, parts);
    }
    const [top = '', ...rest] = parts;
    const tops = STANDARD_MODULES.has(top)
      ? []
      : rootsFor(top, importer)
          .filter((root) => `${join(root, top)}.py` !== importer)
          .flatMap((root) => moduleAt(join(root, top), top) ?? [])
          .filter((type) => type.kind === 'module');
    const reached = tops.map((type) => descend(type, rest));
    const module = reached.find((type) => type?.kind === 'module');
    if (module && (rest.length || !module.module.isOpen)) return module;
    if (tops.some((type) => !type.module.isOpen)) return reached.find((type) => type !== undefined);
    // A script may put any folder on its path.
    const isLoose =
      !STANDARD_MODULES.has(top) && tree.filesEndingWith(`${top}.py`).some((file) => !isPackage(folderOf(file)));
    return module ?? (isLoose ? UNKNOWN_TYPE : { kind: 'external', path: parts });
  };
}

export function importable(resolver: Resolver, term: NameTerm): Found | undefined {
  const { name } = term;
  const usual = usualPathOf(name);
  if (usual) return found(resolver.external(usual));
  if (name === 'self' || name === 'cls') return undefined;
  return declaredElsewhere(resolver, term, {
    declares: new RegExp(`^(?:(?:async )?def |class )${name}\\b|^${name}\\s*[:=]`, 'm'),
    imports: new RegExp(`^(?:from \\S+ )?import (?:\\([^)]*|.*)(?<![\\w.])${name}\\b(?! as)`, 'm'),
    // A test's helpers are its own, and a lower-case value is more likely a local of the same name.
    isOffered: ({ kind, scope, shape }) =>
      !TEST_FILE.test(scope.file.path) &&
      (kind !== 'value' || /^_?[A-Z]/.test(name)) &&
      !shape().marks?.some((mark) => FIXTURE.test(mark)),
  });
}
