import { cached, once, unique } from '../../../../base/collections';
import { isCopy } from '../../../../codebase/derived';
import { folderOf, nameOf } from '../../../../codebase/file-tree';
import type { Binding, NameTerm } from '../../forms';
import { found, type Found, type ModuleRules, type Resolver } from '../../language';
import { type Module, type Type, UNKNOWN_TYPE } from '../../types';
import { STANDARD_PACKAGES } from './library';
import { likelyPackageName } from './syntax';

const PACKAGE_CLAUSE = /^package\s+(\w+)/m;
const GROUP = /^[ \t]*(?:var|const|type)\s*\((?:.*\)$|[^]*?^\))/gm;
const PLATFORM = /_(?:linux|darwin|windows|\w+bsd|js|wasm|amd64|arm64)(?:_test)?\.go$/;
const BUILD_TAG = /^\/\/(?:go:| \+)build /m;
const NEVER_BUILT = /(?:^|\/)(?:testdata\/|[_.])/;
const DECLARED = /^(?:func|type|var|const)\s+(\w+)/gm;

export function goModules(resolver: Resolver): ModuleRules {
  const { tree } = resolver;
  const packages = new Map<string, Module>();
  const packageNames = new Map<string, string | undefined>();
  /** The longest path first, since a nested module's path may extend its parent's. */
  const goMods = once(() =>
    tree
      .filesEndingWith('go.mod')
      .filter((file) => !isCopy(file))
      .map((file) => ({ folder: folderOf(file), path: /^module\s+"?([^\s"]+)/m.exec(resolver.text(file))?.[1] ?? '' }))
      .sort((a, b) => b.path.length - a.path.length),
  );
  const sourcesIn = (folder: string): string[] => tree.filesIn(folder).filter((file) => file.endsWith('.go'));
  const packageOf = (file: string): string | undefined =>
    cached(packageNames, file, () => PACKAGE_CLAUSE.exec(resolver.text(file))?.[1]);

  /** The files of a folder in one package. A file with no package clause yet is taken as part of it. */
  function packageIn(folder: string, name: string | undefined, withTests: boolean): Module {
    return cached(packages, `${folder} ${name} ${withTests}`, (): Module => {
      const all = sourcesIn(folder).filter((file) => withTests || !isTest(file));
      const own = name ?? mainPackageAmong(all);
      const files = all.filter((file) => (packageOf(file) ?? own) === own);
      const groupsIn = (file: string): string => resolver.text(file).match(GROUP)?.join('\n') ?? '';
      const scopes = new Map<string, ReturnType<Module['scopes']>>();
      const declaring = (word: string): string[] => {
        const alone = new RegExp(`(?:^|;)[ \\t]*(?:func\\s+|type\\s+|(?:var|const)\\s+(?:\\w+,\\s*)*)${word}\\b`, 'm');
        const grouped = new RegExp(`(?:^|[(;])[ \\t]*(?:\\w+,\\s*)*${word}\\b`, 'm');
        return files.filter((file) => {
          const text = resolver.text(file);
          return text.includes(word) && (alone.test(text) || grouped.test(groupsIn(file)));
        });
      };
      const home = files.find((file) => nameOf(file) === `${own}.go`) ?? files[0];
      return {
        name: own ?? nameOf(folder),
        definition: home
          ? { name: own ?? '', file: home, at: resolver.text(home).search(/(?<=^package )\w|$(?![^])/m) }
          : undefined,
        exportsImports: false,
        scopes: (word) =>
          cached(scopes, word, () => declaring(word).flatMap((file) => resolver.file(file)?.scope ?? [])),
        names: once(() =>
          files.flatMap((file) => [
            ...Array.from(resolver.text(file).matchAll(DECLARED), (match) => match[1] ?? ''),
            ...(groupsIn(file).match(/(?<=^\t)\w+/gm) ?? []),
          ]),
        ),
      };
    });
  }

  /** A folder may also hold outside tests, and a `main` that its build ignores. */
  function mainPackageAmong(files: readonly string[]): string | undefined {
    const names = files.flatMap((file) => packageOf(file) ?? []);
    return names.find((name) => name !== 'main' && !name.endsWith('_test')) ?? names[0];
  }

  function imported(folder: string, importer: string): Type {
    return { kind: 'module', module: packageIn(folder, undefined, folder === folderOf(importer)) };
  }

  function resolve(specifier: string, importer: string): Type | undefined {
    const owners = goMods().filter(({ path }) => path && `${specifier}/`.startsWith(`${path}/`));
    const folder = owners
      .toSorted((a, b) => Number(importer.startsWith(b.folder)) - Number(importer.startsWith(a.folder)))
      .map((owner) => `${owner.folder}${specifier.slice(owner.path.length)}`.replace(/^\//, ''))
      .find((one) => sourcesIn(one).length);
    if (folder !== undefined) return imported(folder, importer);
    const isRequired = owners.some(({ folder: root, path }) => {
      const required: readonly string[] = resolver.text(root ? `${root}/go.mod` : 'go.mod').match(/\S+(?= v\d)/g) ?? [];
      return required.some((one) => one.length > path.length && `${specifier}/`.startsWith(`${one}/`));
    });
    return owners.length && !isRequired ? undefined : { kind: 'external', path: [specifier] };
  }

  /** Another file shows which import goes by this name: a file of the same folder, or else any. */
  function importable({ name, scope }: NameTerm): Found | undefined {
    if (!/^[a-z]\w*$/.test(name)) return undefined;
    const importer = scope.file.path;
    const line = new RegExp(
      `^(?:import)?[ \\t]+(?:${name} "([^"\\n]+)"|(?:[A-Za-z]\\w* )?"((?:[^"\\n]*[/-])?${name}(?:[/.]v\\d+)?)")$`,
      'gm',
    );
    const specifiersIn = (files: readonly string[]): string[] =>
      unique(
        files.flatMap((file) => {
          const head = resolver.text(file).split(/^(?:func|type|var|const)\b/m, 1)[0] ?? '';
          return Array.from(head.matchAll(line)).flatMap(([, aliased, plain = '']) =>
            aliased ? [aliased] : likelyPackageName(plain) === name ? [plain] : [],
          );
        }),
      );
    const only = (specifiers: readonly string[]): Found =>
      found((specifiers.length === 1 && resolve(specifiers[0] ?? '', importer)) || UNKNOWN_TYPE);
    const nearby = specifiersIn(sourcesIn(folderOf(importer)));
    if (nearby.length) return only(nearby);
    const folders = tree
      .foldersEndingWith(name)
      .filter((folder) => !isCopy(`${folder}/`) && !NEVER_BUILT.test(folder) && sourcesIn(folder).length);
    if (STANDARD_PACKAGES.has(name)) return found(folders.length ? UNKNOWN_TYPE : { kind: 'external', path: [name] });
    const [folder, ...others] = folders.filter((one) => one !== folderOf(importer) || isTest(importer));
    if (folder) return found(others.length ? UNKNOWN_TYPE : imported(folder, importer));
    const anywhere = specifiersIn(resolver.filesHolding(name));
    return anywhere.length ? only(anywhere) : undefined;
  }

  function methodFiles(folder: string, type: string, member: string | undefined): string[] {
    const method = new RegExp(`\\bfunc\\s*\\([^)]*\\b${type}\\b[^)]*\\)\\s*${member ?? '\\w+'}\\b`);
    return sourcesIn(folder).filter((file) => {
      const text = resolver.text(file);
      return text.includes(member ?? type) && method.test(text);
    });
  }

  function rivalsOf({ name, owner, scope }: Binding): Binding[] {
    const { path } = scope.file;
    const isAlwaysBuilt = (file: string): boolean => !PLATFORM.test(file) && !BUILD_TAG.test(resolver.text(file));
    if (scope.parent || name === '_' || name === 'init' || !isAlwaysBuilt(path)) return [];
    const namesakes = owner
      ? methodFiles(folderOf(path), owner, name).flatMap((file) => resolver.file(file)?.extensions ?? [])
      : packageIn(folderOf(path), packageOf(path), true)
          .scopes(name)
          .flatMap(({ bindings }) => bindings.get(name) ?? []);
    return namesakes.filter((one) => {
      const other = one.scope.file.path;
      const isSame = one.name === name && one.owner === owner && one.kind !== 'import';
      return isSame && other !== path && packageOf(other) === packageOf(path) && isAlwaysBuilt(other);
    });
  }

  return {
    rivalsOf,
    resolve: ({ specifier, scope }) => resolve(specifier, scope.file.path),
    importable,
    around: ({ file }) => [packageIn(folderOf(file.path), packageOf(file.path), isTest(file.path))],
    // A package may be named otherwise than its path suggests.
    ambient({ name, scope }) {
      const specifiers = scope.file.imports.flatMap(({ modules }) => modules.map(({ specifier }) => specifier));
      for (const specifier of specifiers) {
        const likely = likelyPackageName(specifier);
        if (likely === name || !scope.file.scope.bindings.has(likely)) continue;
        if (new RegExp(`\\b${likely.replace(/\W/g, '')}\\.[A-Z]`).test(scope.file.text)) continue;
        const type = resolve(specifier, scope.file.path);
        const fits =
          type?.kind === 'module'
            ? type.module.name === name
            : /\./.test(specifier) && specifier.replaceAll('-', '').includes(name);
        if (fits) return type;
      }
      return undefined;
    },
    extensionFiles: ({ name, scope }, member) =>
      scope.container ? [] : methodFiles(folderOf(scope.file.path), name, member),
  };
}

function isTest(file: string): boolean {
  return file.endsWith('_test.go');
}
