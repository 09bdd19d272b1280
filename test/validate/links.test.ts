import assert from 'node:assert/strict';
import type { Validation } from '../../src/validate/result';
import { scriptedAsker } from '../support/asker';
import { scratchFolder } from '../support/scratch';
import {
  check,
  confirmed,
  coverageOf,
  keysOf,
  KIRO_REQUIREMENTS,
  KIRO_TASKS,
  OPENSPEC,
  SPEC,
  SPEC_TASKS,
  validateIn,
} from './fixtures';

const DEMANDS = ['Export invoices as CSV', 'Filter by date range', 'Email the CSV to the accountant'];
const ASKED = `${DEMANDS.join('. ')}.`;
const STEPS = [
  'Add `toCsv()`, which exports invoices as CSV',
  'Filter the invoices by a date range',
  'Email the CSV to the accountant',
];
const WITH_IDS = DEMANDS.map((demand, index) => `- FR-${index + 1}: ${demand}`).join('\n');
const CITING = STEPS.map((step, index) => `${step} (FR-${index + 1})`);

const planOf = (steps: string[]) => `# Export\n\n${steps.map((step, index) => `${index + 1}. ${step}\n`).join('')}`;
const outcome = (result: Validation) => [result.status, ...keysOf(result)].join(' ');
const texts = ({ requirements }: Validation) => requirements.map(({ text }) => text);

describe('validate: shared words propose a link and never prove one', () => {
  it('passes a faithful plan in prose only once its links are confirmed', async () => {
    const unaided = await check(planOf(STEPS), ASKED);
    assert.equal(unaided.status, 'BLOCKED');
    assert.deepEqual(
      unaided.questions.map(({ proposed, steps }) => `${proposed} ${steps}`),
      ['yes 3', 'yes 4', 'yes 5'],
    );
    assert.match((await confirmed(planOf(STEPS), ASKED)).reason, /^3 of 3 requirements covered \(3 by an answer\)/);
  });

  it('passes a faithful cited plan unaided, with its tests and docs', async () => {
    const plan = planOf([...CITING, 'Add unit and integration tests', 'Update the README', 'Run `npm test`']);
    assert.equal(outcome(await check(plan, WITH_IDS)), 'PASS');
    assert.equal(outcome(await check(KIRO_TASKS, KIRO_REQUIREMENTS)), 'PASS');
    assert.equal(outcome(await check(SPEC_TASKS, SPEC)), 'PASS');
  });

  for (const added of [
    'Add SMS reminders',
    'Send SMS reminders for overdue invoices',
    'Accept Bitcoin payments for invoices',
    'Add Bitcoin payments and tests',
    'Verify credit scores',
    'Drop the users table in production',
    'Remove the date range filter',
  ]) {
    it(`does not pass the added step "${added}", even where it borrows an id or all proposals are confirmed`, async () => {
      assert.equal(outcome(await confirmed(planOf([...STEPS, added]), ASKED)), 'BLOCKED S6');
      assert.equal(outcome(await confirmed(planOf([...CITING, `${added} (FR-2)`]), WITH_IDS)), 'BLOCKED S6');
    });
  }

  it('needs an answer for a step that only resembles the request, or that hides a feature in a detail', async () => {
    assert.equal(outcome(await check(planOf([...CITING, 'Export invoices as PDF (FR-1)']), WITH_IDS)), 'BLOCKED S6');
    assert.equal(outcome(await check(planOf([...CITING, 'Sort the invoices by date']), WITH_IDS)), 'BLOCKED S6');
    for (const step of ['Encrypt the invoice export', 'Email the accountant when invoices look fraudulent'])
      assert.equal(outcome(await check(planOf([...CITING, `${step} (FR-1, FR-3)`]), WITH_IDS)), 'BLOCKED S6', step);
    const detailed = KIRO_TASKS.replace('  - _Requirements: 2.1', '  - Render it and store its hash\n$&');
    assert.equal(outcome(await check(detailed, KIRO_REQUIREMENTS)), 'PASS');
    const hiding = KIRO_TASKS.replace('  - _Requirements: 2.1', '  - Add loyalty points\n$&');
    assert.equal(outcome(await check(hiding, KIRO_REQUIREMENTS)), 'BLOCKED R3 S8');
  });

  it('takes a removal for a link only where one was asked for', async () => {
    const plan = planOf([CITING[0], 'Remove the date range filter (FR-2)', CITING[2]]);
    assert.equal(outcome(await confirmed(plan, WITH_IDS)), 'BLOCKED R2 S4');
    assert.equal(outcome(await check(plan, WITH_IDS.replace('Filter by', 'Stop filtering by'))), 'PASS');
  });

  it('takes each box under a numbered heading for a step', async () => {
    const plan = (steps: string[]) => `## 1. Export\n${steps.map((step) => `- [ ] ${step}\n`).join('')}`;
    assert.equal(outcome(await confirmed(plan(STEPS), ASKED)), 'PASS');
    assert.equal(outcome(await confirmed(plan([...STEPS, 'Accept Bitcoin payments']), ASKED)), 'BLOCKED S5');
  });

  it('counts no step that is struck through', async () => {
    assert.equal(outcome(await confirmed(planOf([STEPS[0], STEPS[1], `~~${STEPS[2]}~~`]), ASKED)), 'BLOCKED R3');
    assert.equal(outcome(await check(planOf([CITING[0], CITING[1], `~~${CITING[2]}~~`]), WITH_IDS)), 'FAIL');
    assert.equal(outcome(await check(planOf([...CITING, '~~Add SMS reminders~~']), WITH_IDS)), 'PASS');
  });

  it('takes no test for the work that it cites', async () => {
    const tests = '- [ ] 3. Write tests for the CSV export and the notice\n  - _Requirements: 1.1, 1.2, 2.1_\n';
    assert.equal(outcome(await confirmed(`# Implementation Plan\n\n${tests}`, KIRO_REQUIREMENTS)), 'BLOCKED R1 R2 R3');
    assert.equal(outcome(await check(KIRO_TASKS + tests, KIRO_REQUIREMENTS)), 'PASS');
  });

  it('links no foreign task by a borrowed story label', async () => {
    const withTask = (task: string) => check(SPEC_TASKS.replace('- [ ] T004', `- [ ] T009 [US1] ${task}\n$&`), SPEC);
    assert.equal(outcome(await withTask('Add Bitcoin payments in src/invoices/export.ts')), 'BLOCKED S9');
    assert.equal(outcome(await withTask('Add the export route in src/invoices/export.ts')), 'PASS');
  });
});

