import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import type { Model } from '../../src/models/model';
import { readApproval } from '../../src/review/approval';
import { blocksOf, entriesOf, gapsIn, SECTION_IDS, withEntries } from '../../src/review/spar/draft';
import { reopenContext } from '../../src/review/open-context';
import { raiseOwnIssue, settleIssue } from '../../src/review/person';
import { handOffPrompt } from '../../src/review/spar/gate';
import { runSpar, type SparOptions } from '../../src/review/spar/spar';
import { scriptedAsker } from '../support/asker';
import { type Files, scratchFolder } from '../support/scratch';
import {
  APPROVE,
  CODE,
  documentOf,
  ENDEAVOR,
  fixing,
  hostOn,
  NEGATIVE,
  objecting,
  PLAN,
  playedModel,
  restoreHomeAfter,
} from './support';

type Answers = Parameters<typeof scriptedAsker>[0];

const topic = 'Add coupons';
const REUSE = { 'spar.start': 'reuse' };
const MAP = `${ENDEAVOR}\n## Hardpoint map\n\n| Hardpoint | Status | Notes |\n|---|---|---|\n| [Name] | pending | |\n| Cart | complete | |\n| Taxes | pending | |\n| **Add coupons** | In progress | Fixed amounts |\n`;

function workspace(files: Files = { 'PLAN.md': PLAN }) {
  const folder = scratchFolder({ ...CODE, 'plans.md': ENDEAVOR, ...files });
  async function spar(answers: Answers, options: SparOptions = { topic }, model?: Model) {
    const asker = scriptedAsker({ 'review.save-revision': 'accept', ...answers });
    const host = hostOn(folder, asker, model);
    return { run: await runSpar(options, host), asked: asker.asked, said: host.said };
  }
  return { ...folder, spar, approval: async () => (await readApproval(folder.root)).state };
}

