import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { APPROVE, CODE, ENDEAVOR, fixing, NEGATIVE, objecting, partOf, PLAN } from '../review/support';
import { modelServer, type Scripted, type SeenRequest } from '../support/model-server';
import { TOKENS } from '../support/model-wire';
import { CLI, scratchRepository } from '../support/scratch';

/** Objects until the plan has the fix. */
function critic({ instructions, prompt }: SeenRequest): Scripted {
  if (partOf(instructions) === 'updater') return { json: fixing(/(?:SPAR|GOAL)\d+/.exec(prompt)![0]) };
  return {
    json:
      /its critic|Goal fulfilment reviewer/.test(prompt) && !prompt.includes('down to zero')
        ? objecting(NEGATIVE)
        : APPROVE,
  };
}

describe('planproof spar and approved', () => {
  it('does not give a result to a text that was edited since', async () => {
    const folder = scratchRepository({ ...CODE, 'plans.md': ENDEAVOR, 'PLAN.md': PLAN });
    assert.match(
      (await folder.cli(['spar', '--start', 'reuse'])).stderr,
      /One pass of the built-in checks, with no model, found no issue/,
    );
    folder.write({ 'PLAN.md': `${PLAN}- Gifts\n` });
    const { stdout } = await folder.cli(['spar', '--gate', 'approve']);
    const { summary } = JSON.parse((await folder.cli(['spar', '--start', 'hand-off', '--format', 'json'])).stdout);
    for (const said of [stdout, summary]) {
      assert.match(said, /The plan has changed since, and that is not checked/);
    }
  });

  it('goes from nothing to an approval with no model and no terminal, by the flags that each stop names', async () => {
    const folder = scratchRepository(CODE);
    const stopsFor = async (flag: string, ...args: string[]) => {
      const { status, stderr, stdout } = await folder.cli(['spar', ...args]);
      assert.deepEqual([status, stdout], [2, ''], stderr);
      assert.ok(stderr.trim().split('\n').at(-1)!.includes(flag), stderr);
    };
    await stopsFor('--one-off', 'Add', 'coupons');
    await stopsFor('--answer', 'Add', 'coupons', 'rounds=2', '--one-off');
    await stopsFor('--lock', '--answer', 'An amount comes off.', '--yes');
    await stopsFor('--gate', '--lock', '--yes');
    assert.equal((await folder.cli(['approved'])).status, 1);
    assert.match(folder.read('PLAN-REVIEW-LOG.md'), /MAX_REVIEW_ROUNDS=2 · review=auto[^]*Reviewer \(self\)/);

    const { status, stdout } = await folder.cli(['spar', '--gate', 'approve']);
    assert.equal(status, 0);
    assert.match(stdout, /Implement the approved plan in PLAN\.md/);
    // The shared workflow's files, and no record of Planproof's own.
    assert.deepEqual(folder.git('ls-files', '--others').trim().split('\n'), [
      '.bcc/session.json',
      'PLAN-REVIEW-LOG.md',
      'PLAN.md',
      'plans.md',
      'progress.md',
    ]);
    folder.write({ 'PLAN.md': folder.read('PLAN.md').replace('[ ]', '[x]') });
    assert.equal((await folder.cli(['approved'])).status, 0);
    folder.write({ 'PLAN.md': `${folder.read('PLAN.md')}More.\n` });
    const after = await folder.cli(['approved', 'PLAN.md', '--format', 'json']);
    assert.deepEqual([after.status, JSON.parse(after.stdout).state], [1, 'void']);
  });

  it('remembers --start until the plan is locked', async () => {
    const draft = PLAN.replace(/_Locked.*/, '_Draft — not locked_');
    const folder = scratchRepository({ ...CODE, 'plans.md': ENDEAVOR, 'PLAN.md': draft });
    assert.match((await folder.cli(['spar', '--start', 'reuse'])).stderr, /Answer with --lock/);
    assert.match((await folder.cli(['spar', '--lock'])).stderr, /Answer with --gate/);
    assert.equal(folder.read('PLAN.md').replace(/_Locked.*/, '_Draft — not locked_'), draft);
  });

  it('plays a REVISE round against an Anthropic endpoint, with paths of its own', async () => {
    const [folder, server] = [
      scratchRepository({ ...CODE, 'plans.md': ENDEAVOR, 'docs/p.md': PLAN }),
      await modelServer(critic),
    ];
    const args = [
      'spar',
      'review=subagent',
      '--plan',
      'docs/p.md',
      '--log',
      'docs/log.md',
      '--start',
      'reuse',
      '--gate',
      'stop',
      '--allow-model',
      '--revisions',
      'accept',
    ];
    const { status, stderr } = await folder.cli(args, { env: server.env('anthropic') });
    await server.close();
    assert.equal(status, 1, stderr);
    assert.match(
      stderr,
      /Likely about 5 model calls, in at most 3 rounds\. Revisions of the plan will be offered.*\nRound 1: REVISE[^]*fixed +SPAR0001[^]*\+1\. Modify[^]*Round 2: APPROVED/,
    );
    assert.match(folder.read('docs/log.md'), /SPAR0001 fixed: Clamped the total/);
  });
});

