import assert from 'node:assert/strict';
import type { Validation } from '../../src/validate/result';
import { scratchFolder } from '../support/scratch';
import {
  check,
  confirmed,
  keysOf,
  KIRO_REQUIREMENTS,
  KIRO_TASKS,
  OPENSPEC,
  SPEC,
  SPEC_TASKS,
  validateIn,
} from './fixtures';

const outcome = (result: Validation) => [result.status, ...keysOf(result)].join(' ');
const withTask = (task: string) => `${KIRO_TASKS}- [ ] 3. ${task}\n`;
const change = (files: Record<string, string>) =>
  validateIn(scratchFolder({ ...OPENSPEC, ...files }), { plan: 'tasks.md', requestFile: 'specs', confirm: true });

describe('validate: a faithful plan needs few answers', () => {
  it("lets a sub-task inherit its parent's citation, if it is about that", async () => {
    const plan = (last: string) =>
      KIRO_TASKS.replace(/- \[ \] 2\.[^]*/, `- [ ] 2. Notice\n  - _Requirements: 2.1_\n  - [ ] 2.1 ${last}\n`);
    assert.equal(outcome(await check(plan('Mail the owner'), KIRO_REQUIREMENTS)), 'PASS');
    assert.equal(outcome(await confirmed(plan('Add loyalty points'), KIRO_REQUIREMENTS)), 'BLOCKED R3 S10');
  });

  it('asks nothing about housekeeping, guides and stated outcomes, unless they bring more along', async () => {
    for (const task of [
      'Create project structure per implementation plan',
      'Configure linting and formatting tools',
      'Update the user guide',
      '`npm test` passes',
      '品質チェックを実施する',
    ])
      assert.equal(outcome(await check(withTask(task), KIRO_REQUIREMENTS)), 'PASS', task);
    assert.equal(
      outcome(await check(withTask('Create project structure for a forum'), KIRO_REQUIREMENTS)),
      'BLOCKED S10',
    );
    for (const task of [
      'Create project structure and add loyalty points',
      'Update the user guide\n  - Add loyalty points',
    ])
      assert.equal(outcome(await confirmed(withTask(task), KIRO_REQUIREMENTS)), 'BLOCKED S10', task);
  });

  it('takes a sample task for no step', async () => {
    const plan = (sample: string) => KIRO_TASKS.replace('\n\n', `\n\n- [ ] ${sample} Short summary\n\n---\n\n`);
    assert.equal(outcome(await check(plan('N.M'), KIRO_REQUIREMENTS)), 'PASS');
    assert.equal(outcome(await check(plan('9.'), KIRO_REQUIREMENTS)), 'BLOCKED S3');
  });

  it('lets a test meet a criterion whose heading asks to keep what is there', async () => {
    const request = (heading: string) =>
      `${KIRO_REQUIREMENTS}\n### Requirement 3: ${heading}\n#### Acceptance Criteria\n1. The shop SHALL print receipts\n`;
    const plan = withTask('Test that the shop prints receipts\n  - _Requirements: 3.1_');
    assert.equal(outcome(await check(plan, request('Backward compatibility'))), 'PASS');
    assert.equal(outcome(await confirmed(plan, request('Receipts'))), 'BLOCKED R4');
  });

  it('links a Japanese task by the symbol that it shares with its criterion', async () => {
    const request =
      '### 要件 1: 再送\n\n**目的:** 運用者として、再送を制限すること。\n\n#### 受け入れ基準\n1. The shop shall `retry_count` を保存する\n';
    const plan = (name: string) => `- [ ] 1. 注文の台帳に \`${name}\` を保存する\n  - _Requirements: 1.1_\n`;
    assert.equal(outcome(await check(plan('retry_count'), request)), 'PASS');
    assert.equal(outcome(await check(plan('coupon_code'), request)), 'BLOCKED R1 S1');
  });

  it("proposes an uncited FR where one story's steps hold it between them", async () => {
    const spec = SPEC.replace(
      '\n\n## Success',
      '\n- **FR-003**: The nightly job MUST take a lock, skip holidays, honour the time zone, stamp each batch, resume after a crash, cap its memory, count its rows, close its cursor and rotate its journal, whichever tenant, region, currency or calendar applies.\n\n## Success',
    );
    const tasks = [
      'Take a lock in the nightly job',
      'Test holidays and the time zone',
      'Test the batch stamp and a crash',
    ];
    const plan = (kept: string[]) =>
      SPEC_TASKS + kept.map((task, index) => `- [ ] T01${index} [US2] ${task}\n`).join('');
    const { answered } = await confirmed(plan(tasks), spec);
    assert.match(answered[0].detail, /^It reads as part of US2/);
    assert.equal(outcome(await confirmed(plan([]), spec)), 'BLOCKED R5');
  });

  it('proposes a step that checks something for a requirement, unless it stands among the tests', async () => {
    const plan = (heading: string) => `## 1. ${heading}\n- [ ] 1.1 Check the invoice for a missing address\n`;
    const request = 'Check each invoice for a missing address.';
    assert.equal(outcome(await confirmed(plan('Export'), request)), 'PASS');
    assert.equal(outcome(await confirmed(plan('Tests'), request)), 'BLOCKED R1');
  });

  it('reads each section of an OpenSpec spec without named requirements as one', async () => {
    const spec = `# Export\n\n## Purpose\nIt should help.\n\n## Behaviour\n### CSV export\nWHEN the clerk asks\nTHEN write invoices as CSV\nAND write a header row\n\n### Only some dates\nIt SHALL filter by a date range.\n\n## Why so\nAuditors must trust it.\n\n## Sample\n\`\`\`\nTotals must match\n\`\`\`\n`;
    const tasks = OPENSPEC['tasks.md'].replace(/.*fax.*\n/, '');
    const result = await change({ 'specs/export/spec.md': spec, 'tasks.md': tasks });
    assert.deepEqual([result.status, result.requirements.length], ['PASS', 3]);
    const cut = await change({ 'specs/export/spec.md': spec, 'tasks.md': tasks.replace(/.*1\.2.*\n/, '') });
    assert.equal(outcome(cut), 'BLOCKED R2');
  });
});

