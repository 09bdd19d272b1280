import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../support/scratch';
import { planOf, type Size } from './inputs/plan';
import { HUGE, labelOf, LARGE, PLAN, repositoryOf } from './inputs/repository';
import { doWork } from './inputs/work';
import {
  against,
  coldAudit,
  env,
  medians,
  megabytes,
  MOST_MEMORY,
  ms,
  node,
  peakOf,
  PRINTS_PEAK,
  RUNS,
  tableOf,
} from './measure';

const MOST_TIMES_AS_LONG = 12;
/** Ten times as many are still within verify's limit. */
const CHANGED_FILES = 290;
/** The large inputs are slow, and their times vary little. */
const FEW_RUNS = Math.min(RUNS, 3);

const INPUTS: Record<string, [Size, changedFiles: number]> = {
  [`${labelOf(LARGE)}, ${CHANGED_FILES} of them changed`]: [LARGE, CHANGED_FILES],
  'ten times the plan, with its work': [{ ...LARGE, lines: HUGE.lines }, CHANGED_FILES],
  'ten times the repository': [{ ...LARGE, files: HUGE.files }, CHANGED_FILES],
  'ten times the diff': [LARGE, 10 * CHANGED_FILES],
};
const JOBS = ['audit', 'audit while work is under way', 'verify'];

async function timeJobs(size: Size, changedFiles: number) {
  const root = repositoryOf(size.files === HUGE.files ? HUGE : LARGE);
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, env });
  const cli = (args: string[], expected: RegExp) => () =>
    node([CLI, ...args, PLAN, '--format', 'json'], expected, { cwd: root });
  const restore = () => (git('reset', '-q', '--hard'), git('clean', '-qfd'));
  restore();
  try {
    writeFileSync(join(root, PLAN), planOf(size));
    const before = await medians([() => coldAudit(root)], FEW_RUNS);
    doWork(root, size, changedFiles);
    const underWay = cli(['audit', '--no-page'], /"code": ?"(?:plan-|step-)?done"/);
    const verify = cli(['verify', '--since', 'HEAD'], /"decision": ?"incomplete"[^]*"status": ?"done"/);
    return [...before, ...(await medians([underWay, verify], FEW_RUNS))];
  } finally {
    restore();
  }
}

export async function scale() {
  // These runs also fill the disk cache.
  const peaks = [LARGE, HUGE].map((size) => ({ size, peak: peakOf(coldAudit(repositoryOf(size), PRINTS_PEAK)) }));
  const rows: string[][] = [];
  let base: number[] | undefined;
  for (const [name, input] of Object.entries(INPUTS)) {
    const times = await timeJobs(...input);
    const ratios = times.flatMap((time, job) => (base ? time / base[job]! : []));
    const verdict = base ? against(`${MOST_TIMES_AS_LONG}`, Math.max(...ratios) <= MOST_TIMES_AS_LONG) : '';
    rows.push([name, ...times.map((time, job) => ms(time) + (base ? ` (${ratios[job]!.toFixed(1)})` : '')), verdict]);
    base ??= times;
  }
  return tableOf([
    ['Cold CLI, and times the first row', ...JOBS, ''],
    ...rows,
    ...peaks.map(({ size, peak }) => [
      `peak memory, git apart: ${labelOf(size)}`,
      ...[megabytes(peak), '', ''],
      against('600 MB', peak < MOST_MEMORY),
    ]),
  ]);
}
