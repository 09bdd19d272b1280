import { posix } from 'node:path';
import { cached } from '../../../../base/collections';
import { folderOf, nameOf } from '../../../../codebase/file-tree';
import { type Scope, scopesAround } from '../../forms';
import { declaredElsewhere } from '../../importable';
import { found, type ModuleRules, type Resolver } from '../../language';
import { declaredIn } from '../../scopes';
import { moduleOfScope, type Type, UNKNOWN_TYPE } from '../../types';
import { cratesOf } from './crates';
import { STANDARD_CRATES, USUAL_IMPORTS } from './library';

/** Within a package, the files that Cargo compiles as crates. */
const CRATE_ROOT = /^(?:build|src\/(?:lib|main)|(?:src\/bin|tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;

export function rustModules(resolver: Resolver): ModuleRules {
  const { tree } = resolver;
  const crates = cratesOf(resolver);
  const parents = new Map<string, Scope | undefined>();
  const included = new Map<string, boolean>();
  const isRoot = (file: string): boolean =>
    CRATE_ROOT.test(file.slice(crates.packageOf(file)?.length)) || /(?:^|\/)(?:lib|main)\.rs$/.test(file);

  /** The folder that holds the files of a module's children. */
  function folderFor({ file, parent, container }: Scope): string {
    if (parent && container) return posix.join(folderFor(moduleAround(parent)), container.name);
    return isRoot(file.path) || nameOf(file.path) === 'mod.rs'
      ? folderOf(file.path)
      : file.path.slice(0, -'.rs'.length);
  }

  function childFile(scope: Scope, name: string): string | undefined {
    const path = posix.join(folderFor(scope), name);
    return [`${path}.rs`, `${path}/mod.rs`].find((file) => tree.hasFile(file) && !/^(?:lib|main|mod)$/.test(name));
  }

  /** A binary reaches the modules of the library beside it by the crate's name, and not as its own. */
  function isOfLibrary({ file: { path }, parent }: Scope, name: string): boolean {
    const library = !parent && nameOf(path) === 'main.rs' ? posix.join(folderOf(path), 'lib.rs') : undefined;
    return library !== undefined && tree.hasFile(library) && resolver.text(library).includes(`pub mod ${name};`);
  }

  /** A file counts as a module even before a plan adds its `mod` line. */
  function moduleOf(scope: Scope | undefined, name: string): Type {
    if (!scope) return UNKNOWN_TYPE;
    const child = (inner: string): Type | undefined => {
      const file = scope.bindings.has(inner) || isOfLibrary(scope, inner) ? undefined : childFile(scope, inner);
      return file ? moduleOf(resolver.file(file)?.scope, inner) : undefined;
    };
    return { kind: 'module', module: moduleOfScope(name, scope, child) };
  }

  /** The files that could have the `mod` line for this one, by the usual layout. */
  function usualParents(file: string): string[] {
    const folder = folderOf(file.replace(/\/mod\.rs$/, ''));
    return [`${folder}.rs`, ...['mod', 'lib', 'main'].map((name) => posix.join(folder, `${name}.rs`))].filter((one) =>
      tree.hasFile(one),
    );
  }

  function declaringParent(file: string): string | undefined {
    const line = new RegExp(`\\bmod\\s+${/(\w*)\.rs$/.exec(file.replace(/\/mod\.rs$/, '.rs'))?.[1]}\\s*;`);
    return usualParents(file).find((one) => line.test(resolver.text(one)));
  }

  function parentOfFile(file: string): Scope | undefined {
    const declaring = declaringParent(file);
    if (declaring) return resolver.file(declaring)?.scope;
    const near = [folderOf(file), folderOf(folderOf(file))].flatMap((one) => tree.filesIn(one));
    const naming = near.filter((one) => one.endsWith('.rs') && resolver.text(one).includes(`${nameOf(file)}"`));
    const byPath = naming
      .flatMap((one) => declaredIn(resolver.file(one)?.declarations ?? []))
      .find(({ kind, shape }) => kind === 'module' && shape().marks?.some((mark) => mark.includes(`${nameOf(file)}"`)));
    return byPath
      ? moduleAround(byPath.scope)
      : naming.length
        ? undefined
        : resolver.file(usualParents(file)[0] ?? '')?.scope;
  }

  function parentOf(scope: Scope): Scope | undefined {
    if (scope.parent) return moduleAround(scope.parent);
    const { path } = scope.file;
    return isRoot(path) ? undefined : cached(parents, path, () => parentOfFile(path));
  }

  function rootOf(from: Scope): Scope | undefined {
    const { path } = from.file;
    const source = `${crates.packageOf(path) ?? ''}src/`;
    const roots = ['lib.rs', 'main.rs'].map((name) => source + name).filter((file) => tree.hasFile(file));
    if (isRoot(path)) return from.file.scope;
    // The usual layout tells the root without reading the modules between.
    if (path.startsWith(source) && !path.startsWith(`${source}bin/`) && roots.length) {
      const top = new RegExp(`\\bmod\\s+${/\w*/.exec(path.slice(source.length))?.[0]}\\b`);
      return resolver.file(roots.find((file) => top.test(resolver.text(file))) ?? roots[0] ?? '')?.scope;
    }
    const seen = new Set<Scope>();
    let scope: Scope | undefined = from.file.scope;
    for (; scope && !isRoot(scope.file.path) && !seen.has(scope); scope = parentOf(scope)) seen.add(scope);
    return scope && isRoot(scope.file.path) ? scope.file.scope : undefined;
  }

  /** A file that `include!` pastes into another has that one's names. */
  function isIncluded(file: string): boolean {
    const above = [folderOf(file), folderOf(folderOf(file)), folderOf(folderOf(folderOf(file)))];
    return cached(
      included,
      file,
      () =>
        !declaringParent(file) &&
        above
          .flatMap((folder) => tree.filesIn(folder))
          .filter((one) => one.endsWith('.rs'))
          .some((one) =>
            Array.from(resolver.text(one).matchAll(/\binclude!\("([^"]+)"/g)).some(
              ([, path = '']) => posix.join(folderOf(one), path) === file,
            ),
          ),
    );
  }

  function crateNamed(name: string, from: Scope): Type | undefined {
    const crate = STANDARD_CRATES.has(name) ? 'dependency' : crates.named(name, from.file.path);
    if (crate === 'dependency') return { kind: 'external', path: [name] };
    return crate && moduleOf(resolver.file(crate.root)?.scope, name);
  }

  return {
    resolve({ specifier, scope }) {
      if (specifier === 'crate') return moduleOf(rootOf(scope), specifier);
      if (!/^(?:self|super)\b/.test(specifier))
        return crateNamed(specifier, scope) ?? { kind: 'external', path: [specifier] };
      let module: Scope | undefined = moduleAround(scope);
      for (const step of specifier.split('::')) if (step.trim() === 'super') module = module && parentOf(module);
      return moduleOf(module, specifier);
    },
    isMissing: ({ name, scope, shape }) =>
      !shape().members && !shape().marks?.some((mark) => mark.startsWith('#')) && !childFile(moduleAround(scope), name),
    moduleOf({ name, scope, shape }) {
      const { members, marks } = shape();
      const written = marks?.map((mark) => /\bpath\s*=\s*"([^"]+)"/.exec(mark)?.[1]).find(Boolean);
      const file = written ? posix.join(folderOf(scope.file.path), written) : childFile(moduleAround(scope), name);
      return moduleOf(members ?? resolver.file(file ?? '')?.scope, name);
    },
    ambient({ name, scope, role }) {
      const otherwise = (): Type | undefined => (isIncluded(scope.file.path) ? UNKNOWN_TYPE : undefined);
      if (role !== 'type' || !/^[a-z]/.test(name)) return otherwise();
      const module = moduleAround(scope);
      const file = isRoot(scope.file.path) && !scope.file.path.includes('src/') ? undefined : childFile(module, name);
      return crateNamed(name, scope) ?? (file ? moduleOf(resolver.file(file)?.scope, name) : otherwise());
    },
    importable(term) {
      const { name, role, isImport } = term;
      if (isImport && /^[a-z]/.test(name)) return undefined;
      if (USUAL_IMPORTS.has(name) && role === 'type') return found(resolver.external(['std', name]));
      // A bare lower-case value is a local of the code around a fragment.
      if ((role === 'value' && /^[a-z_]/.test(name)) || name === 'Self') return undefined;
      const offered = declaredElsewhere(resolver, term, {
        declares: new RegExp(
          ` ${name}\\b(?<=^(?:pub\\S* )?(?:async |unsafe |const )*(?:fn|struct|enum|trait|type|const|static|mod) ${name})`,
          'm',
        ),
        imports: new RegExp(`^(?:pub )?use [^;]*\\b${name}\\b(?!::[^{]| as)`, 'm'),
        isOffered: ({ scope, shape }) =>
          scope.file === term.scope.file || (shape().marks?.some((mark) => mark.startsWith('pub')) ?? false),
      });
      // What a crate that this one cannot see declares may well be a namesake.
      const isInSight = offered?.bindings.every(({ scope }) => crates.sees(term.scope.file.path, scope.file.path));
      return offered && !isInSight ? { ...offered, type: () => UNKNOWN_TYPE } : offered;
    },
  };
}

function moduleAround(scope: Scope): Scope {
  return scopesAround(scope).find(({ kind }) => kind === 'module') ?? scope;
}
