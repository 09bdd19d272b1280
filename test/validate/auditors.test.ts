import assert from 'node:assert/strict';
import fc from 'fast-check';
import { idsIn } from '../../src/validate/read/ids';
import { identifiedRequirements, proseRequirements } from '../../src/validate/read/requirements';
import { scriptedAsker } from '../support/asker';
import { scratchFolder, scratchRepository } from '../support/scratch';
import {
  check,
  confirmed,
  coverageOf,
  findingsOf,
  keysOf,
  KIRO_REQUIREMENTS,
  KIRO_TASKS,
  PLAN,
  REQUEST,
  SPEC,
  SPEC_TASKS,
  validateIn,
  without,
} from './fixtures';

describe('validate: reading requirements', () => {
  const prose = (text: string) =>
    proseRequirements({ name: 'request', text }).map(({ tag, text: words }) => `${tag[0]} ${words}`);
  const ids = (text: string) =>
    identifiedRequirements({ name: 'spec.md', text }).map(({ id, line }) => `${id}@${line}`);

  it('splits prose into demands and leaves out the background', () => {
    assert.deepEqual(
      prose(
        "Hi! Currently it is slow. Can you import and export invoices, and email the owner without adding a queue? Don't touch `a.ts`. Thanks!",
      ),
      ['E import and export invoices', 'E email the owner', 'C without adding a queue', "C Don't touch `a.ts`."],
    );
    assert.deepEqual(
      prose('## Why\nClerks retype totals.\n\n## What Changes\n- Add CSV export\n\n## Non-goals\n- PDF export'),
      ['E Add CSV export', 'C Out of scope: PDF export'],
    );
    assert.deepEqual(prose('Currently login fails on Safari.'), ['E Currently login fails on Safari.']);
    assert.deepEqual(prose('When an export ends, email the owner.'), ['E When an export ends, email the owner.']);
  });

  it('keeps the ids of Kiro and Spec Kit, however the criteria are numbered', () => {
    assert.deepEqual(ids(KIRO_REQUIREMENTS), ['1.1@10', '1.2@11', '2.1@15']);
    assert.deepEqual(ids(SPEC), ['US1@3', 'US2@4', 'FR-001@7', 'FR-002@8']);
    for (const criteria of ['1. a\n1. b', '- a\n- b', '3.1 a\n3.2 b', '3.1. a\n3.2. b', '1) a\n2) b']) {
      assert.deepEqual(ids(`### 要件 3: x\n#### 受け入れ基準\n${criteria}`), ['3.1@3', '3.2@4'], criteria);
    }
    assert.deepEqual(ids('PROJ-123: Add export'), []);
  });

  it('loses no demand that stands beside something like an id', async () => {
    assert.deepEqual(coverageOf(await confirmed(PLAN, '- UTF-8: encode the file so\n- Export invoices as CSV')), [
      '1 open',
      '2 covered',
    ]);
    assert.deepEqual(coverageOf(await confirmed(PLAN, '- FR-1: Export invoices as CSV\n\nAlso mail the owner.')), [
      'FR-1 covered',
      '2 open',
    ]);
  });

  it('spells out lists and ranges of ids', () => {
    assert.deepEqual(idsIn('_Requirements: 1.1, 2.1–2.3 (partly), 4_'), ['1.1', '2.1', '2.2', '2.3', '4']);
    assert.deepEqual(idsIn('FR-001/004, FR-008–FR-010 and User Story 2'), [
      'FR-001',
      'FR-004',
      'FR-008',
      'FR-009',
      'FR-010',
      'US2',
    ]);
  });
});

