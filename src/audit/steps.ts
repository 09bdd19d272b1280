import { ancestorsOf, type Item, type Plan } from '../plan/plan';

const NUMBERED =
  /^\W{0,4}(?:(task|step|phase|unit|タスク|ステップ|任务|步骤)\s*#?|(?=\d+(?:\.\d+)*[.):\s])|(?=[TU]\d))([TU]?\d+(?:\.\d+)*[a-z]?)(?!\w)/i;

/** The word and number that an item goes by, such as task 3, 1.2 or T004. */
export function numberOf(item: Item): { readonly word?: string; readonly number: string } | undefined {
  if (item.shape === 'code') return undefined;
  const [, word, number] = NUMBERED.exec(item.text.slice(0, 40)) ?? [];
  if (number && (word || item.level || item.ticked !== undefined))
    return { word: word?.toLowerCase(), number: number.toUpperCase() };
  return item.ordinal ? { number: String(item.ordinal) } : undefined;
}

function isStep(item: Item): boolean {
  return item.ticked !== undefined || numberOf(item) !== undefined || (item.shape === 'row' && Boolean(item.label));
}

/**
 * The task that an item is part of: the nearest numbered heading, or else the outermost step.
 * What stands in no task, such as an overview, has no place in the plan's order.
 */
export function taskOf(plan: Plan, item: Item): Item | undefined {
  const steps = [item, ...ancestorsOf(plan.items, item)].filter(isStep);
  return (
    steps.find((step) => step.level && !/^(?:phase|step)$/.test(numberOf(step)?.word ?? '')) ??
    steps.findLast((step) => numberOf(step)?.word !== 'phase')
  );
}

/** Whether `item` is in a task that comes after that of `other`. */
export function comesAfter(plan: Plan, item: Item, other: Item): boolean {
  const [own, others] = [taskOf(plan, item), taskOf(plan, other)];
  if (!own && !others)
    return (
      item.index > other.index && item.parent === other.parent && [item, other].every((one) => isBulletStep(plan, one))
    );
  // Two numbered lists in different sections are not one sequence.
  return (
    own !== undefined &&
    others !== undefined &&
    own.index > others.index &&
    (own.parent === others.parent || (!own.ordinal && !others.ordinal))
  );
}

/** A plain bullet that gives an order, in a list that is not one of files. */
function isBulletStep(plan: Plan, item: Item): boolean {
  const parent = plan.items[item.parent ?? -1];
  return (
    item.shape === 'list-item' &&
    item.kind === 'change' &&
    (!parent || parent.level === 1 || /\b(?:steps|tasks|todo|plan)\W*$/i.test(parent.text))
  );
}

/** An item and all that stands under it. */
export function withDescendants(plan: Plan, item: Item): Item[] {
  let end = item.index + 1;
  while ((plan.items[end]?.parent ?? -1) >= item.index) end++;
  return plan.items.slice(item.index, end);
}
