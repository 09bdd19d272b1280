import assert from 'node:assert/strict';
import { readPlan } from '../../src/plan/read-plan';
import { termsIn } from '../../src/review/background';
import { criticize, CRITICS, criticsFor } from '../../src/review/critics';
import { consensusPanel } from '../../src/review/roles';
import { PLAN } from './support';

const GLOSSARY =
  '# Shop\n\n## Language\n\n**Coupon**:\nA fixed amount off.\n_Avoid_: voucher, promo code (in prose)\n\n**Gift voucher**:\nPaid for.\n';
const INTRO = '# Add coupons\n\nCoupons, tested with mocha.\n\n';
const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\`\n`;

/** Each issue as "category: the line that it is on". */
function issuesIn(text: string, path = 'plan.md') {
  const subject = { plan: readPlan(text, path), path, report: { items: [] } as any, terms: termsIn(GLOSSARY) };
  return criticize(subject, 'spar', CRITICS).map(({ category, quote }) => `${category}: ${quote ?? ''}`.trim());
}

const SESSION = `## User Prompts

As discussed above, add coupons.

# Purpose

Coupons.

## Structure

### After

${fence('', 'src/\n├── cart.ts\n└── coupon.ts (new)')}
## TODO

### 1. Add the type

**Target file**: \`src/coupon.ts\`

## Verification

Run the tests.
`;

const TRACED = `${INTRO}## Requirements\n\n- R1. Fixed\n- R2. Once\n- R3. Shown\n\n## Steps\n\n- Build it. Requirements: `;
const TASK = `${INTRO}### Task 1: Type\n\n- Create: \`src/coupon.ts\`\n\n`;

/** A plan that raises the issue, and its nearest neighbours, which must not. */
const CASES: [issue: string, faulty: string, ...sound: string[]][] = [
  [
    'Numbering: ## Task 3: C',
    `${INTRO}## Task 1: A\n## Task 3: C\n`,
    `${INTRO}## Phase 0: A\n## Phases 1-2: B\n## Phase 3: C\n`,
  ],
  [
    'Numbering: ## Task 1: B',
    `${INTRO}## Task 1: A\n## Task 1: B\n`,
    `${INTRO}## Phase 2: A\n## Phase 2 results\n`,
    `${INTRO}## 1. A\n## 2. B\n## 1. C\n`,
  ],
  [
    'Dependencies between steps: Uses the type added in Task 4.',
    `${INTRO}## Task 1: A\n## Task 2: B\nUses the type added in Task 4.\n`,
    `${INTRO}## Task 1: A\n## Task 2: B\nSee Task 4 of the cart plan.\n`,
  ],
  ['Counts: Two changes:', `${INTRO}Two changes:\n- a\n- b\n- c\n`, `${INTRO}Two changes:\n- a\n  - a1\n- b\n`],
  [
    'Commits: - Create: `src/coupon.ts`',
    TASK + fence('bash', 'git add src/cart.ts'),
    TASK + fence('bash', 'git add src/'),
    TASK + fence('bash', 'git add a.ts \\\n  src/coupon.ts'),
    TASK,
  ],
  [
    'Terms: Store the Vouchers.',
    `${INTRO}Store the Vouchers.\n`,
    `${INTRO}A gift voucher is no \`voucher\`, see src/voucher.ts.\n`,
  ],
  ['Terms: Read the promo code.', `${INTRO}Read the promo code.\n`],
  [
    'Placeholders: The limit is TBD.',
    `${INTRO}The limit is TBD.\n`,
    `${INTRO}## Open questions\n\nThe limit is TBD.\n`,
    `${INTRO}Remove the TODO comment; no TBD is left.\n`,
  ],
  [
    'Placeholders: [Describe the steps]',
    `${INTRO}## Steps\n\n[Describe the steps]\n`,
    `${INTRO}It prints:\n\n[Show failures]\n`,
  ],
  [
    'Review history: Changed after review round 2.',
    `${INTRO}Changed after review round 2.\n`,
    `${INTRO}The status is updated after review is done.\n`,
  ],
  [
    'Stands alone: Round it as we discussed.',
    `${INTRO}Round it as we discussed.\n`,
    `${INTRO}Round it as discussed in issue 12.\n`,
    `${INTRO}Never write "as discussed above".\n`,
  ],
  ['Goal:', '## Steps\n\n1. Test the cart.\n'],
  ['Goal: ## Goal', `${INTRO}## Goal\n\n## Steps\n\n1. Do it.\n`],
  ['Verification:', '# Add coupons\n\n1. Subtract the coupon.\n'],
  [
    'Checklist: - [ ] Show the amount',
    PLAN.replace(/(Show the amount) — .*/, '$1'),
    PLAN.replace(/(Show the amount) — .*/, '$1\n  - Check: the receipt has it'),
  ],
  [
    'Checklist: - [ ] A',
    `${INTRO}## Checklist\n\n- [ ] A\n- [ ] B\n`,
    `${INTRO}## Checklist\n\n- [ ] A\n\n## Testing\n\nRun mocha.\n`,
  ],
  ['Requirements covered: - R3. Shown', `${TRACED}R1, R2\n`, `${TRACED}R1-R3\n`, `${TRACED}none\n`],
  ['Measurable success: - Make sure everything works.', `${INTRO}## Verification\n\n- Make sure everything works.\n`],
  ['Structure against tasks: └── coupon.ts (new)', SESSION.replace('src/coupon.ts', 'src/cart.ts'), SESSION],
  [
    'Structure against tasks: **Target file**: `src/tax.ts`',
    SESSION.replace('## Verification', '**Target file**: `src/tax.ts`\n\n## Verification'),
  ],
  [
    'Sections: ## Alternatives considered',
    `${SESSION}\n## Alternatives considered\n\nNone.\n`,
    `${INTRO}## Alternatives considered\n\nNone.\n`,
  ],
  [
    'Type checks: // @ts-ignore',
    INTRO + fence('ts', '// @ts-ignore'),
    `${INTRO}Remove this:\n\n${fence('ts', '// @ts-ignore')}`,
  ],
  [
    'Error handling: except:',
    INTRO + fence('python', 'except:\n    pass'),
    INTRO + fence('python', 'except KeyError:\n    pass'),
  ],
  ["Tests: it.only('a')", INTRO + fence('ts', "it.only('a')")],
  ['Security: get(url, verify=False)', INTRO + fence('python', 'get(url, verify=False)')],
  ['Hooks: git commit -m a --no-verify', INTRO + fence('bash', 'git commit -m a --no-verify')],
  [
    'Accessibility: <img src="a.png">',
    INTRO + fence('html', '<img src="a.png">'),
    INTRO + fence('html', '<img src="a.png" alt="">'),
  ],
];

