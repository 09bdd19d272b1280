import { filesOf } from '../../support/check';
import { testTwins } from '../../support/twins';

const FILLER = '\n'.repeat(30).replaceAll('\n', '  // filler\n');

const SHOP = filesOf(`
  //- src/cart.ts
  import { taxFor } from './tax';
  export function netTotal(cart) {
    return [cart.net, cart.fee].filter(Boolean).length > 0;
  }
  export function submit_order(cart) {}
${FILLER}  export function lastStep() {}
  //- src/tax.ts
  export function taxFor(region) {}
  //- src/main.go
  package main
  import (
    "fmt"
    "strings"
  )
  //- tests/CheckoutFlowTest.php
  <?php it('works', fn () => 1);
  //- game/player.lua
  local speed = 1
  //- settings.toml
  retries = 3
  //- src/settings.ts
  export interface Outputs { mail: { host: string } }
  export interface Settings { outputs: Outputs }
  //- .gitignore
  dist/
  //- src/till.ts
  export const TILL_LIMIT = 400;
  //- docs/guide.md
  There is **no** fee (yet).
  <limits>
${FILLER}  </limits>
${FILLER}  The end.
`);

const TASK = '### Task 1: Fees\n\n- Modify: ´src/cart.ts´\n\n';

describe('prose, as it is meant', () =>
  testTwins(SHOP, {
    'missing symbol-not-found': [
      `${TASK}«Create handler: ´function submit_gift_order(cart): void´¦Update ´submit_gift_order()´».`,
      `${TASK}Call it last in ´«netTotal¦grossAmount»()´.`,
      `${TASK}The ´«netTotal¦grossAmount»()´ (line 2) rounds twice.`,
      `${TASK}«Implement limits, and a mapping¦Add a limit» to ´LimitReachedError´.`,
      'Extend ´«CheckoutFlowTest¦RefundFlowTest»´ with a case for fees.',
      `${TASK}«Переименовать ´netTotal´ в¦Изменить» ´grossAmount´.`,
      '### Task 1: Speed\n\n- Modify: ´«game/player.lua¦src/cart.ts»´\n\nInspect ´get_children()´ first.',
    ],
    'stale symbol-not-found': [
      '«### Task 1: Jobs¦## Background»\n\n- «Modify: ¦»´src/tax.ts´ (´nightlyRefresh´)\n- ´nightlyRefresh´ runs at two.',
      '«- Modify ´src/tax.ts´ — ´nightlyRefresh´ job and its types.¦»\n- The job: ´nightlyRefresh´ in ´src/tax.ts´.',
    ],
    'stale member-not-found': [`${TASK}The host is ´Settings.«outputs.¦»mail.host´.`],
    'stale edit-done': [
      '## Files\n\n- ´src/tax.ts´ — add ´«feeFor¦taxFor»´, ´Levy´',
      'Add to ´.gitignore´:\n\n´´´\n# Output\n«coverage¦dist»/\n´´´',
    ],
    'stale assumption-disproved': [`${TASK}Use ´«taxFor¦roundCents»´ which is already imported.`],
    'stale line-mismatch': [
      '- Modify: ´src/cart.ts´ (´netTotal´, the rounding path at line «3¦34»)',
      '- Modify: ´src/cart.ts´ (after the ´netTotal´ «tests¦function» around line 34)',
      'Read ´docs/guide.md´, ´<limits>´ section line «25¦55».',
    ],
    'stale line-past-end': ['The sum is at «´:30´¦´src/tax.ts:30´», as ´src/tax.ts:1´ expects.'],
    'stale quote-not-found': [
      `${TASK}- Modify: ´src/till.ts´\n\nDelete this line from ´src/«till¦cart».ts´:\n\n´´´ts\nexport const TILL_LIMIT = 400;\n´´´`,
      'In ´src/till.ts´, the limit currently looks like:\n\n´´´ts\nexport const TILL_LIMIT = «400¦500»;\n´´´',
      'In ´docs/guide.md´, replace ´no «fee¦tax» (yet)´ with ´a fee (now)´.',
      'In ´src/cart.ts´, change from ´[].«filter¦map»(Boolean).length > 0´ to ´count(cart, 2)´.',
      '### Task 1: Retry\n\n- Modify: ´«src/cart.ts¦settings.toml»´\n\nFind the setting:\n\n´´´toml\ntimeout = 30\n´´´',
      '- Modify: ´src/main.go´\n\n´´´go\n// Before:\nimport "«strings¦strconv»"\n// After:\nimport "bytes"\n´´´',
    ],
    'risky breaks-constraint': [
      `## Constraints\n\n- «Never add logging to¦Never modify» ´src/tax.ts´, ´src/cart.ts´.\n\n${TASK}`,
      `## Constraints\n\n- Do not modify ´src/cart.ts«:2-4¦»´.\n\n${TASK}`,
      '## Constraints\n\n- Do not modify ´src/tax.ts´.\n\n## Steps\n\n1. Update the notes «alongside¦in» ´src/tax.ts´.',
    ],
  }));
