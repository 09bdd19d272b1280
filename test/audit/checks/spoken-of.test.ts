import { check } from '../../support/check';

describe('a name that the words around a block speak of', () => {
  const using = (member: string, words: string, mark = '') => `
    //- plan.md
    ## Task 1: Close the day
    Create ´src/day.ts´:
    ´´´ts
    import { Till } from './till';
    export function close(till: Till) { return till.${member}(); }
    ${mark}
    ´´´

    ${words}
    //- src/till.ts
    export class Till { countCash() { return 0; } }
  `;

  it('is no slip, whatever the verb', async () => {
    await check(using('printReceipts', 'Here ´printReceipts´ stands for the way to the printer.'));
    await check(using('printReceipts', 'That is all.', '> risky code-member-not-found: printReceipts'));
  });

  it('is one where it is near a real member', async () => {
    await check(using('countCahs', 'Here ´countCahs´ gives the sum.', '> risky code-member-not-found: countCahs'));
  });

  const calling = (words: string, mark = '') => `
    //- plan.md
    ## Task 1: Open for a clerk
    - Modify: ´src/till.ts´

    ${words} Add to ´src/till.ts´:
    ´´´ts
    export function start(clerk: string) { openTill(clerk); }
    ${mark}
    ´´´
    //- src/till.ts
    export function openTill() {}
  `;

  it('may gain a parameter in words', async () => {
    await check(calling('Hand the clerk down to ´openTill´.'));
    await check(calling('Start the day.', '> risky wrong-arguments: openTill'));
  });

  const importing = (words: string, mark = '') => `
    //- plan.md
    ## Task 1: Close the day
    Create ´src/day.ts´:
    ´´´ts
    import { roundCash } from './money';
    ${mark}
    export const total = roundCash(1);
    ´´´

    ## Notes
    ${words}
    //- src/till.ts
    export {};
  `;

  it('hedges a module by what is taken from it', async () => {
    await check(importing('´roundCash´ is small. Check whether it exists already.'));
    await check(importing('Check whether a float exists already.', '> risky import-not-found: ./money'));
  });

  const helped = (words: string, mark = '') => `
    //- plan.md
    ## Task 1: Check the float
    ${words} Add to ´till.py´:
    ´´´python
    def close(till):
        return _float_is_short(till)
    ${mark}
    ´´´
    //- till.py
    import os
  `;

  it('takes a helper with no name for the one that the code calls', async () => {
    await check(helped('Add a small checking helper that reads ´os.environ´.'));
    await check(helped('Add a helper ´_count´.', '> risky code-name-not-found: _float_is_short'));
  });

  const packaged = (task: string, mark = '') => `
    //- plan.md
    ## Task 1: Drawers
    ${task}

    ## Task 2: Wire them
    Add to ´main.go´:
    ´´´go
    func wire() { till.NightDrawer() }
    ${mark}
    ´´´
    //- go.mod
    module shop
    //- main.go
    package main
    import "shop/till"
    func main() { till.DayDrawer() }
    //- till/day.go
    package till
    func DayDrawer() {}
  `;

  it('leaves open a Go package that gets a file in words', async () => {
    await check(packaged('Create ´till/night.go´ on the same pattern.'));
    await check(packaged('Nothing to do.', '> risky code-member-not-found: NightDrawer'));
  });

  const owing = (words: string, mark = '') => `
    //- plan.md
    ## Task 1: Tax
    ${words} Add to ´shop/till.py´:
    ´´´python
    def total(cart):
        return tax_for(cart)
    ${mark}
    ´´´
    //- shop/till.py
    import os
    //- shop/tax.py
    def tax_for(cart):
        return 0
  `;

  it('takes words that import into the file for the import', async () => {
    await check(owing('Import it in ´shop/till.py´.'));
    await check(owing('Import it in ´shop/tax.py´.', '> stale import-missing: tax_for'));
  });
});

describe('users that a plan has in hand', () => {
  const removing = (later: string, mark = '') => `
    //- plan.md
    ## Task 1: No more floats
    Delete ´count_float´ from ´till.py´.
    ${mark}

    ## Task 2: The day
    ${later}
    //- till.py
    def count_float():
        return 0
    //- day.py
    import till
    def open_day():
        return 1
    def close_day():
        return till.count_float()
  `;
  const BROKEN = '> risky removed-symbol-in-use: count_float';

  it('are those that a later search would find', async () => {
    await check(removing('Run ´grep -rn count_float .´ until nothing is left.'));
    await check(removing('Run ´grep -rn open_day .´ until nothing is left.', BROKEN));
  });

  it('are those in a function that a later task reworks', async () => {
    await check(removing('- Modify: ´day.py´\n\n    Rewrite ´close_day()´ to give nothing.'));
    await check(removing('- Modify: ´day.py´\n\n    Rewrite ´open_day()´ to give nothing.', BROKEN));
  });

  const heading = (head: string, mark = '') => `
    //- plan.md
    In ´till.py´:
    ´´´python
    def ring_up(${head}):
    ${mark}
        print("ring")
        # ... the rest stays
    ´´´
    //- till.py
    def ring_up(cart, clerk):
        return 0
    //- day.py
    from till import ring_up
    ring_up(1, 2)
  `;

  it('are not broken by a head that is cut short with its body', async () => {
    await check(heading('cart'));
    await check(heading('cart, clerk, tip', '> risky signature-in-use: ring_up'));
  });
});
