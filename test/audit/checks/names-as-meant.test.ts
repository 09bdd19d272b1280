import { filesOf } from '../../support/check';
import { testTwins } from '../../support/twins';

const SHOP = filesOf(`
  //- package.json
  { "dependencies": {} }
  //- src/cart.ts
  import { taxFor } from './tax';
  export function netTotal(cart) {
    return taxFor(cart.region);
  }
  //- src/tax.ts
  export function taxFor(region) {}
  //- src/rates.ts
  export const rates = [];
  //- docs/cart.md
  The cart sums its lines.
`);

const RENAMED = '### Task 1: Rename\n\n- Rename ´netTotal´ → ´subtotalOf´\n\n### Task 2: Callers\n\n';

describe('a name is read as it is meant', () =>
  testTwins(SHOP, {
    'risky used-after-removed': [
      `${RENAMED}- «Replace ´netTotal(cart)´ → ´subtotalOf(cart)´¦Update ´netTotal(cart)´ to round»`,
      `${RENAMED}- «Replace the ´netTotal(cart)´ call with the new one¦Change ´netTotal(cart)´ to round»`,
      `${RENAMED}- Replace ´netTotal´ with «´subtotalOf´¦a faster loop»`,
    ],
    'risky breaks-constraint': ['No new dependencies.\n\n1. Add ´slugify´ as a package« function¦».'],
    'risky removed-file-in-use': [
      '| Route | «Served by¦Change» |\n|---|---|\n| Checkout | ´src/tax.ts´ → ´src/«rates¦duty».ts´ |',
      '| Part | Module |\n|---|---|\n| Tax«¦, renamed for the new law» | ´src/tax.ts´ → ´src/duty.ts´ |',
    ],
    'missing file-not-found': [
      '- Modify: ´docs/cart.md´\n\nIn the layout, extend «the ´till.ts´ line¦´till.ts´»:',
      'Extend the ´src/«cart¦till».ts´ line that sums.',
      '**Spec:** ´«docs/cart¦design/till».md´ sections 2 and 3',
      'Spec: ´«test/till.spec.ts¦docs/till.md»´',
      'Design spec: ´docs/till.md´« (to be written)¦»',
      'Spec: ´docs/till.md´«\n\n1. Create ´docs/till.md´.¦»',
    ],
  }));
