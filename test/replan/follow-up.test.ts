import assert from 'node:assert/strict';
import { readFileSync, utimesSync } from 'node:fs';
import fc from 'fast-check';
import { openCodebase } from '../../src/codebase/codebase';
import { loadPlanFile } from '../../src/plan/input';
import { withFollowUps } from '../../src/replan/gaps/follow-up';
import { applyForGaps, type GapProposal, type GapWork, proposeForGaps } from '../../src/replan/gaps/propose';
import { routeUnit } from '../../src/replan/router';
import { verifyPlan } from '../../src/verify/verify';
import { memoryCodebase } from '../support/memory';
import { alarmsIn, auditOnDisk } from '../support/check';
import { scratchRepository } from '../support/scratch';
import { LEDGER_PATH, propose, SPEC, SPEC_PATH, unitFiles, workspaceAt } from './fixtures';

const CODE = { 'src/cart.ts': 'export const total = 0;\n', 'src/old.ts': 'export const old = 0;\n' };
const PLAN = `# Coupons

## Steps

1. Create \`src/coupon.ts\`.
2. Modify \`src/cart.ts\` to take a coupon.
3. Delete \`src/old.ts\`.

## Out of scope

- Refunds.
`;
const BUILT = { 'src/cart.ts': 'export const total = 1;\n' };

function workOn(root: string, file = 'plan.md'): GapWork {
  return {
    path: `${root}/${file}`,
    isUnit: file === SPEC_PATH,
    codebase: openCodebase(root),
    verify: (plan) => verifyPlan(plan, openCodebase(root)),
  };
}
const proposal = async (work: GapWork) => (await proposeForGaps(work)) as GapProposal;
const verified = async (work: GapWork) => work.verify(await loadPlanFile(work.path));

