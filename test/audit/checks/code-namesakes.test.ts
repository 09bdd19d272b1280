import { check } from '../../support/check';

const alarm = (kind: string) => `\n    > ${kind}`;

describe("a member of a Python test's double", () => {
  const plan = (read: string, mark = '') => `
    //- plan.md
    Create ´tests/test_till.py´:

    ´´´python
    from shop.till import Till

    class FakePrinter:
        def __init__(self): self.lines = []

    class TestTill:
        def setup_method(self): self.paper = 1

        def test_prints(self):
            till = Till(printer=FakePrinter())
            assert ${read}${mark}
    ´´´
    //- shop/__init__.py
    //- shop/till.py
    class Printer:
        def feed(self): pass

    class Till:
        def __init__(self, printer: Printer):
            self.printer = printer
    //- tests/test_other.py
  `;

  it("is not held against the attribute's declared type", () => check(plan('till.printer.lines')));

  for (const read of ['till.printer.pages', 'till.printer.paper', 'till.lines'])
    it(`does not excuse ${read}`, () => check(plan(read, alarm('risky code-member-not-found'))));
});

describe('a Python module whose new code is given in words', () => {
  const project = `
    //- shop/__init__.py
    //- shop/rates.py
    def fetch_rates(): pass
    //- shop/till.py
    import os

    def ring(): pass
    //- tests/test_till.py
    import os
  `;
  const added = (words: string, mark = '') => `
    //- plan.md
    ## Task 1: Open the till

    Append to ´tests/test_till.py´:

    ´´´python
    from shop.till import open_drawer

    def test_opens():
        open_drawer()
    ´´´

    ${words}

    In ´shop/till.py´, add:

    ´´´python
    def start():
        return ${mark ? 'fetch_rates' : 'open_drawer'}()${mark}
    ´´´${project}`;

  it('owes no import for a function that it gains', async () => {
    const words = 'Add ´def open_drawer() -> None:´ that releases the latch.';
    await check(added(words));
    await check(added(words, alarm('stale import-missing')));
  });

  const patched = (words: string, mark = '') => `
    //- plan.md
    ## Task 1: Fresh rates

    Append to ´tests/test_till.py´:

    ´´´python
    def test_rings(monkeypatch):
        monkeypatch.setattr("shop.till.rates.fetch_rates", lambda: 1)${mark}
    ´´´

    In ´shop/till.py´, add:

    ´´´python
    def beep(): pass
    ´´´

    ${words}${project}`;

  it('can be patched where those words call the name', async () => {
    const mark = alarm('risky import-not-exported');
    await check(patched('In ´shop/till.py´, ´ring´ now calls ´rates.fetch_rates()´ first.'));
    await check(patched('In ´shop/till.py´, ´ring´ now beeps first.', mark));
    await check(patched('In ´shop/__init__.py´, call ´rates.fetch_rates()´ first.', mark));
  });
});

describe("a block of a test's imports", () => {
  const plan = (imported: string, mark = '') => `
    //- plan.md
    ## Task 1: Rates

    - Create: ´src/money/rates.ts´
    - Modify: ´tests/cart.test.ts´

    Add these imports to ´tests/cart.test.ts´:

    ´´´ts
    import { ${imported} } from '@/money/rates';
    ´´´

    Create ´src/money/rates.ts´:

    ´´´ts
    export function rateOf() { return 1; }
    export function roundRate() { return 1; }
    ´´´

    ## Task 2: More tests

    Append to ´tests/cart.test.ts´:

    ´´´ts
    it('has a rate', () => {
      expect(rateOf()).toBe(1);${mark}
    });
    ´´´
    //- tsconfig.json
    { "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
    //- src/money/cart.ts
    export const cart = 1;
    //- tests/cart.test.ts
    import { expect, it } from 'vitest';
  `;

  it('goes into that test, and not into the new module that it imports', async () => {
    await check(plan('rateOf'));
    await check(plan('roundRate', alarm('stale import-missing')));
  });
});

