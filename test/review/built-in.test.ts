import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { PlanproofError } from '../../src/base/errors';
import { lineStartsOf, positionAt } from '../../src/base/text-edit';
import type { PlanInput } from '../../src/plan/input';
import { runConsensus } from '../../src/review/consensus/consensus';
import { sessionFiles } from '../../src/review/consensus/files';
import { challengeIssue, raiseOwnIssue, settleIssue } from '../../src/review/person';
import { runSchema } from '../../src/review/record';
import { beginLeg, openIssues } from '../../src/review/run';
import { viewOf } from '../../src/review/run-view';
import { isPassed } from '../../src/review/stop-rule';
import { undoRevision } from '../../src/review/undo';
import { scriptedAsker } from '../support/asker';
import { memoryCodebase } from '../support/memory';
import { scratchFolder, scratchRepository } from '../support/scratch';
import RELEASED_RUN from './run-of-0.1.0.json';
import {
  APPROVE,
  CODE,
  fatesOf,
  fixing,
  hostOn,
  memoryRun,
  NEGATIVE,
  objecting,
  PLAN,
  playedModel,
  restoreHomeAfter,
} from './support';

const REMARKED = PLAN.replace('receipt.', 'receipt (revised after review).');
const MISSPELLED = PLAN.replace('src/cart.ts', 'src/Cart.ts');
const TWO_FAULTS = REMARKED.replace('src/cart.ts', 'src/Cart.ts');
const VOTES = /consensus|approv|\d of \d|in a row/i;

describe('a review with no model', () => {
  it('is one pass of the built-in checks, and the panel calls it that', async () => {
    const { play, run } = memoryRun('consensus');
    assert.deepEqual([await play(), run.rounds.length, isPassed(run)], ['checked', 1, true]);
    const { headline, summary, tone, rounds } = viewOf(run, { text: PLAN, live: false });
    assert.deepEqual(
      [headline, summary, tone],
      ['Built-in checks: no open issue', 'One pass of the built-in checks, with no model, found no issue.', 'good'],
    );
    assert.deepEqual(
      rounds.map(({ name, status, reviewers }) => [name, status, reviewers]),
      [['Built-in checks', 'NO_ISSUES', []]],
    );
    assert.equal(viewOf(run, { text: `${PLAN}- Gifts\n`, live: false }).tone, 'warning');
  });

  it('checks the plan that its fixes leave, in the same pass', async () => {
    const { play, run, plan } = memoryRun('consensus', { text: REMARKED });
    await play();
    assert.deepEqual([plan.text, run.rounds.length, viewOf(run, { text: PLAN, live: false }).tone], [PLAN, 1, 'good']);
    const hidden = memoryRun('consensus', { text: REMARKED.replace('review).', 'review) (revised after review).') });
    await hidden.play();
    assert.deepEqual([fatesOf(hidden.run), isPassed(hidden.run)], [['PLCY0001 open'], false]);
  });

  it('opens a run that 0.1.0 stored, and does not call its three rounds a consensus', () => {
    const run = runSchema.parse(RELEASED_RUN);
    const { headline, summary, rounds } = viewOf(run, { text: run.texts.at(-1)!, live: false });
    assert.deepEqual(
      [rounds.length, rounds[0].issues[0].fate, rounds[0].canUndo, isPassed(run)],
      [4, 'fixed', true, true],
    );
    assert.doesNotMatch([headline, summary, ...rounds.map(({ status }) => status)].join(' '), VOTES);
  });

  it('raises an empty checklist', async () => {
    const summariesWith = async (items: string) => {
      const { play, run } = memoryRun('consensus', { text: PLAN.replace(/(- \[ \].*\n)+/, items) });
      await play();
      return openIssues(run).map(({ summary }) => summary);
    };
    for (const items of ['', '- [ ]\n', '- [ ] ...\n'])
      assert.deepEqual(await summariesWith(items), ['The checklist is empty.'], items);
    assert.deepEqual(await summariesWith('- [x] Subtract it — check: `npm test` passes\n'), []);
  });
});

