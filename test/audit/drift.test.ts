import assert from 'node:assert/strict';
import { rmSync, utimesSync } from 'node:fs';
import { alarmsOf } from '../../src/audit/decision';
import { certainFixes } from '../../src/audit/findings/mend';
import { applyEdits } from '../../src/base/text-edit';
import { alarmsIn, auditOnDisk, numberedLines, text } from '../support/check';
import { scratchFolder, scratchRepository } from '../support/scratch';

const CART = numberedLines(40, {
  20: 'export function netTotal(items) {',
  21: '  return items.reduce(addPrices, 0);',
  22: '}',
});

function repository(plan: string) {
  const repo = scratchRepository({ 'src/cart.ts': CART });
  repo.commit('Add the plan', { 'plan.md': text(plan) });
  return repo;
}

async function fixed(repo: ReturnType<typeof repository>) {
  return applyEdits(repo.read('plan.md'), certainFixes(await auditOnDisk(repo.root)));
}

describe('drift, through git', () => {
  it('follows a renamed file, names the commit, and fixes each spelling in its own manner', async () => {
    const repo = repository('- Modify ´src/cart.ts´.\n- See cart.ts.');
    repo.git('mv', 'src/cart.ts', 'src/basket.ts');
    repo.commit('Rename the cart');
    const report = await auditOnDisk(repo.root);
    assert.deepEqual(alarmsIn(report), ['stale file-renamed src/cart.ts', 'stale file-renamed cart.ts']);
    assert.equal(report.decision, 'revise');
    assert.deepEqual(alarmsOf(report)[0]?.evidence[1], {
      kind: 'commit',
      id: repo.git('log', '-1', '--format=%h').trim(),
      subject: 'Rename the cart',
    });
    assert.equal(await fixed(repo), '- Modify `src/basket.ts`.\n- See basket.ts.\n');
  });

  it('rejects a plan whose file was deleted since, committed or not', async () => {
    const repo = repository('Modify ´src/cart.ts´.');
    rmSync(repo.path('src/cart.ts'));
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['missing file-deleted src/cart.ts']);
    repo.commit('Drop the cart');
    assert.match((await auditOnDisk(repo.root)).rationale, /deleted in commit/);
  });

  it('follows a renamed symbol, and tells a deleted one', async () => {
    const repo = repository('Update ´netTotal()´ in ´src/cart.ts´.');
    repo.commit('Rename', { 'src/cart.ts': CART.replace('netTotal', 'subtotalOf') });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['stale symbol-renamed netTotal()']);
    assert.equal(await fixed(repo), 'Update `subtotalOf()` in `src/cart.ts`.\n');
    repo.commit('Remove', { 'src/cart.ts': numberedLines(40) });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['missing symbol-deleted netTotal()']);
  });

  it('tells a deleted function that a caller still names, and not one that has moved', async () => {
    const repo = repository('Update ´netTotal()´.');
    repo.commit('Remove', { 'src/cart.ts': numberedLines(40), 'src/pay.ts': 'netTotal();\n' });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['missing symbol-deleted netTotal()']);
    repo.commit('Bring back', { 'src/sums.ts': 'export const { netTotal } = makeSums();\n' });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), []);
  });

  it('follows moved lines past a tick, a reflow and a move of the plan, and is quiet once they are fixed', async () => {
    const repo = repository('- [ ] Read the notes.\n- [ ] Edit the sum at ´src/cart.ts:20-22´ today.');
    repo.commit('Add a header', { 'src/cart.ts': '// note\n'.repeat(7) + CART });
    repo.commit('Tick', { 'plan.md': '- [x] Read the notes.\n- [ ] Edit the sum at\n  `src/cart.ts:20-22` today.\n' });
    repo.git('mv', 'plan.md', 'old.md');
    repo.commit('Move');
    repo.git('mv', 'old.md', 'plan.md');
    repo.commit('Move back');
    const report = await auditOnDisk(repo.root);
    assert.deepEqual(alarmsIn(report), ['stale lines-moved src/cart.ts:20-22']);
    assert.equal(report.decision, 'approve');
    repo.write({ 'plan.md': await fixed(repo) });
    assert.match(repo.read('plan.md'), /cart.ts:27-29/);
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), []);
  });

  it('knows a block was a quote, though the plan does not say so', async () => {
    const repo = repository(
      '´src/cart.ts´ sums prices:\n´´´ts\nexport function netTotal(items) {\n  return items.reduce(addPrices, 0);\n´´´',
    );
    repo.commit('Append', { 'src/cart.ts': `${CART}// The end.\n` });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), []);
    repo.commit('Change', { 'src/cart.ts': CART.replace('addPrices, 0', 'add, 1') });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['stale quote-changed src/cart.ts']);
  });

  it('tells a name that was taken from a step that was done', async () => {
    const repo = repository('Create ´src/tax.ts´ with ´taxFor()´.');
    repo.commit('Other work', { 'src/tax.ts': 'export const syntax = 1;\n' });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['risky file-exists src/tax.ts']);
    repo.commit('This work', { 'src/tax.ts': 'export function taxFor() {}\n' });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['stale step-done src/tax.ts']);
  });

  describe('with a new file that has none of the names in the plan', () => {
    const STORE = { 'src/store.ts': 'export const keep = () => 1;\n' };
    const TAX = { 'src/tax.ts': 'export function taxFor() {}\n' };
    async function isTaken(...commits: Record<string, string>[]) {
      const repo = repository(
        '1. Create ´src/store.ts´ with ´saveCoupon()´, and modify ´src/cart.ts´.\n2. Create ´src/tax.ts´ with ´taxFor()´.',
      );
      for (const files of commits) repo.commit('Work', files);
      return alarmsIn(await auditOnDisk(repo.root)).includes('risky file-exists src/store.ts');
    }

    it("takes it for the plan's work where it came with other such work", async () => {
      assert.equal(await isTaken({ ...STORE, ...TAX }), false);
      assert.equal(await isTaken(STORE, TAX), true);
    });

    it("takes it for the plan's work where a file of its task now imports it", async () => {
      assert.equal(await isTaken(STORE, { 'src/cart.ts': `import { keep } from './store';\n${CART}` }), false);
      assert.equal(await isTaken(STORE, { 'src/cart.ts': `// For the store.\n${CART}` }), true);
    });
  });

  it('takes a file written here since the plan for its work, unless the plan names other contents', async () => {
    const files = { 'src/store.ts': 'export const codes = [1];\n' };
    const bare = repository('- [ ] Create ´src/store.ts´.');
    bare.write(files);
    assert.deepEqual(alarmsIn(await auditOnDisk(bare.root)), ['stale step-done src/store.ts']);
    const named = repository('- [ ] Create ´src/store.ts´ with ´saveCoupon()´.');
    named.write(files);
    assert.deepEqual(alarmsIn(await auditOnDisk(named.root)), ['risky file-exists src/store.ts']);
  });

  it('takes no uncommitted file that is older than the plan for its work', async () => {
    const repo = scratchRepository({ 'src/cart.ts': CART });
    repo.write({ 'src/store.ts': 'export const codes = [1];\n', 'plan.md': '- [ ] Create `src/store.ts`.\n' });
    utimesSync(repo.path('src/store.ts'), 1, 1);
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['risky file-exists src/store.ts']);
  });

  it("takes no older file for the plan's work just because it has the same names", async () => {
    const repo = repository(
      'Create ´src/cart.ts´:\n´´´ts\nexport function netTotal(order: Order) {\n  return order.netAmount;\n}\n´´´',
    );
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['risky file-exists src/cart.ts']);
  });

  it("takes an older document for the plan's work only where it has the text that the plan shows", async () => {
    const kept =
      'Prices include value added taxes, rounded towards whole cents before discounts apply.\n' +
      'Coupons expire after thirty nights, unless support staff extend their period.\n' +
      'Refunds return through whichever payment method customers originally chose.\n';
    async function alarmsWith(lastLine: string) {
      const repo = scratchRepository({ 'docs/rules.md': `${kept}Shipping is free for every order.\n` });
      repo.commit('Add the plan', { 'plan.md': text(`Create ´docs/rules.md´:\n´´´markdown\n${kept}${lastLine}\n´´´`) });
      return alarmsIn(await auditOnDisk(repo.root));
    }
    assert.deepEqual(await alarmsWith('Shipping is free for every order.'), ['stale step-done docs/rules.md']);
    assert.deepEqual(await alarmsWith('Shipping is charged by weight.'), ['risky file-exists docs/rules.md']);
    assert.deepEqual(await alarmsWith(''), ['risky file-exists docs/rules.md']);
  });

  it('reads finished steps as done while the plan is carried out', async () => {
    const repo = repository(
      '1. Rename ´netTotal´ to ´subtotalOf´ in ´src/cart.ts´.\n2. Rename ´src/cart.ts´ to ´src/basket.ts´.\n3. Modify ´src/basket.ts´.',
    );
    repo.git('mv', 'src/cart.ts', 'src/basket.ts');
    repo.commit('Work', { 'src/basket.ts': CART.replace('netTotal', 'subtotalOf') });
    const report = await auditOnDisk(repo.root);
    assert.deepEqual([report.decision, alarmsIn(report)], ['approve', ['stale step-done src/cart.ts']]);
  });

  it("calls a removal before the plan's own commit stale, as a rebase leaves it", async () => {
    const repo = scratchRepository({ 'src/old.ts': 'export const old = 1;\n', 'src/cart.ts': CART });
    repo.git('rm', '-q', 'src/old.ts');
    repo.commit('Remove');
    repo.write({ 'plan.md': 'Modify `src/old.ts`.' });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['missing file-not-found src/old.ts']);
    repo.commit('Add the plan');
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['stale file-deleted src/old.ts']);
  });

  it('takes no longer name for a removal of the name itself', async () => {
    const repo = repository('Update ´netTot()´ in ´src/cart.ts´.');
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['missing symbol-not-found netTot()']);
  });

  it('dates a plan that git does not hold by when it was saved', async () => {
    const repo = scratchRepository({ 'src/cart.ts': CART });
    const plan = scratchFolder({ 'plan.md': 'Modify `src/cart.ts`.' }).path('plan.md');
    const inAnHour = new Date(Date.now() + 3_600_000);
    repo.git('mv', 'src/cart.ts', 'src/basket.ts');
    Object.assign(repo.env, { GIT_COMMITTER_DATE: inAnHour.toISOString() });
    repo.commit('Rename');
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root, plan)), ['stale file-renamed src/cart.ts']);
    utimesSync(plan, inAnHour, new Date(inAnHour.getTime() + 60_000));
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root, plan)), ['missing file-not-found src/cart.ts']);
  });
});
