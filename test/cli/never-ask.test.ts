import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CATALOGUE } from '../../src/tune/catalogue';
import { SPEC, SPEC_PATH, unitFiles } from '../replan/fixtures';
import { CODE, ENDEAVOR, PLAN } from '../review/support';
import { type Files, scratchRepository } from '../support/scratch';

/** A repository whose owner has given every question this preference. */
function tuned(files: Files, preference = 'never-ask') {
  const folder = scratchRepository(files);
  const home = folder.env.PLANPROOF_HOME;
  const questions = Object.fromEntries(CATALOGUE.map(({ id }) => [id, { preference }]));
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'hooks.json'), '{ "tuning": true }');
  writeFileSync(join(home, 'question-registry.json'), JSON.stringify({ questions }));
  return folder;
}

describe('with every question silenced', () => {
  it('a spar says that it locks, and stops at the gate', async () => {
    const folder = tuned(CODE);
    const { status, stderr } = await folder.cli(['spar', 'Add coupons', 'review=self']);
    assert.equal(status, 2);
    assert.match(
      stderr,
      /since spar\.goal is set to never-ask[^]*"Lock it", since spar\.lock is set to never-ask[^]*--gate approve/,
    );
    assert.equal((await folder.cli(['approved'])).status, 1);
  });

  for (const [when, option] of [
    ['its gate is skipped', '--skip-gate'],
    ['the interview is at its ceiling', 'grill_rounds=1'],
  ] as const) {
    it(`a spar asks for the lock where ${when}`, async () => {
      const folder = tuned({ ...CODE, 'plans.md': ENDEAVOR });
      const { status, stderr } = await folder.cli(['spar', 'Add coupons', 'review=self', option]);
      assert.equal(status, 2);
      assert.match(stderr, /Answer with --lock, --go-on or --stop/);
      assert.match(folder.read('PLAN.md'), /not locked/);
    });
  }

  it('a review runs again once, and does not go ahead with open issues', async () => {
    const folder = tuned({
      ...CODE,
      'PLAN.md': PLAN.replace('Show the amount on the receipt.', 'Delete `src/receipt/printer.ts`.'),
    });
    const { status, stderr } = await folder.cli(['review', 'PLAN.md', 'review=self', 'rounds=1']);
    assert.deepEqual(
      [status, stderr.match(/since review\.deadlock/g)?.length, stderr.match(/^Built-in checks: /gm)?.length],
      [1, 1, 2],
    );
  });

  it('a validation leaves open what only the person can say', async () => {
    const folder = tuned({ ...CODE, 'PLAN.md': PLAN });
    assert.match(
      (await folder.cli(['validate', 'PLAN.md', '--request', 'Email each invoice as a PDF.'])).stdout,
      /^AUDIT: BLOCKED$/m,
    );
  });

  it('a replan says that its commit holds earlier changes', async () => {
    const folder = tuned(unitFiles());
    folder.write({ [SPEC_PATH]: `${SPEC}\nA note.\n` });
    assert.match(
      (await folder.cli(['replan', '12'])).stderr,
      /since replan\.append is set to never-ask.*earlier, uncommitted changes/,
    );
  });
});

describe('with only one-way doors asked', () => {
  it('a replan appends unasked only to a SPEC that git holds as it is', async () => {
    const folder = tuned(unitFiles(), 'ask-only-for-one-way');
    folder.write({ [SPEC_PATH]: `${SPEC}\nA note.\n` });
    assert.equal((await folder.cli(['replan', '12'])).status, 2);
    folder.write({ [SPEC_PATH]: SPEC });
    assert.equal((await folder.cli(['replan', '12'])).status, 0);
    assert.match(folder.read(SPEC_PATH), /^### P3/m);
  });
});
