import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { CODE, ENDEAVOR, PLAN } from '../../review/support';
import { scratchRepository } from '../../support/scratch';
import { KIRO_REQUIREMENTS, KIRO_TASKS } from '../../validate/fixtures';
import { openWorkbench, type Workbench } from '../support/workbench';

const planFor = (file: string) => `# Round\n\n1. Modify \`${file}\`.\n`;
const REMARKED = '# Greet\n\nSay hello.\n\n- [ ] Print a greeting.\n- [ ] Test it (revised after review)\n';

describe('a result in the panel, once its text has changed', () => {
  const folder = scratchRepository({
    ...CODE,
    'src/tax.ts': 'export {};\n',
    'plans.md': ENDEAVOR,
    'PLAN.md': PLAN,
    'plans/tax.md': planFor('src/tax.ts'),
    'plans/round.md': planFor('src/cart.ts'),
    'plans/moved.md': planFor('src/cart.ts'),
    'plans/greet.md': REMARKED,
    'spec/tasks.md': KIRO_TASKS,
    'spec/requirements.md': KIRO_REQUIREMENTS,
  });
  let bench: Workbench;
  const press = (name: string) => bench.panel.getByRole('button', { name, exact: true }).click();
  const headline = (name: string) => bench.panel.getByRole('heading', { name, exact: true }).waitFor();
  const closeTab = (name: string) => bench.page.locator('.tab', { hasText: name }).click({ button: 'middle' });

  /** Opens the file in the first group, beside the panel. */
  async function open(file: string) {
    await bench.palette('View: Focus First Editor Group');
    await bench.openFile(file);
  }

  before(async () => (bench = await openWorkbench(folder.root)));
  after(() => bench.close());

  it('follows the code while its plan is out of sight', async () => {
    await bench.openFile('plans/tax.md');
    await bench.lens('Approve').click();
    await headline('Approve');
    await open('src/cart.ts');
    rmSync(folder.path('src/tax.ts'));
    await headline('Reject');
  });

  it('opens a page with the decision that the panel shows, also where the page was deleted', async () => {
    await open('plans/round.md');
    await bench.palette('Planproof: Audit plan');
    await headline('Approve');
    folder.write({ 'plans/round.md': planFor('src/nowhere.ts') });
    await headline('Reject');
    rmSync(folder.path('diagrams/plan-review.html'));
    await press('diagrams/plan-review.html');
    await closeTab('plan-review.html');
    assert.match(folder.read('diagrams/plan-review.html'), /<title>Reject/);
  });

  it('is out of date for a plan that is moved, given another language or closed', async () => {
    await open('plans/moved.md');
    await bench.palette('Planproof: Audit plan');
    await headline('Approve');
    renameSync(folder.path('plans/moved.md'), folder.path('plans/away.md'));
    await bench.panel.getByText('plans/moved.md was moved or deleted').waitFor();
    await bench.screenshot('audit-out-of-date');

    await open('plans/away.md');
    await bench.palette('View: Close Other Editors in Group');
    await headline('Approve');
    await bench.palette('Change Language Mode');
    await bench.type('Python');
    await headline('Out of date');
    await press('Audit again');
    await headline('Approve');
    await closeTab('away.md');
    await bench.panel.getByText('plans/away.md was closed').waitFor();
  });

  it('is no Pass while the requirements differ, also after a reload', async () => {
    await open('spec/tasks.md');
    await bench.palette('Planproof: Validate against request');
    await press('requirements.md');
    await headline('Pass');
    folder.write({ 'spec/requirements.md': `${KIRO_REQUIREMENTS}\n3. WHEN it fails THEN the system SHALL retry\n` });
    await bench.panel.getByText('requirements.md changed after this run began').waitFor();
    await bench.screenshot('validate-out-of-date');
    await bench.reload();
    await headline('Out of date');
    folder.write({ 'spec/requirements.md': KIRO_REQUIREMENTS });
    await headline('Pass');
  });

  it('opens an issue again on Undo, and has it fixed on Redo', async () => {
    await open('plans/greet.md');
    await bench.palette('Planproof: Review plan');
    await press('Apply it');
    await headline('Built-in checks: no open issue');
    const round = bench.panel.getByRole('listitem', { name: 'Built-in checks' });
    await bench.page.locator('.view-line', { hasText: 'Say hello' }).click();
    await bench.page.keyboard.press('Control+Z');
    await bench.panel.getByRole('list', { name: 'Open issues' }).getByText('You undid its fix.').waitFor();
    assert.doesNotMatch(await round.innerText(), /Fixed/);
    await bench.page.keyboard.press('Control+Y');
    await round.getByText('Fixed', { exact: true }).waitFor();
    await headline('Built-in checks: no open issue');
  });

  it('offers no hand-off while an edit on disk voids the approval', async () => {
    await bench.palette('Planproof: Spar');
    for (const answer of ['Add coupons', 'Reuse the plan', 'Approve', 'Copy']) await press(answer);
    await bench.notification('The hand-off prompt is on the clipboard').waitFor();
    folder.write({ 'PLAN.md': `${PLAN}- Gifts\n` });
    await headline('The approval is void');
    assert.equal(await bench.panel.getByRole('heading', { name: 'Hand-off prompt' }).count(), 0);
    folder.write({ 'PLAN.md': PLAN });
    await headline('Approved');
  });

  it('asks before an interview withdraws an approval, and sees one that is cleared on disk', async () => {
    for (const answer of ['Spar again', 'Add coupons', 'Interview', 'Keep the approval']) await press(answer);
    await headline('Approved');
    assert.equal(folder.read('PLAN.md'), PLAN);
    rmSync(folder.path('.bcc'), { recursive: true });
    await headline('Stopped, with no approval');
  });
});
