import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch';

/** Runs `work` under `withRun`, in a process that has written a file, as a review does before it is interrupted. */
function run(work: string) {
  const script = `
    const [, source, file] = process.argv;
    const { setTimeout: delay } = require('node:timers/promises');
    require(source + '/cli/terminal').withRun(async ({ signal }) => {
      await require(source + '/base/safe-write').writeTextFile(file, 'text', { replaces: undefined });
      process.kill(process.pid, 'SIGINT');
      ${work}
    }).catch((error) => console.log(error.message));`;
  const args = ['--require', 'tsx/cjs', '--eval', script, join(__dirname, '../../src'), scratchFolder().path('file')];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  return { status, stdout };
}

describe('Ctrl-C during a run', () => {
  it('lets the work clean up, and exits 130', () => {
    const work =
      'await delay(30_000, undefined, { signal }).finally(() => delay(100).then(() => console.log("Cleaned up.")));';
    assert.deepEqual(run(work), { status: 130, stdout: 'Cleaned up.\nCancelled.\n' });
  });

  it('ends work that ignores it, the second time', () => {
    const work =
      'setInterval(() => process.kill(process.pid, "SIGINT"), 700); await delay(30_000); console.log("Went on.");';
    assert.deepEqual(run(work), { status: 130, stdout: '' });
  });
});
