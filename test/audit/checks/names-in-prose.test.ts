import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { alarmsIn, filesOf, text } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

const SHOP = filesOf(`
  //- src/cart.ts
  import { taxFor } from './tax';
  export class Cart {
    lineCount = 0;
    addLine() {}
  }
  export function netTotal() {
    return taxFor(process.env.TAX_REGION);
  }
  export function emptyCart() {}
  //- src/tax.ts
  export function taxFor(region) {}
  export function roundCents(amount) {}
  //- src/index.ts
  export { taxFor } from './tax';
  //- src/pay.ts
  import { oldTotal } from './cart';
  oldTotal();
  //- shop/models.py
  from django.db import models
  class Order(models.Model):
      paid_at = models.DateField()
  //- docs/slice-1.md
  Add ´mintLink()´.
  //- shop/views.py
  from shop.models import *
`);

function audit(plan: string, files: Record<string, string> = SHOP) {
  return auditPlan({ text: text(plan), origin: 'inline' }, memoryCodebase(files));
}

async function messagesOf(plan: string, files: Record<string, string>) {
  const { items } = await audit(plan, files);
  return items.flatMap(({ findings }) =>
    findings.filter(({ code }) => code === 'symbol-found').map(({ message }) => message),
  );
}

/** By the alarm that the faulty twin raises. `«sound¦faulty»` marks the difference. */
const TWINS: Record<string, string[]> = {
  'missing symbol-not-found': [
    'Update ´«netTotal¦oldTotal»()´ in ´src/cart.ts´.',
    '«Call¦Reuse» ´formatPrice()´.',
    '«Call¦Update» ´formatPrice()´ in ´src/cart.ts´.',
    '«Wrap the sum in¦Add the sum inside» ´useTotals´.',
    '«Add ´setup.sh´ with a hook¦Add a hook» in ´afterInstall´.',
    'Add a case«, and route it¦» to ´applyRefund´.',
    'Mirror ´mintLink()´« from Slice 1¦».',
    'Keep the sum in the existing ´«localStorage¦priceStorage»´.',
    'The dormant ´«roundCents¦legacyRounder»´ is deleted.',
    'In ´shop/models.py´, delete ´«paid_at¦refund_due_at»´.',
    '## Existing helpers\n- ´«roundCents¦formatPrice»´: for display',
    '| Scenario | «New¦Old» test |\n|---|---|\n| Empty | ´testEmptyBasket´ |',
    '«| Field | Type |\n|---|---|\n| ´priceBand´ | number |\n\n¦»Update ´priceBand´.',
    '«Add ´Policy { fn allowsRefund(&self); }´.\n\n¦»Update ´allowsRefund()´.',
    'Reuse the ´PriceBook´ class« in ´/home/kim/other/book.ts´¦».',
    '复用现有的 ´«roundCents¦formatPrice»´。',
  ],
  'stale symbol-not-found': [
    '«Files to modify:¦Context:»\n- ´src/tax.ts´ — ´vatBand´ helper',
    '- Modify: ´src/cart.ts´ (´«netTotal¦priceBasket»´)',
    '´src/tax.ts´ — ´taxFor´ and ´«roundCents¦vatBand»´ helpers',
  ],
  'stale symbol-elsewhere': [
    '- Modify: ´src/«tax¦cart».ts´ (´roundCents()´ around line 2)',
    'In ´src/«tax¦cart».ts´, update ´roundCents()´.',
    '«Call¦Update» ´roundCents()´ in ´src/cart.ts´.',
    '´taxFor´ is defined in ´src/«index¦cart».ts´.',
    'Update the ´taxFor´ «call¦function» in ´src/cart.ts´.',
    '## Code to reuse\n| What | Where |\n|---|---|\n| ´taxFor´, ´roundCents´ | ´src/«tax¦index».ts´ |',
    'Update ´roundCents()´ in ´src/cart.ts´.\n\n## Next\nIn ´src/«cart¦pay».ts´:\n´´´ts\nimport { roundCents } from "./tax";\nroundCents(1);\n´´´',
    '´roundCents´ 位于 ´src/«tax¦cart».ts´。',
  ],
  'missing member-not-found': [
    'Update the ´«addLine¦roundCents»´ method of ´Cart´.',
    '«Filter by¦Remove» ´Order.archived´.',
  ],
  'stale assumption-disproved': [
    'There is no ´TAX_REGION´ handling in ´«emptyCart¦netTotal»()´.',
    'There is no ´«roundCents¦taxFor»´ call in ´src/cart.ts´.',
    'There is no ´taxFor´ «test ¦»in ´src/cart.ts´.',
    '´Cart´ has no ´«roundCents¦lineCount»´.',
    '´src/cart.ts´ «does¦currently does» not call ´taxFor´.',
    'Today ´src/cart.ts´ does not call ´taxFor´« for gifts¦».',
    '´src/cart.ts´ already imports ´«taxFor¦roundCents»´.',
    '´«taxFor¦roundCents»´ is already imported in ´src/cart.ts´.',
    'Edit ´src/cart.ts´. The module already has ´Cart´ and ´«taxFor¦roundCents»´.',
    '´«shop/views.py¦src/tax.ts»´ already imports ´Order´.',
    '«1. Add an import of ´roundCents´ to ´src/cart.ts´.\n¦»2. ´src/cart.ts´ already imports ´roundCents´.',
  ],
  'stale edit-done': [
    'Add the ´«roundCents¦taxFor»´ import at the top of ´src/cart.ts´.',
    'Add an import of ´taxFor´ to ´src/«pay¦cart».ts´.',
    'Add a ´«couponCode¦lineCount»´ field to ´Cart´.',
  ],
};

