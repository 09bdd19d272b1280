import { graphlib, layout } from '@dagrejs/dagre';
import { groupBy, unique } from '../base/collections';
import { folderOf, nameOf } from '../codebase/file-tree';
import type { Box, Drawing, MapFile, PlanMap } from './map';
import { noteOn } from './looks';
import { arcRoute, routeThrough } from './routes';

/** In pixels. Names are set in a fixed-width font, so their width is known without a browser. */
const CHARACTER = 7.25;
const SMALL_CHARACTER = 6.65;
const ROW = 22;
const HEADER = 26;
const BOTTOM = 4;
/** A row's marks and padding. */
const ROW_EXTRA = 50;
const GAP = 16;
const COLUMN_GAP = 64;
/** Room for the imports within a folder, at its right. */
const ARC_ROOM = 28;
const MARGIN = 2;
const LEAST_WIDTH = 150;
/** Folders with no import between them fill this width, where the others leave it free. */
const USUAL_WIDTH = 760;
const NAME_LENGTH = 34;
const FOLDER_LENGTH = 40;

interface Folder {
  readonly path: string;
  readonly label: string;
  readonly files: readonly MapFile[];
  readonly box: Box;
}

/** Each folder is a box with a row for each file. Importers stand to the left of what they import. */
export function layOut({ files, imports, notes }: PlanMap): Drawing {
  const sorted = files.toSorted((a, b) => a.path.localeCompare(b.path, 'en'));
  const paths = unique(files.map(({ path }) => folderOf(path)));
  const folders = [...groupBy(sorted, ({ path }) => folderOf(path))].map(([path, own]) =>
    sized(path, folderLabel(path, paths), own),
  );
  const links = imports
    .map(({ from, to }) => [folderOf(from), folderOf(to)] as const)
    .filter(([from, to]) => from !== to);
  const isLinked = ({ path }: Folder): boolean => links.some((link) => link.includes(path));
  const linked = folders.filter(isLinked);
  const lanesOf = placeLinked(linked, links);
  const lanes = links.flatMap(([from, to]) => lanesOf(from, to));
  placeLoose(
    folders.filter((folder) => !isLinked(folder)),
    extentOf([...linked.map(({ box }) => box), ...lanes]),
  );

  const drawn = folders.map(({ files: own, ...folder }) => ({
    ...folder,
    files: own.map((file, index) => ({
      file,
      label: labelOf(file),
      box: { ...folder.box, y: folder.box.y + HEADER + index * ROW, height: ROW },
    })),
  }));
  const rows = new Map<string, Box>(drawn.flatMap((folder) => folder.files.map(({ file, box }) => [file.path, box])));
  const { width, height } = extentOf([...folders.map(({ box }) => box), ...lanes]);
  return {
    width: width + ARC_ROOM,
    height: height + MARGIN,
    // The order of reading, and of the Tab key.
    folders: drawn.sort((a, b) => a.box.x - b.box.x || a.box.y - b.box.y),
    imports: imports.flatMap(({ from, to }) => {
      const [start, end] = [rows.get(from), rows.get(to)];
      if (!start || !end) return [];
      const isWithin = folderOf(from) === folderOf(to);
      const route = isWithin
        ? arcRoute(start, end, ARC_ROOM)
        : routeThrough(start, lanesOf(folderOf(from), folderOf(to)), end);
      return { from, to, route };
    }),
    notes: [...notes],
  };
}

function elided(text: string, length: number): string {
  const half = length / 2;
  return text.length > length ? `${text.slice(0, half - 1)}…${text.slice(-half)}` : text;
}

function labelOf({ path }: MapFile): string {
  return elided(nameOf(path), NAME_LENGTH);
}

/** In full where it could not be told from another otherwise. */
function folderLabel(path: string, all: readonly string[]): string {
  const short = elided(path, FOLDER_LENGTH);
  const isShared = all.some((other) => other !== path && elided(other, FOLDER_LENGTH) === short);
  return `${(isShared ? path : short) || '.'}/`;
}

function sized(path: string, label: string, files: readonly MapFile[]): Folder {
  const rows = files.map(
    (file) => labelOf(file).length * CHARACTER + noteOn(file).length * SMALL_CHARACTER + ROW_EXTRA,
  );
  const width = Math.ceil(Math.max(LEAST_WIDTH, label.length * SMALL_CHARACTER + GAP, ...rows));
  return { path, label, files, box: { x: 0, y: 0, width, height: HEADER + files.length * ROW + BOTTOM } };
}

/** Moves the boxes into columns. Returns the lanes in which a link crosses the columns between its ends. */
function placeLinked(
  folders: readonly Folder[],
  links: readonly (readonly [string, string])[],
): (from: string, to: string) => Box[] {
  const idOf = (path: string): string => `/${path}`;
  const graph = new graphlib.Graph();
  graph.setGraph({
    rankdir: 'LR',
    nodesep: GAP,
    edgesep: GAP / 2,
    ranksep: COLUMN_GAP,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  for (const { path, box } of folders) graph.setNode(idOf(path), { width: box.width, height: box.height });
  for (const [from, to] of links) graph.setEdge(idOf(from), idOf(to), {});
  if (folders.length) layout(graph);

  const pointsOf = (from: string, to: string): Box[] => (graph.edge(idOf(from), idOf(to)) as { points: Box[] }).points;
  // A lane may run above the highest box.
  const drop = links.flatMap(([from, to]) => pointsOf(from, to)).reduce((most, { y }) => Math.max(most, MARGIN - y), 0);
  const centreOf = ({ path }: Folder): Pick<Box, 'x' | 'y'> => graph.node(idOf(path)) as Box;
  const columns = [...groupBy(folders, (folder) => centreOf(folder).x)].map(([centre, own]) => {
    const width = Math.max(...own.map(({ box }) => box.width));
    const x = centre - width / 2;
    for (const folder of own)
      Object.assign(folder.box, { x, width, y: drop + centreOf(folder).y - folder.box.height / 2 });
    return { centre, x, width };
  });
  return (from, to) =>
    pointsOf(from, to)
      .slice(1, -1)
      .flatMap(({ x, y }) => {
        const column = columns.find(({ centre }) => Math.abs(centre - x) < 1);
        return column ? { x: column.x, y: y + drop, width: column.width, height: 0 } : [];
      });
}

/** Under the linked folders, each in the column that is shortest so far. */
function placeLoose(folders: readonly Folder[], above: Pick<Box, 'width' | 'height'>): void {
  const width = Math.max(...folders.map(({ box }) => box.width), LEAST_WIDTH);
  const count = Math.max(2, Math.floor((Math.max(above.width, USUAL_WIDTH) + ARC_ROOM) / (width + ARC_ROOM)));
  const bottoms = Array.from({ length: count }, () => (above.height ? above.height + 2 * GAP : MARGIN));
  for (const { box } of folders) {
    const y = Math.min(...bottoms);
    const column = bottoms.indexOf(y);
    Object.assign(box, { x: MARGIN + column * (width + ARC_ROOM), y, width });
    bottoms[column] = y + box.height + GAP;
  }
}

function extentOf(boxes: readonly Box[]): Pick<Box, 'width' | 'height'> {
  return {
    width: boxes.reduce((most, { x, width }) => Math.max(most, x + width), 0),
    height: boxes.reduce((most, { y, height }) => Math.max(most, y + height), 0),
  };
}
