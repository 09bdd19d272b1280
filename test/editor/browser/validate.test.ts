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
    (await bench.panel.locator('.validate-matrix tbody .badge').allInnerTexts()).map((text) => text.trim());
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

  it('takes a typed request, asks what is open, and keeps the answers for the next run', async () => {
    await bench.openFile('plan.md');
    await bench.palette('Planproof: Validate against request');
    await bench.panel
      .getByRole('textbox', { name: 'Your answer' })
      .fill(`${REQUEST} Email the owner. No new dependencies.`);
    await click('Answer');
    await bench.panel.getByRole('heading', { name: /Email the owner/ }).waitFor();
    await bench.screenshot('validate-question');
    await click('No, it does not');
    await bench.panel.getByRole('heading', { name: /No new dependencies/ }).waitFor();
    await click('Dismiss the question');
    await outcome('Blocked');
    await bench.theme('dark');
    await bench.screenshot('validate-blocked-dark');

    await click('Answer questions');
    for (const answer of ['Overwrite', 'Yes, it does', 'No, nobody wants it', 'Yes, it holds']) await click(answer);
    await outcome('Fail');
    assert.deepEqual(await rows(), ['Gap', 'Covered', 'Covered', 'Covered']);
    assert.equal(await bench.panel.locator('.view b').count(), 0);
    await bench.screenshot('validate-fail-dark');
    await bench.theme('light');
    assert.match(folder.read('plan.audit.md'), /^Findings: critical=2, warning=1, info=1$/m);
    assert.equal(folder.read('plan.md'), plan);
  });

  it('opens a step from the matrix, can be cancelled, and outlives a reload', async () => {
    await click('Line 5 covers [2]');
    await eventually(async () => assert.match(await bench.page.locator('.part.statusbar').innerText(), /Ln 5,/));
    await bench.reload();
    await outcome('Fail');
    await click('Run again');
    await click('Cancel');
    await bench.panel.getByText('this is the result before it').waitFor();
    await outcome('Fail');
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
          steps: [],
          assumptions: [],
        },
      };
    });
    const folder = scratchRepository({ 'plan.md': PLAN, 'proposal.md': 'Export invoices and tell the owner.' });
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
      await bench.panel.getByText(/Judged by .*Scripted/).waitFor();
      assert.match(folder.read('plan.audit.md'), /^AUDIT: FAIL$/m);
    } finally {
      await Promise.all([bench.close(), server.close()]);
    }
  });
});
