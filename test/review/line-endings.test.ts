import assert from 'node:assert/strict';
import { planOnDisk } from '../../src/review/plan-document';
import { rewriteFile } from '../../src/review/workspace-file';
import { scratchFolder } from '../support/scratch';

describe('a review and mixed line endings', () => {
  it('keeps the ending of each line of the plan, revised or not', async () => {
    const folder = scratchFolder({ 'plan.md': 'a\r\nb\nc\r\nd\ne' });
    await planOnDisk(folder.path('plan.md'), folder.root).replace('a\nb\nc\nd\ne', 'a\nB\nc\nnew\nd\ne');
    assert.equal(folder.read('plan.md'), 'a\r\nB\nc\r\nnew\r\nd\ne');
  });

  it('keeps them in the other files that it rewrites', async () => {
    const folder = scratchFolder({ 'log.md': 'a\nb\r\nc\r\n' });
    await rewriteFile(folder.path('log.md'), folder.root, (text) => `${text.replace('a', 'A')}d\n`);
    assert.equal(folder.read('log.md'), 'A\nb\r\nc\r\nd\r\n');
  });
});
