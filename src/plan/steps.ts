import { cached } from '../base/collections';
import type { Span } from '../base/text-edit';
import type { Item } from './item';
import { kindOfWord, type StepName } from './step-names';

/** A piece of work at any level: a phase, a task, or a step inside one. */
export interface Step extends Partial<StepName> {
  /** Its place in `Plan.steps`. */
  readonly index: number;
  /** The heading, list item, row or statement that opens it. */
  readonly item: Item;
  /** That item and all under it, those of its sub-steps included. */
  readonly items: readonly Item[];
  /** On one line, without its name and marks. */
  readonly title: string;
  readonly parent?: Step;
  readonly subSteps: readonly Step[];
  /** Ticked, or part of a step that is, or made of sub-steps that all are. */
  readonly done: boolean;
  /** Struck through or cancelled, or part of a step that is. */
  readonly struck: boolean;
  /** Marked `[P]`, `(P)` or `parallel: true`. */
  readonly parallel: boolean;
  readonly dependencies: readonly StepLink[];
  /** What it depends on by a name of this plan's own kind, which no step has. */
  readonly unknownDependencies: readonly StepMention[];
  /** The steps that it says it takes the place of. */
  readonly supersedes: readonly StepLink[];
}

/** The words in an item that name a step. */
export interface StepMention extends StepName, Span {
  readonly item: Item;
}

export interface StepLink extends StepMention {
  readonly step: Step;
}

/** The part of a plan that says which steps it has. */
export interface Stepped {
  readonly items: readonly Item[];
  readonly steps: readonly Step[];
}

const owners = new WeakMap<readonly Step[], Map<Item, Step>>();
const groups = new WeakMap<Step, boolean>();

/** The innermost step that an item is part of. */
export function stepOf({ steps }: Pick<Stepped, 'steps'>, item: Item): Step | undefined {
  const innermost = (): Map<Item, Step> =>
    new Map(steps.flatMap((step) => step.items.map((own): [Item, Step] => [own, step])));
  return cached(owners, steps, innermost).get(item);
}

/** Whether an item opens a numbered or tickable step, other than a phase or one nested in a list. */
export function opensMarkedStep(plan: Stepped, item: Item): boolean {
  const step = stepOf(plan, item);
  if (step?.item !== item || kindOfWord(step.word) === 'phase') return false;
  return (step.id ?? item.ticked) !== undefined && plan.items[item.parent ?? -1]?.shape !== 'list-item';
}

/** A step and those that it is part of, innermost first. */
export function withParents(step: Step | undefined): Step[] {
  const chain: Step[] = [];
  for (let link = step; link; link = link.parent) chain.push(link);
  return chain;
}

/**
 * The unit of work that an item is part of, which has its own list of files: a task rather than its steps or its phase.
 * What stands in no task, such as an overview, has no place in the plan's order.
 */
export function taskOf(plan: Pick<Stepped, 'steps'>, item: Item): Step | undefined {
  const chain = withParents(stepOf(plan, item));
  return (
    chain.find(({ word }) => kindOfWord(word) === 'task') ??
    chain.findLast((step) => !isGroup(step)) ??
    chain.find(({ word }) => kindOfWord(word) !== 'phase')
  );
}

/** Whether a step only gathers tasks, as a phase does, or "2. Backend" above "2.1" and "2.2". */
export function isGroup(step: Step): boolean {
  return cached(groups, step, () =>
    step.subSteps.some(({ word, id = '', item }) => {
      if (kindOfWord(step.word) === 'phase') return item.role !== 'checks';
      if (word) return kindOfWord(word) !== 'step';
      return id.startsWith(`${step.id}.`) || /^[TU]\d/.test(id) || (item.level !== undefined && !step.word);
    }),
  );
}

/** Whether `item` is in a task that comes after that of `other`. */
export function comesAfter(plan: Pick<Stepped, 'steps'>, item: Item, other: Item): boolean {
  const [own, others] = [taskOf(plan, item), taskOf(plan, other)];
  if (!own || !others || own.index <= others.index || withParents(own).includes(others)) return false;
  const [ownList, othersList] = [listOf(own), listOf(others)];
  // Bullets that only name files stand in no order.
  const isOrdered = (step: Step): boolean =>
    step.id !== undefined ||
    step.item.ticked !== undefined ||
    step.item.label !== undefined ||
    (step.item.shape === 'list-item' && step.item.kind === 'change');
  if (own.item.parent === others.item.parent && own.item.shape === others.item.shape)
    return isOrdered(own) && isOrdered(others);
  return ownList === othersList && ownList !== undefined;
}

/** Named steps and boxes form one sequence across sections. Two plain lists do not, nor front matter and the text below it. */
function listOf(step: Step): 'named' | 'structured' | undefined {
  const { item, word, id } = withParents(step).at(-1) ?? step;
  if (item.shape === 'field' || item.shape === 'row') return item.label === undefined ? undefined : 'structured';
  return word || item.ticked !== undefined || (id && !item.ordinal) ? 'named' : undefined;
}
