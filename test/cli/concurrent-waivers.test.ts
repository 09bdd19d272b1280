import assert from 'node:assert/strict';
import { scratchRepository } from '../support/scratch';

describe('several --waive runs at once', () => {
  it('all succeed, and every waiver is kept', async () => {
    const lines = [1, 2, 3, 4];
    const repo = scratchRepository({
      'src/cart.ts': 'export const cart = 1;\n',
      'plan.md': lines.map((line) => `- Modify \`src/gone${line}.ts\`.\n`).join(''),
    });
    const runs = await Promise.all(
      lines.map((line) =>
        repo.cli([
          'audit',
          'plan.md',
          '--no-page',
          '--fail-on',
          'never',
          '--waive',
          `${line}`,
          '--reason',
          `why ${line}`,
        ]),
      ),
    );
    assert.deepEqual(
      runs.map(({ status }) => status),
      [0, 0, 0, 0],
    );
    assert.deepEqual(
      repo.read('plan.md').match(/why \d/g),
      lines.map((line) => `why ${line}`),
    );
  });
});
