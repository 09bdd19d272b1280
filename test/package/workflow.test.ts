import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';

describe('the GitHub workflow', () => {
  it('runs the core tests on Windows and macOS too', () => {
    const { core } = parse(readFileSync(join(__dirname, '../../.github/workflows/ci.yml'), 'utf8')).jobs;
    assert.deepEqual(
      [core['runs-on'], core.strategy.matrix.os],
      ['${{ matrix.os }}', ['windows-latest', 'macos-latest']],
    );
    assert.equal(core.steps.at(-1).run, 'npm run test:core');
  });
});
