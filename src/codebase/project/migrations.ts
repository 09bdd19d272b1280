import { groupBy } from '../../base/collections';
import { type FileTree, folderOf, nameOf } from '../file-tree';

export interface Migration {
  readonly file: string;
  /** As written: `0008`, `V6`, `20240131120000`. */
  readonly number: string;
  /** The number without its padding. */
  readonly version: string;
  /** The same for the up and down halves of one migration. */
  readonly title: string;
}

const FOLDER = /(?:^|\/)(?:\w*migrat\w*|versions|changelogs?|evolutions|drizzle|schema)\//i;
const NAME =
  /^(V?\d+(?:[._]\d+)*)(?:[_-]+([A-Za-z][^.]*))?(?:\.(?:up|down|undo|do))?\.(?:sql|py|rb|go|[cm]?[jt]s|exs|rs|java|kt|cs)$/;
/** Where more of the numbers than this are shared already, the project's tool does not mind. */
const TOLERATED_SHARE = 0.1;

/** The migration at a path, whether or not the file is there. Prisma and Diesel give each a folder. */
export function migrationAt(path: string): Migration | undefined {
  const file = path.replace(/\/(?:migration|up|down)\.sql$/, '.sql');
  const [, number, title = ''] = NAME.exec(nameOf(file)) ?? [];
  // A squashed migration keeps the first number of those that it stands for.
  if (!number || /squash|(?:^|_)test$/.test(title) || !(FOLDER.test(path) || /^V[\d._]+__/.test(nameOf(file))))
    return undefined;
  const version = number.replace(/(?<![\d])0+(?=\d)|^V/g, '').replaceAll('_', '.');
  return { file, number, version, title: title.replace(/[_-](?:up|down|rollback)$/, '') };
}

/** The migrations of each folder in which a number may be used only once. */
export function migrationsByFolder(tree: FileTree): Map<string, (Migration & { readonly path: string })[]> {
  const all = tree.files.flatMap((path) => {
    const migration = /\d/.test(path) ? migrationAt(path) : undefined;
    return migration ? { ...migration, path } : [];
  });
  return new Map([...groupBy(all, ({ file }) => folderOf(file))].filter(([, own]) => hasUniqueNumbers(own)));
}

function hasUniqueNumbers(migrations: readonly Migration[]): boolean {
  const versions = [...groupBy(migrations, ({ version }) => version).values()];
  const shared = versions.filter((same) => same.some(({ title }) => title !== same[0]?.title));
  return shared.length <= versions.length * TOLERATED_SHARE;
}
