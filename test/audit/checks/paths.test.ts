import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { alarmsIn, check, codesOf } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

describe('path checks', () => {
  it('finds an invented file and suggests the real one, as a guess', async () => {
    const report = await check(`
      //- plan.md
      - Modify: ´src/cart/tax.ts´
                 ^^^^^^^^^^^^^^^ missing file-not-found: Did you mean src/billing/tax.ts?
      //- src/billing/tax.ts
      //- src/cart/cart.ts
    `);
    assert.equal(report.decision, 'reject');
    assert.deepEqual(
      alarmsOf(report).map(({ fix }) => [fix?.newText, fix?.certain]),
      [['src/billing/tax.ts', false]],
    );
  });

  it('is certain of the fix where only the letter case is wrong', async () => {
    const report = await check(`
      //- plan.md
      Update ´src/Cart.ts´.
              ^^^^^^^^^^^ missing file-not-found
      //- src/cart.ts
    `);
    assert.equal(alarmsOf(report)[0]?.fix?.certain, true);
  });

  for (const form of [
    '- [ ] T007 [P] Update total in src/gone.ts',
    'Edit [gone.ts](src/gone.ts).',
    'Edit [the file](../src/gone.ts).',
    'Modify `/shop/src/gone.ts`.',
    'Modify `src\\gone.ts`.',
    '| File | Action |\n|---|---|\n| `src/gone.ts` | Modify |',
    '| Action | File |\n|---|---|\n| Modify | src/gone.ts |',
    'src/gone.ts\tModify\tfor tax',
    '### Files to modify\n\n- `src/gone.ts`',
    '**File**: `src/gone.ts` (modified)',
    'In `src/gone.ts`, add a check.',
    '`src/gone.ts` を修正する',
    '修改src/gone.ts（第3行）',
    'Delete `src/gone.ts`.',
    'Rename `src/gone.ts` to `src/new.ts`.',
    '`src/gone.ts` → `src/new.ts`',
    '## Assumptions\n\n- `src/gone.ts` exists.',
    '---\ntodos:\n  - id: a\n    content: Update src/gone.ts\n---\n# Plan',
  ]) {
    it(`sees a missing file in ${JSON.stringify(form)}`, async () => {
      const report = await auditPlan(
        { text: form, origin: 'file', path: '/shop/docs/plan.md' },
        memoryCodebase({ 'src/cart.ts': '' }),
      );
      assert.deepEqual(
        alarmsOf(report).map(({ code, target }) => [code, /gone\.ts$/.test(target)]),
        [['file-not-found', true]],
      );
    });
  }

  it('reads steps of YAML and JSON', async () => {
    const steps = [
      { action: 'modify', path: 'src/gone.ts' },
      { action: 'create', path: 'src/new.ts' },
      { action: 'modify', path: 'src/new.ts' },
    ];
    const yaml = `steps:\n${steps.map(({ action, path }) => `  - action: ${action}\n    path: ${path}\n`).join('')}`;
    for (const [form, text] of [
      ['json', JSON.stringify({ steps }, null, 2)],
      ['yaml', yaml],
    ]) {
      const report = await auditPlan({ text: text!, origin: 'stdin' }, memoryCodebase({ 'src/cart.ts': '' }));
      assert.equal(report.plan.form, form);
      assert.deepEqual(alarmsIn(report), ['missing file-not-found src/gone.ts']);
    }
  });

  it('resolves globs, braces, folders and paths from another machine', async () => {
    const report = await check(`
      //- plan.md
      Update ´src/*.test.ts´, ´src/{a,b}.ts´, ´src/tabs/´, ´/Users/kim/store/src/a.ts´ and ´D:\\store\\src\\b.ts´.
      //- src/a.ts
      //- src/b.ts
      //- src/a.test.ts
      //- src/tabs/one.ts
    `);
    assert.deepEqual(codesOf(report), Array(5).fill('path-found'));
  });

  it('cannot verify an edit outside the workspace, and lets a read pass', () =>
    check(`
    //- plan.md
    1. Read ´../other/notes.md´.
    2. Edit ´../other/src/banner.ts´.
             ^^^^^^^^^^^^^^^^^^^^^^ unsupported outside-workspace
    //- src/cart.ts
  `));

  it('says once that a section is about another repository', () =>
    check(`
    //- plan.md
    ## In this repo
    - Modify: ´core/a.ts´, ´core/b.ts´, ´core/c.ts´
    ## In the client repo
    - Modify: ´ui/list/a.ts´
               ^^^^^^^^^^^^ unsupported other-repository: 2 more paths
    - Modify: ´ui/list/b.ts´
    - Delete: ´ui/form/c.ts´
    //- core/a.ts
    //- core/b.ts
    //- core/c.ts
  `));

  it('goes on past a target that cannot be read', async () => {
    const codebase = memoryCodebase({ 'src/a.ts': new Error('permission is denied'), 'src/b.ts': '' });
    const report = await auditPlan({ text: '- Modify `src/a.ts`\n- Modify `src/b.ts`', origin: 'inline' }, codebase);
    assert.deepEqual(
      report.items.map((item) => item.classification),
      ['unsupported', 'correct'],
    );
    assert.match(report.rationale, /src\/a.ts cannot be read: permission is denied/);
  });

  it('calls it risky to create over something else', () =>
    check(`
    //- plan.md
    Create ´src/tax.ts´ with ´computeVat()´.
            ^^^^^^^^^^ risky file-exists
    //- src/tax.ts
    export function syntaxHighlight() {}
  `));

  it('approves a step that is already done', async () => {
    const report = await check(`
      //- plan.md
      Create ´src/tax.ts´ with ´computeVat()´.
              ^^^^^^^^^^ stale step-done
      //- src/tax.ts
      export function computeVat() {}
    `);
    assert.equal(report.decision, 'approve');
  });

  it('expects a ticked step to have happened', () =>
    check(`
    //- plan.md
    - [x] Create ´src/tax.ts´.
    - [x] Delete ´src/old.ts´.
    - [x] Remove ´legacyRate()´ from ´src/tax.ts´.
    - [x] Create ´src/rate.ts´.
                  ^^^^^^^^^^^ stale ticked-not-done
    //- src/tax.ts
    export const rate = 1;
  `));

  it('replays steps in order', () =>
    check(`
    //- plan.md
    1. Modify ´src/tax.ts´.
               ^^^^^^^^^^ risky used-before-created: line 2
    2. Create ´src/tax.ts´.
    3. Rename ´src/cart.ts´ to ´src/basket.ts´.
    4. Modify ´src/basket.ts´.
    5. Modify ´src/cart.ts´.
               ^^^^^^^^^^^ risky used-after-removed: line 3 has renamed it
    //- src/cart.ts
  `));
});
