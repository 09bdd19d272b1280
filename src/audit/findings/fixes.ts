import { cached } from '../../base/collections';
import type { Span } from '../../base/text-edit';
import { endsWithPath } from '../../codebase/file-tree';
import type { Item } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import { type Reference, takesAway } from '../../plan/reference';
import { says } from '../../plan/sentences';
import { spelledAt } from '../../plan/spelling';
import type { Draft } from '../checks/check';

/** Ways to destroy something that the reader gives no intent to. A wrong match costs only a fix. */
const DESTRUCTION =
  /\b(?:rm|rmdir|del|unlink|rid of|(?:delet|remov|eras|purg|wip|retir|truncat|overwrit|eliminat|prun)(?:e|es|ed|ing|ion|al)|drop(?:s|ped|ping)|discard\w*|kill\w*|scrap|clean ?up|go(?:es)? away|can go)\b/i;

const removals = new WeakMap<Plan, readonly Reference[]>();

/**
 * The fix that a finding may offer, as source text for its place in the plan. Every check's fix passes here.
 * No fix changes what a step destroys: the file or name that it would point to may be the very work of the plan.
 */
export function offeredFix(plan: Plan, { item, fix }: Pick<Draft, 'item' | 'fix'>): Draft['fix'] {
  if (!fix || isDestroyed(plan, item, fix.at) || isReplacedBy(item, fix.newText)) return undefined;
  const newText = spelledAt(plan, item, fix.at, fix.newText);
  return newText === undefined ? undefined : { ...fix, newText };
}

function isDestroyed(plan: Plan, item: Item, at: Span): boolean {
  const reference = item.references.find(({ start, end }) => start <= at.start && at.end <= end);
  if (!reference) return false;
  if (takesAway(reference) || removalsIn(plan).some((removal) => namesTheSame(removal, reference))) return true;
  // In "remove `total()` from `cart.ts`", the file and the lines say which `total` goes.
  const placesRemoval = item.references.some(
    (other) =>
      other.intent === 'delete' &&
      (reference.kind === 'lines' || (reference.kind === 'path' && 'file' in other && other.file === reference.path)),
  );
  if (placesRemoval) return true;
  if (reference.intent === 'modify' && reference.kind !== 'lines') return false;
  const leadIn = reference.force === 'named' ? plan.items[item.parent ?? -1] : undefined;
  return [item.text, item.label, leadIn?.text].some(
    (text = '') => DESTRUCTION.test(text) || says(text, 'delete', 'deleted'),
  );
}

/** "Replace `a.ts` with `b.ts`" must not come to replace `b.ts`. */
function isReplacedBy({ text, references }: Item, path: string): boolean {
  return references.some((other) => other.kind === 'path' && endsWithPath(other.path, path)) && says(text, 'replace');
}

function removalsIn(plan: Plan): readonly Reference[] {
  return cached(removals, plan, () =>
    plan.items.flatMap(({ references }) => references.filter((one) => takesAway(one) && !one.mention)),
  );
}

function namesTheSame(a: Reference, b: Reference): boolean {
  if (a.kind === 'symbol' && b.kind === 'symbol') return a.name === b.name;
  return a.kind === 'path' && b.kind === 'path' && (endsWithPath(a.path, b.path) || endsWithPath(b.path, a.path));
}
