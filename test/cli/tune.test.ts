import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { scratchFolder } from '../support/scratch';

function tuning(files = {}) {
  const folder = scratchFolder(files);
  return {
    folder,
    tune: (...args: string[]) => folder.cli(['tune', ...args], { env: { PLANPROOF_HOME: folder.path('home') } }),
  };
}

describe('planproof tune', () => {
  it('inspects an absent state as empty, and writes nothing', async () => {
    const { folder, tune } = tuning();
    const { stdout, status } = await tune('inspect');
    assert.equal(status, 0);
    assert.match(
      stdout,
      /Tuning is off[^]*audit\.apply-fixes +always-ask[^]*models\.consent +\(not tunable\)[^]*risk +- +- +0 +-/,
    );
    assert.ok(!existsSync(folder.path('home')));
  });

  it('says in one line what changed, and keeps unknown fields', async () => {
    const { folder, tune } = tuning({
      'home/hooks.json': '{"theirs": [1]}',
      'home/question-registry.json':
        '{"questions": {"audit.apply-fixes": {"note": "mine"}, "later.job": {"preference": "never-ask"}}}',
      'home/developer-profile.json':
        '{"declared": {"humour": "dry"}, "observed": {"risk": {"mean": 0.25, "samples": 8}}}',
    });
    assert.equal(
      (await tune('set', 'audit.apply-fixes', 'never-ask')).stdout,
      'audit.apply-fixes is now never-ask (was always-ask). It applies once tuning is enabled.\n',
    );
    assert.equal((await tune('enable')).stdout, 'Tuning is now on.\n');
    assert.equal((await tune('enable')).stdout, 'Tuning was already on.\n');
    assert.equal((await tune('declare', 'risk', '.7')).stdout, 'Declared risk tolerance is now 0.7 (was not set).\n');
    assert.match(
      (await tune('inspect')).stdout,
      /Tuning is on[^]*audit\.apply-fixes +never-ask[^]*risk +0\.70 +0\.25 +8 +-0\.45/,
    );
    assert.equal((await tune('disable')).stdout, 'Tuning is now off.\n');
    assert.deepEqual(JSON.parse(folder.read('home/hooks.json')), { theirs: [1], version: 1, tuning: false });
    assert.deepEqual(JSON.parse(folder.read('home/question-registry.json')).questions, {
      'audit.apply-fixes': { note: 'mine', preference: 'never-ask' },
      'later.job': { preference: 'never-ask' },
    });
    assert.deepEqual(JSON.parse(folder.read('home/developer-profile.json')).declared, { humour: 'dry', risk: 0.7 });
  });

  it('unsets a declared trait, and keeps the others', async () => {
    const { folder, tune } = tuning({ 'home/developer-profile.json': '{"declared": {"risk": 0.7, "scope": 1}}' });
    assert.equal(
      (await tune('declare', 'risk', 'unset')).stdout,
      'Declared risk tolerance is now not set (was 0.7).\n',
    );
    assert.match((await tune('declare', 'risk', 'unset')).stdout, /was already not set/);
    assert.deepEqual(JSON.parse(folder.read('home/developer-profile.json')).declared, { scope: 1 });
  });

  for (const [args, message] of [
    [
      ['set', 'audit.nope', 'never-ask'],
      /Unknown question "audit\.nope"\. Valid questions: audit\.apply-fixes, audit\.accept-stale/,
    ],
    [['set', 'audit.apply-fixes', 'never'], /Valid preferences: always-ask, never-ask, ask-only-for-one-way\./],
    [['set', 'models.consent', 'never-ask'], /always asked, and no preference silences it/],
    [['set', 'validate.proposals', 'never-ask'], /is always asked, and no preference silences it/],
    [['declare', 'constructor', '1'], /Valid traits: scope, risk, detail, autonomy, architecture\./],
    [['declare', 'risk', '1.01'], /not a number from 0 .* to 1/],
    [['declare', 'risk', ''], /not a number from 0 .* to 1/],
  ] as const) {
    it(`refuses "${args.join(' ')}" before any write`, async () => {
      const { folder, tune } = tuning();
      const { stderr, status } = await tune(...args);
      assert.match(stderr, message);
      assert.equal(status, 2);
      assert.ok(!existsSync(folder.path('home')));
    });
  }

  it('reports a damaged file, shows the rest, and never overwrites it', async () => {
    const { folder, tune } = tuning({ 'home/question-registry.json': '{"questions": ' });
    const [inspected, set] = await Promise.all([tune('inspect'), tune('set', 'audit.apply-fixes', 'never-ask')]);
    for (const { stderr, status } of [inspected, set])
      assert.deepEqual([status, /question-registry\.json is damaged/.test(stderr)], [2, true]);
    assert.match(inspected.stdout, /^Tuning is off.*\n\nTrait/);
    assert.equal(folder.read('home/question-registry.json'), '{"questions": ');
  });
});
