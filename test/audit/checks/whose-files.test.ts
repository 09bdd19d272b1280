import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { check, codesOf, filesOf } from '../../support/check';
import { memoryCodebase } from '../../support/memory';
import { testTwins } from '../../support/twins';

const SHOP = filesOf(`
  //- package.json
  { "name": "@shop/till", "scripts": { "test": "mocha" } }
  //- Cargo.toml
  [package]
  name = "till"
  //- src/lib.rs
  pub fn open_till() {}
  //- src/main.rs
  fn main() {}
  //- data/rates.csv
  //- src/cart.ts
  export function netTotal(cart) {}
  //- src/tax.ts
  export function taxFor(region) {}
`);
const task = (number: number, body: string) => `### Task ${number}: Work\n\n${body}\n\n`;

describe('whose file a path is', () => {
  testTwins(SHOP, {
    'missing file-not-found': [
      '## Context\n\n- «Of the two repos, pay-gateway signs it: ´pay-gateway/¦´»src/mint.ts:12´.\n- ´src/cart.ts´ adds it up.',
      task(
        1,
        'In the ´shop-till´ repo, run ´mocha spec/fees.js´ «once it is there¦and see».\n\n- Test: ´spec/fees.js´«¦\n- Modify: ´src/fees.ts´»',
      ),
      '## Context\n\n- «In the ´pay-gateway´ repo, ¦»´src/«jobs/¦»mint.ts:12´ signs it.\n- ´src/cart.ts´ adds it up.',
      task(1, '- Modify: ´«Cargo.lock¦Rocket.toml»´'),
      task(1, '´´´sh\nnpm create vite «.¦admin»\n´´´') + task(2, '- Modify: ´vite.config.ts´'),
      task(1, '´src/ui.rs´ starts empty«:\n\n´´´rust\n// later\n´´´¦.»') + task(2, '- Modify: ´src/ui.rs´'),
      '| File | Changes |\n|---|---|\n| ´src/fees.ts´ | «NEW - the fee table and its rounding¦Modify» |',
      task(1, '- Move: ´src/*´ → ´«till¦shop»/src/*´') + task(2, '- Modify: ´till/src/jobs/mint.ts´'),
    ],
    'missing file-not-found data/': [
      task(1, 'Add to ´src/cart.ts´:\n\n´´´ts\nexport const LOG = "data/«sales¦other».csv";\n´´´') +
        task(2, 'Update ´data/sales.csv´ by a trial run.'),
    ],
    'stale file-not-found': ['<context>\n@src/«01-SUMMARY¦RESEARCH».md\n</context>\n\n- Modify: ´src/cart.ts´'],
    'unsupported outside-workspace': ['- Modify: ´/«Cargo¦other».toml´'],
    'risky file-exists': [
      task(1, '- Create: ´«ffi/¦»src/lib.rs´\n- Create: ´ffi/src/main.rs´\n\nCreate ´src/lib.rs´ with ´start_bridge´.'),
      '- ´src/cart.ts´: create«, fill and empty baskets¦». It has ´emptyBasket´.',
    ],
    'risky used-after-removed': [
      task(1, '- Delete: ´src/tax.ts´') +
        task(2, '**«Create¦Tidy» a stub ´tax.ts´:**\n\n- Update ´src/tax.ts´ to throw.'),
      task(1, '«Move ´netTotal´ to a module of its own¦Rename ´netTotal´ to ´netSum´».') +
        task(2, 'Update ´netTotal´.'),
    ],
    'missing script-not-found': [task(1, '- Modify: ´package.json´\n\n«Adds¦Run» ´npm run smoke´ for the release.')],
    'missing build-target-not-found': ['Check ´@«shop¦store»/till´ with ´pnpm --filter @«shop¦store»/till test´.'],
  });

  it('checks nothing in a section about another repository, and says so once', async () => {
    const report = await check(`
      //- plan.md
      # Fees
      The server is in the ´fee-server´ repo.
      ## Server (fee-server)
      - Modify: ´api/fees/table.ts´
                 ^^^^^^^^^^^^^^^^^ unsupported other-repository
      - Call the existing ´loadRates()´, then run ´npm run migrate´.
      ## Till
      - Modify: ´src/cart.ts´
      - Modify: ´src/fees.ts´
                 ^^^^^^^^^^^ missing file-not-found
      //- package.json
      { "scripts": { "test": "mocha" } }
      //- src/cart.ts
    `);
    assert.equal(report.items.find(({ text }) => text.includes('loadRates'))?.checked, false);
  });

  it('does not take a module that lacks its import for a crate', async () => {
    const lacksCrate = async (path: string) => {
      const text = `- Modify: \`src/lib.rs\`\n\n\`\`\`rust\npub fn kind() { let _ = ${path}; }\n\`\`\``;
      const report = await auditPlan({ text, origin: 'inline' }, memoryCodebase(SHOP));
      return codesOf(report).includes('dependency-not-found');
    };
    assert.equal(await lacksCrate('middleware::NONE'), false);
    assert.equal(await lacksCrate('chrono::MIN'), true);
  });

  it('tells of the edits in a sibling folder once', () =>
    check(`
    //- plan.md
    - Modify: ´../server/src/a.ts´
               ^^^^^^^^^^^^^^^^^^ unsupported outside-workspace: 1 more path
    - Modify: ´../server/src/b.ts´
    //- src/cart.ts
  `));

  it('says once that most of the new files are there, and approves no overwriting of them', async () => {
    const report = await check(`
    //- plan.md
    - Create: ´src/a.ts´ with ´readAll´
               ^^^^^^^^ stale plan-done: Either its work is done
    - Create: ´src/b.ts´ with ´writeAll´
    //- src/a.ts
    export const one = 1;
    //- src/b.ts
    export const two = 2;
  `);
    assert.equal(report.decision, 'revise');
  });

  it('lists the other lines of a missing file at the first', () =>
    check(`
    //- plan.md
    - Modify: ´src/fees.ts´
               ^^^^^^^^^^^ missing file-not-found: Also at line 2.
    - Modify: ´src/fees.ts´
               ^^^^^^^^^^^ missing file-not-found
    //- src/cart.ts
  `));
});
