import assert from 'node:assert/strict';
import { sessionFiles } from '../../src/review/consensus/files';
import { isPassed } from '../../src/review/stop-rule';
import { challengeIssue, raiseOwnIssue } from '../../src/review/person';
import { reviewText } from '../../src/review/review-text';
import { reviewedBy } from '../../src/review/run';
import { viewOf } from '../../src/review/run-view';
import { scriptedAsker } from '../support/asker';
import { memoryCodebase } from '../support/memory';
import { APPROVE, CODE, fatesOf, fixing, memoryRun, NEGATIVE, objecting, PLAN, playedModel, sourceOf } from './support';

describe('a model that gives no usable answer', () => {
  for (const flow of ['consensus', 'spar'] as const) {
    for (const failure of ['malformed', 'unavailable', 'timeout'] as const) {
      it(`ends a ${flow} after one round, uncredited and not green, where it is ${failure}`, async () => {
        const { play, run } = memoryRun(flow, { model: playedModel({ reviewer: [failure] }) });
        assert.equal(await play(), 'failed');
        const { headline, tone, notices, rounds } = viewOf(run, { text: PLAN, live: false });
        assert.deepEqual([isPassed(run), reviewedBy(run.rounds)], [false, ['self']]);
        assert.deepEqual([headline, tone], ['The model failed', 'bad']);
        assert.deepEqual(notices, [`The model failed. The model is ${failure}.`]);
        assert.deepEqual(
          rounds.map(({ status, approved }) => [status, approved]),
          [['INCOMPLETE', false]],
        );
      });
    }
  }

  it('is no consensus where it fails in the last of three rounds', async () => {
    const model = playedModel({ reviewer: [...Array(11).fill(APPROVE), 'timeout'] });
    const { play, run } = memoryRun('consensus', { model });
    assert.deepEqual([await play(), run.rounds.length], ['failed', 3]);
  });

  it('ends the run as the updater too, and is not named as the reviser', async () => {
    const model = playedModel({ reviewer: [objecting(NEGATIVE)], updater: ['malformed'] });
    const { play, run } = memoryRun('spar', { model });
    assert.deepEqual([await play(), run.rounds.map(({ revision }) => revision?.by)], ['failed', ['self']]);
  });

  it("is told of in an agent's review, which it does not pass", async () => {
    const models = sourceOf(playedModel({ reviewer: ['unavailable'] }));
    const { approved, summary } = await reviewText({ text: PLAN, origin: 'inline' }, memoryCodebase(CODE), { models });
    assert.equal(approved, false);
    assert.match(summary, /^The review is incomplete.*The model is unavailable/);
  });
});

describe("a model's revision", () => {
  const reviser = () => playedModel({ reviewer: [objecting(NEGATIVE), APPROVE], updater: [fixing('SPAR0001')] });

  it('is shown before anything is written, and saved on a yes', async () => {
    const seen: string[] = [];
    const asker = scriptedAsker({ 'review.save-revision': () => (seen.push(plan.text), 'accept') });
    const { play, plan } = memoryRun('spar', { model: reviser(), asker });
    assert.deepEqual([await play(), seen], ['approved', [PLAN]]);
    assert.match(asker.asked[0].detail!, /SPAR0001: Clamped the total\.\n\n-1\. Modify.*\n\+1\. Modify.*down to zero/);
    assert.match(plan.text, /down to zero/);
  });

  for (const answer of ['decline', undefined]) {
    it(`leaves the plan as it is, and its issue open, where the question is ${answer ?? 'dismisse'}d`, async () => {
      const asker = scriptedAsker({ 'review.save-revision': answer });
      const { play, plan, run } = memoryRun('spar', { model: reviser(), asker });
      assert.deepEqual([await play(), plan.text, fatesOf(run)], ['declined', PLAN, ['SPAR0001 open']]);
    });
  }
});

describe("a plan's secret in its review", () => {
  it('stays out of the files and the view, whoever repeats it', async () => {
    const text = `${PLAN.replace('receipt.', 'receipt, with hunter22x, in TBD.')}\nThe password is \`hunter22x\`.\n`;
    const model = playedModel({
      reviewer: [{ ...objecting({ ...NEGATIVE, summary: 'Why hunter22x?' }), notes: ['Rotate hunter22x.'] }],
      updater: [{ declined: [{ issue: 'YOU0001', reason: 'It needs hunter22x.' }] }],
    });
    const { play, run, context } = memoryRun('consensus', { text, model, rounds: 1 });
    await raiseOwnIssue(context, 'Is hunter22x still valid?', 12);
    await play();
    await challengeIssue(context, 'YOU0001', 'hunter22x is gone');
    const shown = JSON.stringify([sessionFiles(run), viewOf(run, { text, live: false }), run.issues]);
    assert.match(shown, /Is \[REDACTED:password] still valid/);
    assert.doesNotMatch(shown, /hunter22x/);
  });
});
