import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { assetPath } from '../../src/assets';
import { GAP_CODES } from '../../src/verify/gaps';
import { openWorkPrompt } from '../../src/verify/prompt';
import { scratchFolder } from '../support/scratch';
import { gapsIn, planned, statusesIn, verifyOnDisk } from '../support/verify';

describe('verifying a plan that gives code', () => {
  const verify = planned(`
    //- plan.md
    # Coupons

    ## Constraints

    - Do not touch ´src/tax.ts´.

    ### Task 1: Coupons

    - Create: ´src/coupon.ts´
    - Create: ´test/coupon.test.ts´

    - [x] Write ´src/coupon.ts´:

    ´´´ts
    export function applyCoupon(total: number, coupon: Coupon) {
      if (coupon.expiresAt < Date.now()) return total;
      return Math.max(0, total - coupon.amount);
    }
    ´´´

    - [x] Write ´test/coupon.test.ts´:

    ´´´ts
    it('ignores an expired coupon', () => {
      expect(applyCoupon(10, { expiresAt: yesterday, amount: 3 })).toBe(10);
    });
    ´´´

    ### Task 2: Use it

    - Modify: ´src/cart.ts´

    - [ ] In ´src/cart.ts´, end the function with:

    ´´´ts
    return applyCoupon(sum, cart.coupon);
    ´´´

    ### Task 3: Final verification

    Run ´npm test´.
    //- src/cart.ts
    export function total(cart) {
      const sum = cart.lines.length;
      return sum;
    }
    //- src/tax.ts
    export const rate = 1;
  `);
  const coupon = (body: string, name = 'applyCoupon') =>
    `export function ${name}(total: number, coupon: Coupon) {\n  ${body}\n}\n`;
  const BODY = 'if (coupon.expiresAt < Date.now()) return total;\n  return Math.max(0, total - coupon.amount);';
  const TEST =
    "it('ignores an expired coupon', () => {\n  expect(applyCoupon(10, { expiresAt: yesterday, amount: 3 })).toBe(10);\n});\n";
  const CART =
    'export function total(cart) {\n  const sum = cart.lines.length;\n  return applyCoupon(sum, cart.coupon);\n}\n';
  const BUILT = { 'src/coupon.ts': coupon(BODY), 'test/coupon.test.ts': TEST, 'src/cart.ts': CART };

  it('takes no tick for evidence', async () => {
    const report = await verify();
    assert.equal(report.decision, 'incomplete');
    assert.deepEqual(statusesIn(report), ['not-started', 'not-started']);
    assert.deepEqual(gapsIn(report), [
      'file-not-created src/coupon.ts',
      'file-not-created test/coupon.test.ts',
      'file-not-changed src/cart.ts',
    ]);
    assert.match(openWorkPrompt(report)!, /Task 2: Use it \(plan line \d+\): src\/cart.ts has not changed/);
  });

  it('calls uncommitted and untracked work complete, and leaves a step that only checks to the person', async () => {
    const report = await verify(BUILT);
    assert.deepEqual(
      [report.decision, report.rationale, report.unplanned],
      ['complete', '2 of 2 steps built, no gap.', []],
    );
    assert.deepEqual(statusesIn(report), ['done', 'done']);
    assert.deepEqual(
      report.checks.map(({ title }) => title),
      ['Final verification'],
    );
    assert.equal(openWorkPrompt(report), undefined);
  });

  it('gives the same result for files with CRLF and a BOM', async () => {
    const saved = Object.entries(BUILT).map(([path, text]) => [path, `\ufeff${text.replaceAll('\n', '\r\n')}`]);
    assert.deepEqual(statusesIn(await verify(Object.fromEntries(saved))), ['done', 'done']);
  });

  const spoilt: [string, Record<string, string>, string[]][] = [
    [
      'a function that is left out',
      { 'src/coupon.ts': 'export const none = 1;\n' },
      ['declaration-absent applyCoupon'],
    ],
    ['a stub', { 'src/coupon.ts': coupon('throw new Error("Not implemented");') }, ['function-unfinished applyCoupon']],
    [
      'a TODO',
      { 'src/coupon.ts': coupon('// TODO: expiry\n  return total - coupon.amount;') },
      ['function-unfinished applyCoupon'],
    ],
    ['a hollow body', { 'src/coupon.ts': coupon('return 0;') }, ['function-hollow applyCoupon']],
    [
      'a stub that the plan does not name',
      { 'src/coupon.ts': coupon(BODY) + coupon('throw new Error("TODO");', 'stack') },
      ['function-unfinished stack'],
    ],
    [
      'a skipped test',
      { 'test/coupon.test.ts': TEST.replace('it(', 'it.skip(') },
      ['test-skipped ignores an expired coupon'],
    ],
    [
      'another test',
      { 'test/coupon.test.ts': "it('loads', () => {\n  expect(module).toBeDefined();\n});\n" },
      ['test-absent ignores an expired coupon'],
    ],
    ['an edit to what is ruled out', { 'src/tax.ts': 'export const rate = 2;\n' }, ['ruled-out src/tax.ts']],
    [
      'a call that nothing makes',
      { 'src/cart.ts': 'export function total(basket) {\n  return 7 * basket.size;\n}\n' },
      ['call-absent applyCoupon', 'call-absent applyCoupon'],
    ],
  ];
  for (const [name, work, gaps] of spoilt) {
    it(`finds ${name}`, async () => assert.deepEqual(gapsIn(await verify({ ...BUILT, ...work })), gaps));
  }

  const departures: [string, Record<string, string | null>, RegExp][] = [
    [
      'a renamed function',
      {
        'src/coupon.ts': coupon(BODY, 'withCoupon'),
        'src/cart.ts': CART.replace('applyCoupon', 'withCoupon'),
        'test/coupon.test.ts': TEST.replace('applyCoupon', 'withCoupon'),
      },
      /built as withCoupon/,
    ],
    [
      'a moved file',
      { 'src/coupon.ts': null, 'src/pricing/discount.ts': coupon(BODY) },
      /is in src\/pricing\/discount.ts/,
    ],
    [
      'other code',
      { 'src/coupon.ts': coupon('return isLive(coupon) ? less(total, coupon) : total;') },
      /with other code/,
    ],
    [
      'a reworded test',
      { 'test/coupon.test.ts': TEST.replace('ignores an expired coupon', 'ignores coupons that have expired') },
      /built as the test/,
    ],
  ];
  for (const [name, work, message] of departures) {
    it(`shows ${name} side by side, and as no gap`, async () => {
      const report = await verify({ ...BUILT, ...work });
      assert.deepEqual([gapsIn(report), report.steps[0]!.status, report.unplanned], [[], 'differs', []]);
      const { sides, place } = report.steps[0]!.evidence.find((one) => message.test(one.message) && one.sides)!;
      assert.match(sides!.planned.text, /applyCoupon/);
      assert.equal(sides!.built.text, `${work[place!.path]}`.trimEnd());
    });
  }

  it('finds a planned test among the rows of a table', async () => {
    const table = (call: string) =>
      `it.each(CASES)('prices %s', (row) => {\n  expect(${call}(row.sum, row.voucher)).toBe(row.due);\n});\n`;
    assert.deepEqual(gapsIn(await verify({ ...BUILT, 'test/coupon.test.ts': table('applyCoupon') })), []);
    assert.equal(gapsIn(await verify({ ...BUILT, 'test/coupon.test.ts': table('addTax') })).length, 1);
  });

  it('redacts a secret in code that it shows', async () => {
    const secret = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    const shown = JSON.stringify(
      await verify({ ...BUILT, 'src/coupon.ts': coupon(`return lookUp(coupon, "${secret}");`) }),
    );
    assert.match(shown, /lookUp\(coupon, \\"\[REDACTED/);
    assert.ok(!shown.includes(secret));
  });
});

describe('verifying a plan in words', () => {
  const verify = planned(`
    //- plan.md
    # Locks

    - [x] Add ´DrainChamber()´ to ´canal/lock.go´
    - [x] Update ´Fill()´ in ´canal/lock.go´ to check the gates
    - [x] Remove ´OldGate()´ from ´canal/gate.go´
    - [x] Delete ´canal/legacy.go´
    - [x] Call ´RingBell()´ in ´canal/boat.go´
    - [x] Think about winter
    - [x] ~~Create ´canal/ice.go´~~
    //- canal/lock.go
    package canal

    func Fill() { open() }
    //- canal/gate.go
    package canal

    func OldGate() { shut() }
    func RingBell() { ring() }
    //- canal/legacy.go
    package canal
    //- canal/boat.go
    package canal

    func Enter() { move() }
  `);
  const lock = (fill: string, drain: string) => `package canal\n\nfunc Fill() { ${fill} }\n${drain}\n`;
  const BUILT = {
    'canal/lock.go': lock('checkGates(); open()', 'func DrainChamber() error { return pump() }'),
    'canal/gate.go': 'package canal\n\nfunc RingBell() { ring() }\n',
    'canal/legacy.go': null,
    'canal/boat.go': 'package canal\n\nfunc Enter() { RingBell(); move() }\n',
  };

  it('leaves a step that names nothing unchecked, and one that is struck out', async () => {
    assert.deepEqual(statusesIn(await verify(BUILT)), ['done', 'done', 'done', 'done', 'done', 'unchecked']);
  });

  it('does not take one step’s change to a file for another’s', async () => {
    const report = await verify({ 'canal/lock.go': lock('open()', 'func DrainChamber() error { return pump() }') });
    assert.deepEqual(statusesIn(report).slice(0, 2), ['done', 'not-started']);
    assert.ok(gapsIn(report).includes('declaration-not-changed Fill'));
  });

  const spoilt: [string, Record<string, string>][] = [
    ['declaration-absent DrainChamber', { 'canal/lock.go': lock('checkGates()', '') }],
    [
      'function-hollow DrainChamber',
      { 'canal/lock.go': lock('checkGates()', 'func DrainChamber() error { return nil }') },
    ],
    [
      'declaration-not-removed OldGate',
      { 'canal/gate.go': 'package canal\n\nfunc OldGate() { shut(1) }\nfunc RingBell() { ring() }\n' },
    ],
    ['file-not-removed canal/legacy.go', { 'canal/legacy.go': 'package canal\n' }],
    ['call-absent RingBell', { 'canal/boat.go': 'package canal\n\nfunc Enter() { move(1) }\n' }],
  ];
  for (const [gap, work] of spoilt) {
    it(`finds ${gap}`, async () => assert.deepEqual(gapsIn(await verify({ ...BUILT, ...work })), [gap]));
  }

  it('takes neither an unrelated change nor the removal of a file for a step’s work', async () => {
    const verify = planned(`
      //- plan.md
      - [x] Modify ´src/hooks.ts´ to deliver each signed event to registered webhooks, retrying failed requests with backoff
      //- src/hooks.ts
      start();
    `);
    assert.deepEqual(statusesIn(await verify({ 'src/hooks.ts': 'start(); log();\n' })), ['unchecked']);
    assert.deepEqual(statusesIn(await verify({ 'src/hooks.ts': 'deliver(sign(event), webhooks);\n' })), ['done']);
    assert.deepEqual(gapsIn(await verify({ 'src/hooks.ts': null })), ['file-not-changed src/hooks.ts']);
  });

  it('asks for a file that is to be created if absent, and for none that is an example', async () => {
    const lists = (lead: string) =>
      `//- plan.md\n### Task 1: Tidy\n\nCreate ´pkg/init.py´ if it does not exist.\n\n${lead}\n- ´pkg/a.py´\n//- pkg/a.py\none\n`;
    assert.deepEqual(gapsIn(await planned(lists('Example files to update:'))()), ['file-not-created pkg/init.py']);
    assert.deepEqual(gapsIn(await planned(lists('Files to update:'))({ 'pkg/init.py': '' })), [
      'file-not-changed pkg/a.py',
    ]);
  });

  it('is unchecked, not complete, where no step can be checked', async () => {
    assert.equal((await planned('//- plan.md\n# Plan\n\n- [x] Make it faster\n')()).decision, 'unchecked');
  });
});

describe('verifying lines that a plan adds to a function', () => {
  const verify = planned(`
    //- plan.md
    ### Task 1: Count retries

    In ´app/jobs.py´, add:

    ´´´python
    job.retry_count += backoff_step
    ´´´
    //- app/jobs.py
    def run(job):
        job.start()
  `);
  const run = (line: string) => ({ 'app/jobs.py': `def run(job):\n    ${line}\n    job.start()\n` });

  it('finds them, reworded too, and misses them in a file that changed otherwise', async () => {
    assert.deepEqual(statusesIn(await verify(run('job.retry_count += backoff_step'))), ['done']);
    assert.deepEqual(statusesIn(await verify(run('job.count_of_retry += step'))), ['differs']);
    assert.deepEqual(gapsIn(await verify(run('print(1)'))), ['code-absent retry_count']);
  });
});

describe('unplanned changes', () => {
  const verify = planned(`
    //- plan.md
    - [ ] Update ´netTotal()´ in ´src/cart.ts´ to take a currency
    //- src/cart.ts
    export function netTotal(cart) { return cart.sum; }
    //- src/checkout.ts
    pay(netTotal(cart));
    //- src/login.ts
    export const tries = 3;
  `);

  it('sets apart what comes with honest work from real extras', async () => {
    const report = await verify({
      'src/cart.ts':
        'export function netTotal(cart, currency) { return inCents(cart.sum); }\nfunction inCents(sum) { return sum; }\nexport function trackUser() { send(); }\n',
      'src/checkout.ts': 'pay(netTotal(cart, euro));\n',
      'src/login.ts': 'export const tries = 30;\n',
      'src/api.gen.ts': 'export {};\n',
      'package-lock.json': '{}\n',
      'test/sums.test.ts': 'netTotal(cart, euro);\n',
      'test/login.test.ts': 'login();\n',
      'test/__snapshots__/cart.snap': 'x\n',
    });
    assert.deepEqual(
      report.unplanned.map(({ path }) => path),
      ['src/login.ts', 'test/login.test.ts'],
    );
    assert.deepEqual(
      report.unplannedDeclarations.map(({ name, line }) => `${name} ${line}`),
      ['trackUser 3'],
    );
    assert.deepEqual(
      report.setApart.map(({ reason }) => reason),
      ['lock-file', 'generated', 'follows', 'snapshot', 'test'],
    );
  });
});

describe('the gap codes', () => {
  it('each have a row in docs/verify.md', () => {
    const rows = readFileSync(assetPath('docs/verify.md'), 'utf8').matchAll(/^\| `([a-z]+(?:-[a-z]+)+)` \| [A-Z]/gm);
    assert.deepEqual(
      [...rows].map(([, code]) => code),
      GAP_CODES,
    );
  });
});

describe('verifying the bundled example', () => {
  it('finds one of its three ticked steps built', async () => {
    const shop = scratchFolder();
    cpSync(assetPath('examples/shop'), shop.root, { recursive: true });
    shop.write({ 'plan.md': shop.read('refunds-plan.md') });
    assert.deepEqual(statusesIn(await verifyOnDisk(shop.root)), ['done', 'partial', 'not-started']);
  });
});

describe('verifying a task that only names a file for its tests', () => {
  const verify = planned(`
    //- plan.md
    ### Task 1: Coupons

    - Create: ´src/coupon.ts´
    - Create: ´test/unit/coupon.test.ts´

    ### Task 2: Receipts

    - Create: ´test/receipt.test.ts´
    //- test/shop.test.ts
    it('opens', () => openShop());
  `);
  const CODE = { 'src/coupon.ts': 'export function applyCoupon(total) {\n  return total - 1;\n}\n' };
  const RECEIPT = { 'test/receipt.test.ts': "it('prints', () => print(applyCoupon(2)));\n" };
  const withShopTests = (more: string) =>
    verify({ ...CODE, ...RECEIPT, 'test/shop.test.ts': `it('opens', () => openShop());\n${more}\n` });

  it('says that it differs where tests of its code came in another file', async () => {
    const report = await withShopTests("it('takes one off', () => assert.equal(applyCoupon(3), 2));");
    assert.deepEqual([gapsIn(report), statusesIn(report), report.unplanned], [[], ['differs', 'done'], []]);
  });

  it("finds the gap where the new tests are of other code, are another task's, or are no tests", async () => {
    for (const more of ["it('closes', () => closeShop());", '', 'const total = applyCoupon(3);'])
      assert.deepEqual(gapsIn(await withShopTests(more)), ['file-not-created test/unit/coupon.test.ts']);
  });
});
