import { unique } from '../../../base/collections';
import { endsWithPath, nameOf } from '../../../codebase/file-tree';
import { brings, takesAway } from '../../../plan/reference';
import { comesAfter, taskOf } from '../../../plan/steps';
import type { Context } from '../../context/context';
import type { Target } from '../../context/replay';
import { ALREADY_DONE, FILE_IS_NEW, STEP_DONE } from '../../findings/already-done';
import { didYouMean } from '../../findings/likeness';
import { byCommit } from '../../history/past';
import { about, type Check, type Draft, inCode, inPlan, judgeEach, searched } from '../check';
import { hasLines, isCitedFromElsewhere, isCountedOn, isRequiredReading } from './counted-on';
import { mayBeHidden } from './hidden-paths';
import { awaitsPrerequisite, isAddedEarlier, isMadeByRunning, isShownEarlier } from './made-files';
import { flatModules, guessFor, likelyMeant } from './meant-file';
import { moveOf, respelled } from './moved-paths';

/** A path that is not there is fine where a step brings it about, and missing where the plan plainly counts on it. */
export const absentPaths: Check = {
  run: (context) =>
    judgeEach(
      context.replay.targets.filter(
        ({ matches, form, reference }) => !matches.length && /^(?:file|folder|glob)$/.test(form) && !reference.mention,
      ),
      (target) => checkAbsent(context, target),
    ),
};

async function checkAbsent(context: Context, target: Target): Promise<Draft | undefined> {
  const { reference, item, path } = target;
  if (await moveOf(context, target)) return undefined;
  const correct = { ...about(target), classification: 'correct' } as const;
  if (reference.intent === 'create' && !item.done) {
    return {
      ...correct,
      code: FILE_IS_NEW,
      summary: 'new',
      message: `${path} does not exist yet.`,
      evidence: [searched(`No file ${path}`)],
    };
  }
  if (clashesWithModule(context, target)) return notFound(context, target);
  const bringer = bringerOf(context, target);
  if (bringer && bringer !== target) {
    return {
      ...correct,
      code: 'file-planned',
      summary: 'planned',
      message: `Line ${bringer.item.line} creates ${path}.`,
      evidence: [inPlan(bringer.item)],
    };
  }
  if (!isCountedOn(context, target) || (await context.remember(`hidden ${path}`, () => mayBeHidden(context, path))))
    return undefined;
  if (isMadeByRunning(context, target) || isShownEarlier(context, target)) return undefined;
  if (awaitsPrerequisite(context, target) || (await isCitedFromElsewhere(context, target))) return undefined;
  const companion = (await context.companions()).find(
    ({ text, plan }) =>
      text.includes(nameOf(target.path)) &&
      plan().items.some(({ references }) =>
        references.some(
          (other) =>
            other.kind === 'path' &&
            brings(other) &&
            (endsWithPath(path, other.path) || endsWithPath(other.path, path)),
        ),
      ),
  );
  if (companion && !item.done) {
    return {
      ...correct,
      code: 'file-planned',
      summary: 'planned',
      message: `${companion.path} creates ${path}.`,
      evidence: [inCode(companion.path)],
    };
  }
  return notFound(context, target);
}

/** A neutral label may create a file, but not a second `pool/mod.rs` beside a `pool.rs` that the plan knows nothing of. */
function clashesWithModule(context: Context, target: Target): boolean {
  const { reference, path, form, item } = target;
  if (
    form !== 'file' ||
    reference.intent !== 'touch' ||
    reference.force === 'named' ||
    item.done ||
    !/\.(?:rs|py)$/.test(path)
  )
    return false;
  const [twin] = flatModules(context.tree, path);
  return (
    twin !== undefined &&
    !context.replay.sameAs({ path: twin, matches: [twin] }).length &&
    !context.replay.sameAs(target).some((other) => other.reference.intent === 'create')
  );
}

