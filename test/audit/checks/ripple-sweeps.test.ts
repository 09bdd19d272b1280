import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { check, filesOf, text } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

const PROJECT = `
  //- go.mod
  module example.test/shop
  //- cart/cart.go
  package cart
  func OpenCart(id int) {}
  //- cart/cart_test.go
  package cart
  func check() { OpenCart(1) }
  //- till/till.go
  package till
  import "example.test/shop/cart"
  func Ring() { cart.OpenCart(1) }
`;
const [TEST, TILL] = ['cart/cart_test.go', 'till/till.go'];

/** The files that stay broken when a task gives `OpenCart` one more parameter and then says this. */
async function leftBy(words: string) {
  const plan = text(`
    ## Task 1: Carts have users

    In ´cart/cart.go´:

    ´´´go
    func OpenCart(id int, user int) {}
    ´´´

    ${words}
  `);
  const report = await auditPlan({ text: plan, origin: 'inline' }, memoryCodebase(filesOf(PROJECT)));
  const alarm = alarmsOf(report).find(({ code }) => code === 'signature-in-use');
  return [TEST, TILL].filter((file) => alarm?.message.includes(file));
}

describe('how far "all callers" reaches', () => {
  const cases: [string, string[]][] = [
    ['Update all callers.', []],
    ['Update all callers of ´OpenCart´.', []],
    ['Update all callers of ´closeTill´.', [TEST, TILL]],
    ['Update all ´baseUrl´ references.', [TEST, TILL]],
    ['Update the remaining call sites.', []],
    ['Update the two remaining call sites.', [TEST, TILL]],
    ['Fix compile errors.', []],
    ['Fix compile errors from callers in till/.', [TEST]],
    ['Update the remaining call sites in ´runShop´.', [TEST, TILL]],
    ['Update any tests that open a cart.', [TILL]],
  ];
  for (const [words, left] of cases)
    it(`leaves ${left.length} of 2 files after "${text(words).trim()}"`, async () =>
      assert.deepEqual(await leftBy(words), left));

  it('lets a sweep excuse only the file or the name that it keeps to', async () => {
    const removing = (sweep: string, mark: string) => `
      //- plan.md
      ## Task 1: Clean up
      Remove ´oldTotal()´ from ´src/till.ts´.
      ${mark}

      ${sweep}
      //- src/till.ts
      export function oldTotal() {}
      export function oldTax() {}
      //- src/dock.ts
      import { oldTotal } from './till';
      oldTotal();
    `;
    const alarm = '> risky removed-symbol-in-use';
    await check(removing('Then remove:\n      - Any call sites that are left.', ''));
    await check(removing('In ´src/till.ts´, remove:\n      - Any call sites that are left.', alarm));
    await check(removing('Update the remaining references.', ''));
    await check(removing('Confirm that there are no remaining references.', alarm));
    await check(removing('Update all files referencing ´oldTotal´.', ''));
    await check(removing('Update all files referencing ´oldTax´.', alarm));
  });

  it('lets a later task sweep the callers of what it names', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      ## Task 1: Clean up
      Remove ´oldTotal()´ from ´src/till.ts´.
      ${mark}

      ## Task 2: Tidy
      Keep it short.

      ## Task 3: Mend
      Find all callers of ´${name}´.
      //- src/till.ts
      export function oldTotal() {}
      export function newTotal() {}
      //- src/dock.ts
      import { oldTotal } from './till';
      oldTotal();
    `;
    await check(plan('oldTotal', ''));
    await check(plan('Math.round', '> risky removed-symbol-in-use'));
  });

  it('takes a search that counts on finding nothing for no sweep', async () => {
    const plan = (title: string, mark: string) => `
      //- plan.md
      ## Task 1: Clean up
      ### Step 1: ${title}
      ´´´bash
      rg oldTotal src
      ´´´
      ### Step 2: Tidy
      Remove ´oldTotal()´ from ´src/till.ts´.
      ${mark}
      //- src/till.ts
      export function oldTotal() {}
      export function newTotal() {}
      //- src/dock.ts
      import { oldTotal } from './till';
      oldTotal();
    `;
    await check(plan('Find what is left', ''));
    await check(plan('Confirm that nothing is left', '> risky removed-symbol-in-use'));
  });

  it('counts an importer as mended where a step speaks of what the deleted file declares', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      - [ ] Delete ´src/till.ts´
      ${mark}
      - [ ] Remove the ´${name}´ export from ´src/index.ts´
      //- src/till.ts
      export function oldTotal() {}
      //- src/index.ts
      export { oldTotal } from './till';
      export function oldTax() {}
    `;
    await check(plan('oldTotal', ''));
    await check(plan('oldTax', '> risky removed-file-in-use'));
  });

  it('removes nothing that a step may also keep', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      In ´src/till.ts´, ${words}:
      ´´´ts
      export function oldTotal() {}
      ${mark}
      ´´´
      //- src/till.ts
      export function oldTotal() {}
      export function newTotal() {}
      //- src/dock.ts
      import { oldTotal } from './till';
      oldTotal();
    `;
    await check(plan('mark as deprecated or remove', ''));
    await check(plan('remove', '> risky removed-symbol-in-use'));
  });
});
