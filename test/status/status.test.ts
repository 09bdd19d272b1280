import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { auditPlan } from '../../src/audit/audit';
import { openCodebase } from '../../src/codebase/codebase';
import { loadPlanFile } from '../../src/plan/input';
import { approvePlan } from '../../src/status/approve';
import { statusSchema } from '../../src/status/report';
import { verifyPlan } from '../../src/verify/verify';
import { scriptedAsker } from '../support/asker';
import { scratchRepository } from '../support/scratch';

const PLAN = '# Coupons\n\n- [ ] Create `src/coupon.ts` with `applyCoupon()`.\n';
const OTHER = '# Tax\n\n- [ ] Create `src/tax.ts` with `addTax()`.\n';
const BROKEN = `${PLAN}- [ ] Modify \`src/basket.ts\`.\n`;

function project(plan = PLAN) {
  const folder = scratchRepository({ 'plan.md': plan, 'tax.md': OTHER, 'src/cart.ts': 'export const cart = [];\n' });
  const status = async (name = 'plan.md') => {
    const { stdout, stderr } = await folder.cli(['status', name, '--format', 'json']);
    assert.ok(stdout, stderr);
    const { stages, next } = statusSchema.parse(JSON.parse(stdout));
    return { ...Object.fromEntries(stages.map((stage) => [stage.job, stage])), next: next?.id } as any;
  };
  const validate = (...more: string[]) =>
    folder.cli(['validate', 'plan.md', '--request', 'Apply a coupon. Email the owner.', '--overwrite', ...more]);
  const approved = async (...name: string[]) => (await folder.cli(['approved', ...name])).status;
  return { ...folder, status, validate, approved };
}

describe("a plan's status", () => {
  it('names one next action, from the audit to complete work', async () => {
    const folder = project(BROKEN);
    const first = await folder.status();
    assert.deepEqual([first.audit.result, first.audit.open[0].line, first.next], ['reject', 4, 'audit']);
    assert.equal(folder.git('status', '--short'), '');
    folder.commit('Mend', { 'plan.md': PLAN });
    assert.equal((await folder.status()).next, 'validate');
    await folder.validate();
    const blocked = await folder.status();
    assert.deepEqual([blocked.validation.result, blocked.next], ['blocked', 'validate']);
    await folder.validate('--answer', 'R=yes', '--answer', 'S=yes');
    assert.equal((await folder.status()).next, 'review');
    await folder.cli(['review', 'plan.md', '--no-edit', '--then', 'proceed']);
    assert.equal((await folder.status()).next, 'approve');
    assert.match((await folder.cli(['approve', 'plan.md', '--yes'])).stdout, /`planproof approved plan\.md`/);
    const approved = await folder.status();
    assert.equal(approved.next, 'hand-off');
    assert.match(approved.approval.summary, /approved at \d{4}-\d\d-\d\d \d\d:\d\d UTC,/);
    folder.write({ 'plan.md': PLAN.replace('[ ]', '[x]') });
    const ticked = await folder.status();
    assert.deepEqual([ticked.approval.result, ticked.work.result, ticked.next], ['approved', 'incomplete', 'verify']);
    folder.write({ 'src/coupon.ts': 'export function applyCoupon(total: number) {\n  return total * 0.9;\n}\n' });
    assert.match((await folder.cli(['status', 'plan.md'])).stdout, /Work: Complete[^]*Nothing is left to do/);
  });

  it('is not green for an earlier text of the request, nor for a damaged record', async () => {
    const folder = project();
    folder.write({ 'request.md': 'Apply a coupon.\n' });
    await folder.cli(['validate', 'plan.md', '--request-file', 'request.md', '--answer', 'R=yes', '--answer', 'S=yes']);
    assert.equal((await folder.status()).validation.tone, 'good');
    folder.write({ 'request.md': 'Apply two coupons.\n' });
    const { validation, next } = await folder.status();
    assert.deepEqual(
      [validation.result, validation.current, validation.tone, next],
      ['pass', false, 'neutral', 'validate'],
    );
    const records = join(folder.env.PLANPROOF_HOME, 'validations');
    writeFileSync(join(records, readdirSync(records)[0]), '{');
    assert.equal((await folder.status()).validation.result, 'unreadable');
  });
});

