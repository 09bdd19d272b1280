import assert from 'node:assert/strict';
import { modelServer } from '../../support/model-server';
import { scratchRepository } from '../../support/scratch';
import { KIRO_REQUIREMENTS, KIRO_TASKS, PLAN, REQUEST, without } from '../../validate/fixtures';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

describe('validate in the panel', () => {
  const plan = `${PLAN}4. Add a Redis cache for invoice exports.\n5. Add a format registry, in case we need <b>XML</b>.\n\nWe assume that the export holds at most 500 invoices.\n`;
  const folder = scratchRepository({
    'plan.md': plan,
    'spec/tasks.md': without(KIRO_TASKS, /- \[ \] 1\.2.*\n.*\n/),
    'spec/requirements.md': KIRO_REQUIREMENTS,
  });
  let bench: Workbench;
  const click = (name: string) => bench.panel.getByRole('button', { name, exact: true }).click();
  const outcome = (name: string) => bench.panel.getByRole('heading', { name, exact: true }).waitFor();
  const rows = async () =>
    (await bench.panel.locator('.validate-requirements .badge').allInnerTexts()).map((text) => text.trim());
  const pick = async (question: RegExp, answer: string) => {
    const row = bench.panel.getByRole('listitem').filter({ hasText: question });
    await row.getByRole('combobox').click();
    await row.getByRole('option', { name: answer, exact: true }).click();
  };
  before(async () => (bench = await openWorkbench(folder.root, { height: 1100 })));
  after(() => bench.close());

  it('offers the requirements beside a plan, and shows the gap first', async () => {
    await bench.openFile('spec/tasks.md');
    await bench.palette('Planproof: Validate against request');
    await outcome('What was asked for?');
    await bench.screenshot('validate-request');
    await click('requirements.md');
    await outcome('Fail');
    assert.deepEqual(await rows(), ['Gap', 'Covered', 'Covered']);
    await bench.page.locator('.squiggly-error').first().waitFor();
    await bench.screenshot('validate-gap');
  });

  it('takes a typed request, and confirms or changes all proposals together', async () => {
    await bench.openFile('plan.md');
    await bench.palette('Planproof: Validate against request');
    await bench.panel
      .getByRole('textbox', { name: 'Your answer' })
      .fill(`${REQUEST} Email the owner. No new dependencies.`);
    await click('Answer');
    await outcome('Blocked');
    await pick(/Email the owner/, 'No, it does not');
    await pick(/Redis/, 'No, nobody wants it');
    await bench.screenshot('validate-confirm');
    await bench.reload();
    await bench.theme('dark');
    await pick(/registry/, 'Extra, but harmless');
    await pick(/500 invoices/, 'Yes, it holds');
    await bench.screenshot('validate-confirm-dark');
    await click('Confirm 7 answers');
    await outcome('Fail');
    assert.deepEqual(await rows(), ['Gap', 'Covered', 'Covered', 'Covered']);
    assert.equal(await bench.panel.locator('.view b').count(), 0);
    await bench.screenshot('validate-fail-dark');
    await bench.theme('light');
    assert.match(folder.read('plan.audit.md'), /^Findings: critical=2, warning=1, info=1$/m);
    assert.equal(folder.read('plan.md'), plan);
  });

  it('keeps the request and the answers over a reload, and takes an answer back', async () => {
    await bench.panel.locator('.validate-requirements').getByRole('button', { name: 'line 5' }).click();
    await eventually(async () => assert.match(await bench.page.locator('.part.statusbar').innerText(), /Ln 5,/));
    await bench.reload();
    await outcome('Fail');
    const answers = bench.panel.getByRole('list', { name: 'Your answers' }).getByRole('listitem');
    await answers.filter({ hasText: 'Email the owner' }).getByRole('button', { name: 'Take back' }).click();
    await outcome('Blocked');
    assert.equal(await answers.count(), 6);
    await bench.screenshot('validate-taken-back');
  });

  it('asks before it overwrites a report that was edited, and takes a request from a picked file', async () => {
    folder.write({ 'plan.audit.md': 'Mine', 'ask.md': 'Cache the invoice exports.' });
    await click('Change request');
    await click('Overwrite');
    await click('Choose a file…');
    await bench.page.locator('.quick-input-widget').getByText('ask.md').click();
    await bench.panel.getByText('Request: ask.md').waitFor();
  });
});

describe('validate in the panel, with a model', () => {
  it('asks for consent, shows the stage that is running, and names the judge', async () => {
    let release!: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    const server = await modelServer(async ({ raw }) => {
      if (raw.includes('List the requirements'))
        return { json: { requirements: [{ text: 'Tell the owner', tag: 'EXPLICIT', quote: 'tell the owner' }] } };
      await held;
      return {
        json: {
          requirements: [{ requirement: 1, coverage: 'missing', steps: [], note: 'Nobody is told.' }],
          steps: ['exports invoices as CSV', 'by a date range'].map((quote) => ({
            line: 4,
            quote,
            verdict: 'unsafe',
            note: 'Not asked.',
          })),
          assumptions: [],
        },
      };
    });
    const folder = scratchRepository({ 'plan.md': PLAN, 'proposal.md': 'Please tell the owner.' });
    const bench = await openWorkbench(folder.root, { settings: { 'scriptedModel.url': server.url } });
    try {
      await bench.openFile('plan.md');
      await bench.palette('Planproof: Validate against request');
      await bench.panel.getByRole('button', { name: 'proposal.md' }).click();
      await bench.asked(/Send the plan and code to/);
      assert.equal(server.requests.length, 0);
      await bench.pick('Allow this time');
      await bench.panel.locator('[aria-current=step]', { hasText: 'Run the auditors' }).waitFor();
      release();
      await bench.panel
        .getByText(/Judged by .*Scripted/)
        .first()
        .waitFor();
      assert.match(folder.read('plan.audit.md'), /^AUDIT: FAIL$/m);
    } finally {
      await Promise.all([bench.close(), server.close()]);
    }
  });
});
