import { cached } from '../../../../base/collections';
import { isCopy } from '../../../../codebase/derived';
import { folderOf } from '../../../../codebase/file-tree';
import { parseToml } from '../../../../codebase/project/toml';
import type { Resolver } from '../../language';

export interface Crates {
  /** The folder of the package that a file belongs to, with its slash. */
  packageOf(file: string): string | undefined;
  /** Whether the other file is of this one's package, or of one that it depends on. */
  sees(file: string, other: string): boolean;
  /** The root file of the project's library crate that a file knows by this name, or that it is a dependency. */
  named(name: string, from: string): { readonly root: string } | 'dependency' | undefined;
}

type Table = Readonly<Record<string, unknown>>;

const DEPENDENCY_TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];

function tableOf(value: unknown): Table {
  return typeof value === 'object' && value !== null ? (value as Table) : {};
}

function crateName(name: unknown): string {
  return typeof name === 'string' ? name.replaceAll('-', '_') : '';
}

export function cratesOf(resolver: Resolver): Crates {
  const { tree } = resolver;
  const manifests = new Map<string, Table>();
  const answers = new Map<string, ReturnType<Crates['named']>>();

  function manifestIn(folder: string): Table {
    return cached(manifests, folder, () => tableOf(parseToml(resolver.text(`${folder}Cargo.toml`))));
  }

  function packageOf(file: string): string | undefined {
    const folder = folderOf(file);
    if (tree.hasFile(folder ? `${folder}/Cargo.toml` : 'Cargo.toml')) return folder && `${folder}/`;
    return folder ? packageOf(folder) : undefined;
  }

  function libraryIn(folder: string, name: string): string | undefined {
    const manifest = manifestIn(folder);
    const { name: own, path } = tableOf(manifest.lib);
    const root = folder + (typeof path === 'string' ? path : 'src/lib.rs');
    return crateName(own ?? tableOf(manifest.package).name) === name && tree.hasFile(root) ? root : undefined;
  }

  function dependencyOf(folder: string, name: string): unknown {
    const manifest = manifestIn(folder);
    return [manifest, ...Object.values(tableOf(manifest.target))]
      .flatMap((table) => DEPENDENCY_TABLES.flatMap((key) => Object.entries(tableOf(tableOf(table)[key]))))
      .find(([key]) => crateName(key) === name)?.[1];
  }

  function find(name: string, folder: string): ReturnType<Crates['named']> {
    const dependency = dependencyOf(folder, name);
    const { path, workspace, package: renamed } = tableOf(dependency);
    if (dependency !== undefined && !path && !workspace) return 'dependency';
    const real = crateName(renamed) || name;
    const written = new RegExp(`^name\\s*=\\s*"${real.replaceAll('_', '[_-]')}"`, 'm');
    const root = tree
      .filesEndingWith('Cargo.toml')
      .filter((file) => !isCopy(file) && written.test(resolver.text(file)))
      .map((file) => libraryIn(file.slice(0, -'Cargo.toml'.length), real))
      .find((one) => one !== undefined);
    if (root) return { root };
    return dependency === undefined ? undefined : 'dependency';
  }

  return {
    packageOf,
    sees(file, other) {
      const [own, home] = [packageOf(file), packageOf(other)];
      if (own === undefined || home === undefined || own === home) return true;
      return dependencyOf(own, crateName(tableOf(manifestIn(home).package).name)) !== undefined;
    },
    named(name, from) {
      const folder = packageOf(from) ?? '';
      return cached(answers, `${folder} ${name}`, () => find(name, folder));
    },
  };
}
