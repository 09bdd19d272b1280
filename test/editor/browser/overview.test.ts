import assert from 'node:assert/strict';
import { scratchRepository } from '../../support/scratch';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

const REPORTS = ['sales', 'refunds', 'stock', 'taxes', 'coupons', 'shipping', 'returns', 'margins', 'carts', 'visits'];
const codeOf = (name: string) =>
  `import { toCsv } from '../csv';\n\nexport function ${name}Report(rows: string[][]): string {\n  return toCsv([['${name}', 'total'], ...rows]);\n}\n`;
const stepOf = (name: string, index: number) => `### Task ${index + 1}: The ${name} report

- [ ] Create \`src/reports/${name}.ts\`, which exports the ${name} report as CSV:

\`\`\`ts
${codeOf(name)}\`\`\`
`;
const PLAN = `# Reports as CSV

## Goal

The shop's owner can export each report as CSV. All use \`toCsv()\` in \`src/csv.ts\`.

## Tasks

${REPORTS.map(stepOf).join('\n')}`;

describe('the overview', () => {
  const folder = scratchRepository({
    'package.json': '{ "name": "shop", "version": "1.0.0", "scripts": { "test": "mocha" } }\n',
    'plan.md': `${PLAN}\n### Task 11: The menu\n\n- [ ] Modify \`src/menu.ts\` to list them.\n`,
    'src/csv.ts': "export function toCsv(rows: string[][]): string {\n  return rows.join('\\n');\n}\n",
  });
  let bench: Workbench;
  const button = (name: string | RegExp) => bench.panel.getByRole('button', { name, exact: true });
  const heading = (name: string | RegExp) => bench.panel.getByRole('heading', { name, exact: true }).waitFor();
  const row = (name: string, text: string | RegExp) =>
    bench.panel.getByRole('listitem', { name, exact: true }).locator('.badge', { hasText: text }).waitFor();
  const back = () => bench.panel.getByRole('tab', { name: 'Overview' }).click();
  before(async () => (bench = await openWorkbench(folder.root, { width: 1500, height: 950 })));
  after(() => bench.close());

  it('takes a plan from audit through validation and approval to verified work', async () => {
    await bench.openFile('plan.md');
    await bench.palette('Planproof: Show panel');
    await heading('Next: Mend the plan');
    await button('Mend the plan').click();
    await heading('Reject');
    await back();
    folder.commit('Leave the menu out', { 'plan.md': PLAN });
    await heading('Next: Validate');

    await button('Validate').click();
    await bench.panel
      .getByRole('textbox', { name: 'Your answer' })
      .fill(REPORTS.map((name) => `- Export the ${name} report as CSV.`).join('\n'));
    await button('Answer').click();
    await heading('Blocked');
    await back();
    await heading('Next: Answer the questions');
    await bench.screenshot('overview-blocked');
    await button('Approve').click();
    await heading(/Do you approve plan\.md, with \d+ open points/);
    await bench.panel.locator('.question-detail', { hasText: /Validation: Blocked/ }).waitFor();
    await bench.screenshot('overview-question');
    await button('Not now').click();
    await row('Approval', 'Not approved');

    await button('Answer the questions').click();
    await button(/^Confirm \d+ answers/).click();
    await heading('Pass');
    await back();
    await heading('Next: Review');
    await button('Approve').click();
    await button('Approve this text').click();
    await row('Approval', /^Approved/);
    await button('Hand the plan to your agent').click();
    await bench.notification('Copied the hand-off').waitFor();
    assert.match(await bench.page.evaluate(() => navigator.clipboard.readText()), /planproof approved plan\.md/);

    const build = (names: string[]) =>
      folder.write(Object.fromEntries(names.map((name) => [`src/reports/${name}.ts`, codeOf(name)])));
    build(REPORTS.slice(0, 6));
    await heading('Next: Close the gaps');
    await bench.theme('dark');
    await bench.screenshot('overview-work-dark');
    build(REPORTS);
    await heading('The work has no gap');
    await row('Work', 'Complete');
    folder.write({ 'plan.md': `${PLAN}\nThe menu comes later.\n` });
    await row('Approval', 'Void');
    await heading('Next: Approve');
    await row('Validation', 'Pass, on an earlier text');
    await bench.screenshot('overview-void-dark');
    await bench.theme('light');
  });

  it('lists "Audit plan" first in the palette, which says that a manifest is no plan', async () => {
    await bench.openFile('package.json');
    await bench.page.keyboard.press('F1');
    await bench.quickInput.locator('.quick-input-box input').fill('>Audit plan');
    await eventually(async () =>
      assert.equal(await bench.quickInput.locator('.label-name').first().innerText(), 'Planproof: Audit plan'),
    );
    await bench.page.keyboard.press('Enter');
    await bench.notification('not a plan').waitFor();
  });

  it('is reached from the walkthrough, which audits, approves and verifies the example', async () => {
    const start = async (step: string, name: string) => {
      await bench.palette('Welcome: Open Walkthrough...');
      await bench.pick('Get started with Planproof');
      await bench.page.locator('.getting-started-step .step-title', { hasText: step }).click();
      await bench.page.locator('.getting-started-step .monaco-button', { hasText: name }).click();
    };
    await start('Audit a plan', 'Audit the example');
    await heading('Add coupons to the cart');
    await button('shop').waitFor();
    await start('Approve it', 'Approve the example');
    await button('Approve anyway').click();
    await row('Approval', /^Approved/);
    await start('Verify the work', 'Verify the example');
    await heading('Incomplete');
    await bench.lens('1 of 3 steps built').waitFor();
    await bench.lens('ticked, but not started').waitFor();
    assert.equal(await bench.lens('stale: ticked').count(), 0);
  });
});
