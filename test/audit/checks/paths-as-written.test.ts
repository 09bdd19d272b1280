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
  'src/app/(admin)/page.tsx': 'export default function Page() {}\n',
  'config.toml.example': numberedLines(50),
  'test/test_cart.py': 'def test_total():\n    pass\n',
  'src/long.css': numberedLines(200),
  'src/search.ts': `export function findRows({\n  query,\n}: {\n  query: string;\n}): Rows {\n${'  step();\n'.repeat(60)}}\n${numberedLines(60)}`,
};

describe('paths and lines as plans write them', () => {
  testTwins(SHOP, {
    'missing file-not-found': [
      '«Create or update¦Update»:\n\n- ´src/coupons.ts´',
      'Modify src/app/(admin)/«page¦view».tsx to show the fees.',
      'Modify [the page](src/app/(admin)/«page¦view».tsx).',
      '- Modify: ´«config¦other».toml.example´',
      'Do not touch:\n\n- ´«src¦lib»/cart.ts´',
      '## Tarefa 1: Criar as taxas\n\n**Arquivos:**\n\n- «Testar¦Modificar»: ´test/fees.test.ts´',
      '- Modify: ´«lib.rs/fees.rs¦lib.rs/tolls.rs»´',
      '## Context\n\n- Errors «typically ¦»live in ´src/errors.ts´.',
    ],
    'risky file-exists': [
      '- ´test/cart.test.ts´ — new «tests¦file»',
      '- Create: ´core/«Cargo.toml¦tolls.rs»´\n- Create: ´core/src/lib.rs´\n- Test: ´core/src/fees.rs´\n- Test: ´core/src/tax.rs´',
    ],
    'unsupported outside-workspace': ['- Modify: ´../../«src¦till/src»/cart.ts´'],
    'unsupported other-repository': [
      ['rates', 'rules', 'zones'].map((name) => `- ´«src/app¦web/app»/fees/${name}.ts´`).join('\n'),
    ],
    'risky removed-file-in-use': [
      '- ´src/cart.ts´：迁移«、规范化和汇总¦»。',
      'Delete these:\n\n| Rule | Why |\n|---|---|\n| ´.total´ | ´src/cart.ts´« never sets it¦» |',
    ],
    'stale line-past-end': [
      '´src/view.ts:1´« relies on the rule at ´:150´¦ and ´src/view.ts:150´ agree».',
      'Update ´src/cart.ts´ (´netTotal()´ around line «1¦48»).',
      'Update ´src/view.ts´ «as the snippet in the guide shows ¦»(near line 116).',
      '### Task 1: Update ´config.toml.example´\n\nReplace the fees (lines «32-40¦132-140»).',
    ],
    'stale quote-not-found': [
      "In ´src/view.ts´, add the import of the tax. Find:\n\n´´´ts\nimport { netTotal } from './cart';\n" +
        "import { taxFor } from './tax';\n´´´«¦\n\nReplace with:\n\n´´´ts\nexport {};\n´´´»",
    ],
    'risky breaks-constraint': [
      'We take ´«fastCSV¦leftPad»´. No other new dependencies.\n\n### Task 1: Export\n\nRun ´npm install fastcsv´.',
    ],
    'missing tests-not-found': ['Run ´pytest test/test_«x¦fees».py::test_«y¦sum»´.'],
    'risky step-not-found': [
      '| ID | Task | Depends on |\n|---|---|---|\n| T1 | Fees | none |\n| T2 | Tax | none |\n| T3 | Total | T1-«T2¦T9» |',
    ],
    'stale line-mismatch': ['Change ´findRows´ at ´src/search.ts:«50¦110»´.'],
  });
});
