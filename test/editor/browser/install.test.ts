import assert from 'node:assert/strict';
import { SAMPLE, WRONG_MEMBERS } from '../../install/sample';
import { scratchRepository } from '../../support/scratch';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

describe('the installed VSIX', () => {
  const shop = scratchRepository(SAMPLE);
  let bench: Workbench;

  before(async () => (bench = await openWorkbench(shop.root)));
  after(() => bench.close());

  for (const [plan, member] of Object.entries(WRONG_MEMBERS)) {
    it(`audits ${plan} with its parser, and writes the page`, async () => {
      await bench.openFile(plan);
      await bench.palette('Planproof: Audit plan');
      await bench.panel
        .locator('.item', { hasText: member })
        .locator('.item-text > b', { hasText: 'missing' })
        .waitFor();
      await eventually(() => assert.ok(shop.read('diagrams/plan-review.html').includes(member)));
    });
  }
});