describe('a built-in fix', () => {
  restoreHomeAfter();
  const answering = (...answers: string[]) => scriptedAsker({ 'review.apply-fixes': answers });

  it('is shown first, and can be declined', async () => {
    const asker = answering('decline');
    const { play, run, plan } = memoryRun('consensus', { text: REMARKED, asker });
    assert.deepEqual([await play(), plan.text, fatesOf(run)], ['checked', REMARKED, ['PLCY0001 open']]);
    assert.match(asker.asked[0].detail!, /^\+2\. Show the amount on the receipt\.$/m);
  });

  it('can be declined while another is applied', async () => {
    const { play, run, plan } = memoryRun('consensus', {
      text: TWO_FAULTS,
      asker: answering('pick', 'decline', 'accept'),
    });
    await play();
    const [open] = openIssues(run);
    assert.deepEqual([openIssues(run).length, open.note], [1, 'You declined its fix.']);
    assert.equal(plan.text, open.reviewer === 'policy' ? REMARKED : MISSPELLED);
  });

  it('is applied where nobody can be asked, and not offered in a report', async () => {
    const nobody = { ask: () => Promise.reject(new PlanproofError('needs-answer', 'No terminal.')) };
    const [unasked, report] = [
      memoryRun('consensus', { text: REMARKED, asker: nobody }),
      memoryRun('consensus', { text: REMARKED, asker: scriptedAsker(), edits: false }),
    ];
    await Promise.all([unasked.play(), report.play()]);
    assert.deepEqual([unasked.plan.text, report.plan.text], [PLAN, REMARKED]);
  });

  it('does not come back once it is undone, nor in later reviews', async () => {
    const folder = scratchFolder({ ...CODE, 'plan.md': REMARKED });
    const asker = scriptedAsker({ 'review.apply-fixes': 'accept', 'review.deadlock': 'proceed' });
    const review = () => runConsensus(folder.path('plan.md'), {}, hostOn(folder, asker));
    await review();
    assert.equal(folder.read('plan.md'), PLAN);
    folder.write({ 'plan.md': REMARKED });
    for (const time of [1, 2, 3]) {
      const run = await review();
      assert.deepEqual(
        [folder.read('plan.md'), openIssues(run)[0].note],
        [REMARKED, 'You undid its fix, so it is left to you.'],
        `time ${time}`,
      );
    }
  });

  it('does not come back where it settled only a part of its issue', async () => {
    const text = REMARKED.replace('review).', 'review) (revised after review).');
    const { play, run, plan, context } = memoryRun('consensus', { text });
    await play();
    await undoRevision(context);
    beginLeg(run, { mode: 'self', rounds: 1 });
    await play();
    assert.equal(plan.text, text);
  });

  it('is applied although it overlaps another', async () => {
    const codebase = memoryCodebase(CODE);
    const real = await auditPlan({ text: MISSPELLED, origin: 'inline' }, codebase);
    const sample = real.items.flatMap(({ findings }) => findings).find(({ fix }) => fix?.certain)!;
    const words = 'art.ts` to subtract';
    /** Adds a finding whose fix begins inside the path that the real one corrects. */
    async function audit(input: PlanInput) {
      const report = await auditPlan(input, codebase);
      const at = input.text.indexOf(words);
      if (at < 0) return report;
      const [start, end] = [at, at + words.length].map((offset) => positionAt(lineStartsOf(input.text), offset));
      const finding = {
        ...sample,
        target: 'subtract',
        fix: { ...sample.fix, range: { start, end }, newText: 'art.ts` to deduct' },
      };
      const items = report.items.map((item) =>
        item.line === sample.line ? { ...item, findings: [...item.findings, finding] } : item,
      );
      return { ...report, items };
    }
    const { play, run, plan } = memoryRun('spar', { text: MISSPELLED, audit });
    await play();
    assert.deepEqual(
      [plan.text, fatesOf(run)],
      [PLAN.replace('to subtract', 'to deduct'), ['SPAR0001 fixed', 'SPAR0002 fixed']],
    );
  });
});

