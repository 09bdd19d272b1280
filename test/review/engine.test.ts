import assert from 'node:assert/strict';
import { challengeIssue, raiseOwnIssue, settleIssue } from '../../src/review/person';
import { noticeUndo, undoRevision } from '../../src/review/undo';
import { beginLeg, openIssues } from '../../src/review/run';
import { isPassed } from '../../src/review/stop-rule';
import { outcomeSentence } from '../../src/review/wording';
import {
  APPROVE,
  CODE,
  documentOf,
  fatesOf,
  fixing,
  isReviewer,
  memoryRun,
  NEGATIVE,
  objecting,
  PLAN,
  playedModel,
  type Request,
} from './support';

const isGoalReviewer = (request: Request) => isReviewer('Goal fulfilment', request);

/** The goal reviewer answers from the list, round by round; the others approve. */
const goalSays =
  (...replies: (object | 'malformed')[]) =>
  (request: Request) =>
    isGoalReviewer(request) ? (replies.shift() ?? APPROVE) : APPROVE;

describe('the round engine', () => {
  describe('stop rules', () => {
    it('ends a spar at the first approval, after the builder has fixed what was raised', async () => {
      const { play, run, plan } = memoryRun('spar', {
        model: playedModel({ reviewer: [objecting(NEGATIVE), APPROVE], updater: [fixing('SPAR0001')] }),
      });
      assert.equal(await play(), 'approved');
      assert.deepEqual(fatesOf(run), ['SPAR0001 fixed']);
      assert.equal(plan.text, PLAN.replace('subtract the coupon.', 'subtract the coupon, down to zero.'));
      assert.deepEqual([run.usage.calls, run.usage.inputTokens, run.rounds[0].usage.calls], [3, 30, 2]);
    });

    it('needs three approving rounds in a row of at least four reviewers, and a request for changes resets the count', async () => {
      const { play, run } = memoryRun('consensus', {
        model: playedModel({
          reviewer: goalSays(APPROVE, APPROVE, objecting(NEGATIVE)),
          updater: [fixing('GOAL0001')],
        }),
      });
      assert.equal(await play(), 'approved');
      assert.deepEqual(
        run.rounds.map(({ approved }) => approved),
        [true, true, false, true, true, true],
      );
      assert.deepEqual(
        run.rounds[0].reports.map(({ reviewer }) => reviewer),
        ['consistency', 'policy', 'goal-fulfilment', 'goal-validation'],
      );
    });

    it('runs its reviewers at the same time', async () => {
      const waiting: (() => void)[] = [];
      const reviewer = () =>
        new Promise<object>((resolve) => {
          if (waiting.push(() => resolve(APPROVE)) === 4) for (const release of waiting) release();
        });
      assert.equal(await memoryRun('consensus', { rounds: 1, model: playedModel({ reviewer }) }).play(), 'clean');
    });

    it('stalls on the same line of an unchanged plan, however it is worded, and lists what the builder rejected as open', async () => {
      const declining = (request: Request) => ({
        declined: [{ issue: /SPAR\d+/.exec(documentOf(request, 'Issues'))![0], reason: 'Coupons are small.' }],
      });
      const model = playedModel({
        reviewer: [objecting(NEGATIVE), objecting({ ...NEGATIVE, summary: 'The total can go below zero.' })],
        updater: declining,
      });
      const { play, run } = memoryRun('spar', { model });
      assert.equal(await play(), 'stalled');
      assert.deepEqual(fatesOf(run), ['SPAR0001 rejected', 'SPAR0002 open']);
      assert.match(documentOf(model.of('reviewer')[1], 'Settled issues'), /rejected: Coupons are small/);
    });

    it('is no approval at the cap, even where the last revision fixed everything', async () => {
      const { play, run, plan } = memoryRun('spar', {
        rounds: 1,
        model: playedModel({ reviewer: [objecting(NEGATIVE)], updater: [fixing('SPAR0001')] }),
      });
      assert.equal(await play(), 'capped');
      assert.match(
        outcomeSentence(run, plan.text),
        /^Deadlock: the cap of 1 round was reached\. The plan has changed since the last round/,
      );
    });

    it('does not count an approval of a text that was edited while it was reviewed', async () => {
      const reviewer = () => {
        if (!plan.text.includes('Gifts')) plan.text += '- Gifts\n';
        return APPROVE;
      };
      const { play, run, plan } = memoryRun('spar', { model: playedModel({ reviewer }) });
      await play();
      assert.equal(run.rounds.length, 2);
    });

    it('plays no round for rounds=0 or review=off', async () => {
      for (const options of [{ rounds: 0 }, { mode: 'off' as const }])
        assert.equal(await memoryRun('spar', options).play(), 'skipped');
    });
  });

  describe('reviewers', () => {
    it('counts a malformed report as a request for changes, and asks again', async () => {
      const model = playedModel({ reviewer: goalSays('malformed') });
      const { play, run } = memoryRun('consensus', { model });
      await play();
      assert.deepEqual(
        run.rounds.map(({ approved }) => approved),
        [false, true, true, true],
      );
      assert.equal(model.requests.filter(isGoalReviewer).length, 5);
    });

    it('lets no model approve a plan that a look-up refutes, nor the builder reject the finding', async () => {
      const text = PLAN.replace('src/cart.ts', 'src/nowhere/ledger.ts');
      const updater = (request: Request) => ({
        declined: [{ issue: /SPAR\d+/.exec(documentOf(request, 'Issues'))![0], reason: 'It is fine.' }],
      });
      const { play, run } = memoryRun('spar', { text, model: playedModel({ updater }) });
      assert.equal(await play(), 'stalled');
      assert.match(openIssues(run)[0].summary, /src\/nowhere\/ledger\.ts/);
    });

    it('keeps the issues of a report that says APPROVE, and the reason of one that lists none', async () => {
      const { play, run } = memoryRun('spar', {
        rounds: 2,
        model: playedModel({ reviewer: [{ ...APPROVE, issues: [NEGATIVE] }, objecting()] }),
      });
      assert.equal(await play(), 'capped');
      assert.deepEqual(
        openIssues(run).map(({ summary }) => summary),
        [NEGATIVE.summary, 'Not yet.'],
      );
    });

    it('shows reviewers the terms, the ADRs and of earlier rounds only what was dismissed, also through their tools', async () => {
      const invented = { ...NEGATIVE, summary: 'The store races.', citations: [{ file: 'src/store.ts' }] };
      const model = playedModel({ reviewer: goalSays(objecting(NEGATIVE, invented)) });
      const files = {
        ...CODE,
        'CONTEXT.md': '# Shop',
        'docs/adr/0001-cents.md': '# Cents',
        '.agents/sessions/x/review.md': 'negative',
      };
      await memoryRun('consensus', { rounds: 2, model, files }).play();
      const later = model.of('reviewer').at(-1)!;
      assert.deepEqual(
        later.documents.map(({ label }) => label).filter((label) => !label.startsWith('What')),
        [
          'CONTEXT.md',
          'docs/adr/0001-cents.md',
          'The plan',
          'package.json, of 1 line',
          'src/cart.ts, of 3 lines',
          'Settled issues',
        ],
      );
      assert.match(documentOf(later, 'Settled issues'), /The store races/);
      assert.doesNotMatch(JSON.stringify(later.documents), /negative/);
      assert.equal((await later.codebase!.read('.agents/sessions/x/review.md')).status, 'absent');
      assert.deepEqual((await later.codebase!.search(['negative'])).get('negative'), []);
    });
  });

  describe('the claim verifier', () => {
    const fateAfter = async (issue: object, verifier: (object | 'unavailable')[]) => {
      const { play, run } = memoryRun('spar', {
        rounds: 1,
        model: playedModel({ reviewer: [objecting({ ...NEGATIVE, ...issue })], verifier }),
      });
      await play();
      return `${run.issues[0].fate} ${run.issues[0].ruling?.verdict}`;
    };
    const ruling = (verdict: string, more = {}) => [
      { rulings: [{ issue: 'SPAR0001', verdict, reason: 'Seen.', ...more }] },
    ];
    const invented = { citations: [{ file: 'src/cart.ts', symbol: 'applyCoupon' }] };

    it('is not asked about an issue whose citations hold', async () => {
      assert.equal(
        await fateAfter({ citations: [{ file: 'src/cart.ts', symbol: 'total' }] }, ruling('CLAIM_INVALID')),
        'open undefined',
      );
    });

    it('dismisses only by CLAIM_INVALID', async () => {
      assert.equal(await fateAfter(invented, ruling('CLAIM_INVALID')), 'dismissed CLAIM_INVALID');
      assert.equal(await fateAfter(invented, ruling('CLAIM_VALID')), 'open CLAIM_VALID');
      assert.equal(await fateAfter(invented, ruling('INCONCLUSIVE')), 'open INCONCLUSIVE');
    });

    it('has its own evidence looked up', async () => {
      assert.equal(
        await fateAfter(invented, ruling('CLAIM_INVALID', { citations: [{ file: 'src/clamp.ts' }] })),
        'open INCONCLUSIVE',
      );
    });

    it('rules by look-up alone where no model answers', async () => {
      assert.equal(await fateAfter(invented, ['unavailable']), 'dismissed CLAIM_INVALID');
      assert.equal(
        await fateAfter({ citations: [...invented.citations, { file: 'src/cart.ts' }] }, ['unavailable']),
        'open INCONCLUSIVE',
      );
    });

    it('looks up a path that is named and not cited, unless it is said to be absent', async () => {
      assert.equal(
        await fateAfter({ description: 'The lock in `src/store.ts` is held.' }, ruling('CLAIM_INVALID')),
        'dismissed CLAIM_INVALID',
      );
      assert.equal(
        await fateAfter({ description: 'There is no src/store.ts.' }, ruling('CLAIM_INVALID')),
        'open undefined',
      );
    });
  });

  describe('revisions', () => {
    const REFUSED: [string, string, RegExp][] = [
      [
        'subtract the coupon.',
        'subtract the coupon.\n2. Modify `src/nowhere/ledger.ts` to log it.',
        /audit finds a new fault/,
      ],
      ['subtract the coupon.', `subtract the coupon. ${'More words. '.repeat(200)}`, /too long/],
      ['subtract the coupon.', 'subtract it. <!-- planproof: waive file-not-found "a.ts": fine -->', /waive/],
      ['- [ ] Show', '- [x] Show', /tick a box/],
      ['_Locked via Planproof', '_Approved by Planproof', /lock/],
      ['a fixed amount', '[REDACTED:api-key]', /redaction/],
      ['the coupon', 'it', /does not stand once/],
      [PLAN.slice(PLAN.indexOf('## Goal')), '', /more than half/],
    ];
    for (const [find, replace, reason] of REFUSED) {
      it(`holds back a fix, and leaves its issue open: ${reason.source}`, async () => {
        const { play, run, plan } = memoryRun('spar', {
          rounds: 1,
          model: playedModel({ reviewer: [objecting(NEGATIVE)], updater: [fixing('SPAR0001', find, replace)] }),
        });
        await play();
        assert.equal(plan.text, PLAN);
        assert.match(openIssues(run)[0].note!, reason);
      });
    }

    it('applies the mechanical fixes with no model, and leaves the rest', async () => {
      const { play, run, plan } = memoryRun('spar', {
        text: PLAN.replace('receipt.', 'receipt (revised after review), in TBD.'),
      });
      assert.equal(await play(), 'checked');
      assert.match(plan.text, /on the receipt, in TBD\./);
      assert.deepEqual(fatesOf(run), ['SPAR0001 open', 'SPAR0002 fixed']);
    });

    it('lists a hundred issues of one kind, and comes to the rest the next time', async () => {
      const { play, run, plan } = memoryRun('spar', {
        text: PLAN + '- Gifts, gift cards and gift wrapping (revised after review)\n'.repeat(120),
      });
      await play();
      assert.deepEqual(
        [run.issues[100].summary, openIssues(run).length],
        ['And 20 more of this kind, from here on.', 20],
      );
      beginLeg(run, { mode: 'self', rounds: 1 });
      await play();
      assert.deepEqual(openIssues(run), []);
      assert.doesNotMatch(plan.text, /revised/);
    });

    it('does not take a fix on trust where a critic still finds the fault', async () => {
      const { play, run } = memoryRun('spar', {
        rounds: 1,
        text: PLAN.replace('receipt.', 'receipt, in TBD.'),
        model: playedModel({ updater: [fixing('SPAR0001')] }),
      });
      await play();
      assert.deepEqual(fatesOf(run), ['SPAR0001 open']);
    });

    it('never overwrites an edit made meanwhile', async () => {
      const updater = () => {
        plan.text += '- Gifts\n';
        return fixing('SPAR0001');
      };
      const { play, run, plan } = memoryRun('spar', {
        rounds: 1,
        model: playedModel({ reviewer: [objecting(NEGATIVE)], updater }),
      });
      await play();
      assert.equal(plan.text, `${PLAN}- Gifts\n`);
      assert.match(openIssues(run)[0].note!, /edited meanwhile/);
    });

    it('is undone around a later edit, and not over one', async () => {
      const { play, run, plan, context } = memoryRun('spar', {
        model: playedModel({ reviewer: [objecting(NEGATIVE), APPROVE], updater: [fixing('SPAR0001')] }),
      });
      await play();
      const revised = plan.text;
      plan.text = revised.replace('zero', 'one');
      await assert.rejects(undoRevision(context), { code: 'changed-meanwhile' });
      plan.text = `${revised}- Gifts\n`;
      await undoRevision(context);
      assert.deepEqual([plan.text, fatesOf(run)], [`${PLAN}- Gifts\n`, ['SPAR0001 open']]);
    });

    it('follows an undo and a redo in the text, and takes no other edit for one', async () => {
      const { play, run, plan, context } = memoryRun('spar', {
        model: playedModel({
          reviewer: [objecting(NEGATIVE), objecting({ ...NEGATIVE, summary: 'Zero is too low.' }), APPROVE],
          updater: [fixing('SPAR0001'), fixing('SPAR0002', 'to zero', 'to a cent')],
        }),
      });
      await play();
      const [first, second] = run.rounds.slice(1).map(({ text }) => run.texts[text]);
      const fatesAt = async (text: string) => {
        plan.text = text;
        await noticeUndo(context);
        return run.issues.map(({ fate }) => fate).join(' ');
      };
      assert.equal(await fatesAt(`${second}- Gifts\n`), 'fixed fixed');
      assert.equal(await fatesAt(second.replace('a cent', 'one cent')), 'fixed fixed');
      assert.equal(await fatesAt(`${first}- Gifts\n`), 'fixed open');
      assert.equal(await fatesAt(second), 'fixed fixed');
      assert.equal(await fatesAt(PLAN), 'open open');
      assert.equal(await fatesAt(first), 'fixed open');
    });
  });

  describe('the person', () => {
    it("keeps an unfixed issue open through a reviewer's silence, until an edit of theirs is approved", async () => {
      const { play, run, plan } = memoryRun('spar', {
        model: playedModel({ reviewer: [objecting(NEGATIVE), APPROVE] }),
      });
      assert.equal(await play(), 'approved');
      assert.deepEqual(fatesOf(run), ['SPAR0001 open']);
      plan.text += '- Gifts\n';
      beginLeg(run, { mode: 'auto', rounds: 1 });
      await play();
      assert.deepEqual(fatesOf(run), ['SPAR0001 resolved']);
    });

    it('holds every round back with an issue of their own, until it is fixed or settled', async () => {
      const { play, run, context } = memoryRun('spar');
      await assert.rejects(raiseOwnIssue(context, 'Where?', 99), /has no line 99/);
      assert.equal((await raiseOwnIssue(context, 'Which receipt?', 12)).quote, '2. Show the amount on the receipt.');
      await play();
      assert.deepEqual([run.rounds[0].approved, isPassed(run)], [false, false]);
      await settleIssue(context, 'you0001');
      beginLeg(run, { mode: 'self', rounds: 3 });
      await play();
      assert.deepEqual([run.rounds[1].approved, isPassed(run)], [true, true]);
    });

    it('stops a revision by challenging its issue while the updater works', async () => {
      const updater = async () => {
        await challengeIssue(context, 'SPAR0001', 'Coupons are capped.');
        return fixing('SPAR0001');
      };
      const model = playedModel({
        reviewer: [objecting(NEGATIVE)],
        updater,
        verifier: [{ rulings: [{ issue: 'SPAR0001', verdict: 'CLAIM_INVALID', reason: 'They are.' }] }],
      });
      const { play, run, plan, context } = memoryRun('spar', { rounds: 1, model });
      await play();
      assert.deepEqual([plan.text, fatesOf(run)], [PLAN, ['SPAR0001 dismissed']]);
      assert.match(documentOf(model.of('verifier')[0], 'Issues in doubt'), /Coupons are capped/);
    });
  });

  it('comes to the same end after a crash at any save', async () => {
    const reviewer = (request: Request) =>
      isGoalReviewer(request) && !documentOf(request, 'The plan').includes('zero') ? objecting(NEGATIVE) : APPROVE;
    for (let crashAt = 1; crashAt <= 12; crashAt++) {
      let saves = 0;
      let isDown = false;
      const onSave = () => {
        if ((isDown ||= ++saves === crashAt)) throw new Error('crash');
      };
      const first = memoryRun('consensus', { model: playedModel({ reviewer, updater: [fixing('GOAL0001')] }), onSave });
      await assert.rejects(first.play(), /crash/);
      isDown = false;
      const { play, run } = first.restart();
      assert.deepEqual(
        [await play(), run.rounds.length, fatesOf(run)],
        ['approved', 4, ['GOAL0001 fixed']],
        `save ${crashAt}`,
      );
      assert.equal(first.plan.text.match(/down to zero/g)?.length, 1);
    }
  });
});
