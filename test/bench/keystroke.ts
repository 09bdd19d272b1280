import assert from 'node:assert/strict';
import { planOf } from './inputs/plan';
import { labelOf, LARGE, repositoryOf } from './inputs/repository';
import { liveAudits, workerAudits } from './live';
import { against, coldAudit, medians, ms, RUNS, tableOf } from './measure';

const WARM_UPS = 5;
/** The letters are typed after the first of these texts. Within a name, each letter makes a word that the code was never searched for. */
const PLACES = [
  { name: 'in prose', place: 'A row with no discount', target: 0.05 },
  { name: 'in a name', place: 'so that `load', target: 0.2 },
  { name: 'in a TypeScript block', place: '(cents: number, share', target: 0.2 },
  { name: 'in a Python block', place: '(cents, share', target: 0.2 },
];

export async function keystroke() {
  const root = repositoryOf(LARGE);
  const plan = planOf(LARGE);
  const [live, worker] = [liveAudits(root), workerAudits(root)];
  const typist = (audit: (text: string) => Promise<void>, place: string) => {
    let typed = place;
    return () => audit(plan.replace(place, (typed += 'x')));
  };
  await live.audit(plan);
  const rows = [['first audit in process', '', '', ...Object.values(live.counts).map(String)]];
  coldAudit(root);
  const [cold] = await medians([() => coldAudit(root)]);
  const timeAndRatio = (time: number, target: number) => [
    ms(time),
    `${(time / cold!).toFixed(2)}, ${against(target.toFixed(2), time <= cold! * target)}`,
  ];

  for (const { name, place, target } of PLACES) {
    assert.ok(plan.includes(place), place);
    const [inProcess, inWorker] = [typist(live.audit, place), typist(worker.audit, place)];
    await medians([inProcess, inWorker], WARM_UPS);
    const [before, keys] = [Object.values(live.counts), 4 * RUNS];
    const times = await medians([inProcess, inWorker], keys);
    const counts = Object.values(live.counts).map((count, index) =>
      String(Math.round((10 * (count - before[index]!)) / keys) / 10),
    );
    rows.push(
      [`a key ${name}, in process`, ...timeAndRatio(times[0]!, target), ...counts],
      [`a key ${name}, built worker`, ...timeAndRatio(times[1]!, target)],
    );
  }
  await worker.close();
  return tableOf([
    [labelOf(LARGE), 'time', 'of the cold audit', ...Object.keys(live.counts)],
    ['cold CLI audit', ms(cold!)],
    ...rows,
  ]);
}
