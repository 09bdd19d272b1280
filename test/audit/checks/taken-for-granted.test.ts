import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { reportText } from '../../../src/report/text';
import { alarmsIn, filesOf, numberedLines, text } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

const SHOP = {
  ...filesOf(`
    //- src/cart.ts
    export class CartView {
      addLine() {}
    }
    export function netTotal() {}
    //- src/Named.tsx
    export function Named() {}
    //- src/Plain.tsx
    export default function Plain() {}
    //- src/Page.svelte
    <main class="checkout-page">
      <h1>Checkout</h1>
    </main>
    //- web/package.json
    {}
    //- shop/forms.py
    from pydantic import ValidationError
    //- shop/report.py
    def show(problem):
        return problem.errors()
    //- Cargo.toml
    [workspace]
    members = ["crates/*"]
    [workspace.dependencies]
    serde = "1"
    //- installer/Cargo.toml
    [workspace]
    //- crates/till/Cargo.toml
    [package]
    name = "till"
    //- crates/till/src/lib.rs
    //- crates/till/examples/demo.rs
    //- crates/bank/src/lib.rs
    //- go.mod
    module shop
    //- pay/pay_test.go
    package pay
    func TestCharge(t *testing.T) {}
    //- ship/ship_test.go
    package ship
    func TestLabelFits(t *testing.T) {}
    //- db/migrations/0001_carts.sql
    //- db/migrations/0002_orders.sql
  `),
  'src/rates.ts': numberedLines(100),
};

const audit = (plan: string) => auditPlan({ text: text(plan), origin: 'inline' }, memoryCodebase(SHOP));
const alarms = async (plan: string) => alarmsIn(await audit(plan));

/** The plan is sound with the first word in its gap, and raises the alarm with the second. */
function twins(name: string, plan: string, sound: string, faulty: string, alarm: string) {
  it(name, async () => {
    assert.deepEqual(await alarms(plan.replaceAll('%', sound)), []);
    assert.deepEqual(await alarms(plan.replaceAll('%', faulty)), [alarm]);
  });
}

describe('what a plan takes for granted', () => {
  for (const plan of [
    '- ´%´ is unchanged.',
    '- ´%´ keeps returning cents.',
    'Expected: FAIL because ´%´ currently rounds down.',
    '- Then use the already-imported ´%´ for the sum.',
    '- Keep ´%´.',
    '- ´%´ currently rounds down.\n\n´´´ts\nexport function %() {}\n´´´',
  ])
    twins(plan.split('\n').join(' '), plan, 'netTotal', 'shippingFee', 'missing symbol-not-found shippingFee');

  twins(
    'the type of a member',
    '- ´%.addLine(): void´ remains available.',
    'CartView',
    'BasketHandle',
    'missing symbol-not-found BasketHandle',
  );
  twins(
    'not what the plan has brought up',
    '- %\n- ´shippingFee´ currently returns zero.',
    'The stub ´shippingFee´ comes first.',
    'Start.',
    'missing symbol-not-found shippingFee',
  );
  twins('not a value', '- %´shippingFee´ unchanged.', 'It returns ', '', 'missing symbol-not-found shippingFee');
  twins(
    'not what is kept in some way',
    '- Keep ´shippingFee´ %.',
    'in memory',
    'intact',
    'missing symbol-not-found shippingFee',
  );
  twins(
    'a private name beside data',
    '- In ´shop/forms.py´, read the fields.\n- Add the fields inside ´%´.',
    'show',
    '_trace_view',
    'missing symbol-not-found _trace_view',
  );
  twins(
    'a default export',
    '- ´src/%.tsx´ (default): shows the cart.',
    'Plain',
    'Named',
    'stale assumption-disproved src/Named.tsx',
  );
  twins(
    'a workspace dependency in words',
    '- ´crates/till/Cargo.toml´: add ´%´ (workspace).',
    'serde',
    'tokio',
    'missing dependency-not-found tokio',
  );
  twins(
    'a workspace dependency in a manifest',
    '## Task 1\n\n%\n\n´´´toml\nedition.workspace = true\ntokio = { workspace = true }\n´´´',
    'Add ´tokio´ to ´[workspace.dependencies]´, then to the crate:',
    'In the crate:',
    'missing dependency-not-found tokio',
  );
  twins(
    'a test of another package',
    "Run ´go test % -run 'Test.*arge|TestLabel'´.",
    './pay ./ship',
    './pay',
    'stale tests-not-found Test.*arge|TestLabel',
  );
});

