import { groupBy } from '../../../base/collections';
import { mayHoldTests, type TestTool, testNamesIn } from '../../../codebase/project/tests';
import type { Item } from '../../../plan/item';
import { isEdit } from '../../../plan/reference';
import { has, sentencesOf } from '../../../plan/sentences';
import { taskOf } from '../../../plan/steps';
import type { Context } from '../../context/context';

/** What one task does about tests. */
export interface TestWork {
  readonly task: Item | undefined;
  /** The files of tests that it edits. */
  readonly files: readonly string[];
  /** The tests whose code it shows. */
  readonly shown: readonly { readonly name: string; readonly item: Item }[];
  /** It says in words to write tests. */
  readonly isAsked: boolean;
}

export function testWorkOf(context: Context, tool: TestTool): TestWork[] {
  const { plan, replay } = context;
  return context.remember(`test work ${tool}`, () =>
    [...groupBy(plan.items, (item) => taskOf(plan, item)?.item)].map(([task, items]) => ({
      task,
      files: items
        .flatMap((item) => (item.shape === 'code' ? [] : replay.targetsIn(item)))
        .filter(({ path, reference }) => isEdit(reference) && mayHoldTests(tool, path))
        .map(({ path }) => path),
      shown: items.flatMap((item) => testNamesIn(tool, item.text).map(({ name }) => ({ name, item }))),
      isAsked: items.some(({ shape, text }) => shape !== 'code' && asksForTests(text)),
    })),
  );
}

function asksForTests(text: string): boolean {
  return sentencesOf(text.replace(/`[^`]*`/g, ' ')).some(
    (words) =>
      words.some((word) => has(word, 'test')) &&
      words.some((word) => has(word, 'add', 'added', 'create', 'created', 'rename') || word.text === 'failing'),
  );
}
