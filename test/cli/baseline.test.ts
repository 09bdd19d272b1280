import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { alarmsOf } from '../../src/audit/decision';
import type { Report } from '../../src/audit/report';
import { alarmsIn, numberedLines } from '../support/check';
import { scratchRepository } from '../support/scratch';

const CART = numberedLines(40, { 20: 'export function netTotal(items) {', 21: '  return items.length;', 22: '}' });

/** A repository with an untracked plan. */
function shop(plan: string) {
  const repo = scratchRepository({ 'src/cart.ts': CART });
  repo.write({ 'plan.md': plan });
  const store = join(repo.env.PLANPROOF_HOME, 'baselines');
  return {
    ...repo,
    stored: () => readdirSync(store).map((name) => join(store, name)),
    audit: async (flags: string[] = [], env = {}): Promise<Report> =>
      JSON.parse((await repo.cli(['audit', 'plan.md', '--format', 'json', '--no-page', ...flags], { env })).stdout),
    commitCode(files: Record<string, string> = {}) {
      repo.write(files);
      repo.git('add', '-A', 'src');
      repo.git('commit', '-q', '-m', 'Work');
    },
    /** Saves the plan, later than every commit. */
    save(text = repo.read('plan.md')) {
      repo.write({ 'plan.md': text });
      utimesSync(repo.path('plan.md'), new Date(), new Date(Date.now() + 60_000));
    },
  };
}

async function withRenamedCart() {
  const repo = shop('1. Modify `src/cart.ts`.\n');
  await repo.audit();
  repo.git('mv', 'src/cart.ts', 'src/basket.ts');
  repo.commitCode();
  return repo;
}

describe('the baseline of a plan that git does not hold', () => {
  it('keeps an accepted rename, and its certain fix, through a save', async () => {
    const repo = await withRenamedCart();
    await repo.audit(['--accept', '1', '--reason', 'Known', '--yes']);
    repo.save();
    const report = await repo.audit();
    const [{ code, waiver, fix }] = alarmsOf(report);
    assert.deepEqual([report.decision, code, waiver?.kind, fix?.certain], ['approve', 'file-renamed', 'accept', true]);
  });

  it('keeps an acceptance where the history is not known, but not past a deletion', async () => {
    const repo = await withRenamedCart();
    await repo.audit(['--accept', '1', '--reason', 'Known', '--yes']);
    repo.save();
    const elsewhere = await repo.audit([], { PLANPROOF_HOME: join(repo.home, 'other') });
    assert.deepEqual([elsewhere.decision, alarmsIn(elsewhere)], ['approve', ['stale file-not-found src/cart.ts']]);
    repo.commitCode({ 'src/basket.ts': 'export const rewritten = true;\n' });
    assert.deepEqual(alarmsIn(await repo.audit()), ['stale file-renamed src/cart.ts']);
    rmSync(repo.path('src/basket.ts'));
    repo.commitCode();
    assert.deepEqual(alarmsIn(await repo.audit()), ['missing file-deleted src/cart.ts']);
  });

  it('stays for old text through a touch, a tick and an edit, and is new for new text', async () => {
    const step = '- [ ] Edit the sum at `src/cart.ts:20-22`.\n';
    const repo = shop(`- [ ] Read the notes.\n${step}`);
    await repo.audit();
    repo.commitCode({ 'src/cart.ts': '// note\n'.repeat(7) + CART });
    for (const text of [undefined, `- [x] Read the notes.\n${step}- [ ] Edit \`src/cart.ts:30\`.\n`]) {
      repo.save(text);
      assert.deepEqual(alarmsIn(await repo.audit()), ['stale lines-moved src/cart.ts:20-22']);
    }
    await repo.audit(['--fix', '--yes']);
    assert.match(repo.read('plan.md'), /cart.ts:27-29/);
    assert.deepEqual(alarmsIn(await repo.audit()), []);
  });

  it('stays when the plan is committed later', async () => {
    const repo = await withRenamedCart();
    repo.commit('Add the plan');
    assert.deepEqual(alarmsIn(await repo.audit()), ['stale file-renamed src/cart.ts']);
  });

  it('starts afresh for another plan under the same name', async () => {
    const repo = await withRenamedCart();
    repo.save('# Coupons\n\nThe discount belongs before the tax.\n\n- Update the total in `src/cart.ts` for that.\n');
    assert.deepEqual(alarmsIn(await repo.audit()), ['missing file-not-found src/cart.ts']);
  });

  it("stores none of the plan's words, and nothing for a committed plan", async () => {
    const repo = shop('1. Modify `src/cart.ts` for swordfish.\n');
    await repo.audit();
    assert.doesNotMatch(readFileSync(repo.stored()[0]!, 'utf8'), /swordfish|cart/);
    rmSync(repo.stored()[0]!);
    repo.commit('Add the plan');
    await repo.audit();
    assert.deepEqual(repo.stored(), []);
  });

  it("audits where the user's folder cannot be written, mends a damaged file and leaves a newer one", async () => {
    const repo = shop('1. Modify `src/cart.ts`.\n');
    assert.equal((await repo.audit([], { PLANPROOF_HOME: repo.path('plan.md/home') })).decision, 'approve');
    await repo.audit();
    const [file] = repo.stored();
    for (const [before, after] of [
      ['{"vers', /"version":1/],
      ['{"version":2}', /^{"version":2}$/],
    ] as const) {
      writeFileSync(file!, before);
      assert.equal((await repo.audit()).decision, 'approve');
      assert.match(readFileSync(file!, 'utf8'), after);
    }
  });
});
