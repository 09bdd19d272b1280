import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { moduleAt } from './inputs/code';
import { planOf } from './inputs/plan';
import { labelOf, repositoryOf, SMALL } from './inputs/repository';
import { liveAudits } from './live';
import { against, megabytes, tableOf } from './measure';

const EDITS = Number(process.env.BENCH_EDITS ?? 1000);
const EDITS_PER_SAMPLE = EDITS / 5;

export async function memory() {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { audit } = liveAudits(repositoryOf(SMALL));
  const plan = planOf(SMALL);
  const heaps: number[] = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    // Each edit changes every block that creates a file, in both languages, and gives new code to one of a hundred files.
    const { path, load, isPython } = moduleAt(edit % 100);
    const code = isPython ? `python\ntyped${edit} = ${load}(None, '')` : `ts\nexport const typed${edit} = ${load};`;
    const task = `### Task 99: More\n\nAdd \`typed${edit}\` to \`${path}\`:\n\n\`\`\`${code}\n\`\`\`\n\n## Verification`;
    await audit(plan.replaceAll('0.2)', `0.${edit})`).replace('## Verification', task));
    if (edit % EDITS_PER_SAMPLE) continue;
    collect();
    heaps.push(process.memoryUsage().heapUsed + process.memoryUsage().external);
  }
  const ratio = heaps.at(-1)! / heaps[0]!;
  return tableOf([
    [labelOf(SMALL), ...heaps.map((_, index) => `${(index + 1) * EDITS_PER_SAMPLE} edits`), 'last to first'],
    [
      'heap and wasm, after collection',
      ...heaps.map(megabytes),
      `${ratio.toFixed(2)}, ${against('1.05', ratio <= 1.05)}`,
    ],
  ]);
}
