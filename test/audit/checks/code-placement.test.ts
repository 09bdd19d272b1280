import { check } from '../../support/check';

describe('where a block goes, and how sure that is', () => {
  const titled = (method: string, mark: string) => `
    //- plan.md
    ## Task 1: Labels
    - Modify: ´src/Labelled.php´

    **Example, CashTill::makeLabel():**
    ´´´php
    public function makeLabel(): string { return $this->${method}(); }
    ${mark}
    ´´´
    //- src/Labelled.php
    <?php
    interface Labelled { public function makeLabel(): string; }
    //- src/CashTill.php
    <?php
    class CashTill { public function ownName(): string { return ''; } }
  `;

  it('puts a method into the class that its title names', async () => {
    await check(titled('ownName', ''));
    await check(titled('fullName', '> risky code-member-not-found: CashTill has no member fullName'));
  });

  const importing = (verb: string, mark: string) => `
    //- plan.md
    Modify ´src/a.ts´. ${verb} the imports that are now unused. In that file:
    ´´´ts
    import { gone } from './gone';
    ${mark}
    ´´´
    Delete ´src/gone.ts´.
    //- src/a.ts
    ${verb === 'Remove' ? "import { gone } from './gone';" : 'export {};'}
    //- src/gone.ts
    export const gone = 1;
  `;

  it('reads a block as removed where only its place stands between', async () => {
    await check(importing('Remove', ''));
    await check(importing('Add', '> risky import-not-found'));
  });

  const methods = (words: string, mark: string) => `
    //- plan.md
    ## Task 1: Count
    - Modify: ´src/shop/Door.java´
    - Check it by hand.

    ${words}:
    ´´´java
    int doubled() { return this.countItems() * 2; }
    ${mark}
    ´´´
    //- src/shop/Door.java
    package shop;
    class Door {}
    //- src/shop/ShopCart.java
    package shop;
    class ShopCart { int countItems() { return 0; } }
    //- src/shop/Shelf.java
    package shop;
    class Shelf { int countItems() { return 0; } }
  `;

  it("is not sure of the task's file where the words name another class", async () => {
    await check(methods('In ´ShopCart´, add', ''));
    await check(methods('Add', '> risky code-member-not-found: countItems'));
  });

  const following = (words: string, mark: string) => `
    //- plan.md
    ## Task 1: Totals
    - Modify: ´src/dock.ts´

    Append to ´src/till.ts´:
    ´´´ts
    export const one = 1;
    ´´´
    ${words}:
    ´´´ts
    export const due = ownCash().cents;
    ${mark}
    ´´´
    //- src/dock.ts
    export function ownCash() { return { euros: 1 }; }
    //- src/till.ts
    export function ownCash() { return { cents: 1 }; }
  `;

  it('puts a block for "the same file" where the one before it went', async () => {
    await check(following('Add this in the same file', ''));
    await check(following('Add this to ´src/dock.ts´', '> risky code-member-not-found: cents'));
  });

  const doubling = (name: string, mark: string) => `
    //- plan.md
    Add to ´till/till.go´:
    ´´´go
    type slowDrawer struct { ${name} }
    ${mark}
    ´´´
    //- go.mod
    module shop
    //- till/till.go
    package till
    //- till/till_test.go
    package till
    type fakeDrawer struct{}
  `;

  it("takes code that builds on a test's own names for test code", async () => {
    await check(doubling('fakeDrawer', ''));
    await check(doubling('stubDrawer', '> risky code-name-not-found: stubDrawer'));
  });

  it('holds no name of the code under test against a new file whose head is not shown', async () => {
    const plan = (head: string, mark: string) => `
      //- plan.md
      ## Task 1: Test the till
      Create ´till/till_test.go´:
      ´´´go
      ${head}
      func TestOpens(t *testing.T) { openTill(2) }
      ${mark}
      ´´´
      //- go.mod
      module shop
      //- till/till.go
      package till
    `;
    await check(plan('', ''));
    await check(plan('package till; import "testing"', '> risky code-name-not-found'));
  });

  it('puts a block into the file that its words create, and not into their model', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      ## Task 1: Test the till
      Create ´src/till.test.ts´. Mock the clock the way ´src/dock.test.ts´ does:
      ´´´ts
      test('opens', () => { expect(openTill(fakeClock, fakeDrawer)).toBe(1); });
      ´´´
      Add to ´src/dock.test.ts´:
      ´´´ts
      test('moors', () => { expect(${name}()).toBe(1); });
      ${mark}
      ´´´
      //- src/dock.test.ts
      import { expect, test } from 'vitest';
      const fakeClock = () => 1, fakeDrawer = 2;
      //- src/till.ts
      export function openTill(clock?: unknown, drawer?: unknown) { return 1; }
    `;
    await check(plan('fakeClock', ''));
    await check(plan('openTill', '> stale import-missing'));
  });

  it('is not sure of a file that the words only say to read', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      ${words} ´src/dock.ts´:
      ´´´ts
      export const due = roundCents(1);
      ${mark}
      ´´´
      //- src/dock.ts
      import 'rope';
      //- src/money.ts
      export function roundCents(cents: number) { return cents; }
    `;
    await check(plan('See', ''));
    await check(plan('Append to', '> stale import-missing'));
  });

  it('is not sure of a file that a document named for an earlier block', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      ## Conventions
      File: ´src/setup.ts´
      ´´´ts
      export const ready = true;
      ´´´
      ${words}:
      ´´´ts
      import { Thing } from './path/thing';
      ${mark}
      ´´´
      //- src/setup.ts
      import 'rope';
    `;
    await check(plan('A module looks like this', ''));
    await check(plan('Add to ´src/setup.ts´', '> risky import-not-found'));
  });

  it('puts each block of a list into the file that heads the list', async () => {
    const plan = (method: string, mark: string) => `
      //- plan.md
      ## Task 1: Extract the drawer
      In ´src/till.ts´:

      1. Keep ´src/drawer.ts´ in mind.
      2. Replace the method:
      ´´´ts
      open() { this.${method}(); }
      ${mark}
      ´´´
      //- src/till.ts
      export class Till { open() {} ring() {} }
      //- src/drawer.ts
      export class Drawer { open() {} slide() {} }
    `;
    await check(plan('ring', ''));
    await check(plan('slide', '> risky code-member-not-found: Till'));
  });

  it("is not sure of the task's file where the words name a type of another", async () => {
    const plan = (type: string, mark: string) => `
      //- plan.md
      ## Task 1: Count
      - Modify: ´src/door.rs´
      - Check it by hand.

      Add this method to ´${type}´:
      ´´´rust
      pub fn count(&self) -> u32 { self.items }
      ${mark}
      ´´´
      //- Cargo.toml
      [package]
      name = "shop"
      //- src/lib.rs
      mod cart;
      mod door;
      //- src/cart.rs
      pub struct ShopCart { items: u32 }
      //- src/door.rs
      pub struct ShopDoor { width: u32 }
      impl ShopDoor { fn open(&self) {} }
    `;
    await check(plan('ShopCart', ''));
    await check(plan('ShopDoor', '> risky code-member-not-found'));
  });

  it("puts code into a test's helper, and not into a double of the function that it names", async () => {
    const plan = (name: string, field: string, mark: string) => `
      //- plan.md
      ## Task 1: Tips
      - Modify: ´shop/till.py´
      - Modify: ´shop/test_till.py´

      In ´${name}()´, add:
      ´´´python
      print(sale.${field})
      ${mark}
      ´´´
      //- shop/__init__.py
      //- shop/till.py
      class Sale:
          cents = 0
      def ring_up(sale: Sale):
          pass
      //- shop/test_till.py
      class FakeSale:
          seed = 0
      def ring_up(sale: FakeSale):
          pass
      def seed_sale(sale: FakeSale):
          pass
    `;
    await check(plan('seed_sale', 'seed', ''));
    await check(plan('seed_sale', 'cents', '> risky code-member-not-found: FakeSale'));
    await check(plan('ring_up', 'cents', ''));
    await check(plan('ring_up', 'seed', '> risky code-member-not-found: Sale'));
  });

  it("lays a type over a function's own type of that name", async () => {
    const plan = (args: string, mark: string) => `
      //- plan.md
      In ´till/till.go´, update the ´counter´ type and add a case:
      ´´´go
      type counter func(cents int, tip int) int

      run := func(count counter) int { return count(${args}) }
      ${mark}
      ´´´
      //- go.mod
      module shop
      //- till/till.go
      package till

      func Close() {
        type counter func(cents int) int
        run := func(count counter) int { return count(1) }
        run(nil)
      }
    `;
    await check(plan('1, 2', ''));
    await check(plan('1', '> risky wrong-arguments'));
  });

  it('holds no returned literal to the function that its place is only guessed to be in', async () => {
    const plan = (code: string, mark: string) => `
      //- plan.md
      In ´src/till.ts´:
      ´´´ts
      ${code}
      ${mark}
      ´´´
      //- src/till.ts
      export interface Sale { cents: number }
      export function sell(isRefund: boolean): Sale {
        return { cents: isRefund ? -1 : 1 };
      }
    `;
    await check(plan('if (isRefund) return { reason: 1 };', ''));
    await check(plan('if (isRefund) console.log({ cents: 1, reason: 1 } satisfies Sale);', '> risky wrong-fields'));
  });

  it('finds an object that no place could provide, in a fragment whose function is not known', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      ## Task 1: Cancel
      In ´src/till.ts´:
      ´´´ts
      ${name}.delete(saleId);
      ${mark}
      ´´´
      //- src/till.ts
      import 'rope';
      export function ring() {}
      export function open(openSales: Set<string>) {}
    `;
    await check(plan('openSales', ''));
    await check(plan('pendingSales', '> risky code-name-not-found: pendingSales'));
  });

  it('takes a whole file after a verb of removal for the file as it is to be', async () => {
    const plan = (code: string, mark: string) => `
      //- plan.md
      Modify ´shop/app.py´ — drop the old route:
      ´´´python
      ${code}
      ´´´
      Create ´shop/run.py´:
      ´´´python
      from shop.app import make_app
      ${mark}
      ´´´
      //- shop/__init__.py
      //- shop/app.py
      import os

      def make_app():
          return os.sep
    `;
    await check(plan('import os\n\n      def make_app():\n          return os.name', ''));
    await check(plan('def make_app():\n          return os.sep', '> risky import-not-exported'));
  });

  it('puts a list of exports at the top level', async () => {
    const plan = (name: string, mark: string) => `
      //- plan.md
      At the end of ´src/till.ts´:
      ´´´ts
      export { OPEN_DELAY };
      ´´´
      Create ´src/dock.ts´:
      ´´´ts
      import { ${name} } from './till';
      ${mark}
      ´´´
      //- src/till.ts
      const OPEN_DELAY = 1;
      const SHUT_DELAY = 2;
      export function open() {
        return OPEN_DELAY + SHUT_DELAY;
      }
    `;
    await check(plan('OPEN_DELAY', ''));
    await check(plan('SHUT_DELAY', '> risky import-not-exported'));
  });

  it('takes a new file that no step creates for a design', async () => {
    const plan = (words: string, mark: string) => `
      //- plan.md
      ${words}:
      ´´´ts
      // src/loop.ts
      import './till';
      export function run() { drawFrame(); }
      ${mark}
      ´´´
      //- src/till.ts
      export {};
    `;
    await check(plan('The loop has this form', ''));
    await check(plan('Create ´src/loop.ts´', '> risky code-name-not-found'));
  });
});