describe('validate: no proposal hides a feature', () => {
  for (const [added, asked] of [
    ['Add a `--zip` flag to the export', 'With `--zip` the export is packed.'],
    ['Add a preview subcommand for the export', 'The export has a preview.'],
    ['Upload the invoices to a bucket', 'The invoices are uploaded.'],
    ['Give invoices watermarks, logos and signatures of staff', 'Invoices have watermarks and logos.'],
  ]) {
    it(`proposes nothing for "${added}", unless the request speaks of it`, async () => {
      const tasks = { 'tasks.md': OPENSPEC['tasks.md'].replace('- [ ] 1.4', `- [ ] 1.9 ${added}\n$&`) };
      const proposal = { 'proposal.md': OPENSPEC['proposal.md'].replace('totals.', `totals. ${asked}`) };
      assert.equal(outcome(await change(tasks)), 'BLOCKED S5');
      assert.equal(outcome(await change({ ...tasks, ...proposal })), 'PASS');
    });
  }

  it("links no task whose title is in the request's words and whose details are of another plan", async () => {
    const task = (details: string) => withTask(`Write the invoice export\n  - ${details}\n  - _Requirements: 1.1_`);
    const foreign = 'Daemon forks twice, detaches its terminal, traps signals, reaps children, polls sockets';
    const own = 'When the clerk asks, the shop writes the invoices as CSV, one row each, sorted, quoted, with totals';
    assert.equal(outcome(await confirmed(task(foreign), KIRO_REQUIREMENTS)), 'BLOCKED S10');
    assert.equal(outcome(await check(task(own), KIRO_REQUIREMENTS)), 'PASS');
  });
});
