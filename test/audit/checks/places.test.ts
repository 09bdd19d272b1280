import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { alarmsIn, check, codesOf, numberedLines } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

describe('line references', () => {
  const files = { 'src/cart.ts': numberedLines(200, { 100: 'function netTotal() {', 101: '}' }) };
  const audit = (text: string) => auditPlan({ text, origin: 'inline' }, memoryCodebase(files));

  for (const form of [
    '`src/cart.ts:400`',
    '`src/cart.ts:3-5, 400`',
    '`src/cart.ts:390–400`',
    '`src/cart.ts` (lines 7 and 400)',
    'around line 400 of `src/cart.ts`',
    '`src/cart.ts` L390-400',
    '`src/cart.ts` 第 400 行',
    '`src/cart.ts` の400行目',
    '`src/cart.ts:3` and `:400`',
    '[cart.ts:400](src/cart.ts)',
    '`src/cart.ts`:\n  - the sum (line 400)',
  ]) {
    it(`finds a line past the end in ${JSON.stringify(form)}`, async () => {
      const report = await audit(`- Edit ${form}`);
      assert.deepEqual(
        alarmsOf(report).map(({ code }) => code),
        ['line-past-end'],
      );
      assert.equal(report.decision, 'revise');
    });
  }

  it('approves where only the number is off and the place was found', async () => {
    const report = await audit('Update `netTotal()` at `src/cart.ts:20`.');
    assert.deepEqual(alarmsIn(report), ['stale line-mismatch src/cart.ts:20']);
    assert.deepEqual(
      alarmsOf(report).map(({ fix }) => [fix?.newText, fix?.certain]),
      [['100', true]],
    );
    assert.equal(report.decision, 'approve');
  });

  it('allows more for "about"', async () => {
    assert.equal(alarmsOf(await audit('Update `netTotal()` in `src/cart.ts` (line 85).')).length, 1);
    assert.equal(alarmsOf(await audit('Update `netTotal()` in `src/cart.ts` (around line 85).')).length, 0);
  });
});

describe('quoted code', () => {
  const cart = `
    //- src/cart.ts
    export function total(items) {
      const net = sum(items);
      return net * 1.2;
    }
  `;

  it('matches through elisions, comments and formatting', async () => {
    const report = await check(`
    //- plan.md
    In ´src/cart.ts´, replace:
    ´´´ts
    export function total(...) {
          // ... existing ...
          return net*1.2 // the rate
    }
    ´´´
    with:
    ´´´ts
    return net * rate;
    ´´´${cart}`);
    assert.ok(codesOf(report).includes('quote-found'));
  });

  for (const [form, block] of Object.entries({
    'a pair': 'In ´src/cart.ts´, change:\n´´´ts\nreturn net * 1.19;\n>\n´´´\nto:\n´´´ts\nreturn net;\n´´´',
    'a label': 'Edit ´src/cart.ts´.\n\n**Before:**\n´´´ts\nreturn net * 1.19;\n>\n´´´',
    'a diff': 'Edit ´src/cart.ts´:\n´´´diff\n-  return net * 1.19;\n>\n+  return net;\n´´´',
    'a fence header': '´´´3:3:src/cart.ts\nreturn net * 1.19;\n>\n´´´',
    'a sentence': 'In ´src/cart.ts´, replace ´net * (1.19)´ with ´net´.\n>',
  })) {
    it(`finds a quote that does not match in ${form}`, () =>
      check(
        `\n    //- plan.md\n${block.replace(/^>$/m, '> stale quote-not-found: 1.19').replace(/^/gm, '    ')}${cart}`,
      ));
  }

  it('sees that an edit is already made', () =>
    check(`
    //- plan.md
    In ´src/cart.ts´, replace:
    ´´´ts
    const net = 0;
    > stale edit-done
    ´´´
    with:
    ´´´ts
    const net = sum(items);
    return net * 1.2;
    ´´´${cart}`));
});

describe('scripts', () => {
  it('exist in some package or makefile, or a step adds them', () =>
    check(`
    //- plan.md
    1. Run ´npm run test:unit´, ´pnpm --filter api run seed´ and ´make lint´.
    2. Add a ´bench´ script to ´package.json´, then run ´npm run bench´.
    3. Run ´npm run test:e2e´.
                    ^^^^^^^^ missing script-not-found
    ´´´sh
    cd api && make -j 4 deploy
                        ^^^^^^ missing script-not-found
    ´´´
    <verify>npm run tests:unit</verify>
                    ^^^^^^^^^^ missing script-not-found: Did you mean test:unit?
    //- package.json
    { "scripts": { "test:unit": "mocha" } }
    //- api/package.json
    { "scripts": { "seed": "node seed" } }
    //- Makefile
    build lint: deps
  `));
});
