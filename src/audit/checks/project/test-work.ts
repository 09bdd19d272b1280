import { groupBy } from '../../../base/collections';
import { mayHoldTests, type TestTool, testNamesIn } from '../../../codebase/project/tests';
import type { Item } from '../../../plan/item';
import type { Plan } from '../../../plan/plan';
import { isEdit } from '../../../plan/reference';
import { has, sentencesOf } from '../../../plan/sentences';
import { taskOf } from '../../../plan/steps';
import type { Context } from '../../context/context';

/** Words before a block that make it one test of several. */
const SAMPLE = /^\W*(?:examples?|for example|representative|sample)\b|示例|例如/i;

/** What one task does about tests. */
export interface TestWork {
  readonly task: Item | undefined;
  /** The files of tests that it edits. */
  readonly files: readonly string[];
  /** The tests whose code it shows. */
  readonly shown: readonly { readonly name: string; readonly item: Item }[];
  /** It says in words to write tests. */
  readonly isAsked: boolean;
  /** It shows no test, or asks for more than it shows. */
  readonly leavesTestsUnnamed: boolean;
}

export function testWorkOf(context: Context, tool: TestTool): TestWork[] {
  const { plan, replay } = context;
  return context.remember(`test work ${tool}`, () =>
    [...groupBy(plan.items, (item) => taskOf(plan, item)?.item)].map(([task, items]) => {
      const shown = items.flatMap((item) => testNamesIn(tool, item.text).map(({ name }) => ({ name, item })));
      const asking = items.filter(({ shape, text }) => shape !== 'code' && asksForTests(text));
      // A phase may list the files for all of its steps.
      const listed = (task ? replay.filesAround(task) : []).filter(
        ({ item, reference }) => reference.force === 'label' && item.kind === 'file-target' && !taskOf(plan, item),
      );
      return {
        task,
        files: [...listed, ...items.flatMap((item) => (item.shape === 'code' ? [] : replay.targetsIn(item)))]
          .filter(({ path, reference }) => isEdit(reference) && mayHoldTests(tool, path))
          .map(({ path }) => path),
        shown,
        isAsked: asking.length > 0,
        leavesTestsUnnamed:
          !shown.length ||
          asking.flatMap((lead) => casesUnder(plan, lead)).length > shown.length ||
          shown.some(({ item }) => item.shape === 'code' && SAMPLE.test(plan.items[item.index - 1]?.text ?? '')),
      };
    }),
  );
}

/** The list that follows "Add tests for:". */
function casesUnder({ items }: Plan, lead: Item): Item[] {
  const cases: Item[] = [];
  if (!/[:：]\W*$/.test(lead.text)) return cases;
  for (let next = items[lead.index + 1]; next?.shape === 'list-item'; next = items[next.index + 1]) {
    if (next.parent !== items[lead.index + 1]?.parent) break;
    cases.push(next);
  }
  return cases;
}

function asksForTests(text: string): boolean {
  return sentencesOf(text.replace(/`[^`]*`/g, ' ')).some(
    (words) =>
      words.some((word) => has(word, 'test')) &&
      words.some((word) => has(word, 'add', 'added', 'create', 'created', 'rename') || word.text === 'failing'),
  );
}
