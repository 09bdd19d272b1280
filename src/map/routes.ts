/** The lines between rows, as SVG path data that ends in an arrowhead. */
import type { Box } from './map';

const HEAD = 5;
const BEND = 6;

const middleOf = ({ y, height }: Box): number => Math.round(y + height / 2);
const sideOf = ({ x, width }: Box, isRight: boolean): number => Math.round(isRight ? x + width : x);

function head(pointsRight: boolean): string {
  const back = pointsRight ? -HEAD : HEAD;
  return `m${back} -3l${-back} 3l${back} 3`;
}

/** Between two rows of one folder. Rows that are further apart get a wider arc. */
export function arcRoute(from: Box, to: Box, room: number): string {
  const x = sideOf(from, true);
  const reach = x + Math.round(Math.min(room, 12 + Math.abs(to.y - from.y) / 10));
  return `M${x} ${middleOf(from)}h${HEAD}C${reach} ${middleOf(from)} ${reach} ${middleOf(to)} ${x + HEAD} ${middleOf(to)}H${x}${head(false)}`;
}

/** From one column to another, straight along each lane between them. */
export function routeThrough(from: Box, lanes: readonly Box[], to: Box): string {
  const goesRight = from.x < to.x;
  let [x, y] = [sideOf(from, goesRight), middleOf(from)];
  let route = `M${x} ${y}`;
  for (const next of [...lanes, to]) {
    const entry = sideOf(next, !goesRight) + (goesRight ? -HEAD : HEAD);
    const bend = (x + entry) / 2;
    route += `C${bend} ${y} ${bend} ${middleOf(next)} ${entry} ${middleOf(next)}`;
    [x, y] = [sideOf(next, next === to ? !goesRight : goesRight), middleOf(next)];
    route += `H${x}`;
  }
  return route + head(goesRight);
}

/** From a box's side at `x` out to a lane at `distance` (negative at the left), along it, and back. Its bends show which way it runs. */
export function gutterRoute(x: number, distance: number, from: number, to: number): string {
  const [across, along] = [Math.sign(distance) * BEND, Math.sign(to - from) * BEND];
  const out = `M${x} ${from}h${distance - across}q${across} 0 ${across} ${along}`;
  return `${out}V${to - along}q0 ${along} ${-across} ${along}H${x}${head(distance < 0)}`;
}
