import type { Verification } from '../verify/report';
import type { MapFile } from './map';

type Work = NonNullable<MapFile['work']>;

/** What verify saw of each file. A file of which it could tell nothing is left out. */
export function workByFile({ steps, unplanned }: Verification): Map<string, Work> {
  const work = new Map<string, Work>(unplanned.map(({ path }) => [path, 'unplanned']));
  for (const { place } of steps.flatMap(({ evidence }) => evidence)) {
    if (!place || place.change === 'unchanged') continue;
    for (const path of [place.path, place.from ?? place.path]) work.set(path, 'built');
  }
  for (const { place } of steps.flatMap(({ gaps }) => gaps))
    if (place) work.set(place.path, place.change === 'absent' || place.change === 'unchanged' ? 'not-built' : 'gap');
  return work;
}
