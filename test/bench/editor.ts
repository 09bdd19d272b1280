import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const SUITES = { host: '../editor/timing.ts', browser: 'editor-jobs.ts' };

export async function editor() {
  const runner = ['--import', 'tsx', join(__dirname, '../editor/run.ts')];
  return Object.entries(SUITES)
    .map(([suite, file]) =>
      execFileSync(process.execPath, [...runner, suite, join(__dirname, file)], { encoding: 'utf8' }).trimEnd(),
    )
    .join('\n');
}
