import { CLI, scratchFolder } from '../support/scratch';
import { times } from './inputs/code';
import { planOf } from './inputs/plan';
import { fillRepository, SMALL } from './inputs/repository';
import { against, megabytes, MOST_MEMORY, ms, node, peakOf, PRINTS_PEAK, tableOf, timed } from './measure';

const PLANS = 120;

/** Plans of 60 to 1,000 lines on the same code. Each has words of its own, so that none is read from another's cache. */
function plansOf() {
  return Object.fromEntries(
    times(PLANS, (index) => [
      `docs/batch/${index}.md`,
      planOf({ ...SMALL, lines: 60 + 8 * index }).replace(/\b(?:[Dd]iscount|row|share)/g, `$&${index}`),
    ]),
  );
}

export async function glob() {
  const repository = scratchFolder();
  const plans = plansOf();
  fillRepository(repository.root, SMALL);
  repository.commit('Plans', plans);
  const audit = (name: string, expected: RegExp) =>
    node([...PRINTS_PEAK, CLI, 'audit', name, '--format', 'json', '--no-page'], expected, { cwd: repository.root });

  const alone = await timed(() => Object.keys(plans).forEach((path) => audit(path, /"decision"/)));
  let peak = 0;
  const together = await timed(() => (peak = peakOf(audit('docs/batch/*.md', /"failures": ?\[\]/))));
  return tableOf([
    [`${PLANS} plans, one run each way`, 'time', 'peak memory, git apart'],
    ['a cold audit of each', ms(alone)],
    ['one glob', ms(together), megabytes(peak)],
    ['ratio', (together / alone).toFixed(2)],
    ['', against('0.5', together <= alone / 2), against('600 MB', peak < MOST_MEMORY)],
  ]);
}
