import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { scratchRepository } from '../../support/scratch';
import { PROJECT } from '../support/extensions';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

describe('an audit in the installed extension', () => {
  const shop = scratchRepository();
  let bench: Workbench;
  const item = (text: string) => bench.panel.locator('.item', { hasText: text });

  before(async () => {
    cpSync(join(PROJECT, 'examples/shop'), shop.root, { recursive: true });
    shop.commit('Plan coupons', {
      'empty.md': '',
      'stale.md': '1. Update `src/billing/tax.ts:40`.\n',
      'markup.md':
        '1. Modify `src/nowhere.ts` <img src=x onerror="document.body.remove()"> $(bug) [run](command:workbench.action.quit)\n',
      'large.md': `# Large\n\n${Array.from({ length: 3000 }, (_, step) => `- Step ${step}: modify \`src/cart/cart.ts\`.`).join('\n')}\n`,
    });
    bench = await openWorkbench(shop.root, { height: 1000, settings: { 'editor.wordWrap': 'on' } });
  });
  after(() => bench.close());

  it('goes from a right-click to lenses, the panel and the page', async () => {
    await bench.contextMenu(bench.page.getByRole('treeitem', { name: /^plan.md/ }), 'Audit plan');
    await bench.panel.getByRole('heading', { name: 'Reject', exact: true }).waitFor();
    for (const name of ['Reject', 'correct', 'stale', 'risky', 'unsupported', 'missing'])
      await bench
        .lens(new RegExp(`^\\s*${name}`))
        .first()
        .waitFor();
    assert.deepEqual(await bench.panel.locator('.item-text > b').allInnerTexts(), [
      'missing',
      'unsupported',
      'risky',
      'risky',
      'stale',
    ]);
    await bench.panel.getByRole('button', { name: 'diagrams/plan-review.html' }).waitFor();
    assert.match(shop.read('diagrams/plan-review.html'), /Add coupons to the cart/);
  });

  it('opens the verdict page from the panel', async () => {
    await bench.panel.getByRole('button', { name: 'diagrams/plan-review.html' }).click();
    await bench.page.locator('.tab.active', { hasText: 'plan-review.html' }).waitFor();
    await eventually(async () => {
      const titles = await Promise.all(
        bench.page.frames().map((frame) => frame.locator('html:has(meta[name=generator]) h1').allInnerTexts()),
      );
      assert.deepEqual(titles.flat(), ['Add coupons to the cart']);
    });
    await bench.screenshot('audit-page');
    await bench.page.locator('.tab', { hasText: 'plan-review.html' }).click({ button: 'middle' });
  });

  it('filters by class, and keeps the report and the filter over a reload', async () => {
    await bench.panel.getByRole('button', { name: '2 risky' }).click();
    await eventually(async () => assert.equal(await bench.panel.locator('.item').count(), 2));
    await bench.reload();
    await bench.panel.getByRole('button', { name: '2 risky', pressed: true }).waitFor();
  });

  it('opens the evidence from a lens, and the code from the evidence', async () => {
    await bench.lens(/^\s*stale/).click();
    await bench.panel.locator('.item.focused .code .marked', { hasText: 'function taxFor' }).waitFor();
    await bench.panel
      .locator('.item.focused')
      .getByRole('button', { name: /^src\/billing\/tax.ts:\d+$/ })
      .first()
      .click();
    await bench.page.locator('.tab.active', { hasText: 'tax.ts' }).waitFor();
    await item('Delete').getByRole('button', { name: /^Line/ }).first().click();
    await bench.page.locator('.tab.active', { hasText: 'plan.md' }).waitFor();
  });

  it('fixes all after asking, and waives with a reason', async () => {
    const before = shop.read('plan.md');
    await bench.page.locator('.view-line', { hasText: 'Delete' }).click();
    await bench.page.keyboard.press('Control+Home');
    await bench.lens('Fix all').click();
    await bench.asked(/^Apply 1 correction/);
    await bench.pick('Apply');
    await bench.lens('Fix all').waitFor({ state: 'detached' });
    await item('checkout.ts').getByRole('button', { name: 'Waive as a false alarm' }).click();
    await bench.asked('Why is this a false alarm?');
    await bench.type('another branch adds it');
    await bench.lens('(waived)').waitFor();
    await bench.palette('File: Save All Files');
    await eventually(() =>
      assert.equal(
        shop.read('plan.md'),
        before
          .replace('tax.ts:40', 'tax.ts:3')
          .replace(
            'coupon code.',
            'coupon code. <!-- planproof: waive file-not-found "src/cart/checkout.ts": another branch adds it -->',
          ),
      ),
    );
  });

  it('accepts a stale item with a reason, which stops it from asking for a revision', async () => {
    await bench.contextMenu(bench.page.getByRole('treeitem', { name: 'stale.md' }), 'Audit plan');
    await bench.panel.getByRole('heading', { name: 'Revise', exact: true }).waitFor();
    await bench.panel.getByRole('button', { name: 'Accept with a reason' }).click();
    await bench.asked('Accept line 1 as it is?');
    await bench.pick('Accept it');
    await bench.asked('Why can this stay as it is?');
    await bench.type('the file grows first');
    await bench.lens('(accepted)').waitFor();
    await bench.panel.getByRole('heading', { name: 'Approve', exact: true }).waitFor();
    await bench.panel.getByText('Accepted: the file grows first').waitFor();
    await bench.palette('File: Save All Files');
    await eventually(() =>
      assert.match(shop.read('stale.md'), /^1\. Update .* <!-- planproof: accept .*: the file grows first -->\n$/),
    );
  });

  it("keeps a plan's markup as text", async () => {
    await bench.contextMenu(bench.page.getByRole('treeitem', { name: 'markup.md' }), 'Audit plan');
    await item('onerror').waitFor();
    assert.equal(await bench.panel.locator('img, a').count(), 0);
  });

  it('draws thousands of items a page at a time, and finds any of them', async () => {
    await bench.contextMenu(bench.page.getByRole('treeitem', { name: 'large.md' }), 'Audit plan');
    await bench.panel.getByText('2900 not shown').waitFor();
    await bench.panel.getByRole('textbox', { name: 'Filter items' }).fill('step 2999');
    await item('Step 2999').waitFor();
  });

  it('says so where a plan has no item', async () => {
    await bench.contextMenu(bench.page.getByRole('treeitem', { name: 'empty.md' }), 'Audit plan');
    await bench.notification('no item').waitFor();
  });
});
