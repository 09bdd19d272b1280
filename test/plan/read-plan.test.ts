import assert from 'node:assert/strict';
import fc from 'fast-check';
import { auditPlan } from '../../src/audit/audit';
import { reportSchema } from '../../src/audit/report';
import { LIMITS } from '../../src/base/limits';
import { readPlan } from '../../src/plan/read-plan';
import { text } from '../support/check';
import { memoryCodebase } from '../support/memory';

const PIECES = [
  '- ',
  '1. ',
  '> ',
  '# ',
  '\n',
  '\n\n',
  '  ',
  '\t',
  '```',
  '```ts\n',
  '`',
  '|',
  '|---|',
  '<task>',
  '</task>',
  '<!--',
  '-->',
  '[x] ',
  '**',
  '(',
  ')',
  ':',
  '"',
  'Modify ',
  'Create ',
  'not ',
  ' in ',
  ' → ',
  'src/a.ts',
  ':12-30',
  'line 4',
  '`total()`',
  '[a](b.ts)',
  'を削除',
  '├── b.ts',
  '---\n',
  'a: b\n',
  'npm run x',
  '😀',
  '\\',
  'constructor ',
  '__proto__',
  '`Cart.add()`',
  'Delete ',
  '\n```ts\nimport { a } from "./a";\nthis.x(',
  'Do not touch ',
  '`{a,b}/*[`',
  '`../`',
  '`/`',
];
const anyPlan = fc.array(fc.constantFrom(...PIECES), { maxLength: 60 }).map((pieces) => pieces.join(''));

describe('reading a plan', () => {
  it('finds every item, with its lines and what it stands under', () => {
    const plan = readPlan(
      text(`
      # Title
      Intro that
      wraps.

      **Files:**
      - [x] one
        - two
      ´´´ts
      code
      ´´´
      Totals
      | a | b |
      |---|---|
      | 1 \\| 2 | 3 |
      <task>
        <name>Task 1</name>
        <action>Do it</action>
      </task>
    `),
    );
    assert.equal(plan.title, 'Title');
    assert.deepEqual(
      plan.items.map(({ shape, line, endLine, parent, done }) => [shape, line, endLine, parent, done]),
      [
        ['heading', 1, 1, undefined, false],
        ['statement', 2, 3, 0, false],
        ['statement', 5, 5, 0, false],
        ['list-item', 6, 6, 2, true],
        ['list-item', 7, 7, 3, true],
        ['code', 8, 10, 2, false],
        ['statement', 11, 11, 0, false],
        ['row', 14, 14, 0, false],
        ['heading', 16, 16, 0, false],
        ['statement', 17, 17, 8, false],
      ],
    );
    assert.deepEqual(
      plan.items[7]?.cells?.map(({ label, text }) => [label, text]),
      [
        ['a', '1 \\| 2'],
        ['b', '3'],
      ],
    );
  });

  it('takes each line of plain text as an item', () => {
    const plan = readPlan('Update the cart\nTell support\n');
    assert.deepEqual([plan.form, plan.items.length], ['text', 2]);
  });

  it('names the line at which YAML or JSON is broken', () => {
    assert.throws(() => readPlan('{"steps": [\n"a" "b"]}', 'plan.json'), /as JSON: line 2/);
  });

  it('refuses a plan past its limits', () => {
    assert.throws(() => readPlan('x'.repeat(LIMITS.planBytes + 1)), { code: 'plan-too-large' });
    assert.throws(() => readPlan(`${'> '.repeat(LIMITS.planNesting + 1)}x`), { code: 'plan-too-deep' });
    assert.throws(() => readPlan(Array.from({ length: 60 }, (_, depth) => `${'  '.repeat(depth)}- x`).join('\n')), {
      code: 'plan-too-deep',
    });
    assert.throws(() => readPlan('['.repeat(100_000), 'plan.json'), { code: 'plan-too-deep' });
  });

  it('keeps items in order and references inside them, on any text', () =>
    fc.assert(
      fc.property(anyPlan, (source) => {
        const plan = readPlan(source, 'plan.md');
        for (const item of plan.items) {
          assert.ok(
            item.line <= item.endLine &&
              item.start <= item.end &&
              item.end <= plan.text.length &&
              (item.parent ?? -1) < item.index,
          );
          assert.equal(item.text.length, item.end - item.start);
          for (const { start, end } of item.references)
            assert.ok(item.start <= start && start <= end && end <= item.end);
        }
      }),
      { seed: 11, numRuns: 1500 },
    ));

  it('audits any text, or refuses it with a cause', () =>
    fc.assert(
      fc.asyncProperty(anyPlan, async (source) => {
        const audit = auditPlan(
          { text: source, origin: 'inline' },
          memoryCodebase({ 'src/a.ts': 'export class Cart {}', '.gitignore': 'dist' }),
        );
        await audit.then(
          (report) => reportSchema.parse(report),
          (error) => assert.match(error.code ?? error.stack, /^plan-/),
        );
      }),
      { seed: 11, numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
    ));

  it('reads any text alike with other line endings and a byte order mark', () =>
    fc.assert(
      fc.property(anyPlan, (source) => {
        assert.deepEqual(readPlan(`\uFEFF${source.replaceAll('\n', '\r\n')}`, 'plan.md'), readPlan(source, 'plan.md'));
      }),
      { seed: 11, numRuns: 300 },
    ));
});