describe('the built-in critics', () => {
  for (const [issue, faulty, ...sound] of CASES) {
    it(issue, () => {
      assert.deepEqual(issuesIn(faulty), [issue]);
      assert.deepEqual(issuesIn(`\uFEFF${faulty.replaceAll('\n', '\r\n')}`), [issue]);
      for (const text of sound) assert.deepEqual(issuesIn(text), [], text);
    });
  }

  it('find nothing in a sound plan, nor a lack of a goal in a task list', () => {
    assert.deepEqual(
      [issuesIn(PLAN), issuesIn('## 1. Cart\n\n- [ ] 1.1 Test it\n', 'changes/cart/tasks.md')],
      [[], []],
    );
  });

  it('each have one speaker, whoever is chosen', () => {
    for (const [text, chosen] of [
      [PLAN, 'goal-validation'],
      ['A button in a dialog, with a tooltip.', 'design'],
      ['The schema of the service needs a migration.', 'architecture'],
    ]) {
      const panel = consensusPanel({ text });
      assert.deepEqual(panel.slice(3), [chosen]);
      assert.equal(panel.flatMap((role) => criticsFor(role, panel)).length, CRITICS.length);
    }
  });

  it('read a glossary as people type it', () => {
    const expected = [{ name: 'Coupon', avoid: ['voucher', 'promo code'] }];
    for (const text of [
      '**Coupon:** An amount off.\n*Avoid:* voucher; promo code.',
      '- **Coupon**: An amount off. _Avoid_: "voucher", `promo code`',
      '**Coupon**\nOff.\n**Avoid**: voucher, promo code',
    ]) {
      assert.deepEqual(termsIn(text), expected, text);
    }
  });
});
