import { groupBy, unique } from '../base/collections';
import { folderOf } from '../codebase/file-tree';
import { type Folder, foldersOf, HEADER, MARGIN, rowsByPath, withRows } from './boxes';
import type { Box, Import, Layout, PlanMap } from './map';
import { gutterRoute } from './routes';

const GAP = 10;
const FOLDER_LENGTH = 54;
/** From the boxes to the first lane, and between lanes. */
const FIRST_LANE = 14;
const LANE = 8;
/** More lines side by side cannot be told apart, so they are drawn as one. */
const MOST_LANES = { left: 6, right: 10 };
/** Lines leave a row above its middle and arrive below it, so that the two stay apart. */
const PORT = 4;

/** The lines to one file or folder, which share a lane. All are heights in the picture. */
interface Bundle {
  readonly target: string;
  readonly starts: readonly number[];
  readonly end: number;
}

interface Gutter {
  readonly width: number;
  /** How far from the boxes each target's lane is. */
  readonly lanes: ReadonlyMap<string, number>;
}

/**
 * The folders in one column, which fits the panel however many there are. All imports of a folder from other folders are
 * bundled into one line at the right, and all imports of a file from its own folder into one at the left.
 */
export function stackUp({ files, imports }: PlanMap): Layout {
  const folders = foldersOf(files, FOLDER_LENGTH).sort((a, b) => Number(isBystander(a)) - Number(isBystander(b)));
  const width = Math.max(0, ...folders.map(({ box }) => box.width));
  let bottom = MARGIN - GAP;
  for (const { box } of folders) bottom = Object.assign(box, { y: bottom + GAP, width }).y + box.height;
  const rows = rowsByPath(folders.map(withRows));
  const headers = new Map(folders.map(({ path, box }) => [path, { ...box, height: HEADER }]));

  const isWithin = ({ from, to }: Import): boolean => folderOf(from) === folderOf(to);
  const between = imports.filter((one) => !isWithin(one));
  const inner = bundlesOf(imports.filter(isWithin), rows);
  const outer = bundlesOf(
    between.map(({ from, to }) => ({ from: folderOf(from), to: folderOf(to) })),
    headers,
  );
  const byFolder = [...groupBy(inner, ({ target }) => folderOf(target)).values()];
  const left = gutterOf(byFolder.flatMap((bundles) => lanesFor(bundles, MOST_LANES.left)));
  const right = gutterOf(lanesFor(outer, MOST_LANES.right));
  for (const { box } of folders) box.x = left.width;

  const atLeft = ({ target, starts, end }: Bundle): string =>
    starts.map((start) => gutterRoute(left.width, -(left.lanes.get(target) ?? 0), start, end)).join('');
  const atRight = ({ target, starts, end }: Bundle): string =>
    starts.map((start) => gutterRoute(left.width + width, right.lanes.get(target) ?? 0, start, end)).join('');
  return {
    width: left.width + width + right.width,
    height: Math.max(0, bottom) + MARGIN,
    folders: folders.map(withRows),
    imports: imports.flatMap((one) =>
      bundlesOf([one], rows).map((own) => ({
        ...one,
        route: isWithin(one) ? atLeft(own) : atRight({ ...own, target: folderOf(one.to) }),
      })),
    ),
    bundles: [...inner.map(atLeft), ...outer.map(atRight)],
  };
}

/** A folder that only imports what the plan touches. These come last, so that the first screen shows the plan. */
function isBystander({ files }: Folder): boolean {
  return files.every(({ change, broken, work }) => change === 'none' && !broken && !work);
}

function bundlesOf(links: readonly Import[], boxes: ReadonlyMap<string, Box>): Bundle[] {
  const middleOf = (name: string): number[] => {
    const box = boxes.get(name);
    return box ? [box.y + box.height / 2] : [];
  };
  return [...groupBy(links, ({ to }) => to)].flatMap(([target, own]) => {
    const starts = unique(own.flatMap(({ from }) => middleOf(from))).map((middle) => middle - PORT);
    return starts.length ? middleOf(target).map((middle) => ({ target, starts, end: middle + PORT })) : [];
  });
}

/** Each bundle takes the nearest lane that is free along its length. Short ones choose first, so that few lines cross. */
function lanesFor(bundles: readonly Bundle[], most: number): [string, number][] {
  const spans = bundles
    .map(({ target, starts, end }) => ({ target, top: Math.min(end, ...starts), bottom: Math.max(end, ...starts) }))
    .sort((a, b) => a.bottom - a.top - (b.bottom - b.top));
  const lanes: (typeof spans)[] = [];
  for (const span of spans) {
    const free = lanes.find((lane) => lane.every(({ top, bottom }) => bottom < span.top || span.bottom < top));
    if (free) free.push(span);
    else lanes.push([span]);
  }
  const pitch = lanes.length > most ? 0 : LANE;
  return lanes.flatMap((lane, index) =>
    lane.map(({ target }): [string, number] => [target, FIRST_LANE + index * pitch]),
  );
}

function gutterOf(lanes: readonly [string, number][]): Gutter {
  return { width: MARGIN + Math.max(0, ...lanes.map(([, distance]) => distance)), lanes: new Map(lanes) };
}
