import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { APPROVE, CODE, fixing, NEGATIVE, objecting, partOf } from '../../review/support';
import { modelServer, type Scripted } from '../../support/model-server';
import { scratchRepository } from '../../support/scratch';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

const ENDEAVOR = `# Endeavor Plan: Shop

## Goal

Sell things.

## Hardpoint map

| Hardpoint | Status | Notes |
|---|---|---|
| Cart | complete | |
| Add coupons | pending | Fixed amounts only |
`;

const OTHER_PLAN =
  '# Round the totals\n\nTotals show whole cents.\n\n1. Modify `src/cart.ts` to round in `total()` (revised after review).\n2. Run `npm test`.\n';
const INVENTED = {
  category: 'Security',
  summary: 'The coupon store is not locked.',
  fix: 'Lock it.',
  citations: [{ file: 'src/coupon-store.ts' }],
};
const HALF_CENTS = {
  category: 'Edge case',
  summary: 'Half cents are <b>not</b> specified.',
  line: 5,
  fix: 'Say which way they round.',
};

const SPAR: Record<string, object[]> = {
  interviewer: [
    {
      add: [{ section: 'goal', entries: ['A coupon takes a fixed amount off.'] }],
      question: {
        text: 'Does the coupon come off before or after tax?',
        recommended: 'Before tax',
        why: '`total()` in src/cart.ts knows no tax yet.',
      },
    },
    {
      add: [
        { section: 'approach', entries: ['Modify `src/cart.ts` to subtract the coupon.'] },
        { section: 'decisions', entries: ['The amount comes off before tax.'] },
        { section: 'checklist', entries: ['Take the amount off — check: `npm test` passes'] },
      ],
      terms: [{ term: 'Coupon', definition: 'A fixed amount off one order.', avoid: ['voucher'] }],
    },
    {},
  ],
  reviewer: [objecting(NEGATIVE, INVENTED), APPROVE],
  verifier: [
    { rulings: [{ issue: 'SPAR0002', verdict: 'CLAIM_INVALID', reason: 'The project has no coupon store.' }] },
  ],
  updater: [fixing('SPAR0001')],
};