describe("a model's changes", () => {
  it('never overwrite one another with both issues marked as fixed', async () => {
    const after = async (find: string, replace: string) => {
      const changes = [...fixing('SPAR0001').changes, ...fixing('SPAR0002', find, replace).changes];
      const reviewer = [objecting(NEGATIVE, { ...NEGATIVE, summary: 'Which coupon?' })];
      const { play, run, plan } = memoryRun('spar', {
        rounds: 1,
        model: playedModel({ reviewer, updater: [{ changes }] }),
      });
      await play();
      return [/to subtract (.*)/.exec(plan.text)![1], ...run.issues.map(({ fate }) => fate)];
    };
    assert.deepEqual(await after('the coupon, down to zero.', 'the best coupon.'), [
      'the coupon, down to zero.',
      'fixed',
      'open',
    ]);
    assert.deepEqual(await after('subtract the coupon.', 'subtract the best coupon.'), [
      'the coupon, down to zero.',
      'fixed',
      'open',
    ]);
    assert.deepEqual(await after('the coupon,', 'the best coupon,'), [
      'the best coupon, down to zero.',
      'fixed',
      'fixed',
    ]);
  });

  it('do not come back once they are undone', async () => {
    const model = playedModel({
      reviewer: [objecting(NEGATIVE), APPROVE, objecting({ ...NEGATIVE, summary: 'It can go below zero.' })],
      updater: [fixing('SPAR0001'), fixing('SPAR0002')],
    });
    const { play, run, plan, context } = memoryRun('spar', { model });
    await play();
    await undoRevision(context);
    beginLeg(run, { mode: 'auto', rounds: 1 });
    await play();
    assert.equal(plan.text, PLAN);
    assert.match(run.issues[1].note!, /you undid the same change before/);
  });
});

describe('acting on issues', () => {
  it('leaves nothing under way after a challenge', async () => {
    const shown: string[] = [];
    const { play, context } = memoryRun('spar', {
      text: PLAN.replace('receipt.', 'receipt, in TBD.'),
      progress: (activity) => shown.push(activity),
    });
    await play();
    await challengeIssue(context, 'SPAR0001', 'It is a name.');
    assert.deepEqual(shown.slice(-2), ['Verifying SPAR0001', '']);
  });

  it('keeps an own issue in view that was settled before any round took it up', async () => {
    const { play, run, context } = memoryRun('consensus');
    await play();
    await raiseOwnIssue(context, 'Which receipt?');
    await settleIssue(context, 'YOU0001');
    assert.deepEqual(
      viewOf(run, { text: PLAN, live: false }).settled?.map(({ summary }) => summary),
      ['Which receipt?'],
    );
    assert.match(sessionFiles(run)['review.md'], /YOU0001.*resolved.*Which receipt\?/);
  });
});

describe("a review's files", () => {
  restoreHomeAfter();

  it('are only those that hold something', async () => {
    const { play, run } = memoryRun('consensus', { model: playedModel({}) });
    await play();
    assert.deepEqual(Object.keys(sessionFiles(run)), ['.gitignore', 'review.md']);
  });

  it("stay out of git status, with no edit to the user's ignore files", async () => {
    const folder = scratchRepository({ ...CODE, '.gitignore': 'dist\n', 'plan.md': REMARKED });
    const excluded = folder.read('.git/info/exclude');
    const run = await runConsensus(
      folder.path('plan.md'),
      { edits: false },
      hostOn(folder, scriptedAsker({ 'review.deadlock': 'rework' })),
    );
    assert.match(folder.read(`${run.folder}/rounds/0001/built-in-checks-review.md`), /### PLCY0001/);
    assert.deepEqual([folder.git('status', '--porcelain'), folder.read('.git/info/exclude')], ['', excluded]);
  });
});
