import { plural } from '../../../base/words';
import { isEdit } from '../../../plan/reference';
import type { Context } from '../../context/context';
import { fileOf, type Target } from '../../context/replay';
import { about, type Check, type Draft, inCode, judgeEach, searched } from '../check';

/** A path that is there agrees with the code, unless a step depends on it and it cannot be read. */
export const presentPaths: Check = {
  run: (context) =>
    judgeEach(
      context.replay.targets.filter(({ matches }) => matches.length),
      (target) => checkPresent(context, target),
    ),
};

async function checkPresent({ codebase }: Context, target: Target): Promise<Draft> {
  const { reference, matches, path } = target;
  const file = fileOf(target);
  const content =
    file && isEdit(reference) && reference.force !== 'named' && !reference.mention
      ? await codebase.read(file)
      : undefined;
  if (content?.status === 'unreadable') {
    const message = `${path} cannot be read: ${content.reason}.`;
    return {
      ...about(target),
      code: 'file-unreadable',
      classification: 'unsupported',
      summary: 'cannot be read',
      message,
      evidence: [searched(message)],
    };
  }
  const message = matches.length === 1 ? `${matches[0]} exists.` : `${plural(matches.length, 'path')} match ${path}.`;
  const evidence =
    target.form === 'folder' ? [searched(`Folder ${matches[0]}/`)] : matches.slice(0, 3).map((match) => inCode(match));
  return { ...about(target), code: 'path-found', classification: 'correct', summary: 'exists', message, evidence };
}
