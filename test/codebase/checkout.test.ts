import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { alarmsOf } from '../../src/audit/decision';
import { alarmsIn, auditOnDisk, numberedLines } from '../support/check';
import { CLI, scratchRepository } from '../support/scratch';

const CART = numberedLines(12, { 3: 'export function netTotal() {}' });
const alarms = async (root: string) => alarmsIn(await auditOnDisk(root));

describe("the state of git's checkout", () => {
  it('is read alike inside a pre-commit hook', () => {
    const library = scratchRepository({ 'tax.ts': 'export function taxFor() {}\n' });
    const repo = scratchRepository({ 'plan.md': 'Update `taxFor()` in `lib/tax.ts`.\n\nModify `src/gone.ts`.' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'lib');
    const out = `${repo.home}/report.json`;
    repo.write({
      '.git/hooks/pre-commit': `#!/bin/sh\n"${process.execPath}" "${CLI}" audit plan.md --format json --no-page --fail-on never >"${out}"\n`,
    });
    chmodSync(repo.path('.git/hooks/pre-commit'), 0o755);
    for (const flags of [[], ['-a']]) {
      repo.git('commit', '-q', '--allow-empty', '-m', 'Add', ...flags);
      assert.deepEqual(alarmsIn(JSON.parse(readFileSync(out, 'utf8'))), ['missing file-not-found src/gone.ts']);
    }
  });

  it('says that what a sparse checkout leaves out cannot be verified', async () => {
    const repo = scratchRepository({
      'plan.md':
        '1. Update `netTotal()` in `api/cart.ts`.\n2. Update `drawIt()` in `web/page.ts`.\n3. Modify `api/gone.ts`.\n',
      'api/cart.ts': CART,
      'web/page.ts': 'export function drawPage() {}\n',
    });
    repo.git('sparse-checkout', 'set', 'web');
    const report = await auditOnDisk(repo.root);
    assert.deepEqual(alarmsIn(report), [
      'unsupported not-checked-out netTotal()',
      'unsupported not-checked-out api/cart.ts',
      'missing symbol-not-found drawIt()',
      'missing file-not-found api/gone.ts',
    ]);
    assert.equal(
      alarmsOf(report)[0]?.message,
      'netTotal() cannot be verified: the sparse checkout leaves out api/cart.ts.',
    );
  });

  it('reads a file whose local changes git overlooks', async () => {
    const repo = scratchRepository({ 'plan.md': 'Update `netTotal()` in `api/cart.ts`.', 'api/cart.ts': CART });
    repo.git('update-index', '--skip-worktree', 'api/cart.ts');
    assert.deepEqual(await alarms(repo.root), []);
  });

  it('says so where git refuses a repository that another user owns', async () => {
    const repo = scratchRepository({ 'plan.md': 'Modify `api/cart.ts`.', 'api/cart.ts': CART });
    const audit = async (env = {}) => (await repo.cli(['audit', 'plan.md', '--no-page'], { env })).stdout;
    assert.match(await audit({ GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' }), /no\s+history\s+was\s+read[^]*safe\.directory/);
    assert.doesNotMatch(await audit(), /safe\.directory/);
  });
});

describe('a file renamed without git', () => {
  const shop = () => scratchRepository({ 'plan.md': 'Update `netTotal()` in `src/cart.ts`.', 'src/cart.ts': CART });
  async function assertRenamed(root: string, newText: string) {
    const found = alarmsOf(await auditOnDisk(root)).map(({ code, fix }) => [code, fix?.newText, fix?.certain]);
    assert.deepEqual(found, [['file-renamed', newText, true]]);
  }

  it('is followed, also once edited, half staged or moved again', async () => {
    const repo = shop();
    renameSync(repo.path('src/cart.ts'), repo.path('src/basket.ts'));
    await assertRenamed(repo.root, 'src/basket.ts');
    repo.write({ 'src/basket.ts': `${CART}// More.\n`.replaceAll('\n', '\r\n') });
    await assertRenamed(repo.root, 'src/basket.ts');
    repo.git('add', 'src/basket.ts');
    await assertRenamed(repo.root, 'src/basket.ts');
    repo.commit('Rename', { 'src/basket.ts': CART });
    mkdirSync(repo.path('lib'));
    renameSync(repo.path('src/basket.ts'), repo.path('lib/basket.js'));
    await assertRenamed(repo.root, 'lib/basket.js');
  });

  it('is not guessed from an unlike file, or among two copies', async () => {
    for (const files of [
      { 'src/basket.ts': 'export function netTotal() {}\n' },
      { 'src/a.ts': CART, 'src/b.ts': CART },
    ]) {
      const repo = shop();
      rmSync(repo.path('src/cart.ts'));
      repo.write(files as Record<string, string>);
      assert.deepEqual(await alarms(repo.root), ['missing file-deleted src/cart.ts']);
    }
  });
});
