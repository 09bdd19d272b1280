import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { alarmsOf } from '../../src/audit/decision';
import { memoryCodebase } from '../support/memory';

const FILES = {
  'package.json': '{ "scripts": { "test": "x" }, "devDependencies": { "typescript": "5", "eslint": "9" } }',
  'README.md': '# Shop',
  'src/cart.ts':
    'export class Cart {\n  add(x) {}\n}\nexport function checkout(cart: Cart) {}\n// discount is to come\n',
  'src/tax.ts': 'export function tax(n: number) { return n; }\n',
  'src/main.ts': "import { checkout, Cart } from './cart';\nconst cart = new Cart();\ncart.add(1);\ncheckout(cart);\n",
  'src/auth/login.ts': '',
  'src/cart.test.ts': '',
  'cli/args.rs': '#[derive(Parser)]\nstruct Cli {}\n',
  'cli/command.rs': 'enum Command {\n    Start,\n}\n',
  'src/jobs.ts': 'export class JobQueue {\n  addJob() {}\n}\n',
  'go.mod': 'module example.test/m\n',
  'pkg/jobs/jobs.go': 'package jobs\nfunc Run() {}\n',
  'cmd/main.go': 'package main\nimport "example.test/m/pkg/jobs"\n',
};

/** One fault in the ways that people say it, by the code that it should raise. */
const PHRASINGS: Record<string, string[]> = {
  'symbol-not-found': [
    'Modify the `discount` function in `src/cart.ts`.',
    'Use the existing `formatPrice` helper.',
    'Extend the `Basket` class.',
    'Change `MAX_LINES` to 10.',
    'Add a `clear()` method to `Basket`.',
    'Rename `computeTotal` to `sum`.',
    'Refactor `jobs.RunAll()`.',
    '修改 `src/cart.ts` 中的 `calcTotal` 函数',
    '`src/cart.ts` の `calcTotal` を修正する',
    '**Step 2:** In `src/cart.ts`, near the top of `openCart`, log it.',
  ],
  'member-not-found': ['Call `Cart.clear()` after checkout.'],
  'file-not-found': [
    'Use `src/basket.ts` for totals.',
    'Import it from `src/basket.ts`.',
    'The logic lives in `src/basket.ts`.',
    'Update `docs/guide.md`.',
    'Run `npx vitest run src/auth/cart.test.ts`.',
  ],
  'file-exists': ['Add a new file `src/tax.ts` for shipping rates.', 'Create `README.md`.', 'Create `src/Cart.ts`.'],
  'edit-done': ['Add `checkout()` to `src/cart.ts`.'],
  'script-not-found': ['Run npm run lint.', 'Run `pnpm lint`.', 'Run `npm start`.'],
  'removed-symbol-in-use': ['Rename `checkout()` to `pay()`.', 'Delete `Cart.add`.'],
  'signature-in-use': [
    'Change the signature of `checkout(cart)` to `checkout(cart, user)`.',
    'Add a required `user` parameter to `checkout()` in `src/cart.ts`.',
  ],
  'breaks-constraint': [
    "Constraint: don't touch src/auth.\n\n1. Update `src/auth/login.ts`.",
    '- No changes to `src/cart.ts`\n\n## Steps\n1. Edit `src/cart.ts`',
    'No new dependencies.\n\n1. Install `lodash`.',
    'No new dependencies.\n\n1. Add `lodash` to `package.json`.',
  ],
  'assumption-disproved': ['There is no `checkout` function yet.', 'There is no `README.md` yet.'],
  contradiction: [
    '- We will use SQLite.\n- We will not use SQLite.',
    '- Decision: store sessions in Redis.\n- Decision: store sessions in Postgres.',
  ],
  'step-cycle': ['1. Do A after step 2.\n2. Do B after step 1.'],
  'used-before-created': [
    '1. Call `applyCoupon()`.\n2. Create `applyCoupon()` in `src/cart.ts`.',
    '- Modify `src/coupon.ts`.\n- Create `src/coupon.ts`.',
  ],
  'code-member-not-found': [
    'Add to `src/cart.ts`:\n```ts\nempty() { this.resetTotals(); }\n```',
    'Add to `src/main.ts`:\n```ts\nimport { JobQueue } from "./jobs";\nnew JobQueue().drainAll();\n```',
    'Add to `cmd/main.go`:\n```go\njobs.RunAll()\n```',
  ],
  'code-name-not-found': [
    'Add to `src/cart.ts`:\n```ts\nif (n > MAX_LINES) stop = 1;\n```',
    'Add to `src/cart.ts`:\n```ts\nn = discount(3);\n```',
  ],
  'quote-not-found': [
    'Current code in `src/tax.ts`:\n```ts\nreturn n * 2;\n```',
    '`src/tax.ts` currently contains:\n```ts\nreturn n * 2;\n```',
  ],
  'no alarm': [
    'Update `TypeScript` and `ESLint`.',
    'Update `DATABASE_URL` in the environment.',
    'Replace `tax()` with `computeVat()` in `src/tax.ts`.',
    'Run `yarn tsc`, and make tests pass.',
    'Add a flag to update `src/settings.ts`.',
    '1. Enable caching.\n2. Disable caching.',
    'Keep the constructor small.',
    'Call `Cli::try_parse_from()`.',
    '1. Add `Command::Stop { force: bool }`.\n2. Update `Command::Stop`.',
    '- `delete_pid`: ファイルが存在しない場合も成功する\n- `delete_pid()` でファイルが削除される',
    'Update `src/cart.ts` (remove the `src/auth/` prefix).',
    '- Touch:\n  - `src/new.ts`',
    'Remove references to:\n- `src/cart.ts`',
  ],
};

describe('phrasings', () => {
  for (const [code, plans] of Object.entries(PHRASINGS)) {
    for (const text of plans) {
      it(`${code}: ${JSON.stringify(text)}`, async () => {
        const report = await auditPlan({ text, origin: 'inline' }, memoryCodebase(FILES));
        assert.deepEqual(
          alarmsOf(report).map((finding) => finding.code),
          code === 'no alarm' ? [] : [code],
        );
      });
    }
  }
});
