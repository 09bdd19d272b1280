import { cached, groupBy, unique } from '../../base/collections';
import { shorten } from '../../base/words';
import { ancestorsOf, type Item, plainText } from '../../plan/item';
import { CUES } from '../../plan/lexicon/statements';
import { WORK } from '../../plan/lexicon/work';
import type { Plan } from '../../plan/plan';
import { sectionOf } from '../../plan/sections';
import { isNumberOnly, kindOfWord } from '../../plan/step-names';
import { isGroup, type Step, stepOf, taskOf, withParents } from '../../plan/steps';
import { familyOf, idsIn, labelsIn, storiesIn } from './ids';
import { asWritten, sentencesOf } from './terms';

/** One piece of work, with everything that stands under it. */
export interface TracedStep {
  readonly line: number;
  readonly endLine: number;
  readonly title: string;
  /** Its title without its number and labels. */
  readonly task: string;
  readonly section: string;
  /** Its prose, one item a line. */
  readonly text: string;
  readonly code: string;
  /** The ids that it cites, those of its phase included, and where it cites none itself those of its parent task. */
  readonly cites: readonly string[];
  readonly ownCites: readonly string[];
  /** It carries a story label such as `[US1]`. */
  readonly labelled: boolean;
  /** By its title or its section, it only tests or documents other work. */
  readonly checks: boolean;
  /** It stands under a heading such as "Verification". */
  readonly isAmongChecks: boolean;
}

const LONGEST_TITLE = 1000;
const REMARKS = [CUES.assumption, CUES.attribution, CUES.aside, CUES.ruledOut];

export function stepsOf(plan: Plan): TracedStep[] {
  const { items } = plan;
  const parts = workOf(plan);
  const labelled = items.some((item) => parts.has(item) && labelsIn(item.text).length);
  const goals = groupBy(
    items.filter((item) => item.shape === 'statement' && /^(?:goal|目标|目的) ?[:：]/i.test(plainText(item))),
    (item) => item.parent,
  );
  const phaseCites = new Map<Item, string[]>();
  const citedByParent = ({ items: all, subSteps }: Step): string[] => {
    const inner = new Set(subSteps.filter(({ id }) => id).flatMap((step) => step.items));
    return all.filter((item) => !inner.has(item) && item.shape !== 'code').flatMap((item) => idsIn(citingText(item)));
  };

  return [...parts].map(([head, own]) => {
    const text = own
      .filter((item) => item.shape !== 'code')
      .map(standing)
      .join('\n');
    const inherited = ancestorsOf(items, head)
      .filter((item) => (item.level ?? 0) > 1)
      .flatMap((heading) =>
        cached(phaseCites, heading, () => [
          ...storiesIn(heading.text),
          ...[heading, ...(goals.get(heading.index) ?? [])]
            .flatMap((item) => idsIn(item.text))
            .filter((id) => familyOf(id) !== 'US'),
        ]),
      );
    const fromParents = withParents(stepOf(plan, head)?.parent)
      .filter(({ item }) => !item.level)
      .flatMap((parent) => cached(phaseCites, parent.item, () => citedByParent(parent)));
    const cited = idsIn(
      own
        .filter((item) => item.shape !== 'code')
        .map(citingText)
        .join('\n'),
    );
    const labels = labelsIn(text);
    const task = titleOf(plan, head);
    const ownCites = unique([...labels, ...cited.filter((id) => !labelled || familyOf(id) !== 'US')]);
    return {
      line: head.line,
      endLine: own.at(-1)?.endLine ?? head.endLine,
      title: shorten(standing(head), 160),
      task,
      section: sectionOf(items, head),
      text,
      code: own
        .filter((item) => item.shape === 'code')
        .map((item) => item.text)
        .join('\n'),
      cites: unique([
        ...ownCites,
        ...(ownCites.length ? [] : fromParents),
        ...inherited.filter((id) => !labels.length || familyOf(id) !== 'US'),
      ]),
      ownCites,
      labelled: labels.length > 0,
      isAmongChecks: head.role === 'checks',
      checks: isCheck(task) || (head.role === 'checks' && !CUES.build.test(task) && !WORK.removal.test(task)),
    };
  });
}

/** "Verify the totals" and "Add unit and contract tests", but not "Add reminders and tests". */
export function isCheck(title: string): boolean {
  if (WORK.checking.test(title) || WORK.outcome.test(title)) return true;
  if (WORK.checkingUnspaced.test(title)) return !WORK.buildingUnspaced.test(title);
  const things = (title.replaceAll('`', '').split(WORK.objectEnd, 1)[0] ?? '')
    .split(/,? (?:and|or|&) |, |\/(?=\w+ )/)
    .map((thing) => thing.replace(WORK.plainVerb, '').trim());
  return (
    things.some((thing) => WORK.checkNoun.test(thing)) &&
    things.every((thing) => WORK.checkNoun.test(thing) || WORK.checkAdjective.test(thing))
  );
}

/** An item's words, without those that are struck through. */
function standing(item: Item): string {
  return unstruck(asWritten(item));
}

