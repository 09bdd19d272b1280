import assert from 'node:assert/strict';
import fc from 'fast-check';
import { changedTree, fileTree } from '../../src/codebase/file-tree';

const FILES = ['a.ts', 'src/a.ts', 'src/A.ts', 'src/b.ts', 'src/deep/a.ts', 'lib/deep/c.ts'];
const ASKED = [...FILES, '', 'src', 'src/deep', 'lib', 'lib/deep', 'deep', 'deep/a.ts'];

describe('a tree with changed files', () => {
  it('answers as one that is listed afresh', () => {
    const some = fc.subarray(FILES);
    fc.assert(
      fc.property(some, some, some, (files, deleted, written) => {
        const replaced = new Set([...deleted, ...written]);
        const changed = changedTree(fileTree(files), replaced, written);
        const { files: listed, ...questions } = fileTree([...files.filter((file) => !replaced.has(file)), ...written]);
        assert.deepEqual(changed.files, listed);
        for (const [name, ask] of Object.entries(questions))
          for (const path of ASKED) assert.deepEqual(changed[name as keyof typeof questions](path), ask(path), name);
      }),
      { seed: 1 },
    );
  });
});
