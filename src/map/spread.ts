import { graphlib, layout } from '@dagrejs/dagre';
import { groupBy } from '../base/collections';
import { folderOf } from '../codebase/file-tree';
import { type Folder, foldersOf, LEAST_WIDTH, MARGIN, rowsByPath, withRows } from './boxes';
import type { Box, Layout, PlanMap } from './map';
import { arcRoute, routeThrough } from './routes';

const GAP = 16;
const COLUMN_GAP = 64;
/** Room for the imports within a folder, at its right. */
const ARC_ROOM = 28;
/** Folders with no import between them fill this width, where the others leave it free. */
const USUAL_WIDTH = 760;
const FOLDER_LENGTH = 40;

/** The folders side by side, with a line for each import. Importers stand to the left of what they import. */
export function spreadOut({ files, imports }: PlanMap): Layout {
  const folders = foldersOf(files, FOLDER_LENGTH);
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

  const drawn = folders.map(withRows);
  const rows = rowsByPath(drawn);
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
    bundles: [],
  };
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
