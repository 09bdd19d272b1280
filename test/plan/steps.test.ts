import assert from 'node:assert/strict';
import fc from 'fast-check';
import { auditPlan } from '../../src/audit/audit';
import { readPlan } from '../../src/plan/read-plan';
import { nameOfStep } from '../../src/plan/step-names';
import { comesAfter, stepOf, taskOf, withParents } from '../../src/plan/steps';
import { text } from '../support/check';
import { memoryCodebase } from '../support/memory';

/** Each step on a line, indented under its parent, with its marks and what it waits for. */
function outline(source: string, path = 'plan.md') {
  return readPlan(text(source), path).steps.map((step) =>
    [
      `${'  '.repeat(withParents(step).length - 1)}${nameOfStep(step) || '-'}: ${step.title}`,
      ...(['done', 'struck', 'parallel'] as const).filter((mark) => step[mark]),
      ...step.dependencies.map((link) => `after ${nameOfStep(link.step)}`),
      ...step.unknownDependencies.map((mention) => `unknown ${nameOfStep(mention)}`),
    ].join(' | '),
  );
}

function reading(source: string) {
  const plan = readPlan(text(source), 'plan.md');
  const at = (words: string) => plan.items.find((item) => item.text.includes(words))!;
  return {
    plan,
    step: (words: string) => stepOf(plan, at(words))?.title,
    task: (words: string) => taskOf(plan, at(words))?.title,
    after: (words: string, others: string) => comesAfter(plan, at(words), at(others)),
  };
}

