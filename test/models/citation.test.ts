import assert from 'node:assert/strict';
import { type Citation, lookUpCitation } from '../../src/models/citation';
import { memoryCodebase } from '../support/memory';

const codebase = memoryCodebase({
  'src/cart.ts':
    'export class Cart {\n  total(): number {\n    return sum(this.items);\n  }\n}\nconst password = "hunter22";\n',
  'plan.md': 'Another plan',
  'src/a/index.ts': '',
  'src/b/index.ts': '',
  'locked.ts': new Error('permission is denied'),
});
const plan = {
  path: '/shop/docs/plan.md',
  text: '# Tax\r\n\r\n1. Create `src/tax.ts` with **addTax**.\r\n2. Round each\r\n   line.\r\n',
};

const FOUND: [Citation, { file?: string; line?: number }][] = [
  [{}, {}],
  [{ file: 'src/cart.ts' }, { file: 'src/cart.ts' }],
  [{ file: '`./src/cart.ts:2-4`' }, { file: 'src/cart.ts', line: 2 }],
  [
    { file: '/shop/src/cart.ts', line: 6 },
    { file: 'src/cart.ts', line: 6 },
  ],
  [
    { file: 'src\\cart.ts', symbol: 'Cart.total()' },
    { file: 'src/cart.ts', line: 2 },
  ],
  [
    { file: 'cart.ts', line: 90, quote: 'total(): number { return sum(' },
    { file: 'src/cart.ts', line: 2 },
  ],
  [
    { file: 'src/cart.ts', quote: '2|   total(): number {\n3|     return' },
    { file: 'src/cart.ts', line: 2 },
  ],
  [
    { file: 'src/cart.ts', quote: 'export class … this.items' },
    { file: 'src/cart.ts', line: 1 },
  ],
  [
    { file: 'src/cart.ts', quote: 'password = "[REDACTED:password]"' },
    { file: 'src/cart.ts', line: 6 },
  ],
  [{ file: 'src/a/' }, { file: 'src/a' }],
  [{ symbol: 'sum' }, { file: 'src/cart.ts', line: 3 }],
  [{ quote: 'round each line' }, { line: 4 }],
  [{ quote: 'Round each line', symbol: 'total' }, { line: 4 }],
  [{ file: 'docs/plan.md', quote: 'with addTax' }, { line: 3 }],
  [
    { file: 'plan.md', quote: 'Another' },
    { file: 'plan.md', line: 1 },
  ],
  [{ file: 'src/tax.ts', symbol: 'addTax' }, { line: 3 }],
];

const NOT_FOUND: [Citation, string][] = [
  [{ file: 'src/auth.ts' }, 'There is no file src/auth.ts.'],
  [{ file: 'rc/tax.ts' }, 'There is no file rc/tax.ts.'],
  [{ file: 'src/tax.ts', quote: 'rate = 0.2' }, 'There is no file src/tax.ts.'],
  [{ file: 'index.ts' }, 'There is no file index.ts.'],
  [{ file: '../other/cart.ts' }, 'There is no file ../other/cart.ts.'],
  [{ file: 'src/cart.ts', line: 7 }, 'src/cart.ts has no line 7; it ends at line 6.'],
  [{ file: 'src/cart.ts', symbol: 'Cart.tot' }, 'src/cart.ts has no Cart.tot.'],
  [{ file: 'src/cart.ts', symbol: 'total', quote: 'return 0' }, 'src/cart.ts does not say "return 0".'],
  [
    { file: 'src/cart.ts', quote: 'this.items ... export class' },
    'src/cart.ts does not say "this.items ... export class".',
  ],
  [{ file: 'src/cart.ts', quote: 'hunter22' }, 'src/cart.ts does not say "hunter22".'],
  [{ file: 'locked.ts', line: 1 }, 'locked.ts cannot be read as text.'],
  [{ symbol: 'applyDiscount' }, 'The plan has no applyDiscount.'],
  [{ quote: '...' }, 'The plan does not say "...".'],
  [{ line: 6 }, 'The plan has no line 6; it ends at line 5.'],
];

describe('lookUpCitation', () => {
  for (const [citation, place] of FOUND) {
    it(`finds ${JSON.stringify(citation)}`, async () =>
      assert.deepEqual(await lookUpCitation(citation, { codebase, plan }), { found: true, ...place }));
  }
  for (const [citation, reason] of NOT_FOUND) {
    it(`refuses ${JSON.stringify(citation)}`, async () =>
      assert.deepEqual(await lookUpCitation(citation, { codebase, plan }), { found: false, reason }));
  }
});
