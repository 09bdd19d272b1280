import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { filesOf, text } from '../../support/check';
import { memoryCodebase } from '../../support/memory';
import { testTwins } from '../../support/twins';

const filler = (count: number) => 'step();\n'.repeat(count);
const SHOP = {
  ...filesOf(`
    //- package.json
    { "name": "till", "scripts": { "test": "mocha" } }
    //- src/cart.ts
    export class Basket {
      lines = [];
    }
    export function setDiscount(cart) {
      return { rate: 1 };
    }
    //- src/cart.test.ts
    it('adds up', () => {});
    //- src/tax.ts
    export function taxFor(region) {}
    //- server/store.py
    class Basket:
        def grand_total(self):
            pass
  `),
  'src/live/client.ts': filler(10),
  'src/http/client.ts': filler(90),
  'src/jobs.ts': `// Sets state='lost' at the end.\nconst limit = 10 * 60;\n${filler(60)}save({ state: 'lost' });\n`,
  'src/view.rs': `struct Shelf;\n${filler(60)}impl Shelf {\n}\n`,
};
const task = (number: number, body: string) => `### Task ${number}: Work\n\n${body}\n\n`;

describe('a weak reading raises no alarm', () => {
  testTwins(SHOP, {
    'missing member-not-found': [
      task(1, '- Modify: ´src/cart.ts´') + task(2, 'Call ´Basket.«grand_total¦taxFor»()´ once.'),
    ],
    'missing symbol-not-found': [
      task(1, 'A receipt carries ´{ id, «till_digest¦stamp» }´.') +
        task(2, 'In ´src/tax.ts´, update ´till_digest´ to be shorter.'),
      task(1, '- Modify: ´src/cart.ts´\n\nAdapt the ´«getDiscount¦setDiscont»´ name.'),
    ],
    'stale symbol-not-found': [
      '## Context\n\nUses existing ´«node:timers¦cart:emptied»´.\n\n- Modify: ´src/cart.ts´',
      '## Context\n\nOne «clippy warning¦oddity» is known: ´type_depth´ at ´src/view.rs:1´.',
    ],
    'stale line-past-end': [
      task(1, '- Modify: ´src/live/client.ts´') + task(2, 'See ´client.ts:«80¦300»´.'),
      task(1, '- Modify: ´src/«http¦live»/client.ts´\n\nSee ´client.ts:80´.'),
      task(1, 'Pass the rate (in scope at line 80)«; then¦» in ´src/tax.ts´ update the call.'),
    ],
    'stale line-mismatch': [
      task(1, "Remove ´«state='lost'¦limit = 10 * 60»´ at ´src/jobs.ts:63´."),
      task(1, 'Update ´impl Shelf´ at ´src/view.rs:«62¦1»´.'),
    ],
    'stale quote-not-found': [
      task(1, 'In ´src/cart.ts´, find:\n\n´´´ts\nreturn { rate: «<the usual flat rate>¦2», flat };\n´´´'),
      task(
        1,
        '«Replace ´src/cart.ts:4-6´¦Open ´src/cart.ts´». Remove the rate:\n\n´´´ts\nexport function setDiscount(cart) {\nreturn none;\n´´´',
      ),
    ],
    'missing file-not-found': [
      '## Slice A\n\n- «Add¦Modify»: ´src/fees.ts´\n\n## Slice B\n\n- Modify: ´src/fees.ts´',
      task(1, '´´´ts\n// src/«fees¦dues».ts(stub)\nexport {};\n´´´') + task(2, '- Modify: ´src/fees.ts´'),
      '- «Prerequisite¦Note»: the split that brings ´src/ui/board.ts´.\n\n' + task(1, '- Modify: ´src/ui/grid.ts´'),
      '## Context\n\n- ´«kernel/core¦src»/session.ts:12´ refuses it.\n- ´src/cart.ts´ adds it up.',
      task(1, '- Reference: «git history of ¦»´src/fees.ts´\n- Modify: ´src/cart.ts´'),
    ],
    'unsupported outside-workspace': [
      task(1, '- Create: ´src/live/feed.ts´') + task(2, '- Modify: ´../../«src¦till»/live/feed.ts´'),
    ],
    'missing script-not-found': [task(1, '´´´sh\n«cd /Users/ann/code/backend\n¦»npm run bundle\n´´´')],
    'risky used-before-created': [
      task(1, 'Columns:\n\n- ´«paid_at¦sold_at» timestamp´') +
        task(2, 'Update ´paid_at´ on each sale.') +
        task(3, 'Create ´paid_at´.'),
    ],
    'stale line-past-end tax.ts': [
      '## Context\n\nOf the two repos, pay-gateway signs: ´pay-gateway/src/mint.ts:12´.\n\n' +
        '## What «pay-gateway¦the till» sends\n\nSee ´tax.ts:300´.',
    ],
  });

  it('holds a quote that no file has against the one that its task edits', async () => {
    const files = '- Modify: ´src/cart.ts´\n- Test: ´src/cart.test.ts´';
    const plan = text(task(1, `${files}\n\nChange ´const cap = { most: 3 }´ to ´const cap = { most: 4 }´.`));
    const { items } = await auditPlan({ text: plan, origin: 'inline' }, memoryCodebase(SHOP));
    const stale = items.flatMap(({ findings }) => findings).filter(({ code }) => code === 'quote-not-found');
    assert.deepEqual(
      stale.map(({ target }) => target),
      ['src/cart.ts'],
    );
  });
});
