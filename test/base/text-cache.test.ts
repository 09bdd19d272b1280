import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { cached } from '../../src/base/collections';
import { AUDITS_KEPT, textCache } from '../../src/base/text-cache';
import { memoryCodebase } from '../support/memory';

describe('a cache of texts', () => {
  it('lets go of what recent audits have not used, and keeps what they have', async () => {
    const cache = textCache<string, string>({ max: 10_000 });
    let computed = 0;
    for (let key = 0; key < 3 * AUDITS_KEPT; key++) {
      await auditPlan({ text: '1. Modify `a.ts`.\n', origin: 'inline' }, memoryCodebase({ 'a.ts': '' }));
      cached(cache, 'the same each time', () => String(++computed));
      cache.set(`typed ${key}`, 'once');
    }
    assert.equal(computed, 1);
    assert.ok(cache.size <= 2 * AUDITS_KEPT + 1, String(cache.size));
  });
});
