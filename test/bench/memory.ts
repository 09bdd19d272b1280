import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { moduleAt } from './inputs/code';
import { planOf } from './inputs/plan';
import { labelOf, LARGE, repositoryOf } from './inputs/repository';
import { liveAudits } from './live';
import { against, megabytes, tableOf } from './measure';

const [EDITS, EDITS_PER_SAMPLE] = [1000, 200];

export async function memory() {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { audit } = liveAudits(repositoryOf(LARGE));
  const plan = planOf(LARGE);
  const heaps: number[] = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    // Each edit names a word that is new, and one of a hundred files.
    const { path, load } = moduleAt(edit % 100);
    await audit(`${plan}- Update \`${load}()\` and \`typed${edit}()\` in \`${path}\`.\n`);
    if (edit % EDITS_PER_SAMPLE) continue;
    collect();
    heaps.push(process.memoryUsage().heapUsed);
  }
  const ratio = heaps.at(-1)! / heaps[0]!;
  return tableOf([
    [labelOf(LARGE), ...heaps.map((_, index) => `${(index + 1) * EDITS_PER_SAMPLE} edits`), 'last to first'],
    ['heap after collection', ...heaps.map(megabytes), `${ratio.toFixed(2)}, ${against('1.05', ratio <= 1.05)}`],
  ]);
}
