import assert from 'node:assert/strict';
import { alarmsIn, auditOnDisk } from '../../support/check';
import { scratchRepository } from '../../support/scratch';

const TILLS = {
  'src/Till.cs': 'public class Till\n{\n    public void SetRate(int rate) { }\n}\n',
  'src/till.ts': 'export class Till {\n  private isOpen = false;\n}\n',
};

async function alarmsFor(words: string, language: string, code: string) {
  const repo = scratchRepository(TILLS);
  repo.commit('Add the plan', { 'plan.md': `${words}:\n\n\`\`\`${language}\n${code}\n\`\`\`\n` });
  return alarmsIn(await auditOnDisk(repo.root));
}

describe('a member that a step adds', () => {
  const SET_RATE = 'public void SetRate(int percent) { return; }';

  it('clashes with a method that takes the same types', async () => {
    const words = 'Add this method to `src/Till.cs`';
    assert.deepEqual(await alarmsFor(words, 'csharp', SET_RATE), ['risky symbol-exists SetRate']);
    assert.deepEqual(await alarmsFor(words, 'csharp', SET_RATE.replace('int', 'string')), []);
  });

  it('clashes with a field of that name', async () => {
    const words = 'Add to `src/till.ts`';
    assert.deepEqual(await alarmsFor(words, 'ts', 'public isOpen = true;'), ['risky symbol-exists isOpen']);
    assert.deepEqual(await alarmsFor(words, 'ts', 'public isShut = true;'), []);
  });

  it('is no clash where the words add something to it', async () => {
    assert.deepEqual(await alarmsFor('Add an early return in `src/Till.cs`', 'csharp', SET_RATE), []);
  });
});
