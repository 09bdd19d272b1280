/** Whether a plan needs a path to be there, or only names it. */
import { isProse, languageOf } from '../../../base/languages';
import { folderOf, nameOf } from '../../../codebase/file-tree';
import { takesAway } from '../../../plan/reference';
import type { Context } from '../../context/context';
import type { Target } from '../../context/replay';
import { likelyMeant, otherExtension } from './meant-file';

/** The plan cites lines of it, so its author has seen it. */
export function hasLines({ remember, cited }: Context, { reference }: Target): boolean {
  return remember('with lines', () => new Set(cited('lines').map((lines) => lines.reference.file))).has(reference.path);
}

export function isCountedOn(context: Context, target: Target): boolean {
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
export function isRequiredReading({ tree }: Context, { item, reference, path, form }: Target): boolean {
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
export async function isCitedFromElsewhere(context: Context, target: Target): Promise<boolean> {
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
export function liesInProject({ tree }: Context, path: string): boolean {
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
