import { uniqueBy } from '../../../base/collections';
import { languageOf } from '../../../base/languages';
import { stepOf } from '../../../plan/steps';
import { isUnread } from '../../../plan/unread';
import { didYouMean } from '../../findings/likeness';
import { about, type Check, judgeEach, searched } from '../check';
import { mayBeHidden } from './hidden-paths';
import { guessFor } from './meant-file';

/** A step that names a source file which is not there is never approved only because its words could not be read. */
export const unreadSteps: Check = {
  run(context) {
    const { plan, replay } = context;
    const absent = replay.targets.filter(
      (target) =>
        target.form === 'file' &&
        !target.matches.length &&
        target.path.includes('/') &&
        languageOf(target.path) !== undefined &&
        !target.item.done &&
        !target.reference.mention &&
        stepOf(plan, target.item) !== undefined &&
        replay.sameAs(target).every(({ reference }) => reference.force === 'named' && reference.intent === 'use') &&
        !replay.bringersOf(target.path).length &&
        isUnread(plan, target.item),
    );
    return judgeEach(
      uniqueBy(absent, ({ path }) => path),
      async (target) => {
        if ((await mayBeHidden(context, target.path)) || (await context.companions()).length) return undefined;
        return {
          ...about(target),
          code: 'intent-unread',
          classification: 'unsupported',
          summary: 'cannot tell if it is new',
          message: `${target.path} does not exist, and the step's words could not be read to tell whether it creates the file. If it does, write "(new)" after the path.${didYouMean(guessFor(context, target.path)?.file)}`,
          evidence: [searched(`No file ${target.path} among ${context.tree.files.length} files`)],
        };
      },
    );
  },
};
