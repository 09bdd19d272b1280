import assert from 'node:assert/strict';
import { scratchRepository } from '../../support/scratch';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

const PLAN = `# Coupons

- [x] Add to \`src/cart.ts\`:

  \`\`\`ts
  export function applyCoupon(total: number, percent: number) {
    const discount = Math.round((total * percent) / 100);
    return Math.max(0, total - discount);
  }
  \`\`\`

- [x] Create \`src/coupon-store.ts\`.
- [ ] Modify \`src/receipt.ts\` to print the coupon. Maybe \`formatMoney()\` helps.
- [ ] Tell the support team.
`;
const CART = 'export const emptyCart = [];\n';
const BUILT = `${CART}
export function withCoupon(total: number, percent: number) {
  const discount = Math.round((total * percent) / 100);
  return Math.max(0, total - discount);
}
`;

describe('verify in the browser', () => {
  const folder = scratchRepository({
    'plan.md': PLAN,
    'src/cart.ts': CART,
    'src/receipt.ts': 'export const lines = [];\n',
    'src/login.ts': 'export const attempts = 3;\n',
  });
  let bench: Workbench;
  before(async () => {
    folder.write({ 'src/cart.ts': BUILT, 'src/login.ts': 'export const attempts = 30;\n' });
    bench = await openWorkbench(folder.root, { width: 1600, height: 1000 });
  });
  after(() => bench.close());

  it('goes from a ticked, unbuilt step to an appended follow-up, and follows the work', async () => {
    const { panel, page } = bench;
    await bench.openFile('plan.md');
    await bench.lens(/ticked, but not started/).click();
    await panel.getByRole('heading', { name: 'Incomplete' }).waitFor();
    assert.deepEqual((await panel.locator('.section h2').allTextContents()).slice(0, 3), [
      'Gaps',
      'Unplanned changes',
      'Built another way',
    ]);
    await panel.getByRole('figure', { name: 'As planned' }).getByText('applyCoupon').waitFor();
    await panel.getByRole('figure', { name: 'As built' }).getByText('withCoupon').waitFor();
    await bench.screenshot('verify');

    await panel.getByRole('button', { name: 'Copy open work as a prompt' }).click();
    await bench.notification('Copied the open work').waitFor();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /coupon-store\.ts.*\[file-not-created\]/);

    await panel.getByRole('list', { name: 'Unplanned changes' }).getByRole('button', { name: 'src/login.ts' }).click();
    await page.getByRole('tab', { name: /login\.ts \(since/ }).waitFor();
    await page
      .locator('.monaco-diff-editor .view-line', { hasText: /attempts.=.3;/ })
      .first()
      .waitFor();
    await bench.theme('dark');
    await bench.screenshot('verify-diff-dark');

    await panel.getByRole('button', { name: 'Append follow-ups…' }).click();
    await panel.locator('.diff .added', { hasText: 'Create `src/coupon-store.ts`' }).waitFor();
    await bench.screenshot('verify-offer-dark');
    assert.equal(folder.read('plan.md'), PLAN);
    await panel.getByRole('button', { name: 'Append only' }).click();
    await eventually(() => assert.match(folder.read('plan.md'), /^- \[ \] Create `src\/coupon-store.ts` \(follow-up/m));

    await bench.lens('1 of 6 steps built').waitFor();
    folder.write({
      'src/coupon-store.ts': 'export const codes = ["A"];\n',
      'src/receipt.ts': 'export const lines = [1];\n',
    });
    await panel.getByRole('heading', { name: 'Complete, as far as checked' }).waitFor();

    await panel.getByRole('tab', { name: 'Audit' }).click();
    await panel.getByRole('list', { name: 'Not checked' }).getByText('Tell the support team.').waitFor();
    await bench.screenshot('audit-not-checked-dark');
    await bench.theme('light');
    await bench.screenshot('audit-not-checked');
  });
});
