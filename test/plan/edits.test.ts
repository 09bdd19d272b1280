import assert from 'node:assert/strict';
import { readPlan } from '../../src/plan/read-plan';
import { text } from '../support/check';

const squeezed = (fragment?: { text: string }) => fragment?.text.replace(/\s+/g, ' ').trim();

function editsOf(plan: string) {
  return readPlan(text(plan), 'plan.md').edits.map((edit) =>
    edit.subject === 'code'
      ? [edit.kind, edit.files[0]?.reference.path, squeezed(edit.old), squeezed(edit.code)]
      : [edit.kind, edit.reference.text, edit.to?.text],
  );
}

const codeEditsOf = (plan: string) => editsOf(plan).filter((edit) => edit.length === 4);

describe("a plan's edits", () => {
  it('come from plain statements', () =>
    assert.deepEqual(
      editsOf(`
        1. Delete ´src/a.ts´.
        2. Move ´src/b.ts´ to ´lib/b.ts´.
        3. Rename ´netTotal()´ to ´subtotal()´.
        4. Do not delete ´src/c.ts´.
      `).filter(([kind]) => kind !== 'patch'),
      [
        ['delete', 'src/a.ts', undefined],
        ['rename', 'src/b.ts', 'lib/b.ts'],
        ['rename', 'netTotal()', 'subtotal()'],
      ],
    ));

  it('pair a quote with the block that replaces it, and not with one that is added after it', () => {
    const plan = (link: string) => `
      In ´a.ts´, find:
      ´´´ts
      old();
      ´´´
      ${link}
      ´´´ts
      fresh();
      ´´´
    `;
    assert.deepEqual(codeEditsOf(plan('Replace with:')), [['replace', 'a.ts', 'old();', 'fresh();']]);
    assert.deepEqual(codeEditsOf(plan('Add after it:')), [['insert', 'a.ts', undefined, 'fresh();']]);
  });

  it('split a block by its files, and by its marks of before and after', () =>
    assert.deepEqual(
      codeEditsOf(`
        ´´´ts
        // src/a.ts
        one();
        // src/b.ts
        two();
        ´´´
        In ´src/c.ts´:
        ´´´ts
        // Before
        old();
        // After
        fresh();
        ´´´
      `),
      [
        ['patch', 'src/a.ts', undefined, '// src/a.ts one();'],
        ['patch', 'src/b.ts', undefined, '// src/b.ts two();'],
        ['replace', 'src/c.ts', 'old();', '// After fresh();'],
      ],
    ));

  it('take each hunk of a diff', () =>
    assert.deepEqual(
      codeEditsOf(`
        ´´´diff
        --- a/src/a.ts
        +++ b/src/a.ts
        @@ -1,2 +1,2 @@
         keep();
        -old();
        +fresh();
        @@ -9 +9,2 @@
        +more();
        ´´´
      `),
      [
        ['replace', 'src/a.ts', 'keep(); old();', 'keep(); fresh();'],
        ['patch', 'src/a.ts', undefined, 'more();'],
      ],
    ));

  it('leave out the code of a rejected alternative', () => {
    const plan = (title: string) => `# Plan\n## ${title}\n´´´ts\nsketch();\n´´´\n`;
    assert.equal(codeEditsOf(plan('Alternatives')).length, 0);
    assert.equal(codeEditsOf(plan('Steps')).length, 1);
  });
});
