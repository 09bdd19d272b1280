import assert from 'node:assert/strict';
import { existsSync, utimesSync } from 'node:fs';
import { readTextFile } from '../../src/base/text-file';
import { recordApproval } from '../../src/review/approval';
import { type Files, scratchFolder, scratchRepository } from '../support/scratch';
import { COUPON, COUPON_PLAN, SHOP, TICKED_PLAN } from './shop';

const HOUR_AGO = new Date(Date.now() - 3_600_000);

/** A repository whose first commit and files are older than any session. */
function project(files: Files = { 'PLAN.md': COUPON_PLAN }) {
  const shop = scratchRepository({ ...SHOP, ...files });
  Object.assign(shop.env, { GIT_COMMITTER_DATE: HOUR_AGO.toISOString() });
  shop.git('commit', '-q', '--amend', '--no-edit');
  Object.assign(shop.env, { GIT_COMMITTER_DATE: new Date(Date.now() + 60_000).toISOString() });
  const age = (...paths: string[]) => paths.forEach((path) => utimesSync(shop.path(path), HOUR_AGO, HOUR_AGO));
  age(...Object.keys({ ...SHOP, ...files }));
  const transcript_path = scratchFolder({ log: '' }).path('log');
  async function send(event: object, env = {}) {
    const input = JSON.stringify({ session_id: 'one', cwd: shop.root, transcript_path, ...event });
    const { stdout, status } = await shop.cli(['hook', 'run', '--verify'], { input, env });
    assert.equal(status, 0);
    return JSON.parse(stdout);
  }
  const stop = (event = {}, env = {}) => send({ hook_event_name: 'Stop', stop_hook_active: false, ...event }, env);
  return { shop, send, stop, age };
}

describe('the hook, when an agent stops', () => {
  it('sends it back once with the gaps of the steps that it ticked, and with no others', async () => {
    const { shop, stop } = project();
    shop.write({ 'PLAN.md': TICKED_PLAN });
    const first = await stop();
    assert.equal(first.decision, 'block');
    assert.match(first.reason, /src\/coupon\.ts.*\[file-not-created\]/);
    assert.doesNotMatch(first.reason, /file-not-changed/);
    for (const later of [await stop(), await stop()])
      assert.deepEqual(later, { systemMessage: 'Planproof verified PLAN.md: 0 of 2 steps built, 2 gaps.' });
    assert.equal(shop.git('status', '--porcelain', '--ignored'), ' M PLAN.md\n');
  });

  it('never sends it back twice in a row, even with a new false tick', async () => {
    const { shop, stop } = project();
    shop.write({ 'PLAN.md': TICKED_PLAN });
    assert.equal((await stop({ stop_hook_active: true })).decision, undefined);
    assert.equal((await stop()).decision, 'block');
    shop.write({ 'PLAN.md': TICKED_PLAN.replace('[ ]', '[x]') });
    assert.equal((await stop()).decision, undefined);
    assert.match((await stop()).reason, /cart\.ts/);
  });

  it('gives the person one line where it pauses after honest work', async () => {
    const { shop, stop } = project();
    shop.write({ 'PLAN.md': TICKED_PLAN, ...COUPON });
    assert.deepEqual(await stop(), { systemMessage: 'Planproof verified PLAN.md: 1 of 2 steps built, 1 gap.' });
  });

  it('lets it go while it plans, or waits for an agent of its own', async () => {
    const { shop, stop } = project();
    shop.write({ 'PLAN.md': TICKED_PLAN });
    for (const event of [{ permission_mode: 'plan' }, { background_tasks: [{ type: 'subagent' }] }])
      assert.deepEqual(await stop(event), {});
    assert.equal((await stop({ background_tasks: [{ type: 'shell' }] })).decision, 'block');
  });

  it('says and stores nothing where no plan is at work', async () => {
    const { shop, stop, age } = project({ 'old.md': TICKED_PLAN });
    shop.write({ ...COUPON, 'old.md': `${TICKED_PLAN}\nA note.\n`, 'new.md': COUPON_PLAN, 'left.md': TICKED_PLAN });
    age('left.md');
    assert.deepEqual([await stop(), await stop({ cwd: shop.home })], [{}, {}]);
    assert.ok(!existsSync(shop.env.PLANPROOF_HOME));
    shop.write({ 'errands.md': '- [x] Buy milk\n' });
    assert.deepEqual(await stop(), {});
  });

  it('finds ticks that it has committed, and those of a plan that git ignores', async () => {
    const committed = project();
    committed.shop.commit('Tick', { 'PLAN.md': TICKED_PLAN });
    const ignored = project({ '.gitignore': 'docs/\n' });
    ignored.shop.write({ 'docs/plans/coupons.md': TICKED_PLAN });
    for (const { stop } of [committed, ignored]) assert.equal((await stop()).decision, 'block');
  });

  it('counts the work that it committed before it ticked a new plan', async () => {
    const { shop, stop } = project({});
    shop.commit('Round', { 'src/cart.ts': SHOP['src/cart.ts'].replace('prices.reduce', '0.5 + prices.reduce') });
    shop.write({ ...COUPON, 'todo.md': COUPON_PLAN.replaceAll('[ ]', '[x]') });
    const later = new Date(Date.now() + 120_000);
    utimesSync(shop.path('todo.md'), later, later);
    assert.match((await stop()).systemMessage, /^Planproof verified todo\.md: 2 of 2 steps built/);
  });

  it('verifies the plan that passed the gate in this session, and in no other', async () => {
    const { send, stop } = project({});
    const plans = scratchFolder({ 'a.md': COUPON_PLAN });
    await send({ tool_name: 'ExitPlanMode', tool_input: { planFilePath: plans.path('a.md') } });
    assert.match((await stop()).systemMessage, /verified a\.md: 0 of 2/);
    plans.write({ 'a.md': TICKED_PLAN });
    assert.deepEqual(await stop({ session_id: 'two' }), {});
    assert.equal((await stop()).decision, 'block');
  });

  it('verifies an approved plan in a session that changes something', async () => {
    const { shop, stop, age } = project();
    const planPath = shop.path('PLAN.md');
    await recordApproval({ root: shop.root, slice: 'Coupons', planPath }, (await readTextFile(planPath))!);
    age(...shop.git('ls-files', '--others').trim().split('\n'));
    assert.deepEqual(await stop(), {});
    shop.write(COUPON);
    assert.match((await stop()).systemMessage, /verified PLAN\.md: 1 of 2/);
  });

  it('blocks nothing where it cannot note that it did', async () => {
    const { shop, stop } = project();
    shop.write({ 'PLAN.md': TICKED_PLAN });
    const { decision, systemMessage } = await stop({}, { PLANPROOF_HOME: shop.path('src/cart.ts') });
    assert.equal(decision, undefined);
    assert.match(systemMessage, /could not verify the work, and blocks nothing/);
  });
});
