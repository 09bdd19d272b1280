import { check } from '../../support/check';

describe('what a plan says will be there', () => {
  const listed = (field: string, mark: string) => `
    //- plan.md
    | # | File | Change |
    |---|---|---|
    | 1 | ´till/till.go´ | add ´Till.Close´ |

    ## The till
    Add to ´till/till.go´:
    ´´´go
    func (t *Till) Close() int { return t.${field} }
    ${mark}
    ´´´
    //- go.mod
    module shop
    //- till/till.go
    package till
    type Till struct { cash int }
  `;

  it('takes a table of all changes for no further edit in words', async () => {
    await check(listed('cash', ''));
    await check(listed('float', '> risky code-member-not-found: float'));
  });

  const testing = (words: string, mark: string) => `
    //- plan.md
    ## Task 1: Test the till
    Add to ´src/till.test.ts´${words}:
    ´´´ts
    export function opens() { return openFakeTill(); }
    ${mark}
    ´´´
    //- src/till.test.ts
    import 'vitest';
    function makeTill() {}
  `;

  it('holds no helper against code that is to be fitted to its file', async () => {
    await check(testing(' (adapt the names to its helpers)', ''));
    await check(testing(', in its existing style', ''));
    await check(testing('', '> risky code-name-not-found: openFakeTill'));
  });

  const stateful = (setter: string, mark: string) => `
    //- plan.md
    In ´src/Till.tsx´, add to ´Drawer()´:
    ´´´tsx
    const [open, ${setter}] = useState(false);
    ´´´
    In ´src/Till.tsx´, add to ´Till()´:
    ´´´tsx
    toggleDrawer(true);
    ${mark}
    ´´´
    //- src/Till.tsx
    import { useState } from 'react';
    export function Drawer() {
      return null;
    }
    export function Till() {
      return null;
    }
  `;

  it('knows what another block destructures', async () => {
    await check(stateful('toggleDrawer', ''));
    await check(stateful('setOpen', '> risky code-name-not-found: toggleDrawer'));
  });

  const consuming = (line: string, mark: string) => `
    //- plan.md
    ## Task 1: Round
    - ${line}

    Append to ´src/till.ts´:
    ´´´ts
    export const due = roundCents(1);
    ${mark}
    ´´´
    //- src/till.ts
    import 'rope';
    //- src/money.ts
    export function roundCents(cents: number) { return cents; }
  `;

  it('owes no import for what the task says that it consumes', async () => {
    await check(consuming('Consumes: ´roundCents´ from ´src/money.ts´', ''));
    await check(consuming('Keep it short.', '').replace('Append to', 'As pseudocode, append to'));
    await check(consuming('Keep it short.', '> stale import-missing: roundCents'));
  });

  const literal = (words: string, mark: string) => `
    //- plan.md
    ${words}

    Add to ´src/till.rs´:
    ´´´rust
    fn sale() -> Sale { Sale { cents: 1 } }
    ${mark}
    ´´´
    //- Cargo.toml
    [package]
    name = "shop"
    //- src/lib.rs
    mod till;
    //- src/till.rs
    pub struct Sale { pub cents: u32, pub tip: u32 }
  `;

  it('asks no literal for a field that the plan removes in words', async () => {
    await check(literal('Remove ´tip: ...´ from every constructor.', ''));
    await check(literal('Keep it short.', '> risky wrong-fields: tip'));
  });

  const commented = (comment: string, mark: string) => `
    //- plan.md
    Append to ´src/till.ts´:
    ´´´ts
    import { rates } from './rates'; // ${comment}
    ${mark}
    ´´´
    //- src/till.ts
    import 'rope';
  `;

  it('holds nothing against a line whose comment hedges it', async () => {
    await check(commented('follow whatever the others import', ''));
    await check(commented('the rates', '> risky import-not-found'));
  });

  const raising = (error: string, mark: string) => `
    //- plan.md
    Append to ´test_till.py´:
    ´´´python
    def test_refuses():
        with pytest.raises(${error}):
            total(1)
            ${mark}
    ´´´
    //- test_till.py
    import pytest
    def total(): pass
  `;

  it('lets a test make a wrong call on purpose', async () => {
    await check(raising('TypeError', ''));
    await check(raising('ValueError', '> risky wrong-arguments'));
  });

  it('counts on what an earlier part of a series adds, and not a later one', async () => {
    const series = (other: string, mark: string) => `
      //- docs/phase-2b-till.md
      Run ´npm run till:test´.
      ${mark}
      //- docs/phase-${other}-setup.md
      Add the script ´till:test´ to ´package.json´.
      //- package.json
      { "scripts": { "test": "mocha" } }
    `;
    await check(series('2a', ''));
    await check(series('10', '> missing script-not-found'));
  });

  it("leaves a test's helper to the builder where the task or a comment says so", async () => {
    const plan = (words: string, comment: string, mark: string) => `
      //- plan.md
      ## Task 1: Test the till
      ${words}

      Add to ´src/till.test.ts´:
      ´´´ts
      test('opens', () => {
        const till = openFakeTill();${comment}
        ${mark}
        expect(till).toBeDefined();
      });
      ´´´
      //- src/till.test.ts
      import { expect, test } from 'vitest';
    `;
    await check(plan('Write small helpers as needed.', '', ''));
    await check(plan('Keep it short.', ' // a till with two sales', ''));
    await check(plan('Keep it short.', '', '> risky code-name-not-found'));
    await check(plan('Create a local helper that fills a ´Till´.', '', ''));
    await check(plan('Write a ´seedSales´ helper.', '', '> risky code-name-not-found'));
    await check(plan('Adapt the assertion to the real output.', '', '> risky code-name-not-found'));
  });

  it('leaves other helpers to the builder only where the task says to write them', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      ## Task 1: Refunds
      Add to ´src/till.ts´:
      ´´´ts
      export function refund() { return findLastSale(); }
      ${mark}
      ´´´
      ${words}
      //- src/till.ts
      import 'rope';
    `;
    await check(plan('Extract the helper functions from the route.', ''));
    await check(plan('If ´findLastSale´ does not exist, query the table.', ''));
    await check(plan('Keep the helpers private.', '> risky code-name-not-found'));
  });

  it('takes a function that is only a list of steps for an outline', async () => {
    const plan = (body: string, mark: string) => `
      //- plan.md
      Add to ´till/till.go´:
      ´´´go
      func Close(options CloseOptions) {
      ${mark}
        ${body}
      }
      ´´´
      //- go.mod
      module shop
      //- till/till.go
      package till
    `;
    await check(plan('// 1. Count\n// 2. Print\n// 3. Lock'.replaceAll('\n', '\n        '), ''));
    await check(plan('println(options)', '> risky code-name-not-found'));
  });

  it('takes a handler that a step wires up as one that it writes', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      Add to ´routes()´ in ´src/shop/Door.java´:
      ´´´java
      Runnable opener = this::${name};
      ${mark}
      ´´´
      //- src/shop/Door.java
      package shop;
      class Door {
        void routes() {
          int count = 0;
        }
      }
    `;
    await check(plan('handleKnock', ''));
    await check(plan('countKnocks', '> risky code-member-not-found'));
  });

  it('takes a member as added where words describe it, or a test is to fail for want of it', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      Add to ´till/till.go´:
      ´´´go
      func (t *CashTill) Tax() int { return t.taxTable }
      ${mark}
      ´´´
      ${words}
      //- go.mod
      module shop
      //- till/till.go
      package till
      type CashTill struct { cash int }
    `;
    await check(plan('Wire the tax table into ´CashTill´.', ''));
    await check(plan('Expected: FAIL, ´taxTable´ undefined.', ''));
    await check(plan('If ´taxTable´ does not exist, use the rates.', ''));
    await check(plan('Wire the price list into ´CashTill´.', '> risky code-member-not-found'));
  });

  it('takes a line for a group of Go constants as declaring one', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      In ´keys/keys.go´, after the others:
      ´´´go
        RefundKey = "refund"
      ´´´
      Add to ´till/till.go´:
      ´´´go
      func Key() string { return keys.${name} }
      ${mark}
      ´´´
      //- go.mod
      module shop
      //- keys/keys.go
      package keys
      const (
        SaleKey = "sale"
      )
      //- till/till.go
      package till
      import "shop/keys"
      var first = keys.SaleKey
    `;
    await check(plan('RefundKey', ''));
    await check(plan('VoidKey', '> risky code-member-not-found'));
  });

  it("takes a method's head without its result as a new signature", async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      Add to ´src/shop/Door.java´:
      ´´´java
      void open(Cart cart) { cart.total(1, 2); }
      ${mark}
      ´´´
      In ´src/shop/Cart.java´:
      ´´´java
      ${name}(long userId, int tax)
      clear(long userId)
      ´´´
      //- src/shop/Door.java
      package shop;
      class Door {}
      //- src/shop/Cart.java
      package shop;
      class Cart { int total(int tax) { return 0; } }
    `;
    await check(plan('total', ''));
    await check(plan('count', '> risky wrong-arguments'));
  });

  it('asks no literal for a field that its type is shown anew without', async () => {
    const plan = (fields: string, mark: string) => `
      //- plan.md
      Add to ´src/dock.ts´:
      ´´´ts
      export const sale: Sale = { cents: 1 };
      ${mark}
      ´´´
      Update ´src/till.ts´:
      ´´´ts
      export interface Sale {
        ${fields}
      }
      ´´´
      //- src/dock.ts
      import type { Sale } from './till';
      //- src/till.ts
      export interface Sale { cents: number; tip: number; note: string }
    `;
    await check(plan('cents: number;', ''));
    await check(plan('cents: number; tip: number;', '> risky wrong-fields: lacks tip, which'));
  });

  it("takes a value that the plan's words give as one that a union gains", async () => {
    const plan = (route: string, mark: string) => `
      //- plan.md
      Serve ´/api/refunds´, and regenerate the types.

      Add to ´src/dock.ts´:
      ´´´ts
      export function list() { return get('/api/${route}'); }
      ${mark}
      ´´´
      //- src/dock.ts
      function get(path: '/api/sales' | '/api/tills') {}
    `;
    await check(plan('refunds', ''));
    await check(plan('voids', '> risky wrong-type'));
  });

  it('owes no import that earlier words add to the file', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      ## Task 1: Count
      Append to ´src/till.ts´:
      ´´´ts
      export const one = 1;
      ´´´
      ${words}

      ## Task 2: Round
      Append to ´src/till.ts´:
      ´´´ts
      export const due = roundCents(1);
      ${mark}
      ´´´
      //- src/till.ts
      import 'rope';
      //- src/money.ts
      export function roundCents(cents: number) { return cents; }
    `;
    await check(plan('Add ´roundCents´ to its imports.', ''));
    await check(plan("It needs ´import { roundCents } from './money';´ too.", ''));
    await check(plan('Add ´node:fs´ to its imports.', '> stale import-missing'));
  });

  it("takes a method of the code's own class for the helper that the words beside it say to write", async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      In ´src/till.ts´, add to ´open()´:
      ´´´ts
      this.countSales();
      ${mark}
      ´´´
      ${words}
      //- src/till.ts
      export class Till {
        open() {
          console.log();
        }
      }
    `;
    await check(plan('Implement the helper so that it skips refunds.', ''));
    await check(plan('Add the helper ´countRefunds´ too.', '> risky code-member-not-found'));
  });
});