function unstruck(text: string): string {
  return text.replace(/~~[^~]+~~|<(del|s|strike)>[^<]*<\/\1>/g, '').trim();
}

/** Whether an item is cancelled, or stands under one that is. */
export function isStruck(plan: Plan, item: Item): boolean {
  const isAllStruck = (one: Item): boolean => one.shape !== 'code' && one.text.trim() !== '' && !unstruck(one.text);
  return Boolean(stepOf(plan, item)?.struck) || [item, ...ancestorsOf(plan.items, item)].some(isAllStruck);
}

/** A cell under a "Requirements" header cites as a trailer does. */
function citingText(item: Item): string {
  return (
    item.cells?.map((cell) => `${cell.label}: ${cell.text}`).join('\n') ??
    `${item.label ?? ''}: ${unstruck(plainText(item))}`
  );
}

function titleOf(plan: Plan, head: Item): string {
  const step = stepOf(plan, head);
  return shorten(unstruck(step?.item === head ? step.title : plainText(head)), LONGEST_TITLE);
}

/** The plan's tasks, and the work that it describes outside them, each under the item that opens it. */
function workOf(plan: Plan): Map<Item, Item[]> {
  const parts = new Map<Item, Item[]>();
  const isLooseWork = looseWorkTest(plan);
  for (const item of plan.items.filter(
    (one) => one.role !== 'excluded' && !isStruck(plan, one) && !describesTasks(plan, one),
  )) {
    const task = taskOf(plan, item);
    const owner = task && isTraced(task) ? task.item : ancestorsOf(plan.items, item).find((above) => parts.has(above));
    if (owner) cached(parts, owner, (): Item[] => []).push(item);
    else if (isLooseWork(item)) parts.set(item, [item]);
  }
  return parts;
}

/** It shows how the tasks are written, or says in which order they go. */
function describesTasks({ items }: Plan, item: Item): boolean {
  const chain = [item, ...ancestorsOf(items, item)];
  return (
    chain.some((one) => one.ticked !== undefined && WORK.sampleNumber.test(plainText(one))) ||
    (chain.every(({ ticked }) => ticked === undefined) &&
      !CUES.imperative.test(plainText(item)) &&
      WORK.ordering.test(items[item.parent ?? -1]?.text ?? ''))
  );
}

function statesFact(sentence: string): boolean {
  return CUES.fact.test(sentence) && !CUES.imperative.test(sentence) && !WORK.announcing.test(sentence);
}

/** A phase or a plain heading is too coarse to trace, so what stands under it is traced instead. */
function isTraced(task: Step): boolean {
  const kind = kindOfWord(task.word);
  if (kind === 'task') return true;
  const headsBoxes = task.item.level !== undefined && task.items.some(({ ticked }) => ticked !== undefined);
  if (headsBoxes && isNumberOnly(task) && !task.items.some(({ text }) => idsIn(text).length)) return false;
  return (
    kind !== 'phase' && !isGroup(task) && (!task.item.level || task.id !== undefined || task.item.label !== undefined)
  );
}

/** Outside the tasks, list items, rows and paragraphs under a heading of work may still meet a requirement. */
function looseWorkTest({ items, steps }: Plan): (item: Item) => boolean {
  const tasks = steps.filter(isTraced);
  const hasNamedTasks = tasks.some((task) => task.item.level && !isNumberOnly(task));
  const boxes = items.filter(({ ticked }) => ticked !== undefined);
  const isChecklist =
    2 * steps.filter(({ item, id, word }) => item.ticked !== undefined && id && !word && !item.ordinal).length >
    boxes.length;
  const isWork = ({ role }: Item): boolean =>
    role === 'work' || role === 'checks' || (role === 'other' && !hasNamedTasks);
  const isListed = ({ shape }: Item): boolean => shape === 'list-item' || shape === 'row';
  const hasList = tasks.length > 0 || items.some((item) => isWork(item) && isListed(item) && item.role !== 'checks');
  return (item) => {
    const step = stepOf({ steps }, item);
    // A title over sub-tasks is no work, but a detail beside them is, and so is a box that lacks the others' id.
    if (step?.item === item && isGroup(step)) return false;
    const isDetail =
      step !== undefined && step.item.ticked !== undefined && isGroup(step) && CUES.imperative.test(item.text);
    if (isDetail || (item.ticked !== undefined && item.role === 'work')) return true;
    if (isChecklist || item.level || !isWork(item)) return false;
    if (isListed(item)) return true;
    if (item.shape === 'field' && /^(?:title|name|description)$/.test(item.label ?? '') && item.parent === undefined)
      return false;
    // What stands between a plan's title and its list of steps restates the request.
    const isPreamble = hasList && !ancestorsOf(items, item).some((ancestor) => (ancestor.level ?? 0) > 1);
    const leadsList = items[item.index + 1]?.parent === item.index && items[item.index + 1]?.shape !== 'code';
    const isRemark =
      item.shape === 'statement' &&
      sentencesOf(plainText(item)).every(
        (sentence) => REMARKS.some((cue) => cue.test(sentence)) || (hasList && statesFact(sentence)),
      );
    return !isPreamble && !leadsList && !isRemark;
  };
}
