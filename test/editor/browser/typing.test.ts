import assert from 'node:assert/strict';
import { CODE, ENDEAVOR } from '../../review/support';
import { scratchRepository } from '../../support/scratch';
import { PLAN, REQUEST } from '../../validate/fixtures';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

describe('what is typed in the panel', () => {
  const folder = scratchRepository({
    ...CODE,
    'plans.md': ENDEAVOR,
    'plans/export.md': PLAN,
    'plans/gone.md': '# Round\n\nTotals are whole.\n\n1. Modify `src/nowhere.ts`.\n',
  });
  let bench: Workbench;
  const button = (name: string) => bench.panel.getByRole('button', { name, exact: true });
  const press = (name: string) => button(name).click();
  const headline = (name: string | RegExp) => bench.panel.getByRole('heading', { name, exact: true }).waitFor();
  const box = (name = 'Your answer') => bench.panel.getByRole('textbox', { name, exact: true });
  const holds = (text: string, name?: string) =>
    eventually(async () => assert.equal(await box(name).inputValue(), text));

  async function run(command: string, file: string) {
    await bench.palette('View: Focus First Editor Group');
    await bench.openFile(file);
    await bench.palette(command);
  }

  /** Opens a file on top of the panel, which throws its page away, and brings the panel back. */
  async function cover() {
    const tab = bench.page.locator('.tab', { hasText: 'Planproof' });
    await tab.click();
    await bench.openFile('plans/export.md');
    await tab.click();
  }

  before(async () => (bench = await openWorkbench(folder.root, { height: 1000 })));
  after(() => bench.close());

  it('keeps an answer under another file, after Esc and over a reload, and lets no choice replace it', async () => {
    await bench.palette('Planproof: Spar');
    await press('Answer');
    await headline(/^What is true when/);
    await box().fill('Things are sold.');
    await cover();
    await holds('Things are sold.');
    await box().press('Escape');
    await press('Go on');
    await holds('Things are sold.');
    await bench.reload();
    await press('Go on');
    await holds('Things are sold.');
    assert.ok(await button('Take this answer').isDisabled());
    await press('Answer');
  });

  it('takes steps on several lines', async () => {
    await headline('What are the steps, in order?');
    await holds('');
    await box().pressSequentially('1. Read it; trim it\n2. Show it');
    await bench.screenshot('spar-typing');
    await box().press('Control+Enter');
    await headline(/^Which choices/);
    assert.match(folder.read('PLAN.md'), /Things are sold\.\n\n## Approach\n\n1\. Read it; trim it\n2\. Show it\n/);
    await press('Stop');
  });

  it('keeps an issue and a challenge until they are taken', async () => {
    await run('Planproof: Review plan', 'plans/gone.md');
    await headline('How do you want to go on?');
    await box('Line of the plan').fill('99');
    await box('Your own issue').fill('Name the test.');
    await press('Raise');
    await bench.notification('The plan has no line 99').waitFor();
    await holds('Name the test.', 'Your own issue');
    await button('Challenge').first().click();
    await box('Why it is wrong').fill('A branch adds it.');
    await bench.reload();
    await holds('A branch adds it.', 'Why it is wrong');
    await holds('99', 'Line of the plan');
    await box('Line of the plan').fill('5');
    await press('Raise');
    await bench.panel.getByRole('list', { name: 'Open issues' }).getByText('Name the test.').waitFor();
    await holds('', 'Your own issue');
  });

  it('keeps a request, its answers and its result through a run that is stopped', async () => {
    const request = `${REQUEST} Email the owner.`;
    await run('Planproof: Validate against request', 'plans/export.md');
    await box().fill(request);
    await box().press('Escape');
    await press('Run again');
    await holds(request);
    await press('Answer');
    await press('Confirm 2 answers');
    await headline('Your answers');
    await press('Change request');
    await press('Cancel');
    await bench.panel.getByText('this is the result before it').waitFor();
    await headline('Your answers');
    await bench.theme('dark');
    await bench.screenshot('validate-stopped');

    await press('Change request');
    await holds(request);
    await bench.screenshot('validate-change-request');
    await bench.reload();
    await headline('Blocked');
    await press('Run again');
    await bench.panel.getByText('this is the result before it').waitFor({ state: 'detached' });
    await headline('Your answers');
  });
});
