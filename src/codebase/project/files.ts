import { isCopy } from '../derived';
import { type FileTree, folderOf, isUnder } from '../file-tree';

/** A name that one of the project's files defines. */
export interface Defined {
  readonly name: string;
  readonly file: string;
  readonly line: number;
}

/** The project's own files with one of these names, those nearest the root first. */
export function filesNamed(tree: FileTree, ...names: readonly string[]): string[] {
  return names
    .flatMap((name) => tree.filesNamedLike(name))
    .filter((file) => !isCopy(file))
    .sort((a, b) => a.length - b.length);
}

/** Of these manifests, the one that governs a folder: in it, or else nearest above it. */
export function governing<Manifest extends { readonly file: string }>(
  manifests: readonly Manifest[],
  folder: string,
): Manifest | undefined {
  return manifests
    .filter(({ file }) => isUnder(`${folder}/`, folderOf(file)))
    .sort((a, b) => folderOf(b.file).length - folderOf(a.file).length)[0];
}
