import { groupBy } from '../../base/collections';
import type { Item } from '../../plan/item';
import type { Reference, ReferenceOf } from '../../plan/reference';

const KEPT_AT_EACH_END = 4;

/** A reference in its item. */
export interface Cited<Kind extends Reference['kind'] = Reference['kind']> {
  readonly item: Item;
  readonly reference: ReferenceOf<Kind>;
}

/**
 * The first and last few references of each sort. Those between tell a check nothing more,
 * and comparing each with all would make an audit's time grow with the square of the plan.
 */
export function representatives<One extends Cited<'path'> | Cited<'symbol'>>(all: readonly One[]): readonly One[] {
  if (all.length <= 2 * KEPT_AT_EACH_END) return all;
  const sorts = groupBy(all, ({ item, reference }) =>
    [reference.text, reference.intent, reference.force, reference.mention, item.done, item.shape === 'code'].join(),
  );
  const kept = new Set(
    [...sorts.values()].flatMap((same) => [...same.slice(0, KEPT_AT_EACH_END), ...same.slice(-KEPT_AT_EACH_END)]),
  );
  return all.filter((one) => kept.has(one));
}
