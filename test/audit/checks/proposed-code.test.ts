import assert from 'node:assert/strict';
import { check } from '../../support/check';

const YARD = `
    //- src/yard.ts
    export interface Stats { totalBoats: number }
    export function readStats(): Stats { return { totalBoats: 0 }; }
    export function removeBoat(db: object, id: string) {}
    export class Yard {
      berths = 1;
      launch(name: string) {
        const stats = readStats();
        return stats;
      }
    }`;

const messageAt = (report: Awaited<ReturnType<typeof check>>, code: string) =>
  report.items.flatMap(({ findings }) => findings).find((finding) => finding.code === code)?.message;

describe('the dry run of proposed code', () => {
  it('shows the real declaration of a call that does not fit, and the nearest real member', async () => {
    const report = await check(`
    //- plan.md
    Create ´src/clear.ts´:
    ´´´ts
    import { readStats, removeBoat } from './yard';
    removeBoat('skiff');
    ^^^^^^^^^^ risky wrong-arguments: removeBoat(db: object, id: string)
    export const count = readStats().totalBoat;
                                     ^^^^^^^^^ risky code-member-not-found: Did you mean totalBoats?
    export const sound = readStats().totalBoats;
    ´´´${YARD}
  `);
    const [evidence] = report.items[1]!.findings.find(({ code }) => code === 'wrong-arguments')!.evidence;
    assert.deepEqual(evidence?.kind === 'code' && [evidence.file, evidence.line], ['src/yard.ts', 3]);
  });

  it('lets a closure use variables that it does not show, and no function that nothing provides', () =>
    check(`
    //- plan.md
    Add to ´src/yard.ts´:
    ´´´ts
    function onLaunch() { return findBerth(draftName); }
                                 ^^^^^^^^^ risky code-name-not-found
    ´´´
    Add to ´src/yard.ts´:
    ´´´ts
    export function count() { return String(boatTotal); }
                                            ^^^^^^^^^ risky code-name-not-found
    ´´´${YARD}
  `));

  it("lets a fragment use a variable of the named function's neighbour, and none that the file lacks", () =>
    check(`
    //- plan.md
    In ´src/dock.ts´, add to ´moor()´:
    ´´´ts
    console.log(berthCount, boatCount);
                            ^^^^^^^^^ risky code-name-not-found
    ´´´
    //- src/dock.ts
    export function moor() {
      console.log();
    }
    export function dock(berthCount: number) {}
  `));

  it('knows the locals of the function that a fragment is for', () =>
    check(`
    //- plan.md
    In ´src/yard.ts´, add to ´launch()´:
    ´´´ts
    console.log(name, stats.totalBoats, this.berths);
    console.log(stats.sunk, this.docks);
    > risky code-member-not-found: Stats has no member sunk
    > risky code-member-not-found: Yard has no member docks
    ´´´${YARD}
  `));

  it("checks a diff's added lines", () =>
    check(`
    //- plan.md
    Modify ´src/yard.ts´:
    ´´´diff
         const stats = readStats();
    +    console.log(stats.totalBoats, stats.sunk);
                                             ^^^^ risky code-member-not-found
    ´´´${YARD}
  `));

  it("holds a later step to the shape of the plan's own function, and lets a test come before its code", () =>
    check(`
    //- plan.md
    1. Create ´src/moor.test.ts´:
    ´´´ts
    import { moor } from './moor';
    moor('skiff', 1);
    ´´´
    2. Create ´src/moor.ts´:
    ´´´ts
    export function moor(name: string, berth: number) {}
    ´´´
    3. Create ´src/dock.ts´:
    ´´´ts
    import { moor } from './moor';
    moor('skiff');
    > risky wrong-arguments: moor(name: string, berth: number)
    ´´´${YARD}
  `));

  it('takes what the plan adds in words as added, and nothing else', () =>
    check(`
    //- plan.md
    1. Add ´sunkBoats´ to ´Stats´. Give ´removeBoat´ an optional parameter.
    2. Create ´src/rates.ts´.
    3. Create ´src/clear.ts´:
    ´´´ts
    import { rate } from './rates';
    import { fee } from './fees';
    > risky import-not-found
    import { readStats, removeBoat } from './yard';
    removeBoat({}, 'skiff', true);
    readStats(1).sunkBoats;
    > risky wrong-arguments
    readStats().lostBoats;
    > risky code-member-not-found
    ´´´${YARD}
  `));

  it('counts no argument of a call that is elided', () =>
    check(`
    //- plan.md
    In ´src/yard.ts´, add to ´launch()´:
    ´´´ts
    removeBoat(...);
    ´´´
    And at its end:
    ´´´ts
    removeBoat();
    > risky wrong-arguments
    ´´´${YARD}
  `));

  it('says once a block that names lack their imports, without holding the plan back', async () => {
    const report = await check(`
    //- plan.md
    Append to ´src/dock.ts´:
    ´´´ts
    export function clear() {
      removeBoat(readStats(), 'skiff');
      ^^^^^^^^^^ stale import-missing: removeBoat, readStats
    }
    ´´´
    //- src/dock.ts
    import 'rope';${YARD}
  `);
    assert.equal(report.decision, 'approve');
  });

  it('reports no problem that the code has today', () =>
    check(`
    //- plan.md
    Modify ´src/dock.ts´:
    ´´´ts
    export function count() {
      return readStats().oldSlip + readStats().newSlip;
      > risky code-member-not-found: newSlip
    }
    ´´´
    //- src/dock.ts
    import { readStats } from './yard';
    export function count() {
      return readStats().oldSlip;
    }${YARD}
  `));

  it('calls a block that cannot be parsed not checked, and still checks the next', async () => {
    const report = await check(`
    //- plan.md
    In ´src/yard.ts´:
    ´´´ts
    a boat → its berth, unless
    ´´´
    Add to ´src/yard.ts´:
    ´´´ts
    export function clear() { removeBoat(); }
    > risky wrong-arguments
    ´´´${YARD}
  `);
    assert.equal(report.items[1]?.checked, false);
    assert.match(messageAt(report, 'not-checked')!, /could not be parsed/);
  });

  it('on a type that inherits from a dependency, reports only a slip from its own members', () =>
    check(`
    //- plan.md
    Append to ´shop/views.py´:
    ´´´python
    def total(cart: Cart):
        cart.refresh_from_db()
        return cart.compute_net_total()
                    ^^^^^^^^^^^^^^^^^ risky code-member-not-found: compute_total
    ´´´
    //- shop/__init__.py
    //- shop/views.py
    from django.db import models

    class Cart(models.Model):
        def compute_total(self): pass
  `));
});
