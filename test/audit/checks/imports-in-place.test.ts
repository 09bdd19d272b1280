import { check } from '../../support/check';

const NOT_FOUND = '> risky import-not-found';
const NOT_EXPORTED = '> risky import-not-exported';
const MISSING = '> stale import-missing';
const CRATE = '//- Cargo.toml\n    [package]\n    name = "shop"';

describe('an import is read where it will stand', () => {
  const besideFolder = (listed: string, mark = '') => `
    //- plan.md
    Create ´store/cart.ts´:
    ´´´ts
    import { v } from 'store/values';
    ${mark}
    export const id = v.id();
    ´´´
    //- package.json
    { "dependencies": { "${listed}": "1" } }
    //- tsconfig.json
    { "compilerOptions": { "baseUrl": "." } }
    //- store/schema.ts
    export {};
  `;

  it('takes a listed package before what a folder of its name lacks', async () => {
    await check(besideFolder('store'));
    await check(besideFolder('rope', NOT_FOUND));
  });

  const fromSuper = (name: string, mark = '') => `
    //- plan.md
    In ´src/cart.rs´, update the imports:
    ´´´rust
    use super::{total, ${name}};
    ${mark}
    ´´´
    ${CRATE}
    //- src/lib.rs
    mod cart;
    //- src/cart.rs
    fn total() {}
    fn count() {}

    #[cfg(test)]
    mod tests {
        use super::total;
    }
  `;

  it("is in Rust's tests where it takes the file's own names from super", async () => {
    await check(fromSuper('count'));
    await check(fromSuper('weight', NOT_EXPORTED));
  });

  const namesake = (module: string, mark = '') => `
    //- plan.md
    Append to ´src/lib.rs´:
    ´´´rust
    pub fn tax() {}
    ´´´

    Append to ´src/cart.rs´:
    ´´´rust
    use crate::${module}::Rate;
    ${mark}
    ´´´
    ${CRATE}
    //- src/lib.rs
    pub mod cart;
    pub mod tax;
    //- src/tax.rs
    pub struct Rate;
    //- src/cart.rs
    pub struct Cart;
  `;

  it('keeps a Rust module beside a new function of its name', async () => {
    await check(namesake('tax'));
    await check(namesake('duty', NOT_FOUND));
  });

  const php = (used: string, mark = '') => `
    //- plan.md
    Add to ´src/Cart.php´:
    ´´´php
    use Shop\\Errors\\${used};

    public function close(): void
    {
        throw new CartClosed();
    ${mark}
    }
    ´´´
    //- composer.json
    { "autoload": { "psr-4": { "Shop\\\\": "src/" } } }
    //- src/Cart.php
    <?php
    namespace Shop;
    class Cart {}
    //- src/Errors/CartClosed.php
    <?php
    namespace Shop\\Errors;
    class CartClosed {}
    //- src/Errors/CartEmpty.php
    <?php
    namespace Shop\\Errors;
    class CartEmpty {}
  `;

  it('is no trait where it comes before PHP methods', async () => {
    await check(php('CartClosed'));
    await check(php('CartEmpty', MISSING));
  });

  const extended = (name: string, mark = '') => `
    //- plan.md
    Append to ´tests/test_tax.py´. Extend the ´from shop.tax import (...)´ block with ´${name}´.
    ´´´python
    def test_net():
        assert net_total(1)
    ${mark}
    ´´´
    //- shop/tax.py
    def net_total(a): return a
    def gross_total(a): return a
    def rate(): return 1
    //- tests/test_tax.py
    from shop.tax import rate
  `;

  it('has the names that a sentence gives an open list', async () => {
    await check(extended('net_total'));
    await check(extended('gross_total', MISSING));
  });
});

describe('a folder that is moved', () => {
  const plan = (move: string, mark = '') => `
    //- plan.md
    ${move}

    Create ´app/till.ts´:
    ´´´ts
    import '../shop/tax/rates';
    ${mark}
    ´´´
    //- app/main.ts
    //- shop/tax/rates.ts
    export {};
  `;

  it('is still there where it goes to no known place', async () => {
    await check(plan('Move ´shop/tax/´.'));
    await check(plan('Move ´shop/tax/´ to ´shop/duty/´.', NOT_FOUND));
  });
});

describe('a module that the plan shows in part', () => {
  const plan = (rest: string, names: string, mark = '') => `
    //- plan.md
    Create ´shop/rates.py´:
    ´´´python
    import math

    def book_rate():
        return math.pi

    ${rest}
    ´´´

    Create ´shop/till.py´:
    ´´´python
    from shop.rates import ${names}
    ${mark}
    ´´´
    //- shop/__init__.py
  `;

  it('may have more where it leaves code out', async () => {
    await check(plan('# ... and so on', 'grocery_rate'));
    await check(plan('', 'grocery_rate', NOT_EXPORTED));
  });

  it('may have more where it lacks many names', async () => {
    await check(plan('', 'grocery_rate, medicine_rate, travel_rate'));
  });

  it('still has no slip from a name that it shows', async () => {
    await check(plan('# ... and so on', 'book_rates', NOT_EXPORTED));
  });
});

describe('a call of a function of today that a later task changes', () => {
  const plan = (update: string, mark = '') => `
    //- plan.md
    ### Task 1: Till

    Append to ´shop/till.py´:
    ´´´python
    def due():
        return net_total(2)
    ${mark}
    ´´´

    ### Task 2: Rates

    In ´shop/tax.py´, replace ´net_total´:
    ´´´python
    def net_total(amount, rate):
        return amount * rate
    ´´´

    Update the call in ´shop/till.py´:
    ´´´python
    total = ${update}
    ´´´
    //- shop/tax.py
    def net_total(amount):
        return amount
    //- shop/till.py
    from shop.tax import net_total
  `;

  it("is left to that task where it shows the file's calls anew", async () => {
    await check(plan('net_total(2, 1)'));
    await check(plan('0', '> risky wrong-arguments'));
  });
});
