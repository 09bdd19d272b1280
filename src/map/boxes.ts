/** The folders' boxes and their rows, which both layouts place. */
import { groupBy } from '../base/collections';
import { folderOf, nameOf } from '../codebase/file-tree';
import { noteOn } from './looks';
import type { Box, Layout, MapFile } from './map';

/** In pixels. Names are set in a fixed-width font, so their width is known without a browser. */
const CHARACTER = 7.25;
const SMALL_CHARACTER = 6.65;
const ROW = 22;
export const HEADER = 26;
const BOTTOM = 4;
/** A row's marks and padding. */
const ROW_EXTRA = 50;
const LABEL_EXTRA = 16;
export const MARGIN = 2;
export const LEAST_WIDTH = 150;
const NAME_LENGTH = 34;

export interface Folder {
  readonly path: string;
  readonly label: string;
  readonly files: readonly MapFile[];
  readonly box: Box;
}

/** In the order of their paths, each with its size and no place yet. A longer name than `labelLength` is cut. */
export function foldersOf(files: readonly MapFile[], labelLength: number): Folder[] {
  const groups = groupBy(files.toSorted(byPath), ({ path }) => folderOf(path));
  return [...groups]
    .map(([path, own]) => sized(path, folderLabel(path, [...groups.keys()], labelLength), own))
    .sort(byPath);
}

/** A folder that has its place, with a row for each file. */
export function withRows({ files, ...folder }: Folder): Layout['folders'][number] {
  return {
    ...folder,
    files: files.map((file, index) => ({
      file,
      label: labelOf(file),
      box: { ...folder.box, y: folder.box.y + HEADER + index * ROW, height: ROW },
    })),
  };
}

export function rowsByPath(folders: Layout['folders']): Map<string, Box> {
  return new Map(folders.flatMap(({ files }) => files.map(({ file, box }) => [file.path, box])));
}

/** A space sorts before all else, which keeps a folder's subfolders right under it. */
function byPath(a: { readonly path: string }, b: { readonly path: string }): number {
  return a.path.replaceAll('/', ' ').localeCompare(b.path.replaceAll('/', ' '), 'en', { numeric: true });
}

function elided(text: string, length: number): string {
  const half = length / 2;
  return text.length > length ? `${text.slice(0, half - 1)}…${text.slice(-half)}` : text;
}

function labelOf({ path }: MapFile): string {
  return elided(nameOf(path), NAME_LENGTH);
}

/** In full where it could not be told from another otherwise. */
function folderLabel(path: string, all: readonly string[], length: number): string {
  const short = elided(path, length);
  const isShared = all.some((other) => other !== path && elided(other, length) === short);
  return `${(isShared ? path : short) || '.'}/`;
}

function sized(path: string, label: string, files: readonly MapFile[]): Folder {
  const rows = files.map(
    (file) => labelOf(file).length * CHARACTER + noteOn(file).length * SMALL_CHARACTER + ROW_EXTRA,
  );
  const width = Math.ceil(Math.max(LEAST_WIDTH, label.length * SMALL_CHARACTER + LABEL_EXTRA, ...rows));
  return { path, label, files, box: { x: 0, y: 0, width, height: HEADER + files.length * ROW + BOTTOM } };
}
