import { scratchFolder, scratchRepository } from '../../support/scratch';
import { openWorkbench, type Workbench } from '../support/workbench';

describe('the panel, in an untrusted workspace of two folders', () => {
  const [site, api] = [
    scratchRepository({ 'index.html': '' }),
    scratchRepository({ 'src/routes.py': 'def list_orders():\n    pass\n' }),
  ];
  const outside = scratchFolder({
    'both.code-workspace': JSON.stringify({ folders: [{ path: site.root }, { path: api.root }] }),
    'plans/brave-otter.md': '# Orders\n\n1. Modify `list_orders()` in `src/routes.py`.\n',
    'plans/quiet-finch.md': '# Stock\n\n1. Modify `src/routes.py`.\n',
    'plans/calm-heron.md': '# Refunds\n\n1. Modify `src/routes.py`.\n',
  });
  const nameOf = (folder: { root: string }) => folder.root.split('/').at(-1)!;
  let bench: Workbench;

  before(async () => {
    const settings = {
      'security.workspace.trust.enabled': true,
      'security.workspace.trust.startupPrompt': 'never',
      'security.workspace.trust.untrustedFiles': 'open',
    };
    bench = await openWorkbench(outside.path('both.code-workspace'), { settings });
    await bench.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
  });
  after(() => bench.close());

  it('offers each job, by keyboard too', async () => {
    await bench.palette('Planproof: Show panel');
    await bench.panel.getByRole('tab', { name: 'Audit' }).press('ArrowRight');
    await bench.panel.getByRole('button', { name: 'Validate against request' }).waitFor();
    await bench.panel.getByRole('tab', { name: 'Validate' }).press('Home');
    await bench.panel.getByRole('button', { name: 'Open the example' }).waitFor();
    await bench.panel.getByRole('tab', { name: 'Overview' }).press('ArrowRight');
    await bench.panel.getByRole('button', { name: 'Audit plan' }).click();
    await bench.notification('No plan is open').waitFor();
  });

  it('checks a plan from outside against the folder that it is about, and lets the person change that', async () => {
    await bench.openFile(outside.path('plans/brave-otter.md'));
    await bench.lens('Approve').click();
    await bench.panel.getByRole('button', { name: nameOf(api) }).click();
    await bench.pick(nameOf(site));
    await bench.panel.getByRole('heading', { name: 'Reject', exact: true }).waitFor();
    await bench.lens('Reject').waitFor();
  });

  it('turns to the other folder once the plan is about that', async () => {
    await bench.openFile(outside.path('plans/quiet-finch.md'));
    await bench.palette('Planproof: Audit plan');
    await bench.panel.getByRole('button', { name: nameOf(api) }).waitFor();
    outside.write({ 'plans/quiet-finch.md': '# Banner\n\n1. Modify `index.html`.\n' });
    await bench.panel.getByRole('heading', { name: 'Banner' }).waitFor();
    await bench.panel.getByRole('button', { name: nameOf(site) }).waitFor();
    await bench.panel.getByRole('heading', { name: 'Approve', exact: true }).waitFor();
  });

  it('does not hide a plan that was opened on top of it', async () => {
    await bench.page.locator('.tab', { hasText: 'Planproof' }).click();
    await bench.openFile(outside.path('plans/calm-heron.md'));
    await bench.palette('Planproof: Audit plan');
    await bench.panel.getByRole('heading', { name: 'Refunds' }).waitFor();
    await bench.page.locator('.editor-group-container').first().locator('.view-line', { hasText: 'Refunds' }).waitFor();
  });
});
