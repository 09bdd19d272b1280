import { posix } from 'node:path';
import * as z from 'zod/mini';
import { type Codebase, textOf } from '../codebase';
import { type FileTree, folderOf } from '../file-tree';
import { filesNamed } from './files';
import { parseToml } from './toml';

const table = z.optional(z.record(z.string(), z.unknown()));
const targets = z.optional(z.array(z.object({ name: z.optional(z.string()) })));
const dependencyTables = { dependencies: table, 'dev-dependencies': table, 'build-dependencies': table };
const cargoSchema = z.object({
  package: z.optional(z.object({ name: z.string() })),
  lib: z.optional(z.object({ name: z.optional(z.string()) })),
  features: table,
  test: targets,
  bin: targets,
  example: targets,
  bench: targets,
  target: z.optional(z.record(z.string(), z.object(dependencyTables))),
  ...dependencyTables,
});
const workspaceSchema = z.object({ workspace: z.optional(z.object({ dependencies: table })) });

/** Where Cargo finds the targets that a manifest does not list. */
const TARGET_FOLDERS: Readonly<Record<string, string>> = {
  test: 'tests',
  bin: 'src/bin',
  example: 'examples',
  bench: 'benches',
};

export interface Crate {
  readonly file: string;
  readonly name: string;
  /** The name by which code imports it. */
  readonly library: string;
  readonly hasLibrary: boolean;
  /** By their sort: `test`, `bin`, `example`, `bench` or `feature`. */
  readonly targets: Readonly<Record<string, readonly string[]>>;
  readonly dependencies: readonly string[];
  readonly devDependencies: readonly string[];
}

/** Every Cargo package; undefined where a manifest cannot be read, since it may be any of them. */
export async function readCrates(codebase: Codebase): Promise<Crate[] | undefined> {
  const tree = await codebase.tree();
  const crates: Crate[] = [];
  for (const file of filesNamed(tree, 'Cargo.toml')) {
    const manifest = cargoSchema.safeParse(parseToml(await textOf(codebase, file))).data;
    if (!manifest && !/template|fixture/i.test(file)) return undefined;
    if (manifest?.package) crates.push(crateOf(tree, file, manifest.package.name, manifest));
  }
  return crates;
}

/** The manifest of the outermost Cargo workspace, and the dependencies that a member of any workspace may inherit. */
export async function readWorkspace(codebase: Codebase): Promise<{ file: string; dependencies: string[] } | undefined> {
  const workspaces = [];
  for (const file of filesNamed(await codebase.tree(), 'Cargo.toml')) {
    const { workspace } = workspaceSchema.safeParse(parseToml(await textOf(codebase, file))).data ?? {};
    if (workspace) workspaces.push({ file, dependencies: Object.keys(workspace.dependencies ?? {}) });
  }
  const [outermost] = workspaces.toSorted((a, b) => a.file.length - b.file.length);
  return outermost && { file: outermost.file, dependencies: workspaces.flatMap(({ dependencies }) => dependencies) };
}

function crateOf(tree: FileTree, file: string, name: string, manifest: z.infer<typeof cargoSchema>): Crate {
  const platforms = [manifest, ...Object.values(manifest.target ?? {})];
  const listed = (key: keyof typeof dependencyTables): string[] =>
    platforms.flatMap((platform) => Object.keys(platform[key] ?? {}));
  const targetsOf = (sort: 'test' | 'bin' | 'example' | 'bench'): string[] => {
    const folder = posix.join(folderOf(file), TARGET_FOLDERS[sort] ?? '');
    const found = tree
      .filesUnder(folder)
      .flatMap((path) => /^([^/]+)(?:\/main)?\.rs$/.exec(path.slice(folder.length + 1))?.[1] ?? []);
    return [...found, ...(manifest[sort] ?? []).flatMap((target) => target.name ?? [])];
  };
  const dependencies = [...listed('dependencies'), ...listed('build-dependencies')];
  return {
    file,
    name,
    library: (manifest.lib?.name ?? name).replaceAll('-', '_'),
    hasLibrary: manifest.lib !== undefined || tree.hasFile(posix.join(folderOf(file), 'src/lib.rs')),
    targets: {
      test: targetsOf('test'),
      bin: [...targetsOf('bin'), name],
      example: targetsOf('example'),
      bench: targetsOf('bench'),
      // An optional dependency is a feature too.
      feature: [...Object.keys(manifest.features ?? {}), ...dependencies, 'default'],
    },
    dependencies,
    devDependencies: listed('dev-dependencies'),
  };
}
