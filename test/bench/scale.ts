import { join } from 'node:path';
import { HUGE, labelOf, LARGE, repositoryOf } from './inputs/repository';
import { against, coldAudit, medians, megabytes, ms, tableOf } from './measure';

export async function scale() {
  const sizes = [LARGE, HUGE];
  const roots = sizes.map(repositoryOf);
  // These runs also fill the disk cache.
  const peaks = roots.map(
    (root) =>
      1024 *
      Number(
        coldAudit(root, ['--require', join(__dirname, 'peak-memory.cjs')])
          .stderr.split('\n')
          .at(-1),
      ),
  );
  const times = await medians(roots.map((root) => () => coldAudit(root)));
  const ratio = times[1]! / times[0]!;
  return tableOf([
    ['Cold CLI audit', 'time', 'peak memory, git apart'],
    ...sizes.map((size, index) => [labelOf(size), ms(times[index]!), megabytes(peaks[index]!)]),
    ['ratio', ratio.toFixed(1), (peaks[1]! / peaks[0]!).toFixed(1)],
    ['', against('12', ratio <= 12), against('600 MB', peaks[1]! < 600 * 2 ** 20)],
  ]);
}
