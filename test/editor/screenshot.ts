// Retakes the README's picture: npm run test:browser -- test/editor/screenshot.ts
import { copyFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch';
import { PROJECT } from './support/extensions';
import { openWorkbench } from './support/workbench';

describe('the picture', () =>
  it('is saved as media/screenshots/audit.png', async () => {
    const shop = scratchFolder().path('shop');
    cpSync(join(PROJECT, 'examples/shop'), shop, { recursive: true });
    const settings = { 'editor.wordWrap': 'on', 'breadcrumbs.enabled': false, 'workbench.colorTheme': 'Dark Modern' };
    const bench = await openWorkbench(shop, { settings, width: 1500, height: 940 });
    await bench.contextMenu(bench.page.getByRole('treeitem', { name: 'plan.md' }), 'Audit plan');
    await bench.panel.getByRole('heading', { name: 'Reject', exact: true }).waitFor();
    await bench.palette('View: Toggle Primary Side Bar Visibility');
    await bench.lens('missing').waitFor();
    await bench.page.mouse.move(0, 0);
    copyFileSync(await bench.screenshot('audit'), join(PROJECT, 'media/screenshots/audit.png'));
    await bench.close();
  }));
