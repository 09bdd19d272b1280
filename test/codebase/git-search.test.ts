import assert from 'node:assert/strict';
import { openCodebase } from '../../src/codebase/codebase';
import { scratchRepository } from '../support/scratch';

const FILES = { 'api/cart.ts': 'oldName();\n', '.gitignore': 'dist/\n' };
const holders = async (root: string, word: string) => (await openCodebase(root).search([word])).get(word);

describe('a search by git', () => {
  it('reads untracked files, whatever their names, and no ignored one', async () => {
    const repo = scratchRepository(FILES);
    repo.write({ 'api/[id].ts': 'newName();', '-v.ts': 'newName();', 'dist/out.js': 'newName();' });
    assert.deepEqual(await holders(repo.root, 'newName'), ['-v.ts', 'api/[id].ts']);
    assert.deepEqual(await holders(repo.path('api'), 'newName'), ['[id].ts']);
    assert.deepEqual(await holders(repo.root, 'oldName'), ['api/cart.ts']);
  });

  it('reads more untracked files than a command line can name', async () => {
    const repo = scratchRepository(FILES);
    const paths = Array.from({ length: 200 }, (_, at) => `new/${'long'.repeat(30)}${at}.ts`);
    repo.write({ ...Object.fromEntries(paths.map((path) => [path, 'newName();'])), 'dist/out.js': 'newName();' });
    assert.deepEqual(await holders(repo.root, 'newName'), paths.toSorted());
  });

  for (const flag of ['--skip-worktree', '--assume-unchanged'])
    it(`reads the text on disk of a file under ${flag}`, async () => {
      const repo = scratchRepository(FILES);
      repo.git('update-index', flag, 'api/cart.ts');
      repo.write({ 'api/cart.ts': 'newName();\n' });
      assert.deepEqual(await holders(repo.root, 'newName'), ['api/cart.ts']);
    });
});
