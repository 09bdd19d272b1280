import assert from 'node:assert/strict';
import { check } from '../../support/check';

describe('the files that a block may be for', () => {
  const LACKS_IMPORT = '> stale import-missing';

  const twins = (lead: string, mark: string) => `
    //- plan.md
    ## Task 1: Close
    - Modify: ´shop/door.py´
    - Modify: ´shop/till.py´

    ${lead}
    ´´´python
    def close_down(open_hours):
        return ShopClock.now() - open_hours
    ${mark}
    ´´´
    //- shop/clock.py
    class ShopClock:
        now = None
    //- shop/door.py
    from shop.clock import ShopClock
    def close_down():
        return ShopClock
    //- shop/till.py
    def close_down(open_hours):
        return open_hours
  `;

  it('misses an import only where each file that the block fits lacks it', async () => {
    await check(twins('One of them needs the time:', ''));
    await check(twins('Modify ´shop/till.py´:', LACKS_IMPORT));
  });

  const led = (field: string, mark: string) => `
    //- plan.md
    ## Task 1: Forget
    - Modify: ´src/shop/PriceCache.java´
    - Modify: ´src/shop/SmallCache.java´

    ### Add ´forget´

    ´SmallCache.java´ — add:
    ´´´java
    public void forget(String key) { ${field}.remove(key); }
    ${mark}
    ´´´
    //- src/shop/PriceCache.java
    package shop;
    public interface PriceCache { void forget(String key); }
    //- src/shop/SmallCache.java
    package shop;
    public class SmallCache { private java.util.Map<String, String> recentPrices; }
  `;

  it('gives a block to the file that the words before it edit, whatever another declares', async () => {
    await check(led('recentPrices', ''));
    await check(led('latestPrices', '> risky code-name-not-found: Nothing in src/shop/SmallCache.java'));
  });

  const cited = (lead: string, mark: string) => `
    //- plan.md
    ## Task 1: Totals
    - Modify: ´src/report.ts´

    ${lead}
    ´´´ts
    export function taxLine(): TaxRate {
    ${mark}
      return roundCents(3);
    }
    ´´´
    //- src/rate.ts
    export type TaxRate = number;
    //- src/money.ts
    export const roundCents = (value: number) => value;
    //- src/report.ts
    import { roundCents } from './money';
    import type { TaxRate } from './rate';
  `;

  it('takes a file that is cited for a helper for no home', async () => {
    await check(cited('Use ´roundCents´ from ´src/money.ts´:', ''));
    await check(cited('Add this after ´roundCents´ in ´src/money.ts´:', LACKS_IMPORT));
  });

  const asserting = (head: string, mark: string) => `
    //- plan.md
    ## Task 1: Bands
    - Modify: ´shop/bands.py´
    - Test: ´tests/test_bands.py´

    Write the implementation:
    ´´´python
    def lowest_band(prices):
        assert prices
        return Decimal(min(prices))
    ${mark}
    ´´´
    //- shop/bands.py
    ${head}
    //- tests/test_bands.py
    import pytest
  `;

  it('takes a function with an assert for no test', async () => {
    await check(asserting('from decimal import Decimal', ''));
    await check(asserting('import os', `${LACKS_IMPORT}: shop/bands.py`));
  });

  const neighbour = (folder: string, mark: string) => `
    //- plan.md
    ## Task 1: Offers
    - Create: ´src/main/java/shop/${folder}/DayOffer.java´
    - Create: ´src/test/java/shop/offers/OffersTest.java´

    Create ´src/test/java/shop/offers/OffersTest.java´:
    ´´´java
    package shop.offers;

    class OffersTest { DayOffer offer; }
    ${mark}
    ´´´
    //- src/main/java/shop/Shop.java
    package shop;
    public class Shop {}
    //- src/test/java/shop/ShopTest.java
    package shop;
    class ShopTest {}
  `;

  it('asks for no import of a class that the plan creates in the same package', async () => {
    await check(neighbour('offers', ''));
    await check(neighbour('prices', LACKS_IMPORT));
  });

  const sending = (head: string, mark: string) => `
    //- plan.md
    Add to ´src/lib.rs´:
    ´´´rust
    pub fn connect() { ${head}::channel::<u8>(); }
    ${mark}
    ´´´
    //- Cargo.toml
    [package]
    name = "shop"
    [dependencies]
    tokio = "1"
    //- src/lib.rs
    use std::fmt;
  `;

  it('takes a well-known Rust module for no crate', async () => {
    await check(sending('oneshot', LACKS_IMPORT));
    await check(sending('crossbeam', '> missing dependency-not-found'));
  });

  const extended = (field: string, mark: string) => `
    //- plan.md
    ## Task 1: Add ´Origin´ to parcels
    - Modify: ´post/types.go´

    Extend ´Parcel´ with the new field:
    ´´´go
    From *Origin ´json:"from,omitempty"´
    ´´´

    Add to ´post/types.go´:
    ´´´go
    func Blank() Parcel { return Parcel{${field}: nil} }
    ${mark}
    ´´´
    //- go.mod
    module shop
    //- post/types.go
    package post

    type Parcel struct {
    	Weight int
    	Height int
    }

    type Origin struct {
    	Town string
    }
  `;

  it('puts a field into the type that gains it, and not into its own', async () => {
    await check(extended('From', ''));
    await check(extended('Sender', '> risky wrong-fields'));
  });

  const doubled = (second: string, mark: string) => `
    //- plan.md
    ## Task 1: A stand-in
    Add to ´src/fake-till.ts´:
    ´´´ts
    export class FakeTill { sales = 0; refunds = 0; reset() { this.sales = this.refunds = 0; } }
    ´´´

    ## Task 2: The shop
    - Modify: ´src/shop.ts´

    The test also needs this method on the stand-in:
    ´´´ts
    balance(): number {
      return this.sales - this.${second};
    ${mark}
    }
    ´´´
    //- src/fake-till.ts
    export {};
    //- src/shop.ts
    export class Shop { rent = 1; open() { return this.rent; } }
  `;

  it('takes a method for that of the type which has all its members', async () => {
    await check(doubled('refunds', ''));
    await check(doubled('rent', '> risky code-member-not-found: Shop has no member sales'));
  });

  const updated = (field: string, mark: string) => `
    //- plan.md
    ## Task 1: Pending sales
    - Modify: ´src/till.ts´

    Update the SaleResult interface:
    ´´´ts
    export interface SaleResult { total: number; isPending?: boolean }
    ´´´

    Add to ´src/till.ts´:
    ´´´ts
    export const pending: SaleResult = { total: 0, ${field}: true };
    ${mark}
    ´´´
    //- src/types.ts
    export interface SaleResult { total: number }
    //- src/till.ts
    import type { SaleResult } from './types';
    export const none: SaleResult = { total: 0 };
  `;

  it('updates a type in the file that declares it', async () => {
    const report = await check(updated('isPending', ''));
    assert.match(JSON.stringify(report.items), /src\/types\.ts/);
    await check(updated('isWaiting', '> risky wrong-fields'));
  });
});