describe('validate: traceability', () => {
  it('shows a Kiro criterion that no task cites as a gap, whatever a summary lists', async () => {
    assert.equal((await confirmed(KIRO_TASKS, KIRO_REQUIREMENTS)).status, 'PASS');
    const cut = await confirmed(
      `${without(KIRO_TASKS, /- \[ \] 1\.2.*\n.*\n/)}\n## Summary\n- Requirements: 1.1, 1.2, 2.1\n`,
      KIRO_REQUIREMENTS,
    );
    assert.deepEqual(
      [cut.status, coverageOf(cut), findingsOf(cut)],
      ['FAIL', ['1.1 covered', '1.2 gap', '2.1 covered'], ['critical traceability -']],
    );
  });

  it('asks where a citation seems forgotten, and warns of one that leads nowhere', async () => {
    const result = await check(
      KIRO_TASKS.replace('Send the notice', 'Mail the owner when a shop export ends').replace('2.1_', '7.1_'),
      KIRO_REQUIREMENTS,
    );
    assert.deepEqual([keysOf(result), findingsOf(result)], [['R3'], ['warning traceability 8']]);
  });

  it("counts a story's label, and not a task or phase that only talks of it", async () => {
    assert.deepEqual(coverageOf(await confirmed(SPEC_TASKS, SPEC)), [
      'US1 covered',
      'US2 covered',
      'FR-001 covered',
      'FR-002 covered',
    ]);
    assert.equal(coverageOf(await confirmed(without(SPEC_TASKS, /.*T005.*\n/), SPEC))[1], 'US2 gap');
  });

  it('calls an FR that was cited in passing a gap only where git shows that its task has gone', async () => {
    const cut = without(SPEC_TASKS, /.*T003.*\n/);
    assert.equal(coverageOf(await confirmed(cut, SPEC))[3], 'FR-002 open');
    const folder = scratchRepository({ 'plan.md': SPEC_TASKS });
    const last = async () => (await validateIn(folder, { request: SPEC, overwrite: true })).requirements[3];
    folder.write({ 'plan.md': SPEC_TASKS.replace(' (FR-002)', ' throughout') });
    assert.equal((await last()).coverage, 'open');
    folder.commit('Cut', { 'plan.md': cut });
    assert.equal((await last()).coverage, 'gap');
    assert.match((await last()).note, /T003.* is gone/);
  });

  it('leaves prose open, and invents no critical, where a term, a number or the work itself is lacking', async () => {
    for (const [plan, request] of [
      [PLAN, 'Export invoices as CSV and PDF.'],
      ['- Lock the account after 3 failed logins', 'Lock the account after 5 failed logins'],
      [`${PLAN}\n## Goal\nEmail the owner.`, 'Export invoices as CSV. Email the owner.'],
      [`${PLAN}\n## Out of scope\n- Email the owner`, 'Export invoices as CSV. Email the owner.'],
      [`${PLAN}4. We will not email the owner.`, 'Export invoices as CSV. Email the owner.'],
    ]) {
      const result = await confirmed(plan, request);
      assert.deepEqual([result.status, result.requirements.at(-1)!.coverage], ['BLOCKED', 'open'], plan);
      assert.ok(result.findings.every(({ severity }) => severity !== 'critical'));
    }
  });

  it('reads steps from headings, tables, plain text, YAML and JSON', async () => {
    const [a, b] = ['Export invoices as CSV', 'Filter the export by date range'];
    for (const [name, text] of Object.entries({
      'a.md': `# P\n### Task 1: Writer\n- [ ] **Step 1: ${a}**\n### Task 2: Dates\n${b}\n`,
      'b.md': `# P\n| Step | What |\n|---|---|\n| 1 | ${a} |\n| 2 | ${b} |\n`,
      'c.txt': `${a}\n${b}\n`,
      'd.yaml': `title: P\nsteps:\n  - name: ${a}\n  - name: ${b}\n`,
      'e.json': JSON.stringify({ steps: [a, b] }, undefined, 2),
    })) {
      const result = await validateIn(scratchFolder({ [name]: text }), { plan: name, request: REQUEST, confirm: true });
      assert.deepEqual([result.status, result.steps.length], ['PASS', 2], name);
    }
  });

  it('gives the same result however the files are saved', async () => {
    const cut = without(KIRO_TASKS, /- \[ \] 1\.2.*\n.*\n/);
    for (const save of [
      (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
      (text: string) => text.replaceAll('- ', '* ').toLowerCase(),
      (text: string) => text.replaceAll('\n', '\n\n'),
      (text: string) => text.replaceAll(' ', '\u00a0'),
    ]) {
      const result = await validateIn(scratchFolder({ 'plan.md': save(cut), 'r.md': save(KIRO_REQUIREMENTS) }), {
        requestFile: 'r.md',
      });
      assert.deepEqual(coverageOf(result), ['1.1 covered', '1.2 gap', '2.1 covered']);
    }
  });

  it('ends every jumble of a plan and a request without an internal failure', async () => {
    const lines = [
      KIRO_TASKS,
      KIRO_REQUIREMENTS,
      SPEC,
      SPEC_TASKS,
      PLAN,
      '```\n| a | b |\n|-|-|\n## User Prompts\n<!--\n\u0007 Assume `x`',
    ].flatMap((text) => text.split('\n'));
    const jumble = fc
      .array(fc.oneof(fc.constantFrom(...lines), fc.string()), { maxLength: 25, size: 'max' })
      .map((picked) => picked.join('\n'));
    await fc.assert(
      fc.asyncProperty(jumble, jumble, async (plan, request) =>
        assert.notEqual((await confirmed(plan, request)).status, 'ERROR'),
      ),
      { seed: 6, numRuns: 60 },
    );
  });
});

describe('validate: scope, assumptions and answers', () => {
  const GREEDY = `${PLAN}4. Add a Redis cache for invoice exports.\n5. Make the formats pluggable, in case we need XML.\n6. Add a download button to the invoice page.\n7. Tidy the footer.\n`;
  const ASSUMING = `${PLAN}\nWe assume that the export holds at most 500 invoices.\n`;

  it('proposes no answer for machinery, speculation or a stray step, and gives the smaller alternative', async () => {
    const result = await confirmed(GREEDY, REQUEST);
    assert.deepEqual(keysOf(result), ['S7', 'S8', 'S10']);
    assert.match(result.questions[1].detail, /Smaller: Build only what/);
    assert.deepEqual(keysOf(await confirmed(GREEDY, `${REQUEST} Cache the invoice exports.`)), ['S8', 'S10']);
  });

  it('makes yes an info, unsure a warning and no a critical; one left open blocks', async () => {
    for (const [answer, status, severity] of [
      ['yes', 'PASS', 'info'],
      ['unsure', 'PASS', 'warning'],
      ['no', 'FAIL', 'critical'],
      [undefined, 'BLOCKED'],
    ]) {
      const result = await validateIn(
        scratchFolder({ 'plan.md': ASSUMING }),
        { request: REQUEST },
        { asker: scriptedAsker({ 'validate.proposals': answer && `A8=${answer}` }) },
      );
      assert.deepEqual([result.status, findingsOf(result)], [status, severity ? [`${severity} assumptions 8`] : []]);
      assert.ok(result.report);
    }
  });

  it('takes answers ahead by key, and not by the key of a question that has changed', async () => {
    const { key } = (await confirmed(ASSUMING, REQUEST)).questions[0];
    for (const name of [key, 'a8', 'A'])
      assert.equal((await confirmed(ASSUMING, REQUEST, {}, { answers: { [name]: 'no' } })).status, 'FAIL');
    const edited = await confirmed(ASSUMING.replace('500', '9'), REQUEST, {}, { answers: { [key]: 'yes' } });
    assert.deepEqual(
      [edited.status, edited.notes],
      ['BLOCKED', [`No open question has the key ${key.toUpperCase()}.`]],
    );
  });

  it('checks claims against evidence, and asks where the two disagree', async () => {
    const against = async (evidence: string) => {
      const result = await confirmed(ASSUMING, REQUEST, { 'limits.md': evidence });
      return [result.claims[0].evidence, result.assumptions[0].state];
    };
    assert.deepEqual(await against('An export holds at most 500 invoices.'), ['supported', 'verified']);
    assert.deepEqual(await against('An export holds at most 50 invoices.'), ['unsupported', 'unresolved']);
    assert.deepEqual(await against('The logo is blue.'), ['unclear', 'unresolved']);
    assert.equal((await confirmed(ASSUMING, REQUEST)).claims[0].evidence, 'not-reviewed');
  });

  it('blocks on a claim that only a website could prove, until a file does', async () => {
    const plan = `${PLAN}\nAccording to https://docs.invalid/mail, the mailer accepts 10 attachments.\n`;
    assert.deepEqual(keysOf(await confirmed(plan, REQUEST)), ['A8']);
    assert.equal((await confirmed(plan, REQUEST, { 'mail.txt': 'The mailer accepts 10 attachments.' })).status, 'PASS');
    assert.equal(
      (await confirmed(`${PLAN}4. Link the export docs to https://docs.invalid/csv.\n`, REQUEST)).status,
      'PASS',
    );
  });

  it('looks up an assumption that a file exists, and takes that for no more', async () => {
    const state = async (assumption: string) =>
      (
        await confirmed(
          `${PLAN}\n## Assumptions\n- ${assumption}\n`,
          REQUEST,
          { 'src/export.ts': '', 'src/tax.ts': '' },
          { context: [] },
        )
      ).assumptions[0].state;
    assert.equal(await state('`src/export.ts` exists.'), 'verified');
    assert.equal(await state('`src/invoices.ts` exists.'), 'disproved');
    assert.notEqual(await state('`vat()` exists in `src/tax.ts`.'), 'verified');
    assert.equal(await state('`src/export.ts` is thread-safe.'), 'unresolved');
    assert.equal(await state('Nobody minds purple.'), 'weak');
  });
});
