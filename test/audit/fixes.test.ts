import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'yaml';
import { alarmsOf } from '../../src/audit/decision';
import { offeredFix } from '../../src/audit/findings/fixes';
import { certainFixes } from '../../src/audit/findings/mend';
import { applyEdits } from '../../src/base/text-edit';
import { readPlan } from '../../src/plan/read-plan';
import { alarmsIn, auditOnDisk, codesOf, numberedLines } from '../support/check';
import { scratchRepository } from '../support/scratch';

const CART = numberedLines(30, { 20: 'export function netTotal(items) {', 21: '  return items.length;', 22: '}' });

/** Commits the plan, then the work, and audits. */
async function after(work: (repo: ReturnType<typeof scratchRepository>) => void, plan: string, name = 'plan.md') {
  const repo = scratchRepository({
    'src/oven.ts': 'export const heat = 200;\n',
    'src/cart.ts': CART,
    'my_pkg/old_name.py': 'RATE = 1\n',
    [name]: plan,
  });
  work(repo);
  repo.commit('Work');
  const report = await auditOnDisk(repo.root, repo.path(name));
  return { repo, report, fixed: applyEdits(plan, certainFixes(report)) };
}

const move = (from: string, to: string) => (repo: ReturnType<typeof scratchRepository>) => {
  repo.write({ [to]: repo.read(from) });
  repo.git('rm', '-q', from);
};
const moveOven = move('src/oven.ts', 'src/kitchen/stove.ts');
const renameTotal = (repo: ReturnType<typeof scratchRepository>) =>
  repo.write({ 'src/cart.ts': CART.replace('netTotal', 'subtotalOf') });
const moveTotal = (repo: ReturnType<typeof scratchRepository>) =>
  repo.write({ 'src/cart.ts': numberedLines(30), 'src/sums.ts': 'export function netTotal() {}\n' });

describe('fixes and destructive steps', () => {
  for (const [plan, work] of [
    ['Delete `src/oven.ts`.', moveOven],
    ['1. Read `src/oven.ts`.\n2. Delete `src/oven.ts`.', moveOven],
    ['Move `src/oven.ts` to `src/kitchen/`.', moveOven],
    ['Remove `netTotal()`.', renameTotal],
    ['Remove `netTotal()` from `src/cart.ts`.', moveTotal],
  ] as const) {
    it(`reads as done: ${JSON.stringify(plan)}`, async () => {
      const { report, fixed } = await after(work, plan);
      assert.deepEqual([report.decision, fixed], ['approve', plan]);
      assert.ok(codesOf(report).some((code) => code.endsWith('done')));
    });
  }

  for (const [plan, work] of [
    ['Get rid of `src/oven.ts`.', moveOven],
    ['Open `src/oven.ts`, then delete it.', moveOven],
    ['Remove `src/oven.ts` from the repository.', moveOven],
    ['Rename `src/oven.ts` to `src/grill.ts`.', moveOven],
    ['Delete `src/Cart.ts`.', moveOven],
    ['Remove `netTotal()` from `src/cart.ts`.', move('src/cart.ts', 'src/basket.ts')],
    ['Remove `netTotal()` from `src/oven.ts`.', () => undefined],
    ['Remove the `netTotals()` function.\n\nModify `src/cart.ts`.', moveOven],
    ['Eliminate `netTotal()`.', renameTotal],
    ['Replace `src/oven.ts` with `src/kitchen/stove.ts`.', moveOven],
    ['Delete `netTotal()` at `src/cart.ts:3`.', moveOven],
  ] as const) {
    it(`raises an alarm and offers no fix, not even a guess: ${JSON.stringify(plan)}`, async () => {
      const alarms = alarmsOf((await after(work, plan)).report);
      assert.ok(alarms.length);
      assert.deepEqual(
        alarms.flatMap(({ fix }) => fix ?? []),
        [],
      );
    });
  }

  it('still fixes the file of a step that edits it', async () => {
    const { fixed } = await after(moveOven, '1. Modify `src/oven.ts`: remove the timer.\n2. Delete `src/cart.ts`.');
    assert.equal(fixed, '1. Modify `src/kitchen/stove.ts`: remove the timer.\n2. Delete `src/cart.ts`.');
  });
});

