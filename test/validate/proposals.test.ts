import assert from 'node:assert/strict';
import type { Validation } from '../../src/validate/result';
import { scratchFolder } from '../support/scratch';
import { check, confirmed, keysOf, KIRO_REQUIREMENTS, KIRO_TASKS, OPENSPEC, validateIn } from './fixtures';

const outcome = (result: Validation) => [result.status, ...keysOf(result)].join(' ');
const withTask = (task: string) => `${KIRO_TASKS}- [ ] 3. ${task}\n`;
const withDetail = (detail: string) => KIRO_TASKS.replace('  - _Requirements: 2.1', `  - ${detail}\n$&`);
const change = async (files: Record<string, string>) =>
  outcome(
    await validateIn(scratchFolder({ ...OPENSPEC, ...files }), {
      plan: 'tasks.md',
      requestFile: 'specs',
      confirm: true,
    }),
  );
const adding = (lines: string) => ({ 'tasks.md': OPENSPEC['tasks.md'].replace('- [ ] 1.4', `${lines}\n$&`) });

describe('validate: how work is done is no feature', () => {
  it('asks nothing about process, unless it brings more along', async () => {
    for (const task of [
      'Create a feature branch from main',
      'Deploy to staging',
      'Wait for CI',
      'Open a pull request against main',
      'Apply the migration',
    ])
      assert.equal(outcome(await check(withTask(task), KIRO_REQUIREMENTS)), 'PASS', task);
    for (const task of ['Create a branch locator map', 'Deploy to staging and add loyalty points', 'Deploy a chat bot'])
      assert.equal(outcome(await confirmed(withTask(task), KIRO_REQUIREMENTS)), 'BLOCKED S10', task);
  });

  it('tells a technique in a detail from a feature', async () => {
    assert.equal(outcome(await check(withDetail('Set up the singleton pattern'), KIRO_REQUIREMENTS)), 'PASS');
    const plan = (detail: string) => withDetail(detail).replace('Send the notice', 'Mail the owner');
    assert.equal(outcome(await check(plan('Use exponential backoff'), KIRO_REQUIREMENTS)), 'BLOCKED R3 S8');
    assert.equal(outcome(await confirmed(plan('Use exponential backoff'), KIRO_REQUIREMENTS)), 'PASS');
    for (const detail of ['Add loyalty points', 'Handle Bitcoin payments'])
      assert.equal(outcome(await confirmed(plan(detail), KIRO_REQUIREMENTS)), 'BLOCKED S8', detail);
  });

  it('takes the rewrite of one file for an edit', async () => {
    assert.equal(await change(adding('- [ ] 1.9 Rewrite `export.ts` to write invoices as CSV')), 'PASS');
    assert.equal(await change(adding('- [ ] 1.9 Rewrite the shop to write invoices as CSV')), 'BLOCKED S5');
  });

  it('proposes a removal only where the request narrows that set', async () => {
    const tasks = adding('- [ ] 1.9 Remove `xls` from the file formats');
    const proposal = { 'proposal.md': OPENSPEC['proposal.md'].replace('as CSV', 'as CSV, the only file format') };
    assert.equal(await change({ ...tasks, ...proposal }), 'PASS');
    assert.equal(await change(tasks), 'BLOCKED S5');
  });
});

describe('validate: what a proposal rests on', () => {
  it('proposes nothing for a name in code that is all new', async () => {
    const task = (name: string) => adding(`- [ ] 1.9 Add \`${name} = 2\` to the invoice export`);
    assert.equal(await change(task('LOYALTY_BONUS')), 'BLOCKED S5');
    assert.equal(await change(task('HEADER_ROWS')), 'PASS');
  });

  it('proposes nothing under a heading that names an unasked capability', async () => {
    const under = (heading: string) => ({
      'tasks.md': `${OPENSPEC['tasks.md']}\n## 3. ${heading}\n- [ ] 3.1 Write the invoices to a folder\n`,
    });
    assert.equal(await change(under('Output')), 'PASS');
    assert.match(await change(under('Backups')), /^BLOCKED S\d+$/);
  });

  it('proposes an entry of "What Changes" that sums up the specs', async () => {
    const entry = (text: string) => ({ 'proposal.md': OPENSPEC['proposal.md'].replace('- Print', `- ${text}\n$&`) });
    const reason = 'so auditors waste less effort during yearly reviews';
    assert.equal(await change(entry(`Invoices get a date filter, ${reason}`)), 'PASS');
    assert.equal(await change(entry(`Invoices get a tamper seal, ${reason}`)), 'BLOCKED R4');
  });

  it('needs a word of the name of a short requirement, unless it keeps what is there', async () => {
    const named = (name: string) => ({
      'specs/export/spec.md': OPENSPEC['specs/export/spec.md'].replace(
        '## REMOVED',
        `### Requirement: ${name}\nThe shop SHALL export invoices as CSV with a header row.\n\n$&`,
      ),
    });
    assert.equal(await change(named('Translated export captions')), 'BLOCKED R3');
    assert.equal(await change(named('Export captions stay')), 'PASS');
  });

  it("proposes no requirement on its neighbour's steps", async () => {
    const spec = OPENSPEC['specs/export/spec.md'].replace(
      '## REMOVED',
      '### Requirement: Export wizard\nThe shop SHALL export invoices as CSV through a wizard with a sidebar, tabs, a spinner, ' +
        'tooltips, breadcrumbs, a banner, icons, arrows and a progress bar.\n\n$&',
    );
    const files = { 'specs/export/spec.md': spec };
    assert.equal(await change(files), 'BLOCKED R3');
    assert.equal(
      await change({ ...files, ...adding('- [ ] 1.9 Build the export wizard with tabs and a spinner') }),
      'PASS',
    );
  });
});

describe('validate: a plan in another language than its request', () => {
  const request = KIRO_REQUIREMENTS.replace('say so', 'say so to the clerk in the status line of the window');
  const tasks = [
    '- [ ] 1. Escribir las facturas en el archivo para el empleado\n  - _Requisitos: 1.1, 1.2_\n',
    '- [ ] 2. Avisar al dueño por el correo con los datos del archivo y las facturas\n  - _Requisitos: 2.1_\n',
  ];

  it('asks once for each step, and passes only when that is confirmed', async () => {
    assert.equal(outcome(await check(tasks.join(''), request)), 'BLOCKED S1 S3');
    assert.equal(outcome(await confirmed(tasks.join(''), request)), 'PASS');
  });

  it('still finds a requirement that nobody cites, and a capability that nobody asked for', async () => {
    assert.equal(outcome(await confirmed(tasks.join('').replace(', 1.2', ''), request)), 'FAIL');
    const added = `${tasks.join('')}- [ ] 3. Aceptar pagos con tarjeta\n  - _Requisitos: 1.1_\n`;
    assert.equal(outcome(await confirmed(added, request)), 'BLOCKED S5');
  });
});
