import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { alarmsIn, check, numberedLines, text } from '../support/check';
import { memoryCodebase } from '../support/memory';

const FILES = {
  '.gitignore': 'dist/\nstate/\n',
  'packages/api/src/a.ts': numberedLines(60, {
    5: 'export function total() {',
    6: '  return 1;',
    7: '}',
    50: 'total();',
  }),
  'packages/api/src/index.ts': numberedLines(60),
  'packages/api/src/_lib/tax.ts': 'export class Cart {}\nexport function old() {}\n',
  'packages/web/src/index.ts': numberedLines(3),
  'app/[id]/page.tsx': '',
  'specs/001-x/spec.md': '',
};

/** Ways in which a true plan looks wrong to a careless checker. */
const TRAPS = {
  'an implicit base': 'Modify ´src/a.ts´.',
  'an ambiguous basename': 'Modify ´packages/api/src/index.ts´.\n\nSee ´index.ts:40´.',
  'a file created earlier': '1. Create ´src/tax2.ts´.\n2. Modify ´src/tax2.ts´.',
  'files created in bulk': '1. Copy the tool into ´evals/´.\n2. Modify ´evals/run.py´.',
  'neutral labels': '- Test: ´src/new.test.ts´\n\n**File**: ´src/new.ts´',
  'a list of modified files': '---\nfiles_modified:\n  - src/new.ts\n---\nText.',
  'a verb that belongs to a symbol':
    '1. Create a helper in ´src/a.ts´.\n2. Delete ´old()´ from ´tax.ts´.\n3. Modify ´tax.ts´.',
  'a future symbol': '1. Add ´taxRate()´ to ´Cart´.\n2. Update ´Cart.taxRate()´.',
  'a line range beside new code': 'In ´src/a.ts´, replace lines 5-9 with:\n´´´ts\nconst fresh = 2;\n´´´',
  'a mixed block': 'Edit ´src/a.ts´:\n´´´ts\n// Before\nreturn 1;\n// After\nreturn 2;\n´´´',
  'moving lines': `1. Add to ´web/src/index.ts´:\n´´´ts\n${'let x;\n'.repeat(10)}´´´\n2. Edit ´web/src/index.ts:12´.`,
  'a line that is a use': 'Update ´total()´ in ´src/a.ts´ (line 50).',
  negation:
    "Do not add ´src/cache.ts´, and never modify ´src/gone.ts´.\n\n## What We're NOT Doing\n- Modify ´src/gone.ts´",
  'a dropped design': 'The dropped design used ´TempHome´.',
  hedges: '- Modify: ´src/gone.ts´ (if present)\n- Update ´src/util.ts´ or similar\n- Possibly modify: ´src/other.ts´',
  'paths outside the repository':
    'Edit ´~/.tool/config.toml´. Read ´../other-repo/a.md´ and ´/specs/001-x/´.\n@~/.claude/workflows/run.md',
  'runtime and ignored files': 'Update ´dist/a.js´ and ´.env´, and delete ´state/server.json´.',
  placeholders: 'Modify ´runs/<id>/log.ts´, ´src/.../A.java´, ´specs/[###-feature]/´ and ´app/[id]/page.tsx´.',
  'path lookalikes':
    'Update Node.js, ´GET /api/cart´, ´actions/checkout´, read/write, ´cart.total´, ´localhost:3000´ and ´/shop:sync´.',
  'foreign symbols': 'Call ´JSON.parse()´ and ´serde::Serialize´. Update the ´created_at´ column on ´cart:updated´.',
  'import spelling': 'In ´src/a.ts´, import ´./_lib/tax.js´ and ´~/lib/tax´.',
  'test data and expected errors': 'Call ´total("missing.txt")´.\n\nExpected: cannot find ´taxRate´',
  'quoted speech': 'Prompt it with "Fix the tests in auth.test.ts".',
  'template residue': '´´´text\nspecs/[###-feature]/\n├── contracts/\n└── quickstart.md\n´´´',
  'ticked boxes': '- [x] Create ´packages/api/src/a.ts´\n- [x] In ´src/a.ts´, replace ´x === (1)´ with ´y´ at line 900',
  'nested fences':
    'Create ´docs/guide.md´:\n´´´´md\n´´´ts\nModify ´src/gone.ts´\n´´´\nModify ´src/gone.ts´\n´´´´\n<action>\n    ´´´\n    Delete ´src/gone.ts´\n    ´´´\n</action>',
  'escapes and wrapped references': 'Modify src/\\_lib/tax.ts and ´packages/api/\nsrc/a.ts´.',
  'invalid YAML': '---\nname: a: b: [\n---\nModify ´src/a.ts´.',
  'a length in Chinese': '修改src/a.ts（第3行），文件约 300 行。新增´src/b.ts´。',
  'a verb at the end in Japanese': '- ´src/b.rs´ を新規作成する\n- ´src/b.rs´ を修正する',
  comments: '<!-- Modify ´src/gone.ts´\n\nModify ´src/gone.ts´ -->\nText.',
};

describe('false-alarm traps', () => {
  for (const [name, plan] of Object.entries(TRAPS)) {
    it(`raises nothing for ${name}`, async () => {
      assert.deepEqual(alarmsIn(await auditPlan({ text: text(plan), origin: 'inline' }, memoryCodebase(FILES))), []);
    });
  }

  it('honours what a plan that this one depends on creates, and no other plan', () =>
    check(`
    //- .planning/01-02-PLAN.md
    ---
    depends_on: [01]
    ---
    - Modify: ´src/tax.ts´
    - Modify: ´src/ship.ts´
    > missing file-not-found
    //- .planning/01-01-PLAN.md
    - Create: ´src/tax.ts´
    //- .planning/01-03-PLAN.md
    - Create: ´src/ship.ts´
  `));

  it('tells a plan whose work is in the code so once', () =>
    check(`
    //- plan.md
    1. Create ´src/tax.ts´ with ´taxFor()´.
    > stale plan-done: 2 files
    2. Create ´src/rate.ts´ with ´rateOf()´.
    3. Remove ´oldRate()´ from ´src/cart.ts:90´.
    //- src/tax.ts
    export function taxFor() {}
    //- src/rate.ts
    export function rateOf() {}
    //- src/cart.ts
    export const cart = [];
  `));

  it('says that approving a document that names nothing proves little', async () => {
    const report = await check('\n//- README.md\n# Shop\n\nA small shop.\n');
    assert.match(report.rationale, /names nothing.* 0 of 2 items were checked/);
  });
});
