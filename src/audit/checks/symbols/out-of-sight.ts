import { isProse, languageOf } from '../../../base/languages';
import { stemOf } from '../../../codebase/file-tree';
import { candidatesOf } from '../../../plan/candidates';
import type { Item } from '../../../plan/item';
import { namesFile } from '../../../plan/path-syntax';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import type { Location } from '../../context/locate';

const UNREAD_SOURCE = /\.(?:gd|kts?|swift|scala|dart|lua|exs?|erl|hs|ml|clj|zig|nim|jl|pl|sh|ps1|sql)$/;

/** Whatever would declare it is not there to be read, so its absence tells nothing. */
export function isOutOfSight(context: Context, cited: Cited<'symbol'>): boolean {
  return isAnotherProjects(context, cited) || isInUnshownFile(context, cited) || isInAbsentFile(context, cited);
}

/** Its file, or each that its item names, is neither there nor created. The check of paths speaks of that. */
function isInAbsentFile({ locate, replay }: Context, { item, reference }: Cited<'symbol'>): boolean {
  const homes = reference.file ? [locate(reference.file, item)] : replay.targetsIn(item);
  const isCreated = (path: string): boolean =>
    replay.bringersOf(path).some((target) => !reference.file || target.reference.intent === 'create');
  const isAbsent = ({ form, matches, path }: Location): boolean =>
    form === 'file' && !matches.length && !isCreated(path);
  return homes.length > 0 && homes.every(isAbsent) && !homes.some(({ path }) => isProse(path));
}

/** The plan puts it, or the task at hand, outside this repository. */
function isAnotherProjects(context: Context, { item, reference }: Cited<'symbol'>): boolean {
  const home = reference.file
    ? context.locate(reference.file, item)
    : (context.replay.targetsIn(item)[0] ?? nearestFile(context, item));
  return home?.form === 'other-repository' || home?.form === 'outside';
}

/** An earlier step makes its file, by a generator or in words, and no block shows what that will hold. */
function isInUnshownFile({ locate, replay, snippets }: Context, { item, reference }: Cited<'symbol'>): boolean {
  const home = reference.file === undefined ? undefined : locate(reference.file, item);
  if (!home || home.matches.length) return false;
  const isEarlier = (other: { readonly item: Item }): boolean => other.item.index < item.index;
  const makers = replay.bringersOf(home.path).filter(isEarlier);
  if (makers.some(({ reference: { mention } }) => mention === 'placeholder')) return true;
  return (
    makers.some(({ reference: { intent } }) => intent === 'create') &&
    !snippets.some((snippet) => isEarlier(snippet) && snippet.files.some(({ path }) => path === home.path))
  );
}

function nearestFile({ plan, locate }: Context, item: Item): Location | undefined {
  const nearest = candidatesOf(plan, item).find(({ reference }) => namesFile(reference.path));
  return nearest && locate(nearest.reference.path, item);
}

/** A test, a component or a script goes by the name of its file, which need not declare it. */
export function namesFileOfProject({ tree, remember }: Context, name: string): boolean {
  return remember('file stems', () => new Set(tree.files.filter((file) => !isProse(file)).map(stemOf))).has(name);
}

/** Nothing is known of the library of a language that is not read, so a mere call there may be the platform's. */
export function isCallInUnreadLanguage({ plan }: Context, { item, reference }: Cited<'symbol'>): boolean {
  const paths = candidatesOf(plan, item).map((candidate) => candidate.reference.path);
  const nearest = paths.find((path) => languageOf(path) ?? UNREAD_SOURCE.test(path));
  return reference.called && !reference.file && UNREAD_SOURCE.test(nearest ?? '');
}