describe('approving a plan', () => {
  it('shows what each job leaves open, and approves nothing unasked', async () => {
    const folder = project(BROKEN);
    await folder.validate();
    await folder.cli(['review', 'plan.md', '--no-edit', '--issue', '3:Coupons can stack']);
    const { status, stderr } = await folder.cli(['approve', 'plan.md']);
    assert.equal(status, 2);
    assert.match(
      stderr,
      /Audit: Reject[^]*basket\.ts[^]*Validation: Blocked[^]*Email the owner[^]*Review: [^]*Coupons can stack/,
    );
    assert.equal(stderr.match(/^ +- .*basket\.ts does not exist/gm)?.length, 1);
    assert.equal(existsSync(folder.path('.bcc')), false);
  });

  it('records nothing after a no, or where the plan changed while the person was asked', async () => {
    const folder = project();
    const codebase = openCodebase(folder.root);
    const approve = async (answer: () => string) =>
      approvePlan(await loadPlanFile(folder.path('plan.md')), {
        root: folder.root,
        audit: (input) => auditPlan(input, codebase),
        verify: (input) => verifyPlan(input, codebase),
        asker: scriptedAsker({ 'spar.gate': answer }),
      });
    assert.equal(await approve(() => 'stop'), false);
    await assert.rejects(
      approve(() => (folder.write({ 'plan.md': BROKEN }), 'approve')),
      { code: 'changed-meanwhile' },
    );
    assert.equal(existsSync(folder.path('.bcc')), false);
    assert.equal(await approve(() => 'approve'), true);
  });

  it('keeps the start of work that is half built, and gives a new plan in the same file its own', async () => {
    const folder = project();
    const head = () => folder.git('rev-parse', 'HEAD').trim();
    const startOnceApproved = async () => {
      await folder.cli(['approve', 'plan.md', '--yes']);
      return JSON.parse(folder.read('.bcc/session.json')).commit_at_approval;
    };
    const first = await startOnceApproved();
    folder.commit('Build', {
      'src/coupon.ts': 'export function applyCoupon(total: number) {\n  return total * 0.9;\n}\n',
      'plan.md': `${PLAN}\nMore comes later.\n`,
    });
    assert.equal((await folder.status()).next, 'approve');
    assert.equal(await startOnceApproved(), first);
    folder.write({ 'plan.md': OTHER });
    assert.equal(await startOnceApproved(), head());
  });

  it("keeps that start at a spar's gate too, where the approval was withdrawn on the way", async () => {
    const folder = project();
    const head = () => folder.git('rev-parse', 'HEAD').trim();
    const startOnceApproved = async (slice: string) => {
      const flags = '--plan plan.md --one-off --start interview --lock --rounds 0 --gate approve'.split(' ');
      const { status, stderr } = await folder.cli(['spar', slice, ...flags]);
      assert.equal(status, 0, stderr);
      return JSON.parse(folder.read('.bcc/session.json')).commit_at_approval;
    };
    folder.commit('Unrelated', { 'notes.txt': 'Later than the plan.\n' });
    const first = head();
    await folder.cli(['approve', 'plan.md', '--yes']);
    folder.commit('Build', {
      'src/coupon.ts': 'export function applyCoupon(total: number) {\n  return total * 0.9;\n}\n',
    });
    assert.equal(await startOnceApproved('Coupons'), first);
    folder.write({ 'plan.md': OTHER });
    assert.equal(await startOnceApproved('Tax'), head());
  });

  it("keeps each plan's approval and start, beside a session that 0.1.0 wrote", async () => {
    const folder = project();
    const released = {
      version: 1,
      active_slice: 'Tax',
      plan_path: 'tax.md',
      plan_sha256: createHash('sha256').update(OTHER).digest('hex'),
      approved_at: '2020-01-01T00:00:00.000Z',
      approved_for: 'clean-cut',
      status: 'approved',
    };
    folder.commit('Later', { '.bcc/session.json': JSON.stringify(released) });
    await folder.cli(['approve', 'plan.md', '--yes']);
    const { other_approvals, ...top } = JSON.parse(folder.read('.bcc/session.json'));
    assert.deepEqual([top, other_approvals.length], [released, 1]);
    const { start } = JSON.parse((await folder.cli(['verify', 'plan.md', '--format', 'json'])).stdout);
    assert.deepEqual([start.source, start.commit], ['approval', folder.git('rev-parse', 'HEAD').trim()]);
    folder.write({ 'plan.md': BROKEN });
    assert.deepEqual(
      [await folder.approved('plan.md'), await folder.approved('tax.md'), await folder.approved()],
      [1, 0, 0],
    );
  });

  it("shows an open validation at a spar's gate, which is then not skipped and takes no other plan's approval", async () => {
    const folder = project();
    await folder.cli(['approve', 'tax.md', '--yes']);
    await folder.validate();
    const spar = [
      'spar',
      'Coupons',
      '--plan',
      'plan.md',
      '--one-off',
      '--start',
      'reuse',
      '--lock',
      '--revisions',
      'decline',
    ];
    const { stderr } = await folder.cli([...spar, '--skip-gate']);
    assert.match(stderr, /Do you approve.*last validation is BLOCKED[^]*Validation.*Email the owner/);
    await folder.cli([...spar, '--gate', 'approve']);
    assert.deepEqual([await folder.approved('plan.md'), await folder.approved('tax.md')], [0, 0]);
  });
});