describe('Rust tests for a new file', () => {
  const mirrored = (lead: string, mark = '') => `
    //- plan.md
    ## Task 1: Coupons

    Create ´src/coupons.rs´:

    ´´´rust
    pub struct Coupon { pub id: u32 }
    ´´´

    ${lead}

    ´´´rust
    #[test]
    fn starts_empty() {
        let reply: Reply = Default::default();
        assert!(reply.codes.is_empty());${mark}
    }
    ´´´
    //- Cargo.toml
    [package]
    name = "shop"
    //- src/lib.rs
    mod orders;
    //- src/orders.rs
    struct Reply { orders: Vec<u32> }
  `;

  it('do not go into the file that they mirror', async () => {
    await check(mirrored("And the tests, mirroring ´orders.rs´'s table:"));
    await check(mirrored('Add to ´src/orders.rs´:', alarm('risky code-member-not-found')));
  });

  const called = (dependency: string, mark = '') => `
    //- plan.md
    ## Task 1: Coupons

    Create ´cart/src/coupons.rs´:

    ´´´rust
    #[test]
    fn starts_empty() {
        let first = order();${mark}
    }
    ´´´
    //- cart/Cargo.toml
    [package]
    name = "cart"
    [dependencies]
    ${dependency}
    //- cart/src/lib.rs
    //- till/Cargo.toml
    [package]
    name = "shop-till"
    //- till/src/lib.rs
    pub fn order(id: u32) {}
  `;

  it('do not call a function of a crate that theirs cannot see', async () => {
    await check(called('serde = "1"'));
    await check(called('shop-till = { path = "../till" }', alarm('risky wrong-arguments')));
  });
});

describe('a block in a task that creates one file and edits another', () => {
  const plan = (outline: string, today: string, mark = '') => `
    //- plan.md
    ## Task 1: Coupons

    - Create: ´src/coupons.ts´
    - Modify: ´src/schema.ts´

    ${outline}

    ´redeemCoupon´:

    ´´´ts
    export const redeemCoupon = defineMutation(couponCode, validUntil, usesLeft);${mark}
    ´´´
    //- src/schema.ts
    import { couponCode, validUntil, usesLeft } from './server';
    export const list = [];
    ${today}
    //- src/server.ts
    export const couponCode = 1, validUntil = 2, usesLeft = 3;
    export function defineMutation(...fields: number[]) {}
  `;
  const outline = [
    'Produces:',
    '',
    '´´´ts',
    'export const list = [];',
    'export const redeemCoupon = [couponCode, validUntil];',
    '´´´',
  ];

  it('is not tied to the old file by what a guess put there', async () => {
    await check(plan(outline.join('\n    '), ''));
    await check(plan('', 'export const redeemCoupon = 1;', alarm('stale import-missing')));
  });
});

describe('words about any literal of a struct that gains a field', () => {
  const plan = (literal: string, mark = '') => `
    //- plan.md
    ## Task 1: Quiet runs

    In ´src/options.rs´:

    ´´´rust
    pub struct RunOptions {
        pub depth: u32,
        pub quiet: bool,${mark}
    }
    ´´´

    If any ´${literal}´ literal fails to compile, add ´..Default::default()´ to it.
    //- Cargo.toml
    [package]
    name = "shop"
    //- src/lib.rs
    mod options;
    mod till;
    //- src/options.rs
    #[derive(Default)]
    pub struct RunOptions {
        pub depth: u32,
    }
    //- src/till.rs
    use crate::options::RunOptions;
    pub fn usual() -> RunOptions { RunOptions { depth: 1 } }
    pub struct TillOptions { pub width: u32 }
  `;

  for (const gap of ['…', '...', '..'])
    it(`cover those of that struct, written with ${gap}`, async () => {
      await check(plan(`RunOptions { ${gap} }`));
      await check(plan(`TillOptions { ${gap} }`, alarm('risky new-member-lacking')));
    });
});