describe('spar and review in the browser', function () {
  this.timeout(240_000);
  const folder = scratchRepository({ ...CODE, 'plans.md': ENDEAVOR, 'docs/plans/round.md': OTHER_PLAN });
  let play: (instructions: string, prompt: string) => Scripted = (instructions) => ({
    json: SPAR[partOf(instructions)].shift(),
  });
  let server: Awaited<ReturnType<typeof modelServer>>;
  let bench: Workbench;
  const question = (name: string | RegExp) => bench.panel.getByRole('group', { name });
  const press = (name: string) => bench.panel.getByRole('button', { name, exact: true }).click();
  const headline = (name: string) => bench.panel.getByRole('heading', { name, exact: true }).waitFor();
  const round = (number: number) => bench.panel.getByRole('listitem', { name: `Round ${number}` });

  before(async () => {
    server = await modelServer(({ instructions, prompt }) => play(`${instructions}\n${prompt}`, prompt));
    bench = await openWorkbench(folder.root, {
      settings: { 'scriptedModel.url': server.url, 'planproof.review.rounds': 2 },
      height: 1100,
    });
  });

  after(async () => {
    await bench?.close();
    await server.close();
  });

  it('interviews on a slice of the hardpoint map, once the model is agreed to', async () => {
    await bench.palette('Planproof: Spar');
    assert.match(
      await question('Which slice do you want to plan?').innerText(),
      /plans\.md: Goal set, 1 of 2 hardpoints complete .* → interview/,
    );
    await press('Add coupons');
    await bench.asked('Send the plan and code to Scripted');
    assert.equal(server.requests.length, 0);
    await bench.quickInput.getByText(/Likely 1 or 2 model calls for each question/).waitFor();
    await bench.screenshot('spar-consent');
    await bench.pick('Always allow');
    const first = question(/before or after tax/);
    assert.match(await first.innerText(), /Recommended: Before tax/);
    await bench.screenshot('spar-interview');
    await press('Take this answer');
    await question('What is left out?').getByRole('textbox').fill('Percentages; Stacking');
    await press('Answer');
    await question('Lock the plan for review?').waitFor();
    assert.match(folder.read('PLAN.md'), /_Draft — not locked_[^]*## Out of scope\n\n- Percentages\n- Stacking\n/);
    assert.match(folder.read('CONTEXT.md'), /\*\*Coupon\*\*:\nA fixed amount off one order\.\n_Avoid_: voucher/);
  });

  it('shows a REVISE round with each fate and its diff, and stops at the gate', async () => {
    await press('Lock it');
    assert.match(await question(/Save the revision/).innerText(), /\+1\. Modify .*down to zero/);
    assert.doesNotMatch(folder.read('PLAN.md'), /down to zero/);
    await bench.screenshot('spar-revision');
    await press('Save it');
    await question(/Do you approve the plan/).waitFor();
    await headline('At the gate');
    const first = await round(1).innerText();
    assert.match(
      first,
      /REVISE[^]*Fixed[^]*SPAR0001[^]*Dismissed[^]*SPAR0002[^]*CLAIM_INVALID[^]*\+1\. Modify `src\/cart\.ts` to subtract the coupon, down to zero\./,
    );
    assert.match(first, /3 model calls, [\d,]+ tokens in/);
    assert.match(await round(2).innerText(), /APPROVED/);
    assert.match(
      folder.read('PLAN-REVIEW-LOG.md'),
      /## Round 1 — Reviewer \(Scripted \(scripted\)\)[^]*VERDICT: REVISE\n\n### Builder response[^]*VERDICT: APPROVED/,
    );
    assert.equal(JSON.parse(folder.read('.bcc/session.json')).approved_at, '');
    await bench.screenshot('spar-gate');
  });

  it('waits at the gate through a reload, and binds the approval to the hash', async () => {
    const calls = server.requests.length;
    await bench.reload();
    await press('Open the gate');
    await press('Approve');
    await headline('Approved');
    assert.equal(server.requests.length, calls);
    assert.equal(
      JSON.parse(folder.read('.bcc/session.json')).plan_sha256,
      createHash('sha256').update(folder.read('PLAN.md')).digest('hex'),
    );
    await bench.panel.getByText('Implement the approved plan in PLAN.md').waitFor();
    await bench.lens('Approved by you').waitFor();
    await bench.theme('dark');
    await bench.screenshot('spar-approved');
  });

  it('shows in the top lens that an edit voids the approval', async () => {
    await bench.page.locator('.view-line', { hasText: 'Stacking' }).click();
    await bench.page.keyboard.press('Control+End');
    await bench.page.keyboard.type('More');
    await bench.lens('Approval void').waitFor();
    await bench.palette('File: Save');
    await headline('The approval is void');
    assert.equal((await folder.cli(['approved'])).status, 1);
  });

  it('resumes a consensus review after Cancel and after a reload, and takes a challenge, an own issue and an undo', async () => {
    let isStalling = true;
    play = (instructions, prompt) => {
      if (partOf(instructions) === 'verifier')
        return {
          json: {
            rulings: [
              { issue: /GOAL\d+/.exec(prompt)![0], verdict: 'CLAIM_INVALID', reason: 'Prices are whole cents.' },
            ],
          },
        };
      if (partOf(instructions) === 'updater') return { json: {} };
      if (!instructions.includes('Goal fulfilment reviewer')) return { json: APPROVE };
      return isStalling ? { fault: 'silent' } : { json: objecting(HALF_CENTS) };
    };
    await bench.openFile('docs/plans/round.md');
    await bench.palette('Planproof: Review plan');
    await eventually(async () =>
      assert.deepEqual(
        await round(1)
          .getByRole('img')
          .evaluateAll((marks) => marks.map((mark) => mark.ariaLabel)),
        ['Approves', 'Asks for changes', 'No report yet', 'Approves'],
      ),
    );
    await bench.panel.getByText(/Likely about \d+ model calls.*Revisions of the plan will be offered/).waitFor();
    await bench.panel
      .getByRole('timer')
      .getByText(/\(\d+ s\)/)
      .waitFor();
    await bench.screenshot('review-running');
    await press('Cancel');
    await headline('The review was interrupted');
    const calls = server.requests.length;
    await press('Resume');
    await eventually(() => assert.equal(server.requests.length, calls + 1));
    await bench.reload();
    await headline('The review was interrupted');
    isStalling = false;
    await press('Resume');
    await press('Apply it');
    await question('How do you want to go on?').waitFor();
    assert.doesNotMatch(folder.read('docs/plans/round.md'), /revised after review/);

    const open = bench.panel.getByRole('list', { name: 'Open issues' });
    assert.match(await open.innerText(), /Half cents are <b>not<\/b> specified/);
    await bench.panel.getByPlaceholder('Line').last().fill('6');
    await bench.panel.getByPlaceholder('An issue of your own').last().fill('Name the test.');
    await press('Raise');
    await open.getByRole('listitem', { name: 'YOU0001' }).getByText('line 6').waitFor();
    await bench.screenshot('review-deadlock');
    await open.getByRole('listitem', { name: 'GOAL0002' }).getByRole('button', { name: 'Challenge' }).click();
    await press('Send to the verifier');
    await round(2).getByText('Prices are whole cents.').waitFor();
    await bench.panel.getByText('Verifying GOAL0002').waitFor({ state: 'detached' });
    await open.getByRole('listitem', { name: 'YOU0001' }).getByRole('button', { name: 'Mark as settled' }).click();
    await bench.panel.getByRole('list', { name: 'Settled issues' }).getByText('Name the test.').waitFor();
    await bench.screenshot('review-settled');
    await press('Undo the revision of round 1');
    await eventually(() => assert.equal(folder.read('docs/plans/round.md'), OTHER_PLAN));
    await press('Go ahead with known issues');
    await headline('Going ahead with known issues');
    const [session, other] = readdirSync(folder.path('.agents/sessions'));
    assert.match(folder.read(`.agents/sessions/${session}/review.md`), /Go ahead with the known issues[^]*YOU0001/);
    assert.equal(other, undefined);
  });

  it('names no model that refuses in prose as a reviewer, and shows its failure', async () => {
    play = () => ({ text: 'I cannot help with that.' });
    folder.write({ 'docs/plans/whole.md': OTHER_PLAN.replace(' (revised after review)', '') });
    await bench.openFile('docs/plans/whole.md');
    await bench.palette('Planproof: Review plan');
    await headline('The model failed');
    await bench.panel.getByText(/it is not one JSON value/).waitFor();
    await bench.panel.getByText(/the model failed in round 1\. Reviewed by self/).waitFor();
    await bench.screenshot('review-model-failed');
  });
});