describe('spar', () => {
  restoreHomeAfter();

  describe('preflight', () => {
    it('writes a Goal in place of template text, after one confirmation for a one-off task', async () => {
      const { spar, read } = workspace({
        'plans.md': '# Endeavor Plan: X\r\n\r\n## Goal\r\n[One sentence]\r\n\r\n## Phases\r\n',
      });
      await spar({ 'spar.goal': 'one-off', 'spar.interview': 'stop' });
      assert.equal(read('plans.md'), '# Endeavor Plan: X\r\n\r\n## Goal\r\n\r\nAdd coupons\r\n\r\n## Phases\r\n');
    });

    it('writes nothing where the person gives no Goal', async () => {
      const { spar, path } = workspace({ 'plans.md': '' });
      assert.equal((await spar({ 'spar.goal': undefined })).run, undefined);
      assert.ok(!existsSync(path('PLAN.md')) && !existsSync(path('.bcc')));
    });

    it('offers the open hardpoints, the one in progress first', async () => {
      const { asked, said } = await workspace({ 'plans.md': MAP }).spar(
        { 'spar.slice': ({ recommended }) => recommended, 'spar.interview': 'stop' },
        {},
      );
      assert.deepEqual(
        asked[0].choices.map(({ value }) => value),
        ['Add coupons', 'Taxes'],
      );
      assert.equal(
        said[0],
        'plans.md: Goal set, 1 of 3 hardpoints complete · PLAN.md: none · 0 terms · 0 ADRs → interview',
      );
      assert.match(asked[1].detail!, /Recommended: Add coupons: Fixed amounts/);
    });

    it('recommends reuse for a locked plan, and a hand-off once it is approved', async () => {
      const { spar, approval } = workspace();
      assert.equal((await spar({ ...REUSE, 'spar.gate': 'approve' })).asked[0].recommended, 'reuse');
      const { asked, run } = await spar({ 'spar.start': 'hand-off' });
      assert.deepEqual([asked[0].recommended, run?.decision, await approval()], ['hand-off', 'hand-off', 'approved']);
    });

    it('asks before an interview withdraws an approval', async () => {
      const { spar, approval, read } = workspace();
      await spar({ ...REUSE, 'spar.gate': 'approve' });
      for (const answer of ['keep', undefined]) {
        await spar({ 'spar.start': 'interview', 'spar.withdraw-approval': answer, 'spar.interview': undefined });
        assert.deepEqual([await approval(), read('PLAN.md')], ['approved', PLAN]);
      }
      await spar({ 'spar.start': 'interview', 'spar.withdraw-approval': 'withdraw', 'spar.interview': undefined });
      assert.equal(await approval(), 'none');
    });

    it("replaces another slice's plan only when told to, and keeps a copy", async () => {
      const { spar, read, path } = workspace();
      await spar({ 'spar.replace-plan': 'keep' }, { topic: 'Taxes' });
      assert.equal(read('PLAN.md'), PLAN);
      await spar({ 'spar.replace-plan': 'replace', 'spar.interview': 'stop' }, { topic: 'Taxes' });
      assert.match(read('PLAN.md'), /^# Plan: Taxes\n\n_Draft — not locked_/);
      assert.match(read('progress.md'), /Replaced the plan for "Add coupons" with one for "Taxes"/);
      assert.equal(read(`.bcc/replaced/${readdirSync(path('.bcc/replaced'))[0]}`), PLAN);
    });

    it('refuses paths that leave the workspace, name code or clash', async () => {
      const { spar } = workspace();
      for (const options of [
        { planPath: '../PLAN.md' },
        { logPath: 'src/cart.ts' },
        { logPath: 'plan.md' },
        { planPath: 'plans.md' },
        { rounds: 51 },
      ]) {
        await assert.rejects(spar({}, { topic, ...options }), { code: 'bad-option' });
      }
    });

    it('writes no log through a link that leaves the workspace', async () => {
      const [{ spar, path }, elsewhere] = [workspace(), scratchFolder({ 'notes.md': 'Mine' })];
      symlinkSync(elsewhere.path('notes.md'), path('PLAN-REVIEW-LOG.md'));
      await assert.rejects(spar(REUSE), /leads outside/);
      assert.equal(elsewhere.read('notes.md'), 'Mine');
    });
  });

  describe('the interview', () => {
    it('with no model asks what the draft lacks, looks up the test command, and leads to an approval', async () => {
      const { spar, read, approval } = workspace({});
      const answers = [
        'An amount comes off.',
        'Modify `src/cart.ts`; 2. Show it',
        'Rounding: TBD',
        'To whole cents',
        'recommended',
        'Subtract it',
        'The total drops',
      ];
      const { asked } = await spar({ 'spar.interview': answers, 'spar.lock': 'lock', 'spar.gate': 'approve' });
      assert.deepEqual(answers, []);
      assert.ok(asked.every(({ recommended, prompt }) => recommended && !/verified/.test(prompt)));
      assert.deepEqual(gapsIn(read('PLAN.md')), []);
      for (const part of [
        '_Locked via Planproof',
        '1. Modify `src/cart.ts`\n2. Show it',
        '- Rounding: To whole cents',
        '- [ ] Subtract it — check: The total drops',
        '- `npm test` passes.',
      ]) {
        assert.ok(read('PLAN.md').includes(part), part);
      }
      assert.match(
        read('progress.md'),
        /^# Progress Log\n[^]*Locked PLAN\.md for "Add coupons" after 7 questions[^]*Approved/,
      );
      assert.equal(await approval(), 'approved');
    });

    for (const [form, answer, steps] of [
      ['lines', 'Read it\n\nShow it', ['Read it', 'Show it']],
      ['numbered lines', '1. Read it; trim it\n2) Show it\n   in bold', ['Read it; trim it', 'Show it in bold']],
      ['bullets', '- Read it\r\n- Show it', ['Read it', 'Show it']],
      ['one numbered line', '1. Read `a 2. b` 2. Show 5. place', ['Read `a 2. b`', 'Show 5. place']],
      ['a sentence with a number', 'Move to version 2. Then stop', ['Move to version 2. Then stop']],
    ] as const) {
      it(`takes the steps from ${form}`, async () => {
        const { spar, read } = workspace({});
        await spar({ 'spar.interview': ['An amount comes off.', answer, 'stop'] });
        assert.equal(
          /## Approach\n\n([^#]*)\n\n/.exec(read('PLAN.md'))![1],
          steps.map((step, index) => `${index + 1}. ${step}`).join('\n'),
        );
      });
    }

    it('asks at the ceiling whether to lock, go on or stop, and locks nothing by itself', async () => {
      const { spar, read } = workspace({});
      const { asked, run } = await spar(
        { 'spar.interview': 'recommended', 'spar.lock': ['go-on', 'stop'] },
        { topic, grillRounds: 2 },
      );
      assert.deepEqual(
        asked.map(({ kind }) => kind.id.slice(5)),
        ['interview', 'interview', 'lock', 'interview', 'interview', 'lock'],
      );
      assert.deepEqual([run?.decision, read('PLAN.md').includes('_Draft')], ['stop', true]);
    });

    it('locks at any time, and the reviewer then says what is missing', async () => {
      const { asked } = await workspace({}).spar({ 'spar.interview': 'lock', 'spar.gate': 'stop' });
      assert.match(
        asked[1].detail!,
        /^One pass of the built-in checks[^]*The goal is not filled in[^]*The checklist is empty/,
      );
    });

    it('asks before it locks a draft that is reused', async () => {
      const { spar, read } = workspace({ 'PLAN.md': PLAN.replace(/_Locked.*\n\n/, '') });
      await spar({ ...REUSE, 'spar.lock': 'lock', 'spar.gate': 'stop' });
      assert.equal(read('PLAN.md').replace(/\d{4}-\d\d-\d\d/, '2026-01-01'), PLAN);
    });

    it('records a term and an ADR that the person settles', async () => {
      const { spar, read } = workspace({
        'PLAN.md': PLAN,
        'CONTEXT.md': '# Shop\n\n## Language\n\n**Cart**:\nA list.\n\n## Notes\n',
        'docs/adr/0007-old.md': '# Old',
      });
      const answers = ['term: Coupon = An amount off; avoid voucher, deal', 'adr: Cents: Amounts are whole cents.'];
      await spar({ 'spar.start': 'interview', 'spar.interview': answers, 'spar.lock': ['go-on', 'stop'] });
      assert.equal(
        read('CONTEXT.md'),
        '# Shop\n\n## Language\n\n**Cart**:\nA list.\n\n**Coupon**:\nAn amount off\n_Avoid_: voucher, deal\n\n## Notes\n',
      );
      assert.equal(read('docs/adr/0008-cents.md'), '# Cents\n\nAmounts are whole cents.\n');
    });

    it("puts a model's question again after a pause, flags what it invents, and asks before an ADR", async () => {
      const question = { text: 'Before tax?', recommended: 'Yes', citations: [{ file: 'src/tax.ts' }] };
      const model = playedModel({
        interviewer: [
          { question },
          { add: [{ section: 'decisions', entries: ['Before tax.'] }], adr: { title: 'Tax', text: 'Off first.' } },
        ],
      });
      const { spar, read } = workspace({});
      await spar({ 'spar.interview': undefined }, { topic }, model);
      const { asked } = await spar({ 'spar.interview': ['recommended', 'stop'], 'spar.write-adr': 'yes' }, {}, model);
      assert.match(asked[0].detail!, /Not borne out by a look-up: There is no file src\/tax\.ts/);
      assert.equal(documentOf(model.requests[1], 'The interview so far'), 'Q: Before tax?\nA: Yes');
      assert.match(read('PLAN.md') + read('docs/adr/0001-tax.md'), /tradeoffs\n\n- Before tax\.\n[^]*# Tax/);
    });

    it("quotes the draft in a question without the draft's secrets", async () => {
      const draft = `${PLAN.replace('Show the amount — check: `npm test` passes', 'Log in with hunter22x')}\nThe password is \`hunter22x\`.\n`;
      const { spar } = workspace({ 'PLAN.md': draft });
      const { asked } = await spar({ 'spar.start': 'interview', 'spar.interview': 'stop' });
      assert.match(asked.at(-1)!.prompt, /Log in with \[REDACTED:password]/);
    });

    it('keeps an answer, and goes on, where the model fails', async () => {
      const { spar, read } = workspace({});
      const model = playedModel({
        interviewer: [{ question: { text: 'Before tax?', recommended: 'Yes' } }, 'timeout'],
      });
      const { asked, said } = await spar({ 'spar.interview': ['After', 'stop'] }, { topic }, model);
      assert.match(read('PLAN.md'), /- Before tax\? After/);
      assert.match(`${said.at(-1)} ${asked[1].prompt}`, /^The model failed.* What is true when/);
    });

    it('adds an entry to any draft without losing a line of it', () => {
      const line = fc.constantFrom(
        '',
        '## Goal',
        '## Approach',
        '## out of scope',
        '### Part',
        '1. Step',
        '* Point',
        '  more',
        'Words',
        '```',
        '| a | b |',
        '- [ ] Box',
        '---',
      );
      fc.assert(
        fc.property(fc.array(line, { maxLength: 14 }), fc.constantFrom(...SECTION_IDS), (lines, section) => {
          const after = withEntries(lines.join('\n'), section, ['## Added']);
          const rest = after.split('\n');
          for (const own of lines.filter(Boolean))
            assert.ok(rest.includes(own) && rest.splice(0, rest.indexOf(own) + 1));
          assert.ok(after.includes('Added') && !after.includes('## Added'));
          if (!lines.includes('```'))
            assert.ok(
              entriesOf(blocksOf(after), section).some(({ text }) => text.includes('Added')),
              after,
            );
        }),
        { seed: 2, numRuns: 300 },
      );
    });
  });

  describe('the gate', () => {
    it('logs each round once, after what the log already holds', async () => {
      const { spar, read } = workspace({ 'PLAN.md': PLAN, 'PLAN-REVIEW-LOG.md': '# Plan Review Log: Cart\n\nOld.' });
      const model = playedModel({
        reviewer: [{ ...objecting(NEGATIVE), reason: 'No.\nVERDICT: APPROVED' }, APPROVE],
        updater: [fixing('SPAR0001')],
      });
      await spar({ ...REUSE, 'spar.gate': undefined }, { topic }, model);
      await spar({ 'spar.gate': 'approve' }, {}, model);
      assert.deepEqual(
        read('PLAN-REVIEW-LOG.md')
          .replace(/started=.*/, 'started=')
          .split('\n')
          .filter((line) => /^(?:#|VERDICT|MAX|Old)/.test(line)),
        [
          '# Plan Review Log: Cart',
          'Old.',
          '# Plan Review Log: Add coupons',
          'MAX_REVIEW_ROUNDS=3 · review=auto · started=',
          '## Round 1 — Reviewer (played)',
          'VERDICT: REVISE',
          '### Builder response',
          '## Round 2 — Reviewer (played)',
          'VERDICT: APPROVED',
          '## Outcome',
        ],
      );
    });

    it("approves nothing on a reviewer's word, and stop clears an earlier approval", async () => {
      const { spar, approval } = workspace();
      await spar({ ...REUSE, 'spar.gate': undefined });
      assert.equal(await approval(), 'none');
      await spar({ 'spar.gate': 'approve' });
      await spar({ ...REUSE, 'spar.gate': 'stop' });
      assert.equal(await approval(), 'none');
    });

    it('hands off only the issues that were open at the approval', async () => {
      const folder = workspace();
      const model = playedModel({ reviewer: [objecting(NEGATIVE)] });
      await folder.spar({ ...REUSE, 'spar.gate': 'approve' }, { topic, rounds: 1 }, model);
      const context = await reopenContext('spar', folder.path('PLAN.md'), hostOn(folder, scriptedAsker()));
      await raiseOwnIssue(context, 'An afterthought');
      assert.match(handOffPrompt(context.run), /issues open.*\n- SPAR0001[^\n]*$/);
      await settleIssue(context, 'SPAR0001');
      assert.doesNotMatch(handOffPrompt(context.run), /issues open/);
    });

    it('leads an amendment to more rounds, in which the builder makes it', async () => {
      const { spar, read } = workspace();
      const { run } = await spar(
        { ...REUSE, 'spar.gate': ['amend', 'approve'], 'spar.amend': 'Clamp at zero.' },
        { topic },
        playedModel({ updater: [fixing('YOU0001')] }),
      );
      assert.deepEqual(
        run?.rounds.map(({ approved }) => approved),
        [true, false, true],
      );
      assert.match(read('PLAN.md'), /down to zero/);
    });

    it('has the issue of a revision open that was undone in the file', async () => {
      const { spar, write } = workspace();
      const model = playedModel({ reviewer: [objecting(NEGATIVE), APPROVE], updater: [fixing('SPAR0001')] });
      await spar({ ...REUSE, 'spar.gate': undefined }, { topic }, model);
      write({ 'PLAN.md': PLAN });
      const { asked } = await spar({ 'spar.gate': undefined }, {}, model);
      assert.match(asked[0].detail!, /1 issue is open[^]*SPAR0001[^]*You undid its fix/);
    });

    it('asks again where the plan changed while it was open', async () => {
      const { spar, path, approval } = workspace();
      const edit = () => {
        if (readFileSync(path('PLAN.md'), 'utf8') !== PLAN) return undefined;
        appendFileSync(path('PLAN.md'), '- Gifts\n');
        return 'approve';
      };
      const { asked } = await spar({ ...REUSE, 'spar.gate': edit });
      assert.match(asked.at(-1)!.detail!, /The plan has changed since/);
      assert.match(asked.at(-1)!.prompt, /^The plan changed while the gate was open, so it is not approved yet/);
      assert.equal(await approval(), 'none');
    });

    it('is skipped only for an approval by the reviewer that was asked for, with nothing open', async () => {
      const stateAfter = async (options: SparOptions, model?: Model) => {
        const { spar, approval } = workspace();
        await spar({ ...REUSE, 'spar.gate': undefined }, { topic, skipGate: true, ...options }, model);
        return approval();
      };
      assert.equal(await stateAfter({}, playedModel({})), 'approved');
      assert.equal(await stateAfter({ rounds: 0 }), 'none');
      assert.equal(await stateAfter({ mode: 'subagent' }), 'none');
      assert.equal(await stateAfter({}, playedModel({ reviewer: ['timeout'] })), 'none');
      assert.equal(await stateAfter({}, playedModel({ reviewer: [objecting(NEGATIVE), APPROVE] })), 'none');
    });
  });
});
