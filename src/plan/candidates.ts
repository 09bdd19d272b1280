import { cached } from '../base/collections';
import type { Candidate } from './edit';
import type { Item } from './item';
import { kindOfWord } from './step-names';
import { stepOf, type Stepped } from './steps';

const ITEMS_BACK = 80;
const MOST_CANDIDATES = 40;
const LEAD_ITEMS = 3;
const candidates = new WeakMap<Item, readonly Candidate[]>();

/** The words that lead to an item: its own or those just before a block, and what they stand under, up to a heading. */
export function leadOf({ items }: Stepped, item: Item): Item[] {
  const previous = items[item.index - 1];
  const lead = item.shape !== 'code' ? [item] : previous && previous.shape !== 'code' ? [previous] : [];
  for (let above = items[item.parent ?? -1]; above && lead.length < LEAD_ITEMS; above = items[above.parent ?? -1]) {
    if (!lead.includes(above)) lead.push(above);
    if (above.level) break;
  }
  return lead;
}

/** The paths that an item names, and then those before it in its task, nearest first. */
export function candidatesOf(plan: Stepped, item: Item): readonly Candidate[] {
  return cached(candidates, item, () => {
    const found: Candidate[] = [];
    for (let at = item.index; at >= Math.max(0, item.index - ITEMS_BACK) && found.length < MOST_CANDIDATES; at--) {
      const earlier = plan.items[at] as Item;
      for (const reference of earlier.references.slice(0, MOST_CANDIDATES)) {
        // The paths of a command or of a drawn tree are not what the next block is for.
        if (reference.kind === 'path' && (earlier.shape !== 'code' || reference.intent === 'touch'))
          found.push({ item: earlier, reference, place: placeOf(plan, earlier, item) });
      }
      if (opensTask(plan, earlier)) break;
    }
    return found;
  });
}

function placeOf({ items }: Stepped, naming: Item, item: Item): Candidate['place'] {
  if (naming === item) return item.shape === 'code' ? 'block' : 'lead';
  // The last entry of a list of files stands just before the first block, and does not lead to it.
  const isListed = naming.kind === 'file-target' && items[naming.index - 1]?.kind === 'file-target';
  return item.shape === 'code' && naming.shape !== 'code' && naming.index === item.index - 1 && !isListed
    ? 'lead'
    : 'task';
}

function opensTask(plan: Stepped, item: Item): boolean {
  const step = stepOf(plan, item);
  return (
    item.level !== undefined &&
    (item.level <= 2 || (step?.item === item && step.id !== undefined && kindOfWord(step.word) !== 'step'))
  );
}
