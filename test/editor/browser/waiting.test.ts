import { CODE, ENDEAVOR, PLAN } from '../../review/support';
import { scratchRepository } from '../../support/scratch';
import { openWorkbench, type Workbench } from '../support/workbench';

const DRAFT = PLAN.replace(/^_Locked.*/m, '_Draft — not locked_');

describe('a job that waits in the panel', () => {
  const folder = scratchRepository({ ...CODE, 'plans.md': ENDEAVOR, 'PLAN.md': DRAFT });
  let bench: Workbench;
  const button = (name: string) => bench.panel.getByRole('button', { name, exact: true });
  const heading = (name: string | RegExp) => bench.panel.getByRole('heading', { name, exact: true }).waitFor();
  before(async () => (bench = await openWorkbench(folder.root)));
  after(() => bench.close());

  it("names itself on another job's tab, above that tab's buttons", async () => {
    await bench.openFile('PLAN.md');
    await bench.palette('Planproof: Validate against request');
    await heading('What was asked for?');
    await bench.panel.getByRole('tab', { name: 'Replan' }).click();
    await bench.panel.getByText('A question from Validate').waitFor();
    await button('Replan findings').waitFor();
    await bench.screenshot('question-on-another-tab');
    await button('Dismiss the question').click();
  });

  it('asks for the lock of a draft, and at the gate again once the plan was edited', async () => {
    await bench.palette('Planproof: Spar');
    await bench.panel
      .getByRole('button', { name: /coupons/i })
      .first()
      .click();
    await button('Reuse the plan').click();
    await heading('Not locked yet');
    await bench.screenshot('spar-not-locked');
    await button('Lock it').click();
    await heading(/^Do you approve the plan/);
    await bench.page.locator('.view-line', { hasText: '## Goal' }).click();
    await bench.page.keyboard.press('Control+End');
    await bench.page.keyboard.type('More.');
    await button('Approve').click();
    await heading(/^The plan changed while the gate was open/);
    await bench.screenshot('spar-gate-edited');
    await button('Approve the edited plan').click();
    await heading('Approved');
  });
});
