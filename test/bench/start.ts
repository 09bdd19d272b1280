import { CLI } from '../support/scratch';
import { medians, ms, node, RUNS, tableOf } from './measure';

/** Its target is that no parser loads, which test/cli/hard-conditions.test.ts holds. */
export async function start() {
  const [bare, help] = await medians([() => node(['-p', '1'], /1/), () => node([CLI, '--help'], /Usage/)], 4 * RUNS);
  return tableOf([
    ['bare Node', ms(bare!)],
    ['planproof --help', ms(help!)],
    ['ratio', (help! / bare!).toFixed(2)],
  ]);
}
