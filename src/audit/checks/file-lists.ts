import { uniqueBy } from '../../base/collections';
import { languageOf } from '../../base/languages';
import { endsWithPath, isUnder } from '../../codebase/file-tree';
import { STEP_KEYS } from '../../plan/lexicon/steps';
import { taskOf } from '../../plan/steps';
import { about, type Check, inPlan } from '../check';
import type { Target } from '../replay';

/** Tools schedule plans side by side by their `files_modified`, so that list leaves out no source file that a step edits. */
export const fileLists: Check = {
  run({ plan, replay }) {
    const entries = plan.items.filter((item) => STEP_KEYS.files.test(item.label ?? '') && !taskOf(plan, item));
    const listed = entries.flatMap((item) => replay.targetsIn(item));
    const [head] = entries;
    if (!head || !listed.length) return [];
    const isListed = ({ path }: Target): boolean =>
      listed.some(
        (entry) =>
          entry.matches.includes(path) ||
          endsWithPath(path, entry.path) ||
          endsWithPath(entry.path, path) ||
          (entry.form === 'folder' && isUnder(path, entry.path)),
      );
    const edits = replay.targets.filter(
      (target) => isPlainEdit(target) && taskOf(plan, target.item) && !isListed(target),
    );
    return uniqueBy(edits, ({ path }) => path).map((target) => ({
      ...about(target),
      code: 'file-not-listed',
      classification: 'risky',
      summary: `not in ${head.label}`,
      message: `This step edits ${target.path}, which ${head.label} on line ${head.line} leaves out.`,
      evidence: [inPlan(head)],
    }));
  },
};

function isPlainEdit({ reference: { intent, force, mention }, form, matches, item, path }: Target): boolean {
  const isThere = intent === 'create' ? path.includes('/') && !matches.length : matches.length === 1;
  return (
    form === 'file' &&
    isThere &&
    languageOf(path) !== undefined &&
    (intent === 'modify' || intent === 'create' || item.label === 'files') &&
    force !== 'named' &&
    !mention &&
    !item.done &&
    item.shape !== 'code'
  );
}
