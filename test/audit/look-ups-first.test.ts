import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { alarmsOf } from '../../src/audit/decision';
import { decisionLook, rationaleOf, statusOf } from '../../src/report/looks';
import { memoryCodebase } from '../support/memory';

const FILES = {
  'src/tax.ts': 'export function taxFor(net: number) {\n  return net / 5;\n}\n',
  'src/till.ts': "import { taxFor } from './tax';\n\nexport const due = taxFor(1);\n",
};
const WRONG_CALL = '1. Add to `src/tax.ts`:\n\n```ts\nexport const twice = taxFor(1, 2);\n```\n';

const audit = (text: string, lookUpsOnly: boolean) =>
  auditPlan({ text, origin: 'inline' }, memoryCodebase(FILES), { lookUpsOnly });

describe('an audit of the look-ups alone', () => {
  for (const [what, plan, statuses] of [
    ['a block', WRONG_CALL, ['correct', 'unchecked']],
    ['a removal', '1. Delete `src/tax.ts`.\n', ['unchecked']],
  ] as const) {
    it(`claims nothing of ${what} that the dry run will object to`, async () => {
      const [first, whole] = [await audit(plan, true), await audit(plan, false)];
      assert.deepEqual(first.items.map(statusOf), statuses);
      assert.deepEqual([decisionLook(first).label, decisionLook(first).tone], ['Checking the code', 'neutral']);
      assert.match(rationaleOf(first), /^No look-up holds the plan back\. The dry run/);
      assert.deepEqual([whole.decision, whole.pending], ['revise', undefined]);
    });
  }

  it('has the alarms that need no dry run', async () => {
    const first = await audit(`${WRONG_CALL}\n2. Modify \`src/nowhere.ts\`.\n`, true);
    assert.deepEqual(
      alarmsOf(first).map(({ code }) => code),
      ['file-not-found'],
    );
    assert.equal(decisionLook(first).label, 'Reject so far');
  });

  it('is the whole audit where nothing waits for a dry run', async () => {
    const plan = '1. Modify `src/tax.ts`.\n2. Create `src/receipt.ts`.\n';
    assert.deepEqual(await audit(plan, true), await audit(plan, false));
  });
});
