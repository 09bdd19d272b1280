import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Model } from '../../src/models/model';
import { type ConsensusOptions, runConsensus } from '../../src/review/consensus/consensus';
import { reviewText } from '../../src/review/review-text';
import { scriptedAsker } from '../support/asker';
import { memoryCodebase } from '../support/memory';
import { scratchFolder } from '../support/scratch';
import {
  APPROVE,
  CODE,
  fixing,
  hostOn,
  isReviewer,
  NEGATIVE,
  objecting,
  PLAN,
  playedModel,
  type Request,
  restoreHomeAfter,
} from './support';

const UNSETTLED = PLAN.replace('receipt.', 'receipt, in TBD.');

function workspace(plan: string | Buffer = PLAN) {
  const folder = scratchFolder({ ...CODE, 'plan.md': plan });
  const review = (answer?: string | (() => string), model?: Model, options: ConsensusOptions = {}) =>
    runConsensus(
      folder.path('plan.md'),
      options,
      hostOn(
        folder,
        scriptedAsker({ 'review.deadlock': answer, 'review.save-revision': 'accept', 'review.apply-fixes': 'accept' }),
        model,
      ),
    );
  return { ...folder, review };
}

describe('a consensus review', () => {
  restoreHomeAfter();

  it('writes the reports, the revision, review.md and the dismissed issues', async () => {
    const invented = {
      category: 'Race',
      summary: 'The store | races.',
      fix: 'Lock it.',
      citations: [{ file: 'src/store.ts' }],
    };
    const first = [objecting(NEGATIVE, invented)];
    const reviewer = (request: Request) => (isReviewer('Consistency', request) && first.pop()) || APPROVE;
    const { review, read, path } = workspace();
    const { folder } = await review(undefined, playedModel({ reviewer, updater: [fixing('CONS0001')] }));
    const headings = (file: string) => read(`${folder}/${file}`).match(/^#.*/gm);

    assert.match(folder!, /^\.agents\/sessions\/\d{8}-\d{4}-plan-add-coupons$/);
    assert.deepEqual(readdirSync(path(`${folder}/rounds/0001`)), [
      'consistency-review.md',
      'plan-updater-revision-report.md',
    ]);
    assert.deepEqual(headings('rounds/0001/consistency-review.md'), [
      '# Review Report: Consistency',
      '## Verdict',
      '## Reason',
      '## Check Results',
      '## Issues',
      `### CONS0001 — ${NEGATIVE.summary}`,
      '### CONS0002 — The store | races.',
      '## Notes',
    ]);
    assert.deepEqual(headings('rounds/0001/plan-updater-revision-report.md')!.slice(1), [
      '## Applied Changes',
      '## Excluded Issues (Dismissed)',
      '## Summary',
    ]);
    const combined = read(`${folder}/review.md`);
    assert.deepEqual(combined.match(/^\| \d \| \w+/gm), [
      '| 1 | HAS_CHANGES',
      '| 2 | ALL_APPROVE',
      '| 3 | ALL_APPROVE',
      '| 4 | ALL_APPROVE',
    ]);
    assert.match(
      combined,
      /2 raised, 1 accepted, 1 dismissed[^]*#### Consistency — REQUEST_CHANGES[^]*\| CONS0001 \| .* \| Clamped the total\. \| Line 11 \|/,
    );
    assert.match(combined, /## Final Status\n\nConsensus: .* Reviewed by played\./);
    assert.match(
      read(`${folder}/dismissed-issues.md`),
      /\| CONS0002 \| 1 \| Race \| The store \\\| races\. \| .*There is no file src\/store\.ts/,
    );
  });

  it('keeps the encoding and line endings of the plan that it revises', async () => {
    const saved = (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    const { review, path } = workspace(saved(PLAN.replace('receipt.', 'receipt (revised after review).')));
    assert.equal((await review()).outcome, 'checked');
    assert.deepEqual(readFileSync(path('plan.md')), saved(PLAN));
  });

  it('runs again in the same session after the person has revised the plan', async () => {
    const { review, write, path } = workspace(UNSETTLED);
    const run = await review(() => (write({ 'plan.md': PLAN }), 'again'));
    assert.deepEqual(
      [run.outcome, run.rounds.length, run.issues.map(({ fate }) => fate)],
      ['checked', 2, ['resolved']],
    );
    assert.equal(readdirSync(path('.agents/sessions')).length, 1);
  });

  it('records a decision to go ahead or rework, with the open issues, and then starts a new session', async () => {
    const { review, read } = workspace(UNSETTLED);
    const [first, second] = [await review('proceed'), await review('rework')];
    assert.match(
      read(`${first.folder}/review.md`),
      /## Final Status\n\nOne pass of the built-in checks[^]*\*\*Decision\*\*: Go ahead with the known issues[^]*PLCY0001/,
    );
    assert.match(read(`${second.folder}/review.md`), /\*\*Decision\*\*: Rework/);
  });

  it('keeps a secret of the plan out of its files', async () => {
    const key = `sk-${'a1B2c3D4'.repeat(5)}`;
    const { review, root } = workspace(UNSETTLED.replace('TBD', `TBD, with ${key}`));
    const folder = join(root, (await review()).folder!);
    const texts = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.md'))
      .map((name) => readFileSync(join(folder, name), 'utf8'));
    assert.ok(
      texts.some((text) => text.includes('REDACTED')) && !texts.some((text) => text.includes(key.slice(0, 12))),
    );
  });

  it('writes nothing through a link that leaves the workspace', async () => {
    const [{ review, path }, elsewhere] = [workspace(), scratchFolder()];
    symlinkSync(elsewhere.root, path('.agents'));
    await assert.rejects(review(), /leads outside/);
    assert.deepEqual(readdirSync(elsewhere.root), []);
  });

  it('refuses a damaged or newer record, unless it is told to start anew', async () => {
    const { review, env } = workspace();
    await review();
    const record = join(env.PLANPROOF_HOME, 'runs', readdirSync(join(env.PLANPROOF_HOME, 'runs'))[0]);
    writeFileSync(record, '{ "version": 3 }');
    await assert.rejects(review(), { code: 'newer-version' });
    writeFileSync(record, '{ "version": 1');
    await assert.rejects(review(), { code: 'damaged' });
    assert.equal((await review(undefined, undefined, { restart: true })).outcome, 'checked');
  });

  it('stops where another process has taken the plan over', async () => {
    const { review } = workspace();
    let other: Promise<unknown> | undefined;
    const reviewer = async () => (await (other ??= review(undefined, undefined, { mode: 'self' })), APPROVE);
    await assert.rejects(review(undefined, playedModel({ reviewer })), { code: 'taken-over' });
  });

  it("reviews an agent's text in one round, past its waivers", async () => {
    const waived = PLAN.replace(
      '`src/cart.ts` to subtract the coupon.',
      '`src/nowhere/ledger.ts`. <!-- planproof: waive file-not-found "src/nowhere/ledger.ts": fine -->',
    );
    const codebase = memoryCodebase(CODE);
    assert.equal((await reviewText({ text: PLAN, origin: 'inline' }, codebase)).approved, true);
    const { approved, issues, reviewedBy } = await reviewText({ text: waived, origin: 'inline' }, codebase);
    assert.deepEqual([approved, issues.map(({ line }) => line), reviewedBy], [false, [11], ['self']]);
  });
});
