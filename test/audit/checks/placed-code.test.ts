import { check } from '../../support/check';

describe('proposed code, read with the words around it', () => {
  const patching = (inner: string, mark: string) => `
    //- plan.md
    Create ´shop/help/jobs/ask.py´:
    ´´´python
    ${inner}
    ´´´
    Create ´shop/help/jobs/__init__.py´:
    ´´´python
    from shop.help.jobs import ask
    ´´´
    Create ´tests/test_ask.py´:
    ´´´python
    from unittest import mock
    def test_ask():
        with mock.patch("shop.help.jobs.ask.open_line"):
            ${mark}
            pass
    ´´´
    //- shop/__init__.py
    //- shop/help/__init__.py
    //- shop/lines.py
    def open_line(): pass
    //- tests/__init__.py
  `;

  it('finds a patch target that its module imports only inside a function', async () => {
    await check(patching('from shop.lines import open_line\n    def run(): open_line()', ''));
    await check(
      patching(
        'import os\n    def run():\n        from shop.lines import open_line',
        '> risky import-not-exported: open_line',
      ),
    );
  });

  const calling = (helper: string, mark: string) => `
    //- plan.md
    Add a case with ´ticket.paid = true´ to ´src/till.rs´:
    ´´´rust
    pub struct Sale {
        pub ticket: u32,
    }
    fn sells() -> Sale { Sale { ticket: ticket(1) } }
    ${mark}
    ´´´
    //- Cargo.toml
    [package]
    name = "shop"
    //- src/lib.rs
    mod till;
    //- src/till.rs
    fn ${helper}(number: u32) -> u32 { number }
  `;

  it('takes a field of the same name for no function', async () => {
    await check(calling('ticket', ''));
    await check(calling('stub', '> risky code-name-not-found: ticket'));
  });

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

  const outside = (method: string, mark: string) => `
    //- plan.md
    Add to ´src/shop/Door.java´:
    ´´´java
    void open(WebRequest request) { request.${method}(); }
    ${mark}
    ´´´
    //- src/shop/Door.java
    package shop;
    import org.outside.WebRequest;
    class Door {}
    //- src/shop/Cart.java
    package shop;
    class Cart { int countItems() { return 0; } }
  `;

  it("finds a project's method that is called on a dependency's class", async () => {
    await check(outside('getHeaders', ''));
    await check(outside('countItems', '> risky code-member-not-found: WebRequest has no member countItems'));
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
    await check(consuming('Keep it short.', '> stale import-missing: roundCents'));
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
});

describe('words that claim nothing, beside those that do', () => {
  const plan = (line: string, mark: string) => `
    //- plan.md
    ## Task 1: Refunds
    Modify ´src/till.ts´.

    - ${line}
    ${mark}
    //- src/till.ts
    export class CashTill { open() {} }
  `;

  it('reads a bullet of names alone as what the task writes', async () => {
    await check(plan('´CashTill.listRefunds()´, ´CashTill.findRefund(id)´.', ''));
    await check(plan('´CashTill.listRefunds()´ is what the page calls.', '> missing member-not-found'));
  });

  it("reads a commit's subject as no call", async () => {
    await check(plan('Inspect it, and commit the existing ´docs(till): record the refunds´.', ''));
    await check(plan('Update ´docs(till)´.', '> missing symbol-not-found'));
  });

  it('reads the block after a complaint as current code', async () => {
    const complaint = (code: string, mark: string) => `
      //- plan.md
      **Problem:** the till does not lock, and adds nothing:
      ´´´ts
      // src/till.ts
      ${mark}
      ${code}
      ´´´
      //- src/till.ts
      export class CashTill { open() {} }
    `;
    await check(complaint('export class CashTill { open() {} }', ''));
    await check(complaint('export class CashTill { unlock() {} }', '> stale quote-not-found'));
  });

  it('places a name in the file that opens its sentence, or that follows "existing"', async () => {
    const placing = (line: string, mark: string) => `${plan(line, mark)}
    //- src/dock.ts
    export function moorBoat() {}
  `;
    for (const line of ['In ´@´, the ´moorBoat´ function ties up.', 'The page uses the existing ´moorBoat´ in ´@´.']) {
      await check(placing(line.replace('@', 'src/dock.ts'), ''));
      await check(placing(line.replace('@', 'src/till.ts'), '> stale symbol-elsewhere'));
    }
  });

  it('finds a path in passing whose extension is wrong', async () => {
    await check(plan('´src/till.ts´: the till', ''));
    await check(plan('´src/dock.tsx´: the dock', '> missing file-not-found: src/dock.ts') + '  //- src/dock.ts\n');
  });

  it('takes no namesake in an old copy for a file to create', async () => {
    const creating = (there: string, mark: string) => `
      //- plan.md
      - Create: ´app/Models/Till.php´ with ´openDrawer()´
      ${mark}
      - Create: ´app/Models/Dock.php´
      - Modify: ´app/Models/User.php´
      //- app/Models/User.php
      //- old/app/Models/Dock.php
      <?php class Dock {}
      //- ${there}app/Models/Till.php
      <?php class Other {}
    `;
    await check(creating('old/', ''));
    await check(creating('', '> risky file-exists'));
  });

  it('takes a package that the plan creates for no dependency', async () => {
    const ruled = (line: string, mark: string) => plan(`No new dependencies.\n    - ${line}`, mark);
    await check(ruled('Create the ´limits´ package.', ''));
    await check(ruled('Add the ´limits´ package.', '> risky breaks-constraint'));
  });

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
});
