import { filesOf, numberedLines } from '../../support/check';
import { testTwins } from '../../support/twins';

const SHOP = {
  ...filesOf(`
    //- src/cart.ts
    import { taxFor } from './tax';
    export function netTotal(node, state) {
      node.emit('cart:updated', 'data-cart-id', 'badge-' + state);
      return taxFor(node.dataset.lineCount);
    }
    //- src/tax.ts
    export function taxFor(region) {}
    export function roundCents(amount) {}
    //- tests/test_cart.py
    def test_empty():
        pass
    class TestCart:
        def test_full(self):
            pass
    //- e2e/cart.spec.ts
    test('adds a line', () => {});
    //- skills/pay.md
    ---
    usage-hint: pay
    ---
    //- till/src/lib.rs
    pub mod channel;
    //- api/src/channel.rs
    pub struct Channel;
  `),
  'till/src/channel.rs': numberedLines(120, {
    10: 'fn send_receipt() {}',
    40: 'let basket = Basket::default();',
    70: 'Event::Refund(amount) => pay(amount),',
    100: 'let till = Till::default();',
  }),
};

const TWINS: Record<string, string[]> = {
  'stale line-mismatch': [
    'Modify ´api/src/channel.rs´ and ´till/src/lib.rs´.\n\nSee ´send_receipt´ (´channel.rs:«10¦90»´).',
    'It starts empty (´Basket::default()´, ´till/src/channel.rs:«40¦100»´), unlike the type (´api/src/channel.rs:1´).',
    'Log it in the ´Event::Refund´ match arm (´till/src/channel.rs:«70¦20»´).',
  ],
  'stale assumption-disproved': ['´«taxFor¦roundCents»´ is an existing helper (already imported in ´src/cart.ts´).'],
  'missing tests-not-found': [
    'Run ´pytest tests/test_cart.py::«¦TestCart::»test_empty´.',
    'Run ´pytest tests/test_cart.py::«TestCart::¦»test_full´.',
    'Add to ´tests/test_cart.py´:\n´´´python\ndef test_refund(«self¦»):\n    pass\n´´´\nRun ´pytest tests/test_cart.py::TestCart::test_refund´.',
    'Verify that the «new¦existing» specs pass:\n´´´sh\nnpx playwright test e2e/pay.spec.ts\n´´´\nThe suite has ´e2e/pay.spec.ts´.',
  ],
  'stale folder-not-found': [
    'Run ´grep -rn "tax" till/«src¦lib»/´.',
    '«Create ´till/lib/tax.rs´. ¦»Run ´rg -g "*.rs" tax till/lib/´.',
    'Run ´grep -rn «till/lib/ src¦-e tax till/lib/»´.',
  ],
  'stale file-not-found': ['Run ´grep -n taxFor src/«tax¦duty».ts´.'],
  'stale symbol-not-found': [
    'Replace ´data-«cart¦basket»-id´ with ´data-order-id´.',
    'Listen to the existing ´cart:«updated¦emptied»´ event.',
    'Drop ´usage-«hint¦note»´ from the skills.',
    'Remove ´data-line-«count¦price»´.',
    'Remove ´.«badge¦banner»-sold´.',
    '«Add a ´pay-later´ class.\n\n¦»Remove ´pay-later´.',
  ],
  'missing symbol-not-found': [
    'Modify ´src/tax.ts´. The sum goes through ´«metadata¦tax».roundCent´.',
    'Update ´«netTotal¦priceBasket»()´ in ´src/cart.ts´:\n´´´ts\nexport function «netTotal¦priceBasket»(node, state) {}\n´´´',
    '«Add¦Update» ´priceBasket()´ in ´src/cart.ts´:\n´´´ts\nexport function priceBasket() {}\n´´´',
  ],
};

describe('claims in prose', () => testTwins(SHOP, TWINS));
