import ignore from 'ignore';
import { unique } from '../../../base/collections';
import { isProse, languageOf } from '../../../base/languages';
import { textOf } from '../../../codebase/codebase';
import { endsWithPath, folderOf, nameOf } from '../../../codebase/file-tree';
import { brings, takesAway } from '../../../plan/reference';
import { comesAfter, taskOf } from '../../../plan/steps';
import type { Context } from '../../context/context';
import type { Target } from '../../context/replay';
import { ALREADY_DONE, FILE_IS_NEW, STEP_DONE } from '../../findings/already-done';
import { didYouMean } from '../../findings/likeness';
import { byCommit } from '../../history/past';
import { about, type Check, type Draft, inCode, inPlan, judgeEach, searched } from '../check';
import { awaitsPrerequisite, isAddedEarlier, isMadeByRunning, isShownEarlier } from './made-files';
import { flatModules, guessFor, likelyMeant, otherExtension } from './meant-file';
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
  if (!isCountedOn(context, target) || (await context.remember(`hidden ${path}`, () => isOutOfSight(context, path))))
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

/** The plan cites lines of it, so its author has seen it. */
function hasLines({ remember, cited }: Context, { reference }: Target): boolean {
  return remember('with lines', () => new Set(cited('lines').map((lines) => lines.reference.file))).has(reference.path);
}

function isCountedOn(context: Context, target: Target): boolean {
  const {
    reference: { intent, force },
    item,
    path,
    form,
  } = target;
  if (isStagedOnly(context, target) || isRequiredReading(context, target)) return true;
  if (intent === 'use' && !item.done && !target.reference.mention && otherExtension(context, path)) return true;
  if (
    form === 'glob' ||
    force === 'named' ||
    intent === 'touch' ||
    (item.done && intent !== 'create' && intent !== 'modify')
  )
    return false;
  if (context.replay.sameAs(target).some((other) => other.item.done && takesAway(other.reference))) return false;
  if (form === 'folder' && !target.reference.path.endsWith('/')) return false;
  if (force === 'stated' || (force === 'label' && intent !== 'use')) return true;
  // In running prose, a name may be an example or a file that exists only at run time.
  const isInProject = liesInProject(context, path);
  if (form === 'folder') return isInProject && intent !== 'use';
  if (!isInProject && mayStartElsewhere(context, target)) return false;
  // A step that runs a test may expect it to be written first, unless it is there in another folder.
  if (intent === 'use' && !hasLines(context, target) && item.role !== 'background' && /test|spec/i.test(nameOf(path)))
    return path.includes('/') && likelyMeant(context, target.path) !== undefined;
  // A bare name with a line may be a library's file.
  if (intent === 'use' && (!hasLines(context, target) || !path.includes('/')))
    return languageOf(path) !== undefined && (isInProject || likelyMeant(context, target.path) !== undefined);
  const isDocument = isProse(path) && /^docs?\//.test(path) && intent === 'modify';
  return languageOf(path) !== undefined || isDocument || (isInProject && intent !== 'create');
}

/** A document that the plan attaches as `@path` or lists to be read first. An earlier plan's summary is written as that runs. */
function isRequiredReading({ tree }: Context, { item, reference, path, form }: Target): boolean {
  return (
    form === 'file' &&
    !item.done &&
    reference.intent === 'use' &&
    reference.force === 'label' &&
    (item.label === 'read_first' || item.text.startsWith('@')) &&
    !languageOf(path) &&
    !/summary/i.test(nameOf(path)) &&
    path.includes('/') &&
    tree.hasFolder(folderOf(path))
  );
}

/** Its item names a place outside the workspace, or before it a folder that is not here, such as another project's checkout. */
function mayStartElsewhere({ replay }: Context, { item, reference }: Target): boolean {
  const isLeadingFolder = (other: Target): boolean =>
    !other.matches.length && other.reference.path.endsWith('/') && other.reference.start < reference.start;
  return replay
    .targetsIn(item)
    .slice(0, 40)
    .some(
      (other) =>
        (other.form === 'outside' && other.path.startsWith('../')) ||
        (reference.intent === 'use' && isLeadingFolder(other)),
    );
}

/** The plan first cites it and lists no edit of it, and neither its folder, a file like it nor history ties it to this repository. */
async function isCitedFromElsewhere(context: Context, target: Target): Promise<boolean> {
  const { path } = target;
  return (
    hasLines(context, target) &&
    path.includes('/') &&
    context.replay.sameAs(target)[0]?.reference.intent === 'use' &&
    context.replay.sameAs(target).every(({ reference }) => reference.intent === 'use' || reference.force !== 'label') &&
    !liesInProject(context, path) &&
    likelyMeant(context, path) === undefined &&
    !(await context.past.lastTouch([path])).length
  );
}

/** Its folder is there; or for a source file, the one above that, which is more than a `src` that any project has. */
function liesInProject({ tree }: Context, path: string): boolean {
  const above = folderOf(folderOf(path));
  return (
    (path.includes('/') && tree.foldersEndingWith(folderOf(path)).length > 0) ||
    (languageOf(path) !== undefined && above.includes('/') && tree.hasFolder(above))
  );
}

/** `git add` fails on a misspelt source file. One that is like no other may be new, and only described in words. */
function isStagedOnly(context: Context, target: Target): boolean {
  const isStaged = ({ reference, item }: Target): boolean =>
    reference.intent === 'modify' && reference.force === 'named' && !item.done && /\bgit add\b/.test(item.text);
  return (
    target.form === 'file' &&
    languageOf(target.path) !== undefined &&
    context.replay.sameAs(target).every(isStaged) &&
    isStaged(target) &&
    liesInProject(context, target.path) &&
    likelyMeant(context, target.path) !== undefined
  );
}

/** Ignored files come and go with builds and runs, and a link or a submodule may hide what is behind it. */
export async function isOutOfSight({ codebase, tree }: Context, path: string): Promise<boolean> {
  const folders = path.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'));
  if (folders.some((folder) => tree.hasFile(folder)) || /\.local\b|^\.env/.test(nameOf(path))) return true;
  if (!tree.filesNamedLike(nameOf(path)).length && (await codebase.exists(path))) return true;
  const verdicts = await Promise.all(
    folders.map(async (folder) => {
      const rules = await textOf(codebase, folder ? `${folder}/.gitignore` : '.gitignore');
      const inner = folder ? path.slice(folder.length + 1) : path;
      return (
        rules !== undefined &&
        ignore.isPathValid(inner) &&
        [inner, `${inner}/`].some((form) => ignore().add(rules).ignores(form))
      );
    }),
  );
  return verdicts.includes(true);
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
