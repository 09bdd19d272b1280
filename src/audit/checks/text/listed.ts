import { textOf } from '../../../codebase/codebase';
import { leadOf } from '../../../plan/candidates';
import type { Item } from '../../../plan/item';
import { says } from '../../../plan/sentences';
import type { Context } from '../../context/context';
import { fileOf } from '../../context/replay';
import { ALREADY_DONE } from '../../findings/already-done';
import { type Check, type Draft, inCode, judgeEach } from '../check';

/** Files that are a set of lines: of patterns to ignore, or of variables. */
const LIST_FILE = /(?:^|\/)(?:\.\w+ignore|\.env\.(?:example|sample|template))$/;

/** The entries that a step adds to an ignore file, or to a sample of the environment, are not there yet. */
export const listedEntries: Check = {
  run: (context) =>
    context.replay.namedFiles.some((file) => LIST_FILE.test(file))
      ? judgeEach(
          context.plan.items.filter(({ shape, done }) => shape === 'code' && !done),
          (block) => checkEntries(context, block),
        )
      : [],
};

/** One for each line. A variable goes by its name, and a line with no entry has an empty one. */
function entriesOf(text: string): string[] {
  return text.split('\n').map((line) => line.replace(/(?:^|\s)#.*|=.*/, '').trim());
}

async function checkEntries({ plan, replay, codebase }: Context, block: Item): Promise<Draft | undefined> {
  const lead = leadOf(plan, block).filter(({ index }) => index >= block.index - 2);
  const [file, ...others] = lead.flatMap((item) => replay.targetsIn(item).flatMap((target) => fileOf(target) ?? []));
  if (!file || !LIST_FILE.test(file) || others.some((other) => other !== file)) return undefined;
  const words = lead.map(({ text }) => text).join('. ');
  if (!says(words, 'add') || says(words, 'hedge', 'doubt', 'replace', 'delete', 'negation')) return undefined;
  const [added, present] = [entriesOf(block.text).filter(Boolean), entriesOf((await textOf(codebase, file)) ?? '')];
  const [first] = added;
  if (!first || !added.every((entry) => present.includes(entry))) return undefined;
  return {
    item: block,
    at: block,
    target: first,
    code: 'edit-done',
    classification: 'stale',
    summary: 'already done',
    message: `${file} already lists ${added.join(', ')}.`,
    evidence: [inCode(file, present.indexOf(first) + 1)],
    rationale: ALREADY_DONE,
    explainedByWork: true,
  };
}
