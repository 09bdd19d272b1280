import { scratchRepository } from '../../support/scratch';
import { openWorkbench, type Workbench } from '../support/workbench';

describe('the panel', () => {
  let bench: Workbench;
  before(async () => (bench = await openWorkbench(scratchRepository({ 'src/a.ts': '', 'notes.md': '# Notes\n' }).root)));
  after(() => bench.close());

  it('offers each job, and keeps its tab over a reload', async () => {
    await bench.openFile('notes.md');
    await bench.palette('Planproof: Show panel');
    await bench.panel.getByRole('tab', { name: 'Validate' }).click();
    await bench.panel.getByRole('button', { name: 'Validate against request' }).waitFor();
    await bench.theme('dark');
    await bench.screenshot('panel-dark');
    await bench.theme('contrast');
    await bench.theme('light');
    await bench.reload();
    await bench.panel.getByRole('tab', { name: 'Validate', selected: true }).waitFor();
  });
});
