import assert from 'node:assert/strict';
import { scratchRepository } from '../../support/scratch';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

const STORE = "import { total } from '../cart';\nexport const discounted = () => total() - 1;\n";
const PLAN = `# Coupons

## Task 1: Keep coupons

Create \`src/coupons/store.ts\`:

\`\`\`ts
${STORE}\`\`\`

## Task 2: Apply them

- Modify \`src/cart.ts\` to round the total.
- Delete \`src/legacy.ts\`.
`;

describe('the map in the browser', () => {
  const folder = scratchRepository({
    'plan.md': PLAN,
    'src/cart.ts': 'export const total = () => 3;\n',
    'src/legacy.ts': 'export const old = 1;\n',
    'app/report.ts': "import { old } from '../src/legacy';\nexport const report = old;\n",
  });
  let bench: Workbench;
  before(async () => {
    bench = await openWorkbench(folder.root, { width: 1600, height: 900 });
  });
  after(() => bench.close());

  it('leads to a step and to the planned file, by mouse and keyboard, and then shows the work', async () => {
    const { panel, page } = bench;
    const row = (name: RegExp) => panel.getByRole('button', { name });
    await bench.openFile('plan.md');
    await bench.palette('Planproof: Audit plan');
    await eventually(() => assert.match(folder.read('diagrams/plan-review.html'), /app\/report\.ts: broken/), 30);
    await bench.palette('Planproof: Show map');
    await row(/^app\/report\.ts: broken/).waitFor();

    await row(/^src\/cart\.ts: to change/).click();
    await page.locator('.active-line-number', { hasText: '14' }).waitFor();
    await row(/^src\/cart\.ts/).press('ArrowDown');
    await panel.getByRole('region', { name: 'Selected file' }).getByText('to delete').waitFor();
    await row(/^src\/coupons\/store\.ts: to create/).press('Enter');
    await page.getByRole('tab', { name: /store\.ts \(as the plan would leave it/ }).waitFor();
    await page.locator('.monaco-diff-editor .view-line', { hasText: 'discounted' }).first().waitFor();
    await bench.screenshot('map');

    folder.write({ 'src/coupons/store.ts': STORE });
    await bench.openFile('plan.md');
    await bench.palette('Planproof: Verify work');
    await panel.getByRole('heading', { name: 'Incomplete' }).waitFor();
    await eventually(() => assert.match(folder.read('diagrams/plan-review.html'), /store\.ts: to create, built/), 30);
    await panel.getByRole('tab', { name: 'Map' }).click();
    await row(/^src\/cart\.ts: to change, not built/).waitFor();
    await row(/^src\/coupons\/store\.ts: to create, built/).click();
    await page.getByRole('tab', { name: /store\.ts \(since/ }).waitFor();
    await bench.theme('dark');
    await bench.screenshot('map-built-dark');
  });

  it('fits 60 files into the panel, and leads from folder to folder and along the imports by keyboard', async () => {
    const { panel, page } = bench;
    const paths = Array.from({ length: 60 }, (_, index) => `lib/part${index % 10}/file${index}.ts`);
    const importsOf = (index: number) =>
      [index * 7 + 3, index + 10].map((other) => `import '../../${paths[other % 60]}';\n`);
    folder.commit('Add many', {
      ...Object.fromEntries(paths.map((path, index) => [path, importsOf(index).join('')])),
      'plans/many.md': `# Many\n\n${paths.map((path) => `- Modify \`${path}\`.\n`).join('')}`,
    });
    const details = panel.getByRole('region', { name: 'Selected file' });
    const selected = (path: string) => details.locator('code', { hasText: path }).first().waitFor();
    await bench.palette('View: Focus First Editor Group');
    await bench.openFile('plans/many.md');
    await bench.palette('Planproof: Show map');
    await panel.getByRole('button', { name: /^lib\/part0\/file0\.ts: [^]*Imported by/ }).press('PageDown');
    await selected('lib/part1/file1.ts');
    assert.equal(await panel.locator('.map').evaluate((map) => map.scrollWidth - map.clientWidth), 0);
    await bench.screenshot('map-large-dark');
    await details.getByRole('group', { name: 'Imports' }).getByRole('button', { name: 'file10.ts' }).press('Enter');
    await selected('lib/part0/file10.ts');
    await page.keyboard.press('End');
    await selected('lib/part9/file59.ts');
    await bench.theme('light');
    await bench.screenshot('map-large-light');
  });
});
