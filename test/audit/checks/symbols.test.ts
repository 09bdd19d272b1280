import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { alarmsIn, check } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

/** In each, `Cart` has `netTotal` and only `Order` has `shipNow`. */
const LANGUAGES = {
  'cart.ts': 'export class Cart {\n  netTotal() {}\n}\nexport class Order {\n  shipNow() {}\n}\n// oldTotal',
  'cart.js': 'class Cart {\n  netTotal() {}\n}\nclass Order {\n  shipNow() {}\n}\n/* oldTotal */',
  'cart.py':
    'class Cart:\n    """oldTotal"""\n    def netTotal(self): pass\n\nclass Order:\n    def shipNow(self): pass\n',
  'cart.go':
    'package shop\ntype Cart struct{}\ntype Order struct{}\nfunc (c *Cart) netTotal() {}\nfunc (o Order) shipNow() {}\n// oldTotal',
  'cart.rs':
    'struct Cart;\nstruct Order;\nimpl Cart {\n    fn netTotal(&self) {}\n}\nimpl Order {\n    fn shipNow(&self) {}\n}\n// oldTotal',
  'Cart.java': 'class Cart {\n  int netTotal() { return 0; }\n}\nclass Order {\n  void shipNow() {}\n}\n// oldTotal',
  'Cart.cs': 'class Cart {\n  int netTotal() { return 0; }\n}\nclass Order {\n  void shipNow() {}\n}\n// oldTotal',
  'cart.cpp': 'class Cart {\n  int netTotal();\n};\nclass Order {\n  void shipNow();\n};\n// oldTotal',
  'cart.c': 'struct Cart {\n  int netTotal;\n};\nstruct Order {\n  int shipNow;\n};\n/* oldTotal */',
  'cart.rb': 'class Cart\n  def netTotal; end\nend\nclass Order\n  def shipNow; end\nend\n# oldTotal',
  'cart.php': '<?php\nclass Cart {\n  function netTotal() {}\n}\nclass Order {\n  function shipNow() {}\n}\n# oldTotal',
};

describe('symbol checks', () => {
  for (const [file, source] of Object.entries(LANGUAGES)) {
    it(`knows what ${file} declares, and on which type`, async () => {
      const text = '1. Update `Cart.netTotal()`.\n2. Update `Cart.shipNow()`.\n3. Update `oldTotal()`.';
      const report = await auditPlan({ text, origin: 'inline' }, memoryCodebase({ [`src/${file}`]: source }));
      assert.deepEqual(alarmsIn(report), [
        'missing member-not-found Cart.shipNow()',
        'missing symbol-not-found oldTotal()',
      ]);
      const line = source.split('\n').findIndex((row) => row.includes('netTotal')) + 1;
      assert.deepEqual(report.items[0]?.findings[0]?.evidence, [{ kind: 'code', file: `src/${file}`, line }]);
    });
  }

  it('suggests the nearest real name, and takes no word of the plan or its page as a declaration', () =>
    check(`
    //- plan.md
    In ´src/cart.ts´, update ´computeTotl()´.
                              ^^^^^^^^^^^ missing symbol-not-found: Did you mean computeTotal?
    //- src/cart.ts
    export function computeTotal() {}
    //- diagrams/plan-review.html
    <td>computeTotl</td>
  `));

  it('catches a slip from a real name even in passing, but not a name that the plan coins', () =>
    check(`
    //- plan.md
    # Coupon support
    Totals in ´src/cart.ts´ come from ´computeCartTotal´.
                                       ^^^^^^^^^^^^^^^^ missing symbol-not-found: computeTotal
    Discounts come from ´computeCouponTotal´.
    //- src/cart.ts
    export function computeTotal() {}
  `));

  it('says where a symbol really is', () =>
    check(`
    //- plan.md
    Update ´computeTax()´ in ´src/cart.ts´.
            ^^^^^^^^^^ stale symbol-elsewhere: src/tax.ts:1
    //- src/cart.ts
    export const items = [];
    //- src/tax.ts
    export function computeTax() {}
  `));

  it('follows bases, and gives no verdict on a type that inherits from a dependency', () =>
    check(`
    //- plan.md
    Update ´Cart.saveNow()´ and ´Feed.saveNow()´.
    //- src/cart.ts
    export class Cart extends Record1 {}
    export class Feed extends EventEmitter {}
    //- src/record.ts
    export class Record1 {
      saveNow() {}
    }
  `));

  it("takes a hit of the editor's symbol providers as evidence, and their silence as none", async () => {
    const files = { 'src/cart.dart': 'import x;\n\nint netTotal() => 1;' };
    const input = { text: 'Update `netTotal()`.', origin: 'inline' } as const;
    const provided = await auditPlan(
      input,
      memoryCodebase(files, { symbols: async () => [{ name: 'netTotal', line: 3 }] }),
    );
    assert.equal(provided.items[0]?.findings[0]?.message, 'netTotal is declared in src/cart.dart:3.');
    const silent = await auditPlan(input, memoryCodebase(files, { symbols: async () => [] }));
    assert.deepEqual([alarmsOf(silent), silent.items[0]?.mentions], [[], ['netTotal()']]);
  });
});

