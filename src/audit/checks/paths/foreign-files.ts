import { uniqueBy } from '../../../base/collections';
import { extensionOf, languageOf } from '../../../base/languages';
import { plural } from '../../../base/words';
import { folderOf } from '../../../codebase/file-tree';
import type { Context } from '../../context/context';
import type { Target } from '../../context/replay';
import { FEWEST_FOREIGN_FILES } from '../../decision';
import { about, type Check, searched } from '../check';
import { liesInProject } from './counted-on';
import { mayBeHidden } from './hidden-paths';
import { moveOf } from './moved-paths';

/** A file that a plan only lists need not exist. But where none does, nor their folders, the list is another repository's. */
export const foreignFiles: Check = {
  async run(context) {
    const files = uniqueBy(
      context.replay.targets.filter(
        ({ form, reference, item }) =>
          form === 'file' && reference.path.includes('/') && !reference.mention && item.shape !== 'code',
      ),
      ({ path }) => path,
    );
    if (files.some(({ matches }) => matches.length)) return [];
    const strangers = files.filter((target) => isStranger(context, target));
    const [first] = strangers;
    if (!first || strangers.length < FEWEST_FOREIGN_FILES || strangers.length <= files.length / 2) return [];
    if (mayBeNewWork(context, strangers) || (await context.companions()).length) return [];
    if ((await moveOf(context, first)) ?? (await mayBeHidden(context, first.path))) return [];
    return [
      {
        ...about(first),
        code: 'other-repository',
        classification: 'unsupported',
        summary: 'in another repository',
        message: `${first.path} and ${plural(strangers.length - 1, 'more file')} lie in folders that this repository lacks, and no step creates them. The plan seems to be about another repository.`,
        evidence: [searched(`No folder ${folderOf(first.path)} among ${context.tree.files.length} files`)],
      },
    ];
  },
};

/** A neutral label, such as "Files", does not say that a file is new. A verb, such as "implement", does, and so does a place in the project. */
function isStranger(context: Context, { path }: Target): boolean {
  const { tree, replay } = context;
  return (
    !liesInProject(context, path) &&
    !tree.foldersEndingWith(folderOf(path)).length &&
    !replay.bringersOf(path).some(({ reference }) => reference.intent === 'create' || reference.force === 'sentence')
  );
}

/** A project with no code yet, or one new folder of files of the kinds that the project has. */
function mayBeNewWork({ tree }: Context, strangers: readonly Target[]): boolean {
  if (!tree.files.some(languageOf)) return true;
  const firstNewFolder = ({ path }: Target): string | undefined =>
    path
      .split('/')
      .map((_, depth, parts) => parts.slice(0, depth + 1).join('/'))
      .find((folder) => !tree.foldersEndingWith(folder).length);
  const kinds = new Set(tree.files.map(extensionOf));
  return (
    new Set(strangers.map(firstNewFolder)).size === 1 &&
    strangers.every(({ reference }) => reference.intent === 'touch') &&
    strangers.some(({ path }) => kinds.has(extensionOf(path)))
  );
}
