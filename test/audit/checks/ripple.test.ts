import { check } from '../../support/check';

describe('ripple', () => {
  it('lists the untouched importers of a deleted file or folder', () =>
    check(`
    //- plan.md
    - Delete: ´src/legacy.ts´
               ^^^^^^^^^^^^^ risky removed-file-in-use: 1 file that no step mends: src/invoice.ts
    - Delete: ´src/alarms/´
               ^^^^^^^^^^^ risky removed-file-in-use: src/main.ts
    - Modify: ´src/cart.ts´
    //- src/legacy.ts
    //- src/alarms/store.ts
    //- src/cart.ts
    import './legacy';
    //- src/invoice.ts
    export * from './legacy.js';
    //- src/main.ts
    import { store } from './alarms/store';
    // import './legacy';
    //- src/other/legacy.ts
    //- src/other/user.ts
    import './legacy';
  `));

  it('reads the imports of other languages', () =>
    check(`
    //- plan.md
    - Delete: ´shop/legacy.py´
    > risky removed-file-in-use: shop/cart.py
    - Delete: ´src/legacy.rs´
    > risky removed-file-in-use: src/lib.rs
    - Delete: ´java/shop/Legacy.java´
    > risky removed-file-in-use: java/shop/Cart.java
    - Move: ´src/main/java/shop/Mock.java´ → ´src/test/java/shop/Mock.java´
    //- shop/legacy.py
    //- shop/cart.py
    from . import legacy
    //- src/legacy.rs
    pub fn total() {}
    //- src/lib.rs
    mod legacy;
    pub use self::legacy::total;
    //- java/shop/Legacy.java
    class Legacy {}
    //- java/shop/Cart.java
    class Cart { Legacy old; Mock mock; }
    //- src/main/java/shop/Mock.java
    class Mock {}
  `));

  it('blames the deleted file that is imported, and not its test', () =>
    check(`
    //- plan.md
    - Delete: ´src/legacy.test.ts´
    - Delete: ´src/legacy.ts´
    > risky removed-file-in-use
    //- src/legacy.ts
    //- src/legacy.test.ts
    //- src/invoice.ts
    import './legacy';
  `));

  it('trusts a step that says to update all callers', () =>
    check(`
    //- plan.md
    Delete ´src/legacy.ts´ and update all imports.
    //- src/legacy.ts
    //- src/invoice.ts
    import './legacy';
  `));

  it('lists the users of a removed export, but not of a namesake or a removed import', () =>
    check(`
    //- plan.md
    1. Remove ´oldTotal()´ from ´src/cart.ts´.
               ^^^^^^^^ risky removed-symbol-in-use: 1 file that no step mends: src/invoice.ts
    2. Remove ´taxFor´ from ´src/cart.ts´.
    //- src/cart.ts
    import { taxFor } from './tax';
    export function oldTotal() {}
    //- src/tax.ts
    export function taxFor() {}
    //- src/invoice.ts
    import { oldTotal } from './cart';
    import { taxFor } from './tax';
    //- src/report.ts
    function oldTotal() {}
  `));

  it('asks the type checker whose member a use is', () =>
    check(`
    //- plan.md
    Remove ´resetAll()´ from ´src/cart.ts´.
            ^^^^^^^^ risky removed-symbol-in-use: 1 file that no step mends: src/a.ts
    //- src/cart.ts
    export class Cart {
      resetAll() {}
    }
    //- src/form.ts
    export class Form {
      resetAll() {}
    }
    //- src/a.ts
    import { Cart } from './cart';
    new Cart().resetAll();
    //- src/b.ts
    import { Cart } from './cart';
    import { Form } from './form';
    new Form(Cart).resetAll();
  `));

  it('lists the callers that a new signature breaks', () =>
    check(`
    //- plan.md
    Modify ´src/tax.ts´:
    ´´´ts
    export function taxFor(net: number, region: Map<string, number>) {}
                    ^^^^^^ risky signature-in-use: src/invoice.ts
    export function roundUp(net: number, digits = 2) {}
    ´´´
    //- src/tax.ts
    export function taxFor(net: number) {}
    export function roundUp(net: number) {}
    //- src/invoice.ts
    import { roundUp, taxFor } from './tax';
    roundUp(taxFor(sum(1, 2)));
  `));
});