describe('what a plan means', () => {
  twins(
    'by "unchanged" before another noun',
    '## Constraints\n\n- %\n\n## Task 1\n\n- Modify ´src/cart.ts´.',
    'Modify ´src/cart.ts´: move the unchanged key.',
    'Leave ´src/cart.ts´ unchanged.',
    'risky breaks-constraint src/cart.ts',
  );
  twins(
    'by finding a value',
    '- In the test, find % ´GridHeader´ in the tree.',
    'a',
    'the',
    'missing symbol-not-found GridHeader',
  );
  twins(
    'by a name after "already exist"',
    '- Swap the icons (their names % ´TryFindIcon´).',
    'already exist —',
    'come from the existing',
    'missing symbol-not-found TryFindIcon',
  );
  twins(
    'by two additions in a sentence',
    '- Add ´giftWrap´ to ´CartView´ and ´GiftConfig´%.',
    ' to ´CartView´',
    '',
    'missing symbol-not-found GiftConfig',
  );
  twins(
    'by a comment in quoted markup',
    'In ´src/Page.svelte´, find the existing structure:\n\n´´´svelte\n<main class="checkout-page">\n  %\n</main>\n´´´',
    '<!-- title, lines and total -->',
    '<h2>Your order so far</h2>',
    'stale quote-not-found src/Page.svelte',
  );

  it("by a script in another repository's task", async () => {
    const plan = `
      ## Task 1: This repository
      - Modify: ´src/cart.ts´, ´src/rates.ts´, ´shop/forms.py´

      ## Task 2: The client repository
      - Modify: ´ui/views/a.ts´, ´ui/views/b.ts´, ´ui/views/c.ts´

      Run ´npm run lint´.
    `;
    assert.ok(!(await alarms(plan)).some((alarm) => alarm.includes('script-not-found')));
    assert.deepEqual(await alarms('Run ´npm run lint´.'), ['missing script-not-found lint']);
  });

  twins(
    'with every backtick escaped',
    '- Modify: \\´src/%.ts\\´',
    'cart',
    'basket',
    'missing file-not-found src/basket.ts',
  );
  twins(
    'by a path after cd',
    'In ´src/fee.test.ts´, add a test.\n- Create: ´src/fee.test.ts´\n\n´´´sh\ncd web && cat %src/fee.test.ts\n´´´',
    '../',
    '../../other/',
    'unsupported outside-workspace src/fee.test.ts',
  );
  twins(
    'by a name in a generated file',
    '´´´sh\nnpx shadcn add button\n´´´\n\nIn ´src/%.ts´, replace ´buttonVariants´ with ours.',
    'button',
    'cart',
    'missing symbol-not-found buttonVariants',
  );
  twins(
    "by a library's method",
    'In ´shop/forms.py´, convert ´%errors()´ into issues.',
    'ValidationError.',
    '',
    'missing symbol-not-found errors()',
  );
  twins(
    'by the end of a path that it gave',
    '- Modify ´src/lib.rs´ in ´crates/till/´.\n- Modify ´till/src/lib.rs´ and ´examples/demo.rs´.\n- Create ´crates/bank/examples/trial.rs´.\n- Remove ´examples/%.rs´.',
    'trial',
    'other',
    'missing file-not-found examples/other.rs',
  );
  twins(
    'by a range over the whole file',
    '- Modify: ´src/rates.ts:1-%´',
    '120',
    '200',
    'stale line-past-end src/rates.ts:1-200',
  );
});

describe('a fault that the plan mentions again', () => {
  it('is one alarm, and gives each item its class', async () => {
    const report = await audit(`
      1. Update ´shippingFee()´.
      2. Update ´shippingFee()´ for gifts.
      3. Update ´giftWrap()´.
      4. Create ´db/migrations/0002_gifts.up.sql´.
      5. Create ´db/migrations/0002_gifts.down.sql´.
    `);
    assert.deepEqual(
      alarmsOf(report).map(({ line }) => line),
      [1, 3, 4],
    );
    assert.match(alarmsOf(report)[0]!.message, /Also at line 2\.$/);
    assert.deepEqual(
      report.items.map(({ classification }) => classification),
      ['missing', 'missing', 'missing', 'risky', 'risky'],
    );
    assert.equal(reportText(report, 'plan').match(/\[symbol-not-found\]/g)?.length, 2);
  });
});
