import { uniqueBy } from '../../../base/collections';
import { languageOf } from '../../../base/languages';
import { listed, plural } from '../../../base/words';
import { endsWithPath, isTestFile, isUnder } from '../../../codebase/file-tree';
import { STEP_KEYS } from '../../../plan/lexicon/steps';
import { taskOf } from '../../../plan/steps';
import type { Target } from '../../context/replay';
import { about, type Check, inPlan } from '../check';

const FILES_NAMED = 8;

/** Tools schedule plans side by side by their `files_modified`, so that list leaves out no source file that a step edits. */
export const fileLists: Check = {
  run({ plan, replay }) {
    const entries = plan.items.filter((item) => STEP_KEYS.files.test(item.label ?? '') && !taskOf(plan, item));
    const given = entries.flatMap((item) => replay.targetsIn(item));
    const [head] = entries;
    if (!head || !given.length) return [];
    const isListed = ({ path }: Target): boolean =>
      given.some(
        (entry) =>
          entry.matches.includes(path) ||
          endsWithPath(path, entry.path) ||
          endsWithPath(entry.path, path) ||
          (entry.form === 'folder' && isUnder(path, entry.path)),
      );
    const edits = replay.targets.filter(
      (target) => isPlainEdit(target) && taskOf(plan, target.item) && !isListed(target),
    );
    const unlisted = uniqueBy(edits, ({ path }) => path);
    const paths = unlisted.map(({ path }) => path);
    return unlisted
      .slice(0, 1)
      .map((first) => ({
        ...about(first),
        code: 'file-not-listed',
        classification: 'risky',
        summary: `${plural(paths.length, 'file')} not in ${head.label}`,
        message: `The steps edit ${listed(paths, FILES_NAMED)}, which ${head.label} on line ${head.line} leaves out.`,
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
    // A task's files take in the tests that it only runs.
    (intent === 'modify' || intent === 'create' || (item.label === 'files' && !isTestFile(path))) &&
    force !== 'named' &&
    !mention &&
    !item.done &&
    item.shape !== 'code'
  );
}
