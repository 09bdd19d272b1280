import { plural } from '../base/words';
import { isUnder } from '../codebase/file-tree';
import { ancestorsOf, type Item, withDescendants } from '../plan/plan';
import { isEdit } from '../plan/reference';
import { says } from '../plan/sentences';
import { type Draft, inCode } from './check';
import type { Place } from './names';
import type { Scene } from './scene';

export type User = Pick<Place, 'file' | 'line'>;

const LISTED = 3;

/** Whether the plan edits a file: by name, by a pattern, or by deleting or moving its folder. */
export function isTouched({ replay }: Scene, file: string): boolean {
  return (
    replay
      .sameAs({ path: file, matches: [file] })
      .some(({ reference, item }) => !reference.mention && (isEdit(reference) || item.shape !== 'code')) ||
    replay.removersOf(file).length > 0 ||
    replay
      .looseEdits()
      .some(({ form, matches }) => matches.some((match) => (form === 'folder' ? isUnder(file, match) : match === file)))
  );
}

/** A step that says to update "all callers" has the users in hand without naming them. */
export function sweepsUsers({ plan }: Scene, item: Item): boolean {
  const parent = ancestorsOf(plan.items, item).filter(({ level }) => !level);
  return [...parent, ...withDescendants(plan, item), ...plan.items.slice(item.index + 1, item.index + 2)].some(
    ({ shape, text }) => shape !== 'code' && says(text, 'sweep'),
  );
}

/** The part of a finding that lists who would break. */
export function breaking(
  what: string,
  users: readonly User[],
): Pick<Draft, 'classification' | 'summary' | 'message' | 'evidence'> {
  const listed = users
    .slice(0, LISTED)
    .map(({ file }) => file)
    .join(', ');
  return {
    classification: 'risky',
    summary: `still used in ${plural(users.length, 'file')}`,
    message: `${what} ${plural(users.length, 'file')} that the plan never touches: ${listed}${users.length > LISTED ? ` and ${users.length - LISTED} more` : ''}.`,
    evidence: users.slice(0, 20).map(({ file, line }) => inCode(file, line)),
  };
}
