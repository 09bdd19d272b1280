import type { Drawing, PlanMap } from './map';
import { spreadOut } from './spread';
import { stackUp } from './stack';

/** Past either, a line for each import cannot be followed, or leads out of the window. */
const MOST_SPREAD_IMPORTS = 40;
const MOST_SPREAD_WIDTH = 1400;

/** Each folder is a box with a row for each file. A small map is spread out, and a large one is stacked. */
export function layOut(map: PlanMap): Drawing {
  const [stacked, notes] = [stackUp(map), [...map.notes]];
  const spread = map.imports.length > MOST_SPREAD_IMPORTS ? undefined : spreadOut(map);
  return spread && spread.width <= MOST_SPREAD_WIDTH ? { ...spread, narrow: stacked, notes } : { ...stacked, notes };
}
