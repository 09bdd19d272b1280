import { filesOf } from '../../support/check';
import { testTwins } from '../../support/twins';

const SHOP = filesOf(`
  //- package.json
  { "dependencies": { "react": "^18.3.1", "@angular/core": "~19.0.0", "vite": ">=5" } }
  //- composer.json
  { "require": { "laravel/framework": "^12.0" } }
  //- src/cart.ts
  import { taxFor } from './tax';
  export function netTotal(cart) {
    if (cart.lines.length === 0) return 0;
    return taxFor(cart.region, 2);
  }
  export function formatPrice(amount) {}
  //- src/tax.ts
  export class Rates {}
  export function taxFor(region, digits) {}
  export function roundCents(amount) {}
  //- src/till.ts
  function formatPrice(amount) {}
  //- shop/pay.py
  def charge(): pass
  //- db/schema.sql
  CREATE TABLE carts (id INTEGER);
  //- docs/api.md
  Send cartVersion with each request.
  //- plans/fees.md
  - Create: ´src/fees.ts´
`);

const TASK = '### Task 1: Fees\n\n- Modify: ´src/cart.ts´\n\n';

describe('what a sentence claims', () =>
  testTwins(SHOP, {
    'stale version-mismatch': [
      '**Tech Stack:** TypeScript, React «18¦19» (with hooks), Vite 7.',
      '**Tech Stack:** Laravel «12¦11», Pest 4',
      'Stack: Angular «19.1¦17» + RxJS',
      'Tech stack: React 17«+¦», Vite',
      'Tech stack: React 19\n\n1. «Upgrade¦Use» React.',
    ],
    'stale symbol-elsewhere': [
      'In ´src/cart.ts´, add a check after ´«taxFor¦roundCents»()´.',
      'In ´src/cart.ts´, «reuse¦find» ´roundCents´.',
      'In ´src/cart.ts´, where ´«taxFor¦roundCents»(...)´ is used, wrap it:\n´´´ts\nconsole.log(«taxFor(1, 2)¦roundCents(1)»);\n´´´',
      '## Wire into roundCents\n\nIn the main ´roundCents()´ switch (´src/«tax¦cart».ts´), add a case.',
    ],
    'stale quote-not-found': [
      `${TASK}Add a log line after ´if (cart.«lines¦items».length === 0)´.`,
      `${TASK}Replace ´taxFor(cart.region, «2¦3»)´ with ´taxFor(cart.region, 4)´.`,
      `${TASK}Replace ´taxFor(cart.region, «N¦3»)´ with ´taxFor(cart.region, 4)´.`,
      `${TASK}Replace the sum:\n´´´ts\nconst fee = 3;\n´´´\nWith« imports at the top¦»:\n´´´ts\nimport './tax';\n´´´`,
      `${TASK}Remove the tax:\n´´´ts\nexport function netTotal(cart) {\n«  const free = 0;\n  return free;¦  if (cart.lines.length === 0) return 0;\n  return taxFor(cart.zone, 2);»\n}\n´´´`,
    ],
    'stale assumption-disproved': [
      '(«If ¦»´src/cart.ts´ already has ´roundCents´«, reuse it¦».)',
      '´roundCents´ is already imported in ´src/cart.ts´«, or add it¦».',
    ],
    'stale member-not-found': ['**«Non-goals¦Notes» (until the next release):** caching in ´Rates.byRegion´.'],
    'missing symbol-not-found': [
      'Tests use ´mocha´, the existing ´«netTotal¦cartBuilder»´, and a stub.',
      '- Modify: ´«src/cart.ts¦shop/pay.py»´\n\nUpdate ´paid_at´.',
      '- Modify: ´src/cart.ts´\n«- Modify: ´docs/api.md´\n¦»\nRemove ´cartVersion´.',
      '- Modify: ´«~/.till/hooks/run.py¦shop/pay.py»´\n\nAdd it after the ´add_fallback´ function.',
    ],
    'missing file-not-found': [
      'This is a change «on top of¦much like»:\n\n- ´plans/fees.md´\n\n## Work\n\n- Modify: ´src/fees.ts´',
      'In ´src/cart.ts´, extend the import from ´«../tax.js¦src/duty.ts»´.',
      '### Task 1: Split\n\n«- Move: ´shop/pay.py´ → ´shop/pay/__init__.py´¦»\n\nIn ´shop/pay/__init__.py´, fix the imports.\n\n### Task 2: Fees\n\n- Modify: ´shop/pay/__init__.py´',
      '«- Modify: ´~/.till/hooks/run.py´¦»\n\nAdd a retry to ´run.py´.',
    ],
    'missing table-not-found': ['´´´sql\nSELECT id FROM carts;\nSELECT * FROM «nonexistent_table¦baskets»;\n´´´'],
    'unsupported outside-workspace': [
      '- «Create¦Modify»: ´~/bench/run.sh´',
      '- Modify: ´/home/dev/«.till¦till»/notes.md´',
    ],
    'unsupported intent-unread': ['### Task 1: Klient podatków «(´src/klient.ts´)¦zbuduj ´src/klient.ts´ szybko»'],
    'risky contradiction': ['Do mock the clock«:¦.»\n\nDo not mock the clock«:¦.»'],
    'risky used-after-removed': [
      '### Task 1: Tidy\n\n- Modify: ´src/till.ts´\n\nRemove ´formatPrice´.\n\n### Task 2: Fees\n\nUpdate ´formatPrice´ in ´src/«cart¦till».ts´.',
    ],
  }));
