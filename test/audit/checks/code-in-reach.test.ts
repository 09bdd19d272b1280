import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { check, codesOf, filesOf } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

/** Audits a plan that is right, and its twin, which has the fault. */
async function twins(plan: (word: string, mark: string) => string, right: string, wrong: string, alarm: string) {
  await check(plan(right, ''));
  await check(plan(wrong, `> ${alarm}`));
}

describe("a test's helpers", () => {
  it("are not promised by another step's words about the product's helpers", () =>
    twins(
      (words, mark) => `
        //- plan.md
        ## Task 1: Refunds
        - [ ] **Step 1: Write the test**

        Add to ´src/till.test.ts´:
        ´´´ts
        test('opens', () => {
          expect(openFakeTill()).toBeDefined();
          ${mark}
        });
        ´´´
        - [ ] **Step 2: Finish**

        ${words}
        //- src/till.test.ts
        import { expect, test } from 'vitest';
      `,
      'Write the helpers that the tests need.',
      'Round with the money helpers.',
      'risky code-name-not-found: openFakeTill',
    ));

  it('are out of reach where another task writes them into another Go package', () =>
    twins(
      (home, mark) => `
        //- plan.md
        ## Task 1: Names
        Add to ´${home}/names_test.go´:
        ´´´go
        func saleNames() []string { return nil }
        ´´´
        ## Task 2: Close
        Add to ´till/till_test.go´:
        ´´´go
        func TestClose(t *testing.T) { t.Log(saleNames()) }
        ${mark}
        ´´´
        //- go.mod
        module shop
        //- till/till_test.go
        package till
        import "testing"
        //- ${home}/names_test.go
        package ${home}
      `,
      'till',
      'stock',
      'risky code-name-not-found: saleNames',
    ));

  it("are asked of a fake's method, in the file that has the fake", () =>
    twins(
      (helper, mark) => `
        //- plan.md
        ## Task 1: Pages
        - Modify: ´till/till_test.go´
        - Modify: ´stock/stock.go´

        Add methods:
        ´´´go
        func (f *fakeBank) List() int { return ${helper}(1) }
        ${mark}
        ´´´
        //- go.mod
        module shop
        //- stock/stock.go
        package stock
        //- till/till_test.go
        package till
        type fakeBank struct{}
        func pageFor(n int) int { return n }
      `,
      'pageFor',
      'sliceOfPages',
      'risky code-name-not-found: sliceOfPages',
    ));

  it('are updated in the file of the Go package that has them', () =>
    twins(
      (helper, mark) => `
        //- plan.md
        ## Task 1: Floats
        - Modify: ´till/till.go´

        Give it a float.

        Update ´newTestTill´:
        ´´´go
        func newTestTill(t *testing.T) *Till { return ${helper}() }
        ${mark}
        ´´´
        //- go.mod
        module shop
        //- till/till.go
        package till
        type Till struct { cash int }
        func openTill() *Till { return nil }
        //- till/till_test.go
        package till
        import "testing"
        func newTestTill(t *testing.T) *Till { return nil }
      `,
      'openTill',
      'startTill',
      'risky code-name-not-found: till_test.go',
    ));

  it('patch only what a Python class has', () =>
    twins(
      (name, mark) => `
        //- plan.md
        ## Task 1: Test
        Add to ´tests/test_till.py´:
        ´´´python
        def test_close(monkeypatch):
            monkeypatch.setattr(Till(), "${name}", None)
            ${mark}
        ´´´
        //- tests/test_till.py
        from till import Till
        //- till.py
        class Till:
            def count_cash(self, key):
                setattr(self, key, 0)
      `,
      'count_cash',
      'print_daily_report',
      'risky code-member-not-found: print_daily_report',
    ));
});

