import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { filesOf, text } from '../../support/check';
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
});
