import assert from 'node:assert/strict';
import { ledger, LEDGER_PATH, ROUNDING, row, SPEC, SPEC_PATH, unitFiles } from '../../replan/fixtures';
import { scratchRepository } from '../../support/scratch';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

describe('replan in the browser', () => {
  const rows = ledger(
    row('F2', 'fold: drop the unused import <img src=x>'),
    ROUNDING,
    row('F4', 'owned by plan', { at: 'src/api/invoice.ts:1' }),
    '| F5 | src/api/invoice.ts | fold |',
  );
  const folder = scratchRepository(unitFiles({ [LEDGER_PATH]: rows }));
  let bench: Workbench;
  before(async () => (bench = await openWorkbench(folder.root)));
  after(() => bench.close());

  async function answerUntilTheDiff() {
    const { panel } = bench;
    await panel
      .getByRole('group', { name: 'What must change to close F4?' })
      .getByRole('textbox')
      .fill('show the tax on the invoice');
    await panel.getByRole('button', { name: 'Answer' }).click();
    await panel.locator('.diff .added', { hasText: '### P4 — Show the tax on the invoice' }).waitFor();
  }

  it('goes from a ledger row to an appended phase, and on to review', async () => {
    const { panel } = bench;
    await bench.openFile(LEDGER_PATH);
    await bench.lens('Replan findings').click();
    await answerUntilTheDiff();
    await panel
      .getByRole('table', { name: 'Phases to be added' })
      .getByText('Round the tax once per invoice')
      .waitFor();
    await panel.getByRole('table', { name: 'Open rows' }).getByText('<img src=x>').waitFor();
    await bench.screenshot('replan-proposed');
    assert.equal(folder.read(SPEC_PATH), SPEC);

    folder.write({ 'src/domain/tax.ts': '// changed meanwhile\n' });
    folder.git('add', 'src');
    await panel.getByRole('button', { name: 'Append and commit' }).click();
    await bench.notification('changed after the router ran').waitFor();
    assert.equal(folder.read(SPEC_PATH), SPEC);
    await bench.screenshot('replan-routed');

    await panel.getByRole('button', { name: 'Replan findings' }).click();
    await answerUntilTheDiff();
    await panel.getByRole('button', { name: 'Append and commit' }).click();
    await panel.getByRole('heading', { name: '2 phases appended' }).waitFor();
    assert.match(
      folder.read(SPEC_PATH),
      /### P3 — Round the tax once per invoice\n[^]*\(finding F3\)[^]*### P4 [^]*### P2 — Hardening & PR/,
    );
    await panel.getByText(`revision ${/artifactRevisionId: `(.*)`/.exec(folder.read(SPEC_PATH))![1]}`).waitFor();
    assert.equal(folder.git('show', '--format=', '--name-only').trim(), SPEC_PATH);
    assert.equal(folder.git('status', '--porcelain'), 'M  src/domain/tax.ts\n');
    await bench.theme('dark');
    await bench.screenshot('replan-appended-dark');

    await bench.page.getByRole('tab', { name: /review-findings/ }).click();
    await eventually(async () => assert.deepEqual(await bench.lenses(), ['Planned in P3', 'Planned in P4']));
    await panel.getByRole('button', { name: 'Review the plan' }).click();
    await panel.getByRole('tab', { name: 'Review', selected: true }).waitFor();
    await panel
      .getByText(/SPEC\.md|Cart tax/)
      .first()
      .waitFor();
  });
});
