import { cached, groupBy, unique } from '../../base/collections';
import { shorten } from '../../base/words';
import { ancestorsOf, type Item, type Plan, plainText } from '../../plan/plan';
import { CUES } from './cues';
import { familyOf, idsIn, labelsIn, storiesIn } from './ids';
import { isStepHeading, type Role, sectionOf } from './sections';
import { sentencesOf } from './terms';

/** One piece of work, with everything that stands under it. */
export interface Step {
  readonly line: number;
  readonly endLine: number;
  readonly title: string;
  readonly section: string;
  /** Its prose, one item a line. */
  readonly text: string;
  readonly code: string;
  /** The ids that it cites, those of its phase included. */
  readonly cites: readonly string[];
  readonly ownCites: readonly string[];
  /** It carries a story label such as `[US1]`. */
  readonly labelled: boolean;
  /** It only checks other work. */
  readonly checks: boolean;
  /** Files and symbols that it changes or deletes. */
  readonly changes: readonly string[];
}

const REMARKS = [CUES.assumption, CUES.attribution, CUES.aside, CUES.ruledOut];
const TASK_ID = /^\**(T\d{2,4}[a-z]?|\d{1,3}(?:\.\d{1,3})+|\d{1,3}(?=\.))[.:*\s]/;

export function stepsOf({ items }: Plan, roles: readonly Role[]): Step[] {
  const parts = new Map<Item, Item[]>();
  const opensStep = stepOpeners(items, roles);
  for (const item of items) {
    const owner = ancestorsOf(items, item).find((ancestor) => parts.has(ancestor));
    if (opensStep(item, owner)) parts.set(item, [item]);
    else if (owner && roles[item.index] !== 'excluded') parts.get(owner)?.push(item);
  }
  const labelled = items.some((item) => parts.has(item) && labelsIn(item.text).length);
  const goals = groupBy(
    items.filter((item) => item.shape === 'statement' && /^(?:goal|目标|目的) ?[:：]/i.test(plainText(item))),
    (item) => item.parent,
  );
  const phaseCites = new Map<Item, string[]>();
  const numbers = [...parts.keys()].map((head) => TASK_ID.exec(head.text)?.[1]);

  return [...parts].flatMap(([head, own], index) => {
    // "2. Backend" above "2.1 …" is a title for the steps that follow.
    if (own.length === 1 && numbers[index + 1]?.startsWith(`${numbers[index]}.`) && !idsIn(head.text).length) return [];
    const text = own
      .filter((item) => item.shape !== 'code')
      .map(plainText)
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
    const cited = idsIn(
      own
        .filter((item) => item.shape !== 'code')
        .map(citingText)
        .join('\n'),
    );
    const labels = labelsIn(text);
    const ownCites = unique([...labels, ...cited.filter((id) => !labelled || familyOf(id) !== 'US')]);
    return [
      {
        line: head.line,
        endLine: own.at(-1)?.endLine ?? head.endLine,
        title: shorten(plainText(head), 160),
        section: sectionOf(items, head),
        text,
        code: own
          .filter((item) => item.shape === 'code')
          .map((item) => item.text)
          .join('\n'),
        cites: unique([...ownCites, ...inherited.filter((id) => !labels.length || familyOf(id) !== 'US')]),
        ownCites,
        labelled: labels.length > 0,
        checks: roles[head.index] === 'checks',
        changes: own
          .flatMap((item) => item.references)
          .filter(({ intent, mention }) => !mention && intent !== 'use' && intent !== 'touch')
          .map((reference) => reference.text),
      },
    ];
  });
}

/** A cell under a "Requirements" header cites as a trailer does. */
function citingText(item: Item): string {
  return (
    item.cells?.map((cell) => `${cell.label}: ${cell.text}`).join('\n') ?? `${item.label ?? ''}: ${plainText(item)}`
  );
}

/** Numbered tasks where a plan has them, and otherwise its step headings, list items, rows and paragraphs of work. */
function stepOpeners(items: readonly Item[], roles: readonly Role[]): (item: Item, owner: Item | undefined) => boolean {
  const isTask = (item: Item): boolean =>
    item.ticked !== undefined &&
    TASK_ID.test(item.text) &&
    roles[item.index] !== 'excluded' &&
    roles[item.index] !== 'prompts';
  const boxes = items.filter((item) => item.ticked !== undefined);
  // Beside named tasks, an unexplained section is notes; in a plan without them it is the work.
  const hasTasks = items.some((item) => isStepHeading(item) && !/^\W*\d/.test(item.text));
  const isWork = ({ index, ticked }: Item): boolean =>
    roles[index] === 'work' ||
    roles[index] === 'checks' ||
    (roles[index] === 'other' && (!hasTasks || ticked !== undefined));
  if (2 * boxes.filter(isTask).length > boxes.length) {
    return (item, owner) =>
      isTask(item) ||
      (!owner && isWork(item) && (item.ticked !== undefined || (isStepHeading(item) && !holds(items, item, isTask))));
  }
  const isListed = (item: Item): boolean =>
    isWork(item) && (item.shape === 'list-item' || item.shape === 'row' || isStepHeading(item));
  const hasList = items.some((item) => isListed(item) && roles[item.index] !== 'checks');
  return (item, owner) => {
    if (owner || !isWork(item)) return false;
    if (item.shape === 'heading')
      return isStepHeading(item) && !holds(items, item, (inner) => isStepHeading(inner) || isTask(inner));
    if (isListed(item)) return true;
    if (item.shape === 'field' && /^(?:title|name|description)$/.test(item.label ?? '') && item.parent === undefined)
      return false;
    // What stands between a plan's title and its list of steps restates the request.
    const isPreamble = hasList && !ancestorsOf(items, item).some((ancestor) => (ancestor.level ?? 0) > 1);
    const leadsList = items[item.index + 1]?.parent === item.index && items[item.index + 1]?.shape !== 'code';
    const isRemark =
      item.shape === 'statement' &&
      sentencesOf(plainText(item)).every((sentence) => REMARKS.some((cue) => cue.test(sentence)));
    return !isPreamble && !leadsList && !isRemark;
  };
}

/** Whether anything under a heading passes the test. */
function holds(items: readonly Item[], heading: Item, test: (item: Item) => boolean): boolean {
  for (let at = heading.index + 1, item; (item = items[at]) && (item.level ?? Infinity) > (heading.level ?? 0); at++)
    if (test(item)) return true;
  return false;
}
