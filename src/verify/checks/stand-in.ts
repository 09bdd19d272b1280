import { groupBy } from '../../base/collections';
import { extensionOf } from '../../base/languages';
import { folderOf, isUnder, nameOf, stemOf } from '../../codebase/file-tree';
import { isTestCode } from '../../codebase/project/tests';
import type { Context } from '../context';
import { likenessOf, stemsOf } from '../likeness';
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
