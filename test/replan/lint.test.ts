import assert from 'node:assert/strict';
import { layerMap } from '../../src/replan/layers';
import { lintSpec } from '../../src/replan/lint';
import { unitSettings } from '../../src/replan/settings';
import { SPEC } from './fixtures';

interface Parts {
  title?: string;
  layer?: string;
  done?: string;
  task?: string;
  tasks?: number;
  tick?: string;
  after?: string;
}

function phase({
  title = 'Round the tax',
  layer = 'domain',
  done = '`npm test` → exit 0',
  task = 'Round in `src/domain/tax.ts`',
  tasks = 1,
  tick = ' ',
  after = '',
}: Parts) {
  return `## Phases\n\n### P1 — ${title}\n\nLayer: ${layer}. Done-when: ${done}\n\n${`- [${tick}] ${task}\n`.repeat(tasks)}\n${after}`;
}

const lint = (text: string) => lintSpec(text, unitSettings());
const boxes = (text: string) => [...new Set(lint(text).phases[0]!.problems.map(({ box }) => box))];
const CLOSING = '### P2 — Hardening & PR\n\nLayer: hardening. Done-when: `npm test` passes\n\n- [ ] Push\n';

describe('the phase lint', () => {
  const titles = (...list: string[]) => list.map((title) => ({ title }));
  const tasks = (...list: string[]) => list.map((task) => ({ task }));
  const dones = (...list: string[]) => list.map((done) => ({ done }));
  const cases: { passes: Parts[]; fails: Parts[] }[] = [
    {
      passes: titles(
        'Hardening & PR',
        'Drag-and-drop handle',
        'C++ parser',
        'Move `src/a.ts`',
        'Android sandbox',
        'Cap at 1,000 rows',
      ),
      fails: titles(
        'Tax + total',
        'Café+Bar',
        'Tax, total',
        'Tax & total',
        'Tax/total',
        'Tax And total',
        'Hardening & PR & docs',
        '',
      ),
    },
    {
      passes: [
        { layer: '`Schema / DB`', task: 'Add `db/migrations/2.sql`' },
        { layer: 'ui (web)', task: 'Edit web/Cart.tsx:3 to call `src/api/cart.ts`' },
        { layer: 'api', task: 'Edit `src/index.ts`' },
        { layer: 'hardening', task: 'Update `docs/fix/README.md`' },
        ...tasks(
          'Extend `test/api/tax.test.ts`',
          'Run `node scripts/x.sh` on Node.js',
          'Follow https://x.invalid/a.md',
          'Note it in `progress.md`',
        ),
      ],
      fails: [
        { layer: 'domain, api' },
        { layer: 'domain + api' },
        { layer: 'backend' },
        { layer: '' },
        { layer: 'docs', task: 'Edit `src/index.ts`' },
        { layer: 'hardening' },
        ...tasks(
          'Edit `src/api/cart.ts` for `src/domain/tax.ts`',
          'Edit README.md',
          'Clear `src/components/`',
          'Bump `package.json`',
        ),
      ],
    },
    {
      passes: [{ tasks: 8 }, { tasks: 12, tick: 'x' }, { layer: 'close-out', task: 'Push', tasks: 10 }],
      fails: [
        { tasks: 0 },
        { tasks: 9 },
        { layer: 'hardening', task: 'Push', tasks: 11 },
        { layer: 'hardening', task: 'Push', tasks: 9, after: CLOSING },
      ],
    },
    {
      passes: tasks(
        'Map cents → euros',
        'Round once (F1, F2, F3; AC-4, AC-5)',
        'Print `a → b → c`',
        'Handle empty, negative and huge carts',
        'Handle empty, negative, and huge carts',
        'Create `src/a.ts` from `src/b.ts`',
        'Create `src/a.ts` and edit `src/b.ts`',
        'In the cart, when a line is priced in another currency, convert it with the rate of that day, then round',
      ),
      fails: tasks(
        'Parse → check → store',
        'Handle empty, null, negative and huge carts',
        'Cover (1) a (2) b (3) c (4) d',
        'Cover:\n  - a\n  - b\n  - c\n  - d',
        'Create `src/a.ts` and `src/b.ts`',
        'Add `src/a.ts` (new) with `src/b.ts` (new)',
      ),
    },
    {
      passes: tasks(
        'Sort the order for the editor',
        'Call `a or b`',
        'Keep the all-or-nothing write',
        'If it is empty then return 0',
      ),
      fails: tasks(
        'Decide the rate',
        'Choose a library',
        'Round up OR down',
        'Log and/or throw',
        'If it is slow, then add a cache',
      ),
    },
    {
      passes: tasks('Move the rate to the top', 'Reuse the helper from P2', 'Move the check into P1'),
      fails: [
        ...tasks('Defer the cache to P3', 'Rounding is moved into **P2**'),
        { after: 'The rest is left for P4.' },
      ],
    },
    {
      passes: [
        { task: 'Check it manually', tick: 'x' },
        { layer: 'hardening', task: 'Ask the user, then run `gh pr create`' },
        { task: 'Set `manual` mode' },
      ],
      fails: [
        ...tasks('Check it manually', 'Ask the user for a rate', 'Run `gh pr create`'),
        { layer: 'hardening', task: 'Run `gh pr view`', after: CLOSING },
      ],
    },
    {
      passes: dones(
        '`pytest` passes',
        '`grep -c x a.ts` -> 2',
        '\n`node --test\na.mjs` exits 0',
        '`./check.sh` prints `ok`',
      ),
      fails: dones(
        'the tests pass',
        '`npm test`',
        '`npm test` →',
        '`npm run lint` bypasses it',
        '`src/tax.ts` is clean',
        '`<command>` → exit 0',
        '`npm test` → <outcome>',
      ),
    },
  ];
  for (const [index, { passes, fails }] of cases.entries()) {
    it(`passes box ${index + 1}`, () =>
      passes.forEach((parts) => assert.deepEqual(boxes(phase(parts)), [], JSON.stringify(parts))));
    it(`blocks on box ${index + 1}`, () =>
      fails.forEach((parts) => assert.deepEqual(boxes(phase(parts)), [index + 1], JSON.stringify(parts))));
  }

  it('records a pass with its fingerprint, and a block with its box and line', () => {
    const { verdict, phases } = lint(SPEC.replace('Run the whole', 'Choose a'));
    assert.equal(verdict, 'BLOCKED');
    assert.deepEqual(
      phases.map(({ record }) => record),
      [
        'Phase-lint: PASS (8/8) · fingerprint P1:domain:1:tax-on-the-cart-total',
        'Phase-lint: BLOCKED — box 5: task 1 leaves a decision open: "Choose"',
      ],
    );
    assert.equal(phases[1]!.problems[0]!.line, 17);
  });

  it('reads a SPEC as people type it', () => {
    const records = (text: string) => lint(text).phases.map(({ record }) => record);
    for (const text of [
      SPEC.replaceAll('\n', '\r\n'),
      SPEC.replaceAll('- [', '* ['),
      SPEC.replaceAll('- [', '1. ['),
      SPEC.replace('[x]', '[X]'),
      SPEC.replaceAll(' — ', ': '),
      SPEC.replaceAll(' ', '\u00a0'),
      SPEC.replaceAll('### P', '###P'),
      SPEC.replace('### P', '### ✅ P'),
      SPEC.replace(/^#/gm, '##'),
      SPEC.replace('## Phases', '## 4. PHASES'),
      SPEC.replaceAll('### P', '## P'),
      SPEC.replace(/\n\n(?!\|)/g, '\n'),
      SPEC.replace(/(Layer|Done-when):/g, '\n- **$1:**'),
      SPEC.replaceAll('. Done-when', ' · done when'),
      SPEC.replace(/### (P.*)/g, '### **$1**'),
      SPEC.replace(
        '## Amendments',
        '```md\n### P3 — A and B\n```\n<!--\n### P4 — C\n-->\n## Risks\n### P1 — outages\n## Amendments',
      ),
    ])
      assert.deepEqual(records(text), records(SPEC), text);
  });

  it('does not pass over a phase that has no number', () => assert.deepEqual(boxes(SPEC.replace('P1 — ', '')), [1]));

  it('does not pass a file without phases', () =>
    assert.throws(() => lint('# SPEC\n\n## Phases\n'), { code: 'no-phases' }));

  it('places paths by name, and by the setting first', () => {
    const paths = [
      'prisma/schema.prisma',
      'src/cart.ts',
      'src/cart.controller.ts',
      'src/api/db/pool.ts',
      'web/App.vue',
      '.github/ci.yml',
      'docs/api/x.md',
      'a_test.go',
    ];
    assert.deepEqual(
      paths.map((path) => layerMap({})(path).layer),
      ['schema/db', 'domain', 'api', 'schema/db', 'ui', 'config/infra', 'docs', 'hardening'],
    );
    assert.deepEqual(layerMap({ ui: ['src/domain/**'] })('src/domain/tax.ts'), { layer: 'ui', fits: ['ui'] });
  });
});

describe("a SPEC's secret", () => {
  it('is in no title, reason or record of its lint', () => {
    const spec = `${SPEC.replace(/^### P\d.*/gm, '$& for hunter22x')}\nThe password is \`hunter22x\`.\n`;
    const report = JSON.stringify(lintSpec(spec, unitSettings()));
    assert.match(report, /for \[REDACTED:password]/);
    assert.doesNotMatch(report, /hunter22x/);
  });
});
