import { uniqueBy } from '../../../base/collections';
import { languageOf } from '../../../base/languages';
import { plural } from '../../../base/words';
import { namesFile } from '../../../plan/path-syntax';
import { brings, isEdit } from '../../../plan/reference';
import type { Target } from '../../context/replay';
import { about, type Check, type Draft, searched } from '../check';

/** A step that edits code outside the workspace cannot be verified. Reading there, a new file or a tool's own counts on no code. */
export const outsidePaths: Check = {
  run({ replay }) {
    const common = {
      classification: 'unsupported',
      evidence: [searched('Only files in the workspace are read')],
    } as const;
    const foreign = uniqueBy(
      replay.targets.filter(
        ({ form, reference }) => form === 'other-repository' && isEdit(reference) && !reference.mention,
      ),
      ({ path }) => path,
    );
    const told = foreign
      .filter(({ path }) => path.includes('/'))
      .slice(0, 1)
      .map((target): Draft => ({
        ...about(target),
        ...common,
        code: 'other-repository',
        summary: 'in another repository',
        message: `${target.path} and ${plural(foreign.length - 1, 'more path')} seem to be in another repository, so those steps cannot be verified here.`,
      }));
    return [
      ...told,
      ...replay.targets
        .filter(isOutsideEdit)
        .map((target): Draft => ({
          ...about(target),
          ...common,
          code: 'outside-workspace',
          summary: 'outside the workspace',
          message: `${target.path} is outside the workspace, so this edit cannot be verified.`,
        })),
    ];
  },
};

function isOutsideEdit({ form, path, item, reference: { intent, force, mention } }: Target): boolean {
  if (
    form !== 'outside' ||
    mention ||
    item.done ||
    intent === 'use' ||
    brings({ intent, force }) ||
    !namesFile(path) ||
    /^\/(?:tmp|var|dev)\/|^(?:~|\/(?:home|Users)\/[^/]+)\/\./.test(path)
  )
    return false;
  return force === 'label' || (force === 'sentence' && languageOf(path) !== undefined && path.split('/').length > 2);
}