describe('what an import reaches', () => {
  it("is never a Go package of a tool's test data", () =>
    check(`
      //- plan.md
      Add to ´till/till_test.go´:
      ´´´go
      func TestClose(t *testing.T) {
        require.NoError(t, nil)
        > stale import-missing: require
        require.Len(t, "", 0)
      }
      ´´´
      //- go.mod
      module shop
      require github.com/stretchr/testify v1.9.0
      //- till/till_test.go
      package till
      import (
        "testing"
        Require "github.com/stretchr/testify/require"
      )
      //- lint/testdata/require/require.go
      package require
      func NoError(t, err any) {}
    `));

  it("may be a dependency's Go package that the plan brings under the name of its own", () =>
    twins(
      (brought, mark) => `
        //- plan.md
        Create ´till/bank.go´:
        ´´´go
        package till
        import _ "example.com/bank/${brought}"
        ´´´
        Add to ´stock/stock.go´:
        ´´´go
        func Pay(card ledger.Card) {}
        > stale import-missing: ledger
        ${mark}
        ´´´
        //- go.mod
        module shop
        require example.com/bank v1.0.0
        //- till/till.go
        package till
        //- stock/stock.go
        package stock
        //- ledger/ledger.go
        package ledger
        type Entry struct{}
      `,
      'ledger',
      'driver',
      'risky code-member-not-found: Card',
    ));

  it('is not broken by a removal that waits until nothing imports the file', () =>
    twins(
      (words, mark) => `
        //- plan.md
        Remove ´src/sale.ts´${words}.
        ${mark}
        //- src/sale.ts
        export const sale = 1;
        //- src/till.ts
        import { sale } from './sale';
      `,
      ' once no imports remain',
      '',
      'risky removed-file-in-use: src/till.ts',
    ));

  it('is no alias that plain Vite was never given', () =>
    twins(
      (config, mark) => `
        //- plan.md
        Create ´src/main.ts´:
        ´´´ts
        import { till } from '$lib/till';
        ${mark}
        ´´´
        //- package.json
        {}
        //- vite.config.ts
        export default { ${config} };
        //- src/lib/till.ts
        export const till = 1;
      `,
      "resolve: { alias: { $lib: '/src/lib' } }",
      'plugins: []',
      'risky import-not-found: $lib/till',
    ));

  it('is a C# namespace that a folder of other files gives', () =>
    twins(
      (space, mark) => `
        //- plan.md
        Create ´src/Shop.App/Till.cs´:
        ´´´csharp
        using Shop.App.${space};
        ${mark}
        namespace Shop.App;
        public class Till {}
        ´´´
        //- src/Shop.App/Cart.cs
        namespace Shop.App;
        public class Cart {}
        //- src/Shop.App/Words/Strings.resx
        <root />
      `,
      'Words',
      'Prices',
      'risky import-not-found: Shop.App.Prices',
    ));

  it('is a well-known .NET type only with its namespace', () =>
    twins(
      (space, mark) => `
        //- plan.md
        Create ´src/Till.cs´:
        ´´´csharp
        using System.Collections.${space};
        namespace Shop;
        public class Till { ObservableCollection<int> sales = new(); }
        ${mark}
        ´´´
        //- src/Shop.csproj
        <Project Sdk="Microsoft.NET.Sdk" />
      `,
      'ObjectModel',
      'Generic',
      'stale import-missing: ObservableCollection',
    ));

  it('is a crate that an attribute names', () =>
    twins(
      (attribute, mark) => `
        //- plan.md
        Add to ´src/lib.rs´:
        ´´´rust
        #[rustfmt::skip]
        #[${attribute}]
        ${mark}
        pub trait Bank {}
        ´´´
        //- Cargo.toml
        [package]
        name = "shop"
        [dependencies]
        mockall = "0.13"
        //- src/lib.rs
        pub struct Till;
      `,
      'mockall::automock',
      'async_trait::async_trait',
      'missing dependency-not-found: async_trait',
    ));

  it("is read from the top of a component's script, whose tag is not closed", () =>
    twins(
      (name, mark) => `
        //- plan.md
        Replace the imports of ´src/Till.svelte´:
        ´´´svelte
        <script lang="ts">
          import type { ${name} } from './sale';
        ´´´
        Add to ´src/Till.svelte´:
        ´´´ts
        export function ring(sale: CashSale): void {}
        ${mark}
        ´´´
        //- src/Till.svelte
        <script lang="ts">
          import { tick } from 'svelte';
        </script>
        //- src/sale.ts
        export type CashSale = number;
        export type CardSale = number;
      `,
      'CashSale',
      'CardSale',
      'stale import-missing: CashSale',
    ));
});