describe('follow-ups for the gaps of a plan', () => {
  it('appends a step for each gap, once, commits the plan alone, and is closed by the work', async () => {
    const folder = scratchRepository({ ...CODE, 'plan.md': PLAN });
    folder.write(BUILT);
    const work = workOn(folder.root);
    const offer = await proposal(work);
    assert.equal(folder.read('plan.md'), PLAN);
    assert.ok((await applyForGaps(work, offer, 'commit')).commit);
    assert.equal(
      folder.read('plan.md').slice(PLAN.length),
      '\n## Steps to finish the work\n\n- [ ] Create `src/coupon.ts` (follow-up to step 1).\n- [ ] Delete `src/old.ts` (follow-up to step 3).\n',
    );
    assert.equal(folder.git('status', '--porcelain'), ' M src/cart.ts\n');
    assert.deepEqual(alarmsIn(await auditOnDisk(folder.root)), []);
    assert.match(String(await proposeForGaps(work)), /each gap has its follow-up already/);

    folder.write({ 'plan.md': folder.read('plan.md').replace('[ ] Create', '[x] Create') });
    assert.match(
      (await proposal(work)).addition.text,
      /step 3\)\.\n- \[ \] Create `src\/coupon.ts` \(follow-up to step 1\)\.\n$/,
    );

    folder.write({ 'src/coupon.ts': 'export const code = "A";\n' });
    folder.git('rm', '-q', 'src/old.ts');
    const { decision, counts } = await verified(work);
    assert.deepEqual([decision, counts.done], ['complete', 5]);
  });

  it('writes nothing where the plan or its gaps changed after the diff', async () => {
    for (const change of [{ 'src/coupon.ts': 'export const code = "A";\n' }, { 'plan.md': `${PLAN}- Gifts.\n` }]) {
      const folder = scratchRepository({ ...CODE, 'plan.md': PLAN });
      const offer = await proposal(workOn(folder.root));
      folder.write(change as Record<string, string>);
      await assert.rejects(applyForGaps(workOn(folder.root), offer, 'append'), { code: 'inputs-changed' });
      assert.doesNotMatch(folder.read('plan.md'), /follow-up/);
    }
  });

  it('keeps the encoding and the start of a plan that git does not hold', async () => {
    const folder = scratchRepository(CODE);
    const bytes = Buffer.from(`\uFEFF${PLAN.replaceAll('\n', '\r\n')}`, 'utf16le');
    const hoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000);
    Object.assign(folder.env, { GIT_COMMITTER_DATE: hoursAgo(3).toISOString() });
    folder.git('commit', '-q', '--amend', '--no-edit');
    Object.assign(folder.env, { GIT_COMMITTER_DATE: hoursAgo(1).toISOString() });
    folder.commit('Take a coupon', BUILT);
    folder.write({ 'plan.md': bytes });
    utimesSync(folder.path('plan.md'), hoursAgo(2), hoursAgo(2));
    const work = workOn(folder.root);
    await applyForGaps(work, await proposal(work), 'append');
    const written = readFileSync(work.path);
    assert.ok(written.subarray(0, bytes.length).equals(bytes));
    assert.match(written.subarray(bytes.length).toString('utf16le'), /^(?:.*\r\n){5}$/);
    assert.match((await verified(work)).start.message, /"Start"/);
  });

  it('only ever adds to a plan, of any layout, and adds nothing the second time', async () => {
    const step = fc.constantFrom('1. ', '- ', '- [ ] ', '* [x] ', '### Task 1: ');
    const tail = fc.constantFrom(
      '',
      '\n',
      '\n\n\n',
      '\n\n# Out of scope\n\n- Refunds.',
      '\n\n| a | b |\n|---|---|\n| 1 | 2 |',
    );
    const verify = (text: string) => verifyPlan({ text, origin: 'inline' }, memoryCodebase(CODE));
    await fc.assert(
      fc.asyncProperty(step, tail, fc.constantFrom('\n', '\r\n'), async (mark, rest, ending) => {
        const plan = `# Coupons\n\n${mark}Create \`src/coupon.ts\`.${rest}`.replaceAll('\n', ending);
        const { text, tasks } = withFollowUps(plan, await verify(plan));
        assert.ok(text.startsWith(plan.trimEnd()));
        assert.equal(tasks.length, 1);
        const again = await verify(text);
        assert.equal(again.steps.at(-1)?.gaps[0]?.line, text.trimEnd().split('\n').length);
        assert.equal(withFollowUps(text, again).text, text);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('refuses a plan whose end is inside a code block', async () => {
    const folder = scratchRepository({ ...CODE, 'plan.md': `${PLAN}\n\`\`\`\nnotes\n` });
    await assert.rejects(proposeForGaps(workOn(folder.root)), {
      code: 'cannot-append',
      message: /line 13 of the plan/,
    });
  });
});

describe("ledger rows for the gaps of a unit's SPEC", () => {
  const spec = SPEC.replace(/- \[x\] .*/, '- [x] Create `src/domain/rate.ts`\n- [ ] Create `src/domain/later.ts`');
  for (const [name, ledger, id] of [
    [
      'in its own column order',
      '| route | id | class | folded | note |\n|---|---|---|---|---|\n| fold | F7 | fix-now | yes | a |\n\nNotes.\n',
      'F8',
    ],
    ['that holds only prose', '# Findings\n', 'F1'],
    ['that is not there yet', undefined, 'F1'],
  ] as const) {
    it(`gives each ticked gap one row, in a ledger ${name}`, async () => {
      const files = Object.fromEntries(
        Object.entries(unitFiles({ [SPEC_PATH]: spec })).filter(([path]) => path !== LEDGER_PATH),
      );
      const folder = scratchRepository({ ...files, ...(ledger && { [LEDGER_PATH]: ledger }) });
      const work = workOn(folder.root, SPEC_PATH);
      await applyForGaps(work, await proposal(work), 'append');
      const { findings, notes } = await routeUnit(workspaceAt(folder.root), '12');
      assert.deepEqual(
        [
          findings.map((row) => `${row.id} ${row.routeCell}`),
          notes.filter(({ message }) => !/does not hold|absent/.test(message)),
        ],
        [[`${id} replan-in-unit: Create \`src/domain/rate.ts\``], []],
      );
      assert.equal(folder.read(SPEC_PATH), spec);
      assert.match(String(await proposeForGaps(work)), /^Nothing to append/);
      assert.match((await propose(folder.root))!.text, new RegExp(`rate\\.ts.*\\(finding ${id}\\)`));
    });
  }
});
