import { causeOf } from '../base/errors';
import { redact } from '../base/redact';
import type { Codebase } from '../codebase/codebase';
import type { PlanInput } from '../plan/input';
import { layOut } from './layout';
import type { Drawing, PlanMap } from './map';
import { type MapOptions, mapPlan, type Results } from './map-plan';

export interface Drawn extends Pick<PlanMap, 'texts'> {
  readonly drawing: Drawing;
}

/** A plan's map, laid out. Load it only where one is shown. A failure is told in its notes, since the verdict stands without it. */
export async function drawPlan(
  input: PlanInput,
  codebase: Codebase,
  results: Results,
  run: MapOptions = {},
): Promise<Drawn> {
  try {
    const map = await mapPlan(input, codebase, results, run);
    return { drawing: layOut(map), texts: map.texts };
  } catch (error) {
    run.signal?.throwIfAborted();
    const notes = [redact(`The map could not be drawn: ${causeOf(error)}`)];
    return { drawing: { width: 0, height: 0, folders: [], imports: [], bundles: [], notes }, texts: new Map() };
  }
}