describe('proposed code', () => {
  it('calls only what exists or what a step defines', () =>
    check(`
    //- plan.md
    In ´src/server.ts´, add to ´serve()´:
    ´´´ts
    peer.onNotification('cancel', (params) => {
         ^^^^^^^^^^^^^^ risky code-member-not-found: Peer
      const request = pendingRequests.get(params.id);
                      ^^^^^^^^^^^^^^^ risky code-name-not-found
      const localValue = structuredClone(request);
      localValue.someMethod();
      peer.onRequest(abortRequest(request));
      requestAnimationFrame(() => lodashThing.deepMerge());
    });
    ´´´
    Then add to ´src/server.ts´:
    ´´´ts
    import lodashThing from 'lodash';
    function abortRequest(request) {}
    ´´´
    //- src/server.ts
    import { Peer } from './peer';
    export function serve(peer: Peer) {}
    //- src/peer.ts
    export class Peer {
      onRequest(handler) {}
    }
  `));

  it('imports only modules and names that exist, through aliases and re-exports', () =>
    check(`
    //- plan.md
    Create ´src/rate.ts´. Create ´src/order.ts´:

    Write this in ´src/order.ts´:
    ´´´ts
    import { z } from 'zod';
    import { rate } from './rate.js';
    import { taxFor, taxOf } from '~/lib';
                     ^^^^^ risky import-not-exported
    import { ship } from './shipping';
                          ^^^^^^^^^^ risky import-not-found
    ´´´
    //- tsconfig.json
    { /* comment */ "compilerOptions": { "paths": { "~/*": ["./src/*"] } } }
    //- src/lib/index.ts
    export * from './tax';
    //- src/lib/tax.ts
    export const taxFor = 1;
    const taxOf = 2;
  `));

  it('checks the imports of Python, Go, Rust and Java', () =>
    check(`
    //- plan.md
    ## Python
    Modify ´shop/cart.py´:
    ´´´python
    from os import path
    from shop.tax import tax_for, vat_for
    > risky import-not-exported: vat_for
    from shop.ship import send
    > risky import-not-found: shop.ship
    ´´´
    ## Go
    ´´´go
    import "example.test/shop/pkg/ship"
    > risky import-not-found
    ´´´
    ## Rust
    Add to ´src/lib.rs´:
    ´´´rust
    use crate::ship::Parcel;
    > risky import-not-found
    use serde::Serialize;
    ´´´
    ## Java
    ´´´java
    import java.util.List;
    import shop.cart.Basket;
    > risky import-not-found: shop.cart.Basket
    ´´´
    //- shop/__init__.py
    //- shop/cart.py
    //- shop/tax.py
    def tax_for(): pass
    //- go.mod
    module example.test/shop
    //- Cargo.toml
    [package]
    name = "shop"
    [dependencies]
    serde = "1"
    //- src/lib.rs
    //- src/main/java/shop/cart/Cart.java
  `));
});