describe('fixes and escaping', () => {
  const moveModule = move('my_pkg/old_name.py', 'my_pkg/new_name.py');
  const toRoute = move('src/oven.ts', 'app/[id]/(a b)/new.ts');
  for (const [name, plan, expected, work = moveOven] of [
    [
      'plan.json',
      String.raw`{"steps":["Modify src\\oven.ts"]}`,
      String.raw`{"steps":["Modify src\\kitchen\\stove.ts"]}`,
    ],
    [
      'plan.json',
      String.raw`{"steps":["Modify src\/oven.ts"]}`,
      String.raw`{"steps":["Modify src\/kitchen\/stove.ts"]}`,
    ],
    ['plan.json', String.raw`["Modify:\nsrc\u002foven.ts"]`, String.raw`["Modify:\nsrc/kitchen/stove.ts"]`],
    ['plan.yaml', String.raw`- "Modify src\\oven.ts"`, String.raw`- "Modify src\\kitchen\\stove.ts"`],
    ['plan.yaml', String.raw`- 'Modify src\oven.ts'`, String.raw`- 'Modify src\kitchen\stove.ts'`],
    ['plan.md', String.raw`Modify my\_pkg/old\_name.py.`, String.raw`Modify my\_pkg/new\_name.py.`, moveModule],
    ['plan.md', String.raw`Modify src\\oven.ts.`, String.raw`Modify src\\kitchen\\stove.ts.`],
    ['plan.md', 'Modify src/oven.ts.', String.raw`Modify src/\_\_oven\_\_.ts.`, move('src/oven.ts', 'src/__oven__.ts')],
    ['plan.md', 'Modify `@src/oven.ts`.', 'Modify `@src/kitchen/stove.ts`.'],
    ['plan.md', 'Modify [it](src/oven.ts).', 'Modify [it](app/[id]/%28a%20b%29/new.ts).', toRoute],
    ['plan.md', 'Modify src/oven.ts.', 'Modify `src/my oven.ts`.', move('src/oven.ts', 'src/my oven.ts')],
    ['plan.yaml', 'modify: [src/oven.ts]', 'modify: ["app/[id]/new.ts"]', move('src/oven.ts', 'app/[id]/new.ts')],
  ] as const) {
    it(`writes ${expected}`, async () => {
      const { repo, fixed } = await after(work, plan, name);
      assert.equal(fixed, expected);
      repo.write({ [name]: fixed });
      const report = await auditOnDisk(repo.root, repo.path(name));
      assert.deepEqual([alarmsIn(report), codesOf(report)], [[], ['path-found']]);
    });
  }

  it('leaves a plan that parses, in which only that reference changed', () => {
    const part = fc.constantFrom(
      'new',
      'tax',
      'my_pkg',
      '__init__',
      '_x',
      '[id]',
      '(shop)',
      'a b',
      "it's",
      'a#b',
      'a: b',
      'é',
      '"q"',
      'a,b',
      'a|b',
      '@x',
    );
    const path = fc.array(part, { minLength: 2, maxLength: 3 }).map((parts) => `${parts.join('/')}.ts`);
    const old = fc.constantFrom('src/old_name.ts', 'src\\old_name.ts');
    const sentence = fc.constantFrom('%', 'Modify % now', 'Modify `%` and `lib/b.ts`', 'It\'s "odd", so modify %');
    const scalars = [
      (text: string) => ['plan.json', JSON.stringify({ modify: [text, 'lib/c.ts'] })],
      (text: string) => ['plan.json', JSON.stringify({ modify: [{ file: text }] }).replaceAll('/', '\\/')],
      (text: string) => ['plan.yaml', `modify:\n  - '${text.replaceAll("'", "''")}'\n`],
      (text: string) => ['plan.yaml', `modify:\n  - ${text}\n  - lib/c.ts\n`],
      (text: string) => ['plan.yaml', `modify: [${text.replace(',', '')}, lib/c.ts]\n`],
      (text: string) => ['plan.yaml', `modify:\n  - file: |\n      ${text}\n`],
    ];
    const markdown = [
      (text: string) => ['plan.md', `- ${text}\n- See lib/c.ts.\n`],
      (text: string) => ['plan.md', `- ${text.includes('`') ? text : text.replace(/[\\_]/g, '\\$&')}\n`],
      (text: string) => ['plan.md', `| File | Why |\n|---|---|\n| ${text} | lib/c.ts |\n`],
      (text: string) => ['plan.md', `- ${text.replace(/`?src.old_name.ts`?/, '[it](src/old_name.ts)')}\n`],
    ];
    const pathsOf = (source: string, name: string) =>
      readPlan(source, name).items.flatMap(({ references }) =>
        references.flatMap((one) => (one.kind === 'path' ? one.path : [])),
      );
    const dataOf = (source: string, name: string) =>
      JSON.stringify(name === 'plan.json' ? JSON.parse(source) : parse(source)).replaceAll('\\\\', '/');
    let offered = 0;
    fc.assert(
      fc.property(fc.constantFrom(...scalars, ...markdown), sentence, old, path, (layOut, words, from, to) => {
        const [name, source] = layOut(words.replace('%', from)) as [string, string];
        const plan = readPlan(source, name);
        const item = plan.items.find(({ references }) => references.length)!;
        const at = item.references[0]!;
        const before = pathsOf(source, name);
        assert.equal(before[0], 'src/old_name.ts');
        const fix = offeredFix(plan, { item, fix: { at, newText: to, certain: true } });
        if (!fix) return;
        offered += 1;
        const fixed = source.slice(0, at.start) + fix.newText + source.slice(at.end);
        if (name === 'plan.md') assert.deepEqual(pathsOf(fixed, name), before.with(0, to));
        else
          assert.equal(
            dataOf(fixed, name),
            dataOf(source, name).replace('src/old_name.ts', JSON.stringify(to).slice(1, -1)),
          );
      }),
      { seed: 7, numRuns: 1500 },
    );
    assert.ok(offered > 1000, `only ${offered} fixes were offered`);
  });
});