describe('what a type has', () => {
  it('counts the variants of a method that the words add', () =>
    twins(
      (words, mark) => `
        //- plan.md
        ## Task 1: Routes
        Add to ´till/till.go´:
        ´´´go
        func (t *Till) Route() { t.ringUpOnline() }
        ${mark}
        ´´´
        ${words}
        //- go.mod
        module shop
        //- till/till.go
        package till
        type Till struct{}
        func (t *Till) ringUp() {}
      `,
      'Add ´Online´ wrappers that call the plain method.',
      'Keep it short.',
      'risky code-member-not-found: ringUpOnline',
    ));

  it('is open where it is generated anew', () =>
    twins(
      (words, mark) => `
        //- plan.md
        Add to ´api/use.go´:
        ´´´go
        func Use(c *Client) { c.GetSalesByDay() }
        ${mark}
        ´´´
        ${words}
        //- go.mod
        module shop
        //- api/use.go
        package api
        //- api/client.go
        // Code generated by a tool. DO NOT EDIT.
        package api
        type Client struct{}
        func (c *Client) GetSaleByDay() {}
      `,
      'Then regenerate the client.',
      'Keep it short.',
      'risky code-member-not-found: GetSalesByDay',
    ));

  it('loses the field that a new one is said to replace', () =>
    twins(
      (words, mark) => `
        //- plan.md
        In ´till/till.go´, add ´drawer´ to ´Till´${words}:
        ´´´go
        type Till struct {
        ${mark}
          drawer int
          // ... rest unchanged
        }
        ´´´
        //- go.mod
        module shop
        //- till/till.go
        package till
        type Till struct {
          cashBox int
          name string
        }
        //- till/report.go
        package till
        func report(t Till) int { return t.cashBox }
      `,
      '',
      ', in place of ´cashBox´',
      'risky removed-symbol-in-use: cashBox',
    ));

  for (const [parameter, right, wrong] of [
    ['*Sale', '&Sale{}', 'Sale{}'],
    ['Sale', 'Sale{}', '&Sale{}'],
  ] as const)
    it(`tells a Go literal from its address, for a ${parameter}`, () =>
      twins(
        (argument, mark) => `
          //- plan.md
          Add to ´till/till.go´:
          ´´´go
          func Close() { keep(&Sale{}, Sale{}, &Sale{}); ring(${argument}) }
          ${mark}
          ´´´
          //- go.mod
          module shop
          //- till/till.go
          package till
          type Sale struct{}
          type Ref = *Sale
          func ring(sale ${parameter}) {}
          func keep[T any](a Ref, b any, c T) {}
        `,
        right,
        wrong,
        `risky wrong-type: takes ${parameter} as`,
      ));
});

describe('where code goes', () => {
  it("is not surely its task's file, where the words before it give one that cannot be found", async () => {
    const plan = (path: string, mark: string) => `
      //- plan.md
      ## Task 1: Totals
      - Modify: ´src/till.ts´

      In ´${path}´, add:
      ´´´ts
      export function totalOf(sale: CashSale): number { return sale; }
      ${mark}
      ´´´
      //- src/till.ts
      import 'rope';
      //- src/sale.ts
      export type CashSale = number;
    `;
    const codes = async (path: string) => {
      const files = filesOf(plan(path, ''));
      return codesOf(
        await auditPlan({ text: files['plan.md']!, origin: 'file', path: '/shop/plan.md' }, memoryCodebase(files)),
      );
    };
    assert.ok(!(await codes('../bank/src/totals.ts')).includes('import-missing'));
    await check(plan('src/till.ts', '> stale import-missing: CashSale'));
  });

  it('is the file in which the words put a helper', () =>
    twins(
      (words, mark) => `
        //- plan.md
        ## Task 1: Totals
        - Modify: ´src/till.ts´

        ${words}:
        ´´´ts
        export function totalOf(sale: CashSale): number { return sale; }
        ${mark}
        ´´´
        //- src/till.ts
        import 'rope';
        //- src/sale.ts
        export type CashSale = number;
      `,
      'Use a shared helper in ´src/sale.ts´',
      'Add this to ´src/till.ts´',
      'stale import-missing: CashSale',
    ));

  it('may be another function that has a variable of that name', () =>
    twins(
      (member, mark) => `
        //- plan.md
        In ´src/till.ts´, replace the call:
        ´´´ts
        const shown = parsed.${member} ? ringSale(saleText) : 0;
        ${mark}
        ´´´
        //- src/till.ts
        interface Ringing { path: string }
        declare function ringing(): Ringing;
        declare function ringSale(text: string): number;
        export function ring(saleText: string) {
          const parsed = ringing();
          return ringSale(saleText);
        }
        export function close() {
          const parsed = { options: 1 };
          return parsed.options;
        }
      `,
      'options',
      'flags',
      'risky code-member-not-found: flags',
    ));
});