describe('planproof review', () => {
  it('lists what is open with no model, and takes an undo, an own issue and a decision by flags', async () => {
    const text = PLAN.replace('receipt.', 'receipt (revised after review), in TBD.');
    const folder = scratchRepository({ ...CODE, 'plan.md': text });
    const first = await folder.cli(['review', 'plan.md', '--issue', '7:Which amount?']);
    assert.equal(first.status, 1);
    assert.match(
      first.stdout,
      /^One pass of the built-in checks, with no model, found 2 issues and fixed 1\. 2 issues are open\.[^]*YOU0001 \(line 7\): Which amount\?/,
    );
    assert.match(first.stderr, /--then again\|proceed\|rework/);
    assert.equal((await folder.cli(['review', 'plan.md', '--undo'])).status, 0);
    assert.equal(folder.read('plan.md'), text);
    const decided = await folder.cli([
      'review',
      'plan.md',
      '--settle',
      'YOU0001',
      '--then',
      'proceed',
      '--format',
      'json',
    ]);
    const { decision, passed, open } = JSON.parse(decided.stdout);
    assert.deepEqual([decided.status, decision, passed, open], [0, 'proceed', false, ['PLCY0001', 'PLCY0002']]);
  });

  it('calls a review with no model one pass of the built-in checks, in text and in JSON, and does not nag', async () => {
    const text = PLAN.replace('receipt.', 'receipt (revised after review).');
    const folder = scratchRepository({ ...CODE, 'plan.md': text });
    const declined = await folder.cli(['review', 'plan.md', '--model', 'none', '--revisions', 'decline']);
    assert.deepEqual([declined.status, folder.read('plan.md')], [1, text]);
    assert.match(declined.stdout, /^One pass of the built-in checks, with no model, found 1 issue\./);
    assert.doesNotMatch(declined.stdout + declined.stderr, /consensus|approve|\d of \d|PLANPROOF_/i);
    const fixed = await folder.cli(['review', 'plan.md', '--restart', '--no-model', '--format', 'json']);
    const { outcome, passed, notices, rounds } = JSON.parse(fixed.stdout);
    assert.deepEqual([fixed.status, outcome, passed, notices, folder.read('plan.md')], [0, 'checked', true, [], PLAN]);
    assert.deepEqual(
      rounds.map(({ status, reports }: any) => [status, reports.map(({ reviewer }: any) => reviewer)]),
      [['HAS_ISSUES', ['built-in-checks']]],
    );
  });

  it('sends nothing without consent, and says who reviewed', async () => {
    const [folder, server] = [scratchRepository({ ...CODE, 'plan.md': PLAN }), await modelServer(critic)];
    const { status, stdout, stderr } = await folder.cli(['review', 'plan.md', 'rounds=1'], { env: server.env() });
    await server.close();
    assert.deepEqual([status, server.requests.length], [0, 0]);
    assert.match(stderr + stdout, /--allow-model[^]*One pass of the built-in checks/);
  });

  it('falls back to self, and says so, where the agent is absent', async () => {
    const folder = scratchRepository({ ...CODE, 'plan.md': PLAN });
    const env = { PLANPROOF_AGENT_CLI: folder.path('absent/codex') };
    const { stdout } = await folder.cli(['review', 'plan.md', 'review=cli', '--allow-model', '--format', 'json'], {
      env,
    });
    const { notices, reviewedBy } = JSON.parse(stdout);
    assert.deepEqual([reviewedBy, /^Fell back/.test(notices[0])], [['self'], true]);
  });

  for (const [failure, reply, cause] of [
    ['refuses the key', { status: 401 }, /401/],
    ['refuses in prose', { text: 'I cannot help with that.' }, /not one JSON value/],
  ] as const) {
    it(`exits 2 after one round, with the cause, where the endpoint ${failure}`, async () => {
      const [folder, server] = [scratchRepository({ ...CODE, 'plan.md': PLAN }), await modelServer(() => reply)];
      const args = ['review', 'plan.md', '--allow-model', '--format', 'json'];
      const { status, stdout, stderr } = await folder.cli(args, { env: server.env() });
      await server.close();
      const { passed, outcome, reviewedBy, rounds } = JSON.parse(stdout);
      assert.deepEqual([status, passed, outcome, reviewedBy, rounds.length], [2, false, 'failed', ['self'], 1]);
      assert.match(stderr, cause);
    });
  }

  it("shows a model's revision, and saves it only with --revisions accept", async () => {
    const [folder, server] = [scratchRepository({ ...CODE, 'plan.md': PLAN }), await modelServer(critic)];
    const review = (...flags: string[]) =>
      folder.cli(['review', 'plan.md', '--allow-model', ...flags], { env: server.env() });
    const offered = await review();
    const kept = folder.read('plan.md');
    const accepted = await review('--revisions', 'accept');
    await server.close();
    assert.deepEqual([offered.status, kept, accepted.status], [1, PLAN, 0]);
    assert.match(offered.stderr, /\+1\. Modify.*down to zero[^]*--revisions accept\|decline/);
    assert.match(folder.read('plan.md'), /down to zero/);
    assert.equal(server.requests.filter(({ instructions }) => partOf(instructions) === 'updater').length, 1);
  });

  for (const signal of ['SIGKILL', 'SIGINT'] as const) {
    it(`resumes after ${signal} without asking for a saved report again`, async () => {
      const folder = scratchRepository({ ...CODE, 'plan.md': PLAN });
      let isStopped = false;
      const server = await modelServer((request) => {
        if (isStopped || partOf(request.instructions) !== 'updater') return critic(request);
        isStopped = child.kill(signal);
        return { fault: 'silent' };
      });
      const args = ['review', 'plan.md', '--allow-model', '--revisions', 'accept', '--format', 'json'];
      const child = spawn(process.execPath, [CLI, ...args], {
        cwd: folder.root,
        env: { ...folder.env, ...server.env() },
        stdio: 'ignore',
      });
      const [status, killedBy] = await once(child, 'exit');
      assert.deepEqual([status, killedBy], signal === 'SIGINT' ? [130, null] : [null, signal]);
      assert.equal(folder.read('plan.md'), PLAN);
      const { outcome, rounds, usage } = JSON.parse((await folder.cli(args, { env: server.env() })).stdout);
      await server.close();
      assert.deepEqual([outcome, rounds.length, server.requests.length], ['approved', 4, 4 * 4 + 2]);
      assert.ok(usage.calls >= 17 && usage.outputTokens >= 17 * TOKENS.output);
    });
  }

  it('names the cause of bad input, and writes nothing', async () => {
    const folder = scratchRepository({ ...CODE, 'plan.md': PLAN, 'empty.md': '' });
    const BAD: [string[], RegExp][] = [
      [['absent.md'], /does not exist/],
      [['empty.md'], /no item/],
      [['plan.md', 'rounds=many'], /whole number/],
      [['plan.md', 'review=gpt'], /auto, self/],
      [['plan.md', 'other.md'], /one plan/],
      [['plan.md', '--undo'], /no review yet/],
      [['plan.md', '--challenge', 'CONS0009'], /no issue CONS0009/],
    ];
    for (const [args, cause] of BAD) {
      const { status, stderr } = await folder.cli(['review', ...args]);
      assert.deepEqual([status, cause.test(stderr)], [2, true], stderr);
    }
    assert.ok(!existsSync(folder.path('.agents')));
  });
});
