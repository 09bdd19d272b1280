import { filesOf, numberedLines } from '../../support/check';
import { testTwins } from '../../support/twins';

const SHOP = {
  ...filesOf(`
    //- Cargo.toml
    [package]
    name = "till"
    //- src/lib.rs
    pub fn open_till() {}
    //- src/fees.rs
    pub fn fee_for() {}
    //- src/tax.rs
    pub fn tax_for() {}
    //- src/cart.ts
    export function netTotal(cart) {}
    //- src/view.ts
    import { netTotal } from './cart';
    //- test/cart.test.ts
    it('adds up', () => {});
  `),
  'src/long.css': numberedLines(200),
  'src/search.ts': `export function findRows({\n  query,\n}: {\n  query: string;\n}): Rows {\n${'  step();\n'.repeat(60)}}\n${numberedLines(60)}`,
};

describe('paths and lines as plans write them', () => {
  testTwins(SHOP, {
    'missing file-not-found': [
      '«Create or update¦Update»:\n\n- ´src/coupons.ts´',
      '- Modify: ´«lib.rs/fees.rs¦lib.rs/tolls.rs»´',
      '## Context\n\n- Errors «typically ¦»live in ´src/errors.ts´.',
    ],
    'risky file-exists': [
      '- ´test/cart.test.ts´ — new «tests¦file»',
      '- Create: ´core/«Cargo.toml¦tolls.rs»´\n- Create: ´core/src/lib.rs´\n- Test: ´core/src/fees.rs´\n- Test: ´core/src/tax.rs´',
    ],
    'unsupported outside-workspace': ['- Modify: ´../../«src¦till/src»/cart.ts´'],
    'risky removed-file-in-use': [
      'Delete these:\n\n| Rule | Why |\n|---|---|\n| ´.total´ | ´src/cart.ts´« never sets it¦» |',
    ],
    'stale line-past-end': [
      '### Task 1: Style\n\n- Modify: ´src/long.css´\n\n´src/view.ts:1´ relies on the rule at ´:«150¦250»´.',
    ],
    'stale line-mismatch': ['Change ´findRows´ at ´src/search.ts:«50¦110»´.'],
  });
});