/** A neutral label may create a file. It does not outweigh a plain order to modify it, unless it comes in an earlier task. */
function bringerOf(context: Context, target: Target): Target | undefined {
  const bringers = unique([target, ...context.replay.sameAs(target)].map(({ path }) => path)).flatMap(
    context.replay.bringersOf,
  );
  const creator = bringers.find(
    (other) =>
      other.reference.intent === 'create' ||
      nameOf(other.path) !== nameOf(target.path) ||
      isDestination(context, other) ||
      isAddedEarlier(other, target),
  );
  const { intent, force } = target.reference;
  const isSaidToExist =
    intent === 'modify' ||
    hasLines(context, target) ||
    (intent === 'use' && force !== 'named' && target.item.role === 'background');
  if (creator || !isSaidToExist) return creator ?? bringers[0];
  const plain = bringers.filter(({ reference }) => reference.force !== 'named');
  // So does `touch a.ts`, or a block headed by the file's name.
  const shown = bringers.filter(({ item }) => item.shape === 'code');
  const earlier = [...plain, ...shown].find((other) => comesAfter(context.plan, target.item, other.item));
  const modifiedFirst = context.replay.sameAs(target).some(
    ({ reference, item }) =>
      reference.intent === 'modify' &&
      reference.force === 'label' &&
      // A summary of all "modified files" often has the new ones too.
      (!plain.length ||
        taskOf(context.plan, item) !== undefined ||
        /^\W*modify\b/i.test(item.text) ||
        item.shape === 'row') &&
      !(earlier && comesAfter(context.plan, item, earlier.item)),
  );
  if (modifiedFirst) return undefined;
  return earlier ?? (likelyMeant(context, target.path) ? undefined : bringers[0]);
}

/** It follows the file that its item moves. */
function isDestination({ replay }: Context, target: Target): boolean {
  const inItem = replay.targetsIn(target.item);
  return inItem[inItem.indexOf(target) - 1]?.reference.intent === 'rename';
}

async function notFound(context: Context, target: Target): Promise<Draft> {
  const { reference, path, form } = target;
  const { tree } = context;
  const removal = path.includes('/') ? await context.past.lastTouch([path]) : [];
  const evidence = [searched(`No ${form} ${path} among ${tree.files.length} files`), ...removal];
  if (reference.intent === 'create') {
    const message = `This step is ticked, but ${path} does not exist.`;
    return {
      ...about(target),
      code: 'ticked-not-done',
      classification: 'stale',
      summary: 'ticked, but not there',
      message,
      evidence,
    };
  }
  if (removal.length && takesAway(reference)) {
    const message = `${path} was removed${byCommit(removal)}.`;
    return {
      ...about(target),
      code: STEP_DONE,
      classification: 'stale',
      summary: 'already done',
      message,
      evidence,
      rationale: ALREADY_DONE,
    };
  }
  const guess = guessFor(context, path);
  const meant = guess?.file;
  // A rebase can put a plan's commit after a removal that its author never saw.
  const hasMovedOn = removal.length > 0 && (await context.past.isCommitted());
  const isOnlyRead = isRequiredReading(context, target);
  return {
    ...about(target),
    code: hasMovedOn ? 'file-deleted' : 'file-not-found',
    classification: hasMovedOn || isOnlyRead ? 'stale' : 'missing',
    rationale: isOnlyRead ? 'The plan only has it read, so the work can go on without it.' : undefined,
    summary: `no such ${form}`,
    message: `${path} does not exist${removal.length ? `; it was removed${byCommit(removal)}` : ', and no step creates it'}.${didYouMean(meant)}`,
    evidence: meant ? [...evidence, inCode(meant)] : evidence,
    // One file of several in braces cannot be respelled alone.
    fix:
      guess && !reference.text.includes('{')
        ? { at: reference, newText: respelled(reference, path, guess.file), certain: guess.certain }
        : undefined,
    explainedByWork: takesAway(reference) || removal.length > 0,
  };
}
