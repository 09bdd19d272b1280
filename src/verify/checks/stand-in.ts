import { groupBy } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { extensionOf, languageOf } from '../../base/languages';
import { folderOf, isUnder, nameOf, stemOf } from '../../codebase/file-tree';
import { isTestCode } from '../../codebase/project/tests';
import type { Item } from '../../plan/item';
import { isEdit } from '../../plan/reference';
import { taskOf } from '../../plan/steps';
import { changedNames, subjectOf } from '../changed-names';
import type { Context } from '../context';
import { likenessOf, stemsOf } from '../likeness';
import { freshIn } from '../located';
import { newTermsOf } from '../new-lines';
import { isGap, type Observation } from '../observation';
import type { FileState } from '../work';

/** A new file near a planned one, with this much of its name's words, stands for it. */
const SAME_NAME = 0.55;

/** The file that took this one's place: it holds the code that was meant for it, or has its name. */
export function standInFor(
  { work, replay, fileOf, tree }: Context,
  file: FileState,
  ofCode: readonly Observation[],
): FileState | undefined {
  const planned = new Set(replay.targets.map(fileOf));
  // Files that the plan edits side by side share many words.
  const found = ofCode.filter(
    (one) => !isGap(one) && one.file !== file && !(one.isByLikeness && planned.has(one.file)),
  );
  const [most = []] = [...groupBy(found, (one) => one.file).values()].sort((a, b) => b.length - a.length);
  if (found.length * 2 > ofCode.length) return most[0]?.file;
  if (file.change === 'unchanged') return undefined;
  // Where the planned folder was never made, the file may be in one beside it.
  const folder = folderOf(file.path);
  const hasFolder = !folder || tree.hasFolder(folder);
  const isAlike = ({ path }: FileState): boolean =>
    nameOf(path) === nameOf(file.path) ||
    ((folderOf(path) === folder || (!hasFolder && isUnder(path, folderOf(folder)))) &&
      extensionOf(path) === extensionOf(file.path) &&
      isTestCode(path) === isTestCode(file.path) &&
      likenessOf(stemsOf(stemOf(path)), stemsOf(stemOf(file.path))) >= SAME_NAME);
  return work.changed.find((other) => other.change === 'added' && !planned.has(other) && isAlike(other));
}

/**
 * Where a task only names a file for its tests: another file that has gained tests of that task's code. Tests in a file
 * that the plan asks for as well answer that request, and no second one.
 */
export function testsElsewhere(context: Context, item: Item, file: FileState): FileState | undefined {
  const { plan, replay, work, worked, fileOf, filesOfTask } = context;
  if (!work.hasStart || !isTestCode(file.path) || file.change === 'deleted') return undefined;
  const subject = subjectOf(file.path);
  // Only in Rust does the name of a file of tests not say so. Elsewhere such a file is a helper or a fixture.
  if (nameOf(file.path) === `${subject}.${extensionOf(file.path)}` && languageOf(file.path) !== 'rust')
    return undefined;
  const said = (taskOf(plan, item)?.items ?? [item]).flatMap(({ references }) =>
    references.flatMap((one) => (one.kind === 'symbol' && !one.mention ? one.name : [])),
  );
  const changed = changedNames(filesOfTask(item));
  const names = [subject, ...[...(changed.size ? changed : said)].filter(isDistinctive)];
  const asked = new Set(replay.targets.filter(({ reference }) => isEdit(reference) && !reference.mention).map(fileOf));
  const namesIn = (other: FileState): number => names.filter((name) => newTermsOf(other).has(name)).length;
  return worked
    .filter(
      (other) =>
        !asked.has(other) &&
        other.after?.language === languageOf(file.path) &&
        freshIn(other).some(({ declared }) => declared.kind === 'test') &&
        namesIn(other) > 0,
    )
    .sort((a, b) => namesIn(b) - namesIn(a))[0];
}
