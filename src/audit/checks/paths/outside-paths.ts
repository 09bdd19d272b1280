import { groupBy, uniqueBy } from '../../../base/collections';
import { languageOf } from '../../../base/languages';
import { plural } from '../../../base/words';
import { namesFile } from '../../../plan/path-syntax';
import { brings } from '../../../plan/reference';
import type { Context } from '../../context/context';
import { isFirmEdit, NO_PROJECT } from '../../context/other-repository';
import type { Target } from '../../context/replay';
import { about, type Check, type Draft, notChecked, searched } from '../check';

const UNVERIFIED = {
  classification: 'unsupported',
  evidence: [searched('Only files in the workspace are read')],
} as const;
/** As much of an outside path as tells one project from another. */
const PROJECT = /^(?:\.\.\/)+[^/]+|^(?:~|\/(?:Users|home)\/[^/]+)\/[^/]+|^[^/]*\/[^/]*/;
/** The findings that hold in whichever repository the work is done. */
const HOLDS_ANYWHERE = /^(?:outside-workspace|other-repository|step-cycle|step-not-found)$/;

/**
 * Steps that edit code outside the workspace cannot be verified, which is said once for each place.
 * Reading there, a new file or a tool's own counts on no code.
 */
export const outsidePaths: Check = {
  run({ replay }) {
    const outside = groupBy(replay.targets.filter(isOutsideEdit), ({ path }) => PROJECT.exec(path)?.[0]);
    const foreign = replay.targets.filter(
      (target) =>
        isForeignEdit(target) && !replay.sameAs(target).some(({ reference }) => reference.intent === 'create'),
    );
    return [
      ...[...outside.values()].flatMap((edits) =>
        toldOnce(edits, 'outside-workspace', 'outside the workspace', ['is', 'are']),
      ),
      // Where an edit outside is told, these are most likely more of that place's files.
      ...(outside.size
        ? []
        : toldOnce(foreign, 'other-repository', 'in another repository', ['seems to be', 'seem to be'])),
    ];
  },
};

/** What this repository has or lacks says nothing of the work that a plan puts in another. */
export function withoutOtherRepository({ elsewhere }: Context, drafts: readonly Draft[]): readonly Draft[] {
  return drafts.map((draft) => {
    const { item, at, target, code } = draft;
    return elsewhere.has(item) && !HOLDS_ANYWHERE.test(code)
      ? notChecked({ item, at, target }, 'This part of the plan is about another repository.')
      : draft;
  });
}

function toldOnce(
  edits: readonly Target[],
  code: Draft['code'],
  place: string,
  [one, many]: readonly [string, string],
): Draft[] {
  const [first, ...more] = uniqueBy(edits, ({ path }) => path);
  if (!first) return [];
  const message = more.length
    ? `${first.path} and ${plural(more.length, 'more path')} ${many} ${place}, so those steps cannot be verified here.`
    : `${first.path} ${one} ${place}, so this edit cannot be verified.`;
  return [{ ...about(first), ...UNVERIFIED, code, summary: place, message }];
}

function isForeignEdit(target: Target): boolean {
  const { form, path, item, reference } = target;
  return form === 'other-repository' && isFirmEdit(target) && !brings(reference) && !item.done && path.includes('/');
}

function isOutsideEdit({ form, path, item, reference: { intent, force, mention } }: Target): boolean {
  if (
    form !== 'outside' ||
    mention ||
    item.done ||
    intent === 'use' ||
    brings({ intent, force }) ||
    !namesFile(path) ||
    NO_PROJECT.test(path)
  )
    return false;
  return force === 'label' || (force === 'sentence' && languageOf(path) !== undefined && path.split('/').length > 2);
}