describe('old code in a plan', () => {
  const pair = (old: string, between: string, mark: string) => `
    //- plan.md
    In ´shop/till.py´, give ´add_tax´ a rate:
    ´´´python
    def add_tax(price, tax_rate):
        return price * tax_rate
    ´´´

    In ´shop/till.py´, the sum looks so at present:
    ´´´python
    def sum_up(net_price, packing_fee):
        return add_tax(${old})
    ${mark}
    ´´´
    ${between}
    ´´´python
    def sum_all(net_price, packing_fee):
        return add_tax(net_price + packing_fee, 2)
    ´´´
    //- shop/till.py
    def add_tax(price, tax_rate):
        return price
  `;

  it('is what a bare "Replace with:" follows', async () => {
    await check(pair('net_price', 'Replace with:', ''));
    await check(pair('net_price', '改为', ''));
    await check(pair('net_price', 'Replace the other sum with:', '> risky wrong-arguments'));
  });

  const shown = (lead: string, mark: string) => `
    //- plan.md
    ${lead}
    ´´´rust
    pub trait Till {
        fn ring_up(&self) -> u32;
    }
    ´´´

    Modify ´src/lib.rs´:
    ´´´rust
    pub fn sell(till: &dyn Till) -> u32 { till.ring_up(3) }
    ${mark}
    ´´´
    //- Cargo.toml
    [package]
    name = "shop"
    //- src/lib.rs
    pub trait Till {
        fn ring_up(&self, count: u32) -> u32;
    }
  `;

  it('may be abridged under "From a file:"', async () => {
    await check(shown('From ´src/lib.rs´:', ''));
    await check(shown('Modify ´src/lib.rs´:', '> risky wrong-arguments'));
  });

  const reshaped = (given: string, mark: string) => `
    //- plan.md
    In ´shop/rules.py´:
    ´´´python
    @dataclass
    class DoorRule:
        timeout: int
        mode: str

    def usual_rule():
        return DoorRule(${given})
    ${mark}
    ´´´
    //- shop/rules.py
    from dataclasses import dataclass

    @dataclass
    class DoorRule:
        timeout: int
        old_lock: str
  `;

  it('includes the fields that a type is shown without', async () => {
    await check(reshaped("timeout=1, mode='open'", ''));
    await check(reshaped('timeout=1', '> risky wrong-arguments'));
  });

  const restated = (name: string, mark: string) => `
    //- plan.md
    Add the count to ´src/lib.rs´:
    ´´´rust
    use std::collections::HashMap;
    ${mark}

    pub fn ${name}() -> usize { HashMap::<u8, u8>::new().len() }
    ´´´
    //- Cargo.toml
    [package]
    name = "shop"
    //- src/lib.rs
    use std::collections::HashMap;

    pub fn stock() -> usize { HashMap::<u8, u8>::new().capacity() }
  `;

  it('includes the imports of a block that shows a function anew', async () => {
    await check(restated('stock', ''));
    await check(restated('count', '> risky does-not-compile'));
  });
});
