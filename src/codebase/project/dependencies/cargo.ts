import { folderOf, isUnder } from '../../file-tree';
import { readCrates } from '../cargo';
import { governing } from '../files';
import { type Ecosystem, lettersOf, packageNamesIn } from './ecosystem';

/** A library may be called as its package is without `rust-`, `-rs` or `-core`. */
function provides(dependency: string, library: string): boolean {
  return [dependency, dependency.replace(/^rust-|-(?:rs|core)$/, '')].some(
    (name) => lettersOf(name) === lettersOf(library),
  );
}

/** A crate can use only what its own manifest lists, whatever the lock file holds. */
export const cargo: Ecosystem = {
  manifests: /(?:^|\/)Cargo\.toml$/,
  importPrefix: String.raw`\b(?:use|mod|as) `,
  packageOf: (specifier) => /^(?:::)?([a-z]\w*)/.exec(specifier)?.[1],
  isNamedIn: (text, name) => packageNamesIn(text).some((word) => provides(word, name)),
  async listingOf(codebase, name, importer) {
    const crates = (await readCrates(codebase)) ?? [];
    const crate = governing(crates, folderOf(importer));
    if (!crate) return undefined;
    const { file } = crate;
    const packages = [name, ...crates.filter(({ library }) => library === name).map((other) => other.name)];
    const isIn = (list: readonly string[]): boolean =>
      list.some((one) => packages.some((wanted) => provides(one, wanted)));
    if (crate.library === name || isIn(crate.dependencies)) return { status: 'listed', file };
    if (!isIn(crate.devDependencies)) return { status: 'absent', file };
    return { status: isUnder(importer, `${folderOf(file)}/src`.replace(/^\//, '')) ? 'development' : 'listed', file };
  },
};
