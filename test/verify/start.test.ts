import assert from 'node:assert/strict';
import { utimesSync, writeFileSync } from 'node:fs';
import { existsSync, utimesSync } from 'node:fs';
import { alarmsOf } from '../../src/audit/decision';
import { readTextFile } from '../../src/base/text-file';
import { recordApproval } from '../../src/review/approval';
import { auditOnDisk, text } from '../support/check';
import { scratchFolder, scratchRepository } from '../support/scratch';
import { gapsIn, statusesIn, verifyOnDisk } from '../support/verify';

const PLAN = '# Plan\n\n- [ ] Create `src/a.ts`\n- [ ] Modify `src/b.ts`\n';
const head = (repository: ReturnType<typeof scratchRepository>) => repository.git('rev-parse', 'HEAD').trim();

describe('the start of the work', () => {
  it('is where the plan was written, then its approval, then what is asked for', async () => {
    const repository = scratchRepository({ 'src/b.ts': 'one\n' });
    const startOf = async (since?: string) => {
      const { source, commit } = (await verifyOnDisk(repository.root, { since })).start;
      return [source, commit];
    };
    repository.commit('Plan', { 'plan.md': PLAN });
    const written = head(repository);
    repository.commit('Other work', { 'src/c.ts': 'two\n' });
    const approved = head(repository);
    assert.deepEqual(await startOf(), ['plan', written]);
    const planPath = repository.path('plan.md');
    await recordApproval({ root: repository.root, slice: 'a', planPath }, (await readTextFile(planPath))!);
    repository.commit('Work', { 'src/a.ts': 'three\n', 'plan.md': `${PLAN}\nA note.\n` });
    assert.deepEqual(await startOf(), ['approval', approved]);
    assert.deepEqual(await startOf('HEAD~2'), ['given', written]);
  });

  it('goes by the time of an approval that recorded no commit', async () => {
    const repository = scratchRepository({ 'plan.md': PLAN, 'src/b.ts': 'one\n' });
    const session = {
      plan_path: 'plan.md',
      plan_sha256: 'ab',
      status: 'approved',
      approved_at: new Date(Date.now() + 5000).toISOString(),
    };
    repository.write({ '.bcc/session.json': JSON.stringify(session) });
    const { start, unplanned } = await verifyOnDisk(repository.root);
    assert.deepEqual([start.source, start.commit, unplanned], ['approval', head(repository), []]);
  });

  it('lies before a commit that holds both the plan and its work', async () => {
    const repository = scratchRepository({ 'src/b.ts': 'one\n' });
    repository.commit('All at once', { 'plan.md': PLAN, 'src/a.ts': 'two\n', 'src/b.ts': 'three\n' });
    assert.deepEqual(statusesIn(await verifyOnDisk(repository.root)), ['done', 'done']);
  });

  it('may be missing: it says so, and checks what the present code shows', async () => {
    const folder = scratchFolder({ 'plan.md': PLAN, 'src/b.ts': 'one\n' });
    const report = await verifyOnDisk(folder.root);
    assert.match(report.start.message, /^Git has no history here, so only/);
    assert.deepEqual(
      [statusesIn(report), gapsIn(report)],
      [['not-started', 'unchecked'], ['file-not-created src/a.ts']],
    );
    folder.write({ 'src/a.ts': 'two\n' });
    assert.deepEqual(statusesIn(await verifyOnDisk(folder.root)), ['done', 'unchecked']);
    const { root } = scratchRepository({ 'plan.md': PLAN });
    for (const since of ['nowhere', '--all', 'HEAD..HEAD'])
      assert.match((await verifyOnDisk(root, { since })).start.message, /^Git knows no commit/);
  });

  it('runs no filter of the repository to see what changed on disk', async () => {
    const repository = scratchRepository({
      'plan.md': PLAN,
      'src/c.ts': 'one\n',
      '.gitattributes': '*.ts filter=mark\n',
    });
    // A file as new as the index is one that git would read.
    const then = new Date('2020-01-01');
    utimesSync(repository.path('src/c.ts'), then, then);
    repository.git('update-index', '--refresh');
    utimesSync(repository.path('.git/index'), then, then);
    repository.git('config', 'filter.mark.clean', 'touch ran; cat');
    await verifyOnDisk(repository.root);
    assert.equal(existsSync(repository.path('ran')), false);
    repository.git('diff-files');
    assert.equal(existsSync(repository.path('ran')), true);
  });
});

describe('an audit while work is under way', () => {
  it('judges only the steps that remain', async () => {
    const plan = text(`
      ### Task 1: Coupons

      - Create: ´src/coupon.ts´

      Add ´applyCoupon()´ to ´src/coupon.ts´.

      Use the existing ´roundCents()´ in ´src/money.ts´.

      ### Task 2: Receipts

      - Modify: ´src/receipt.ts´
    `);
    const repository = scratchRepository({ 'plan.md': plan, 'src/money.ts': 'export function toCents() {}\n' });
    const targets = async () =>
      alarmsOf(await auditOnDisk(repository.root))
        .filter(({ rationale }) => !rationale)
        .map(({ target }) => target);
    assert.deepEqual(await targets(), ['roundCents()', 'src/receipt.ts']);
    repository.commit('Task 1', { 'src/coupon.ts': 'export function applyCoupon() { return toCents(); }\n' });
    assert.deepEqual(await targets(), ['src/receipt.ts']);
  });

  it('takes uncommitted work that is older than the plan for no built step', async () => {
    const { root } = scratchRepository({ 'README.md': 'A till.\n' });
    const write = (path: string, content: string, secondsAhead: number) => {
      writeFileSync(`${root}/${path}`, content);
      utimesSync(`${root}/${path}`, new Date(), new Date(Date.now() + secondsAhead * 1000));
    };
    const tax = 'export function taxFor(net: number) {\n  return net / 5;\n}\n';
    write('tax.ts', tax, 10);
    write('plan.md', '1. Update `taxFor()` at `tax.ts:40`.\n', 20);
    const codes = async () => alarmsOf(await auditOnDisk(root)).map(({ code }) => code);
    assert.deepEqual(await codes(), ['line-past-end']);
    write('tax.ts', tax.replace('5', '4'), 30);
    assert.deepEqual(await codes(), []);
  });
});