describe("a plan's steps", () => {
  it('are the lettered headings of a section of work, and neither a decision nor a recap of them', () => {
    const plan = `
      ## Decisions
      ### D1: Keep the queue
      ## Invariants
      1. A job runs once.
      ## Implementation
      ### C1: Pin the contract
      ## Implementation order
      1. Tasks 1-2: the queue
    `;
    assert.deepEqual(outline(plan), ['-: C1: Pin the contract']);
  });

  it('are tasks with steps inside', () => {
    const source = `
      # Tax plan
      **Goal:** charge tax.
      ### Task 1: Rates
      **Files:**
      - Create: ´rates.ts´

      - [x] **Step 1: Write the test**

      ´´´ts
      expectRate();
      ´´´
      - [x] **Step 2: Commit**
      ### Task 2: Totals
      **Depends on:** Task 1, Task 7

      **Step 1: Sum**
      ## Self-review
      - Task 1: covers the rates
    `;
    assert.deepEqual(outline(source), [
      'task 1: Rates | done',
      '  step 1: Write the test | done',
      '  step 2: Commit | done',
      'task 2: Totals | after task 1 | unknown task 7',
      '  step 1: Sum',
    ]);
    const { step, task, after } = reading(source);
    assert.deepEqual([step('expectRate'), task('expectRate'), task('rates.ts')], ['Write the test', 'Rates', 'Rates']);
    assert.deepEqual(
      [after('Sum', 'Commit'), after('Commit', 'expectRate'), after('Sum', 'Goal')],
      [true, false, false],
    );
  });

  it('are boxes with ids under phases', () => {
    const source = `
      ## Phase 1: Setup
      - [x] T001 Add the folder
      - [ ] T002 [P] [US1] Add rates
      - [ ] ~~T003 Add a cache~~
      ## Phase 2: Core
      - [ ] T004 Sum (depends on T002, T009)
      ## Dependencies
      - **Phase 2**: Depends on Phase 1
      - T002 depends on T001
    `;
    assert.deepEqual(outline(source), [
      'phase 1: Setup',
      '  T001: Add the folder | done',
      '  T002: Add rates | parallel | after T001',
      '  T003: Add a cache | struck',
      'phase 2: Core | after phase 1',
      '  T004: Sum (depends on T002, T009) | after T002 | unknown T009',
    ]);
    assert.equal(reading(source).task('Add rates'), 'Add rates');
  });

  it('are dotted numbers, indented or not', () => {
    const source = `
      - [ ] 1. Backend
      - [ ] 1.1 (P) Rates
        - _Requirements: 1.2_
      - [ ]* 1.2 Tests
      - [ ] 2. Form
    `;
    assert.deepEqual(outline(source), ['1: Backend', '  1.1: Rates | parallel', '  1.2: Tests', '2: Form']);
    assert.equal(reading(source).task('Requirements'), 'Rates');
    assert.deepEqual(outline('## 1. Why\nSlow.\n## 2. Backend\n- [ ] 2.1 Rates'), ['2: Backend', '  2.1: Rates']);
  });

  it('are tagged tasks, which end with their tag', () => {
    const { plan, task } = reading(`
      ---
      depends_on: [01]
      artifacts:
        - path: src/rates.ts
      ---
      <tasks>
      <task type="auto">
        <name>Task 1: Rates</name>
        <action>Write them</action>
      </task>
      </tasks>
      <verification>All is green</verification>
    `);
    assert.deepEqual([plan.steps.length, task('Write them'), task('All is green')], [1, 'Rates', undefined]);
  });

  it('are numbered changes in a phase, and not its criteria', () =>
    assert.deepEqual(
      outline(`
        ## What We're NOT Doing
        1. Refunds
        ## Phase 1: Tax
        ### Changes Required:
        #### 1. Rates
        **File**: ´rates.ts´
        ### Success Criteria:
        - [ ] Tests pass
        ## Phase 2: Form
        - Show the tax
      `),
      ['phase 1: Tax', '  1: Rates', 'phase 2: Form', '  -: Show the tax'],
    ));

  it('are entries of front matter, YAML or JSON', () => {
    const todos = `todos:
  - id: rates
    content: Add rates
    status: completed
  - id: sum
    content: Sum them
    status: cancelled
    dependencies: [rates, gone]`;
    const expected = ['RATES: Add rates | done', 'SUM: Sum them | struck | after RATES | unknown GONE'];
    assert.deepEqual(outline(todos, 'plan.yaml'), expected);
    assert.deepEqual(outline(`---\n${todos}\n---\n# Tax`), expected);
    assert.deepEqual(outline('{"steps": ["Add rates", "Sum them"]}', 'plan.json'), ['-: Add rates', '-: Sum them']);
  });

  it('are plain numbers, bullets, headings or lines where nothing is named', () => {
    assert.deepEqual(outline('1. Add rates\n2. Sum, after step 1'), ['1: Add rates', '2: Sum, after step 1 | after 1']);
    assert.deepEqual(outline('## Context\n- Slow\n## Steps\n- Add rates\n  - by country'), ['-: Add rates']);
    assert.deepEqual(outline('## Changes\n### Rates\n- by country\n### Form'), ['-: Rates', '-: Form']);
    assert.deepEqual(outline('Add rates\nSum them', 'plan.txt'), ['-: Add rates', '-: Sum them']);
    assert.equal(reading('1. Add rates\n\n´´´ts\nrate();\n´´´\n2. Sum').step('rate()'), 'Add rates');
  });

  it('are marked in a report, where they are numbered or tickable and not nested', async () => {
    const source = '## Phase 1: Tax\n1. Rates\n   1. By country\n- [ ] Sum\n\nA note.';
    const report = await auditPlan({ text: source, origin: 'inline' }, memoryCodebase({}));
    assert.deepEqual(
      report.items.filter((item) => item.opensStep).map((item) => item.text),
      ['Rates', 'Sum'],
    );
  });

  it('are in no order across two plain lists', () => {
    const { after } = reading('## Server\n1. Rates\n2. Sum\n## Client\n1. Form');
    assert.deepEqual([after('Sum', 'Rates'), after('Form', 'Rates')], [true, false]);
  });

  it('form a tree over the items, in an order without circles, on any text', () => {
    const start = fc.constantFrom('', '', '# ', '## ', '### ', '- ', '  - ', '1. ', '   2. ', '- [ ] ', '- [x] ', '**');
    const words = fc.constantFrom(
      ...['Task 1: a', 'Task 2: b', 'Phase 1', 'Step 1: c**', 'T001 [P] d', '1. e', '1.1 f', 'Steps', 'Out of scope'],
      ...['Modify `a.ts`', 'Depends on Task 1, 3', 'Files:', '```', '', '<task><name>g</name>', '</task>', '~~h~~'],
    );
    fc.assert(
      fc.property(fc.array(fc.tuple(start, words), { maxLength: 25, size: 'max' }), (lines) => {
        const plan = readPlan(lines.map((line) => line.join('')).join('\n'), 'plan.md');
        for (const [index, step] of plan.steps.entries()) {
          assert.deepEqual([step.index, step.items[0], stepOf(plan, step.item)?.index], [index, step.item, index]);
          if (step.parent) assert.ok(step.parent.index < index && step.parent.subSteps.includes(step));
          assert.ok(step.items.every((item) => withParents(stepOf(plan, item)).includes(step)));
          for (const { start, end, id, step: other } of step.dependencies)
            assert.ok(other !== step && plan.text.slice(start, end).toUpperCase().endsWith(id));
          for (const { item } of plan.steps)
            assert.ok(!(comesAfter(plan, item, step.item) && comesAfter(plan, step.item, item)));
        }
      }),
      { seed: 11, numRuns: 400 },
    );
  });
});
