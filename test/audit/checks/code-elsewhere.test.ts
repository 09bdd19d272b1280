import { filesOf } from '../../support/check';
import { testTwins } from '../../support/twins';

const SHOP = filesOf(`
  //- Cargo.toml
  [package]
  name = "till"
  //- src/lib.rs
  pub mod coins;
  pub mod till;
  //- src/coins.rs
  pub struct CoinRoll;
  //- src/till.rs
  pub fn open_till() {}
  #[cfg(test)]
  mod tests {
      use crate::coins::CoinRoll;
      fn sample_roll() -> Option<CoinRoll> { None }
  }
  //- composer.json
  { "autoload": { "psr-4": { "App\\\\": "src/" } } }
  //- src/Till.php
  <?php
  namespace App;
  class Till {}
  //- java/shop/Receipt.java
  package shop;
  public class Receipt {
      private static final StringBuilder OUT = new StringBuilder();
  }
  //- web/fees.ts
  export interface FeeRule { feeFor(total: number): number }
  export function checkFee(total: number, rate: number) {}
  export type FeeKind = 'flat';
  //- web/view.ts
  import { checkFee } from './fees';
  checkFee(1, 2);
  //- web/shop/FeeTable.ts
  import { checkFee } from '../fees';
  export interface FeeTableProps { rate: number }
  //- web/fees.test.ts
  import { it } from 'node:test';
  import { checkFee } from './fees';
  it('checks', () => checkFee(1, 2));
`);

const block = (language: string, code: string): string => `\n\n´´´${language}\n${code}\n´´´\n\n`;

describe('code that stands elsewhere, or is given in words', () => {
  testTwins(SHOP, {
    'stale import-missing': [
      `In ´src/till.rs´, add a roll to ´«sample_roll¦spare_roll»´:${block('rust', 'fn «sample_roll¦spare_roll»() -> Option<CoinRoll> { Some(CoinRoll) }')}`,
      `### Task 1: Table\n\n- «Create: ´web/admin/¦Modify: ´web/shop/»FeeTable.ts´\n\nThe props of FeeTable:${block('ts', 'export interface FeeTableProps { kind: FeeKind }')}`,
    ],
    'risky import-not-found': [
      `Create ´src/Gone.php´:${block('php', '<?php\nnamespace App;\n\n$isGone = «!class_exists¦make»(\\App\\OldTill::class);')}`,
    ],
    'risky code-name-not-found': [
      `Add to ´java/shop/Receipt.java´:${block('java', 'public record Line(String text) {}\n\npublic static void print(Line line) { «OUT.append¦appendLine»(line.text()); }')}`,
      `### Task 1: Waivers\n\nAdd to ´web/fees.test.ts´:${block('ts', "it('waives', () => { waiveSmallFee(1); });")}Expected: FAIL because the «waiver functions do not exist¦fee is wrong».`,
    ],
    'risky removed-file-in-use': [
      `### Task 1: Share\n\nMove ´web/fees.ts´ to ´web/shop/fees.ts´.${block('bash', '«cp¦mv» web/fees.ts web/shop/fees.ts')}`,
      '### Task 1: Tidy\n\n- Delete ´web/fees.ts´.\n- Ensure no «import references it¦fee is charged».',
    ],
    'risky signature-in-use': ['In ´web/fees.ts´, «add signature checks¦change the signature» to ´checkFee()´.'],
    'risky not-implemented': [
      `### Task 1: Flat fee\n\nCreate ´web/flat.ts´:${block('ts', "import type { FeeRule } from './fees';\nexport class FlatFee implements FeeRule {\n  constructor(readonly fee: number) {}\n}")}Then write «´feeFor´¦a test».`,
    ],
  });
});
