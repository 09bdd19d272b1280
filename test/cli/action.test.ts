import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { BAD_PLAN, COUPON, COUPON_PLAN, GOOD_PLAN, SHOP, TICKED_PLAN } from '../agents/shop';
import { sarifErrors } from '../report/sarif-schema';
import { type Files, scratchFolder, scratchRepository } from '../support/scratch';

const PROJECT = join(__dirname, '../..');
const action = parse(readFileSync(join(PROJECT, 'action.yml'), 'utf8'));
const ROUNDED = { 'src/cart.ts': SHOP['src/cart.ts'].replace(/return (.*);/, 'return Math.round($1);') };

/** A branch off main, and the action's own step run on it as the runner would. */
function pullRequest(onMain: Files, onBranch: Files) {
  const shop = scratchRepository({ ...SHOP, ...onMain });
  shop.git('checkout', '-q', '-b', 'work');
  shop.commit('Work', onBranch);
  function run(given: Record<string, string> = {}) {
    const [step, runner] = [action.runs.steps.at(-1), scratchFolder({ output: '', summary: '' })];
    const inputs: Record<string, string> = { base: 'main', ...given };
    const values = Object.entries<string>(step.env).map(([key, text]) => {
      const name = /inputs\.(\S+)/.exec(text)![1]!;
      return [key, inputs[name] ?? action.inputs[name].default];
    });
    const env = {
      ...shop.env,
      ...Object.fromEntries(values),
      GITHUB_ACTION_PATH: PROJECT,
      RUNNER_TEMP: runner.root,
      GITHUB_OUTPUT: runner.path('output'),
      GITHUB_STEP_SUMMARY: runner.path('summary'),
    };
    const { stdout, stderr, status } = spawnSync('bash', ['-ec', step.run], { cwd: shop.root, env, encoding: 'utf8' });
    assert.equal(stderr, '');
    const sarif = () => JSON.parse(readFileSync(runner.read('output').replace('sarif=', '').trim(), 'utf8'));
    return { stdout, status, sarif, summary: runner.read('summary') };
  }
  return { shop, run };
}

describe('the GitHub Action', () => {
  it('audits the plans that changed and no others, and writes nothing into the repository', () => {
    const { shop, run } = pullRequest(
      { 'plans/old.md': BAD_PLAN },
      { 'plans/a.md': GOOD_PLAN, 'plans/b.md': BAD_PLAN },
    );
    const { stdout, status, summary, sarif } = run();
    assert.match(stdout, /^::error file=plans\/b\.md,line=4,title=file-not-found::.*\nPlans audited: 2\. Verified: 0/);
    assert.match(summary, /a\.md \| Audit: approve[^]*b\.md \| Audit: reject/);
    assert.deepEqual([status, run({ 'fail-on': 'never' }).status, sarifErrors(sarif())], [1, 0, []]);
    assert.equal(shop.git('status', '--porcelain', '--ignored'), '');
  });

  it('fails on a false tick, and on an open step only where the plan is named', () => {
    const lie = pullRequest({ 'PLAN.md': COUPON_PLAN }, { 'PLAN.md': TICKED_PLAN }).run({ 'fail-on': 'reject' });
    assert.match(lie.stdout, /::error file=PLAN\.md,line=3,title=file-not-created/);
    const { run } = pullRequest({ 'PLAN.md': COUPON_PLAN }, { 'PLAN.md': TICKED_PLAN, ...COUPON });
    assert.deepEqual([lie.status, run().status, run({ plan: 'PLAN.md' }).status], [1, 0, 1]);
  });

  it('passes a pull request that brings a plan together with its work, ticked or not', () => {
    for (const plan of [COUPON_PLAN, COUPON_PLAN.replaceAll('[ ]', '[x]')]) {
      const { status, stdout, summary } = pullRequest({}, { 'PLAN.md': plan, ...COUPON, ...ROUNDED }).run();
      assert.equal(status, 0, stdout);
      assert.match(summary, /Work: complete/);
    }
  });

  it('still audits a plan that comes with other work than its own', () => {
    const { stdout, status } = pullRequest({}, { 'PLAN.md': BAD_PLAN, 'notes.txt': 'Hello' }).run();
    assert.deepEqual([status, stdout.includes('title=file-not-found')], [1, true]);
  });

  it("keeps file names and a plan's text as data, and follows no link out of the repository", () => {
    const name = 'plans/$(touch ran), a\n::warning::b <b>.md';
    const { shop, run } = pullRequest({}, { [name]: `${BAD_PLAN}3. Modify \`src/100%0A.ts\`.\n` });
    symlinkSync(scratchFolder({ 'a.md': BAD_PLAN }).path('a.md'), shop.path('plans/link.md'));
    shop.commit('Link');
    const { stdout, summary, status } = run();
    assert.match(stdout, /^::error file=plans\/\$\(touch ran\)%2C a%0A%3A%3Awarning%3A%3Ab/);
    assert.match(stdout, /file=plans\/link\.md::.*leads outside/);
    assert.doesNotMatch(stdout, /^::warning|100%0A/m);
    assert.doesNotMatch(summary, /(?<!\\)<b>/);
    assert.deepEqual([status, shop.git('status', '--porcelain')], [2, '']);
    assert.doesNotMatch(action.runs.steps.map((step: any) => step.run).join(), /\$\{\{/);
  });

  it('says what to do where it has no base', () => {
    const { run } = pullRequest({}, {});
    assert.match(run({ base: 'gone' }).stdout, /^::error ::.*fetch-depth: 0/);
    assert.match(run({ base: '' }).stdout, /set the input "base"/);
  });

  it("takes the same files for plans as the editor's settings", () => {
    const { contributes } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));
    const settings = Object.assign({}, ...contributes.configuration.map(({ properties }: any) => properties));
    assert.deepEqual(action.inputs.plans.default.trim().split('\n'), [
      ...settings['planproof.plans.include'].default,
      ...settings['planproof.plans.exclude'].default.map((glob: string) => `!${glob}`),
    ]);
  });
});