describe("validate: a prohibition is checked against the plan's edits", () => {
  const under = async (step: string, rule: string) => {
    const plan = planOf(['Modify `src/export.ts` to export invoices as CSV', step]);
    const { coverage, basis } = (await check(plan, `Export invoices as CSV. ${rule}`)).requirements[1];
    return `${coverage} ${basis}`;
  };

  for (const [rule, breach] of [
    ['No schema changes.', 'Create `db/migrations/004_exports.sql`'],
    ['Do not change the database schema.', 'Modify `prisma/schema.prisma`'],
    ['No schema changes.', 'Track it:\n   ```sql\n   ALTER TABLE invoices ADD sent_at date;\n   ```'],
    ['No new dependencies.', 'Run `npm install papaparse`'],
    ['Do not modify `src/tax.ts`.', 'Modify `src/tax.ts` to export the rate'],
    ['Do not touch `legacy/**/*.js`.', 'Delete `legacy/a/b.js`'],
  ]) {
    it(`finds that "${breach.split('\n')[0]}" breaks "${rule}", whatever the plan promises`, async () => {
      assert.equal(await under(`${breach}\n\n${rule}`, rule), 'gap edits');
      assert.equal(await under('Create `src/csv.ts`', rule), 'covered edits');
    });
  }

  it('proposes nothing for a "must not" that takes work and has no step', async () => {
    assert.equal(outcome(await confirmed(planOf(STEPS), `${ASKED} A crash must not lose a row.`)), 'BLOCKED R4');
  });

  it('asks where words hint at a breach, or where there is no edit to check', async () => {
    assert.equal(await under('Add a sent column to invoices', 'No schema changes.'), 'open terms');
    const plan = `${planOf(STEPS)}\nThere are no schema changes.\n`;
    assert.equal(coverageOf(await check(plan, `${ASKED} No schema changes.`))[3], '4 open');
  });
});

