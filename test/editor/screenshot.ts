// Retakes the README's pictures: npm run test:browser -- test/editor/screenshot.ts
import { copyFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch';
import { PROJECT } from './support/extensions';
import { openWorkbench } from './support/workbench';

describe('the pictures', () =>
  it('are saved in media/screenshots', async () => {
    const shop = scratchFolder().path('shop');
    cpSync(join(PROJECT, 'examples/shop'), shop, { recursive: true });
    const settings = { 'editor.wordWrap': 'on', 'breadcrumbs.enabled': false, 'workbench.colorTheme': 'Dark Modern' };
    const bench = await openWorkbench(shop, { settings, width: 1500, height: 940 });
    const save = async (name: string) => {
      await bench.page.mouse.move(0, 0);
      copyFileSync(await bench.screenshot(name), join(PROJECT, `media/screenshots/${name}.png`));
    };
    await bench.contextMenu(bench.page.getByRole('treeitem', { name: /^plan.md/ }), 'Audit plan');
    await bench.panel.getByRole('heading', { name: 'Reject', exact: true }).waitFor();
    await bench.palette('View: Toggle Primary Side Bar Visibility');
    await bench.lens('getNetTotal').waitFor();
    await save('audit');
    await bench.openFile('refunds-plan.md');
    await bench.palette('Planproof: Verify work');
    await bench.panel.getByRole('heading', { name: 'Incomplete', exact: true }).waitFor();
    await bench.lens('not started').waitFor();
    await save('verify');
    await bench.close();
  }));