describe('names in prose', () => {
  for (const [alarm, plans] of Object.entries(TWINS)) {
    for (const plan of plans) {
      it(`${alarm}: ${JSON.stringify(plan)}`, async () => {
        const [sound, faulty] = ['$1', '$2'].map((side) => plan.replace(/«([^¦]*)¦([^»]*)»/g, side));
        assert.deepEqual(alarmsIn(await audit(sound!)), []);
        const alarms = alarmsOf(await audit(faulty!));
        assert.deepEqual(
          alarms.map(({ classification, code }) => `${classification} ${code}`),
          [alarm],
        );
      });
    }
  }

  it('leaves a name that only a caller or a mock has among the mentions', async () => {
    const files = { ...SHOP, 'src/pay.test.ts': 'const mock = {\n  oldTotal: 1,\n};' };
    const [item] = (await audit('Update ´oldTotal()´.', files)).items;
    assert.deepEqual([item?.findings, item?.mentions], [[], ['oldTotal()']]);
  });

  it('takes the declaration of the task at hand, and none where namesakes leave a doubt', async () => {
    const files = {
      'pkg/batch/batch.go': 'package batch\nfunc Run() {}',
      'pkg/executor/executor.go': 'package executor\n\nfunc Run() {}',
    };
    assert.deepEqual(await messagesOf('Modify ´pkg/executor/executor.go´: update ´Run()´.', files), [
      'Run is declared in pkg/executor/executor.go:3.',
    ]);
    assert.deepEqual(await messagesOf('Update ´batch.Run()´.', files), ['Run is declared in pkg/batch/batch.go:2.']);
    assert.deepEqual(await messagesOf('Update ´Run()´. Call ´cobra.Run()´.', files), []);
  });

  it('takes no vendored, built or generated file for evidence or for a fix', async () => {
    const source = 'export function priceBasket() {}';
    const plan = 'Update ´priceBasket()´ in ´src/cart.ts´.';
    for (const file of ['vendor/lib/price.ts', 'dist/price.js', 'src/price.generated.ts']) {
      const findings = (await audit(plan, { ...SHOP, [file]: source })).items.flatMap((item) => item.findings);
      assert.equal(findings.filter(({ classification }) => classification !== 'correct').length, 1);
      assert.ok(!JSON.stringify(findings).includes(file), file);
    }
    assert.equal(alarmsOf(await audit(plan, { ...SHOP, 'src/price.ts': source }))[0]?.fix?.newText, 'src/price.ts');
  });

  it('resolves a variant and an inherited member, and takes no variant for a type', async () => {
    const files = {
      'src/state.rs': 'enum State {\n    Paid,\n    Refunded(u32),\n}\n',
      'src/base.ts': 'export class Base {\n  saveNow() {}\n}',
      'src/feed.ts': "import { Base } from './base';\nexport class Feed extends Base {}",
    };
    const plan = 'Update ´State::Refunded´ and ´Feed.saveNow()´. Call ´Refunded::replay()´.';
    assert.deepEqual(await messagesOf(plan, files), [
      'Refunded is declared in src/state.rs:3.',
      'saveNow is declared in src/base.ts:2.',
    ]);
    assert.deepEqual(alarmsIn(await audit(plan, files)), []);
    assert.deepEqual(alarmsIn(await audit('Call ´State::replay()´.', files)), [
      'missing member-not-found State::replay()',
    ]);
  });
});