describe('validate: a request is read as it is written', () => {
  it('reads a pasted list as one requirement a line', async () => {
    for (const request of [
      DEMANDS.join('\n'),
      DEMANDS.join('\r\n').toLowerCase(),
      DEMANDS.join(' '),
      DEMANDS.map((demand) => `- ${demand}`).join(' '),
      DEMANDS.map((demand) => `• ${demand}`).join('\n'),
      DEMANDS.map((demand, index) => `${index + 1}. ${demand}`).join(' '),
    ]) {
      assert.equal(outcome(await confirmed(planOf(STEPS.slice(0, 2)), request)), 'BLOCKED R3', request);
      assert.equal(outcome(await confirmed(planOf(STEPS), request)), 'PASS', request);
    }
  });

  it('keeps the requirements without ids under a heading', async () => {
    const request = `# Export\n\n## Requirements\n${WITH_IDS}\n- Totals in euros\n\nThe file must be zipped.\n`;
    assert.deepEqual(texts(await check(planOf(CITING), request)).slice(3), [
      'Totals in euros',
      'The file must be zipped.',
    ]);
  });

  it('quotes it unaltered', async () => {
    const lines = ['Lint `**/*.js` too', 'Lint **/*.ts and src/** too', 'Pass **kwargs and **options on'];
    assert.deepEqual(texts(await check(planOf(STEPS), `${lines.join('\n\n')}\n\n**Lint** all`)), [
      ...lines,
      'Lint all',
    ]);
  });

  it('reads a path as its file, and a path that leads nowhere or outside as a mistake', async () => {
    const folder = scratchFolder({ 'plan.md': planOf(CITING), 'docs/ask.md': WITH_IDS });
    const outside = scratchFolder({ 'ask.md': WITH_IDS }).path('ask.md');
    const run = (request: string) => validateIn(folder, { request, overwrite: true });
    assert.equal((await run('docs/ask.md')).status, 'PASS');
    assert.match((await run('docs/gone.md')).reason, /does not exist/);
    assert.match((await run(outside)).reason, /outside the workspace/);
    const asker = scriptedAsker({ 'validate.request': outside });
    assert.equal((await validateIn(folder, { overwrite: true }, { asker })).status, 'PASS');
  });

  it('takes one confirmation for a faithful OpenSpec change, whose scenarios belong to their requirements', async () => {
    for (const requestFile of ['specs', 'proposal.md']) {
      const asker = scriptedAsker({ 'validate.proposals': 'confirm' });
      const result = await validateIn(scratchFolder(OPENSPEC), { plan: 'tasks.md', requestFile }, { asker });
      assert.deepEqual([result.status, asker.asked.length], ['PASS', 1]);
      assert.deepEqual(
        texts(result).map((text) => text.split(':')[0]),
        ['CSV export', 'Date filter', 'Remove', 'Print a receipt footer'],
      );
    }
    const cut = { ...OPENSPEC, 'tasks.md': OPENSPEC['tasks.md'].replace(/.*1\.2.*\n/, '') };
    const result = await validateIn(scratchFolder(cut), { plan: 'tasks.md', requestFile: 'specs', confirm: true });
    assert.equal(outcome(result), 'BLOCKED R2');
  });

  it('takes "None." for no requirement', async () => {
    assert.equal(texts(await check(planOf(STEPS), `${ASKED}\n\n## Constraints\n- None.\n`)).length, 3);
  });

  it('does not validate a report as a plan', async () => {
    const folder = scratchFolder({ 'plan.md': planOf(STEPS) });
    await validateIn(folder, { request: ASKED });
    for (const plan of ['plan.audit.md', 'plan.audit-input.md'])
      assert.match((await validateIn(folder, { plan, request: ASKED })).reason, /is a report on a plan/);
  });
});

describe('validate: answers', () => {
  const answering = async (...typed: (string | undefined)[]) => {
    const asker = scriptedAsker({ 'validate.proposals': typed });
    const result = await validateIn(scratchFolder({ 'plan.md': planOf(STEPS) }), { request: ASKED }, { asker });
    return [outcome(result), asker.asked.length];
  };

  it('confirms or changes all proposals in one prompt, and asks again after a slip', async () => {
    assert.deepEqual(await answering('confirm'), ['PASS', 1]);
    assert.deepEqual(await answering(undefined), ['BLOCKED R1 R2 R3', 1]);
    assert.deepEqual(await answering('R2=unsure'), ['PASS', 1]);
    assert.deepEqual(await answering('R9=no', 'nope', 'leave'), ['BLOCKED R1 R2 R3', 3]);
  });

  it('asks about a step whose proposed link was denied', async () => {
    assert.deepEqual(await answering('R3=no'), ['BLOCKED S5', 1]);
  });

  it('confirms nothing beside an answer that fits no question', async () => {
    const result = await check(planOf(STEPS), ASKED, {}, { confirm: true, answers: { 'R3-000': 'no' } });
    assert.equal(outcome(result), 'BLOCKED R1 R2 R3');
  });

  it('keeps an answer while its requirement and its step read the same', async () => {
    const kept = (await confirmed(planOf(STEPS), ASKED)).answers;
    const again = async (steps: string[], request = ASKED) =>
      outcome(await check(planOf(steps), request, {}, { kept }));
    assert.equal(await again(STEPS.toReversed(), `${DEMANDS.toReversed().join('. ')}.`), 'PASS');
    assert.equal(await again([STEPS[0], `${STEPS[1]} of one day`, STEPS[2]]), 'BLOCKED R2');
  });

  it("overwrites the last run's files only while they are unedited", async () => {
    const folder = scratchFolder({ 'plan.md': planOf(CITING) });
    const { digests: replaceable } = await validateIn(folder, { request: WITH_IDS });
    assert.equal((await validateIn(folder, { request: WITH_IDS, replaceable })).status, 'PASS');
    folder.write({ 'plan.audit.md': `${folder.read('plan.audit.md')}My note\n` });
    assert.match((await validateIn(folder, { request: WITH_IDS, replaceable })).reason, /^plan\.audit\.md already/);
  });
});
