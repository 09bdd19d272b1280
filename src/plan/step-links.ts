import { groupBy, once } from '../base/collections';
import type { Item } from './item';
import { phrasesOf } from './lexicon';
import { STEP_KEYS } from './lexicon/steps';
import { kindOfWord, STEP_ID, STEP_WORD, type StepName, stepOpening } from './step-names';
import { type Step, type StepLink, type StepMention, withParents } from './steps';

/** A step while the plan is being read. */
export interface OpenStep extends Step {
  readonly items: Item[];
  readonly subSteps: Step[];
  done: boolean;
  readonly dependencies: StepLink[];
  readonly unknownDependencies: StepMention[];
  readonly supersedes: StepLink[];
}

const WORD = `(?:${STEP_WORD})s? ?#?`;
const NAMED_STEPS = String.raw`[:：*\s]{0,6}(?<list>(?:${WORD}|(?=[TU]\d))${STEP_ID}(?:(?:, ?|,? and | ?[&+、–] ?)(?:${WORD})?${STEP_ID}){0,30})`;
const DEPENDS = new RegExp(
  String.raw`(?<!not |no |n't |[a-z])(?:${phrasesOf('dependsOn').join('|')}|after(?= \w+ [\d.]+\W*$))${NAMED_STEPS}`,
  'gi',
);
const SUPERSEDES = new RegExp(
  `(?<!not )(?:${phrasesOf('supersedes').join('|')})${NAMED_STEPS}(?!'s|[\\d.]* (?:of|in) )`,
  'gi',
);
const ONE_NAME = new RegExp(`(?:(${STEP_WORD})s? ?#?)?(${STEP_ID})`, 'gi');
const MAY_NAME_STEP = new RegExp(String.raw`(?:${WORD}|\b[TU])[A-Z]{0,2}\d`, 'i');
/** "Task 4 of the billing plan". */
const OF_ANOTHER_PLAN = /^ \(?(?:of|in|from) /;
/** The range `T8-T13` has two, and `01-02` is one. */
const ID_IN_CELL = /[A-Z]\d+(?=-[A-Z]\d+\b)|\w[\w.-]*/g;
/** Past this many steps of one number, the rest are not told apart. */
const MOST_NAMESAKES = 50;

/** Gives each step the steps that it depends on or supersedes. `owners` holds each item's innermost step. */
export function linkSteps(
  items: readonly Item[],
  steps: readonly OpenStep[],
  owners: readonly (OpenStep | undefined)[],
): void {
  const byId = once(() => groupBy(steps, ({ id }) => id && unpadded(id)));
  const series = once(() => groupBy(steps, ({ word, id }) => id && seriesOf({ word, id })));
  const isWorded = once(() => steps.some(({ word }) => word && kindOfWord(word) !== 'phase'));
  // The sequences that this plan has from their first step on.
  const starts = once(
    () =>
      new Set(
        steps.flatMap(({ word, id = '' }) => (/^\D*[01](?!\d)/.test(unpadded(id)) ? numberingOf({ word, id }) : [])),
      ),
  );

  function candidates({ word, id }: StepName): OpenStep[] {
    const namesakes = byId().get(unpadded(id))?.slice(0, MOST_NAMESAKES) ?? [];
    if (!word) return namesakes;
    const worded = namesakes.filter((step) => step.word === word);
    return worded.length || series().has(word) ? worded : namesakes.filter((step) => !step.word);
  }

  function link(owner: OpenStep, mention: StepMention, kind: 'dependencies' | 'supersedes'): void {
    const chain = withParents(owner) as OpenStep[];
    const found = candidates(mention);
    const siblings = chain.flatMap(({ item }) => found.filter((step) => step.item.parent === item.parent));
    const step = siblings[0] ?? (found.length === 1 && !found[0]?.item.ordinal ? found[0] : undefined);
    // In "Task 2 › Step 1: needs Task 1", it is the task that waits.
    const from = chain.find(({ word }) => word === (step ?? mention).word) ?? owner;
    if (step && !chain.includes(step)) from[kind].push({ ...mention, step });
    if (!found.length && kind === 'dependencies' && isOfThisPlan(mention, owner))
      from.unknownDependencies.push(mention);
  }

  /** A plan that opens at task 5 continues another, and "phase 3" is often a roadmap's. */
  function isOfThisPlan(mention: StepMention, owner: Step): boolean {
    if (mention.item.label !== undefined && !mention.word && owner.item.shape === 'row') return owner.id !== undefined;
    if (kindOfWord(mention.word) === 'phase') return false;
    return starts().has(numberingOf(mention)) || (!isWorded() && starts().has(numberingOf({ id: mention.id })));
  }

  for (const item of steps.length ? items : []) {
    const owner = owners[item.index];
    if (owner) for (const mention of keyedMentions(item)) link(owner, mention, 'dependencies');
    if (item.shape === 'code' || !MAY_NAME_STEP.test(item.text)) continue;
    for (const [kind, pattern] of [
      ['dependencies', DEPENDS],
      ['supersedes', SUPERSEDES],
    ] as const) {
      for (const match of item.text.matchAll(pattern)) {
        // "T008 depends on T005" may stand anywhere.
        const clause =
          item.text
            .slice(Math.max(0, match.index - 80), match.index)
            .split(/[.;,] /)
            .at(-1) ?? '';
        const subject = stepOpening(clause);
        const named = subject?.length === clause.length ? candidates(subject) : [];
        const from = named.length === 1 ? named[0] : owner;
        if (from) for (const mention of mentionsIn(item, match)) link(from, mention, kind);
      }
    }
  }
}

function unpadded(id: string): string {
  return id.replace(/(?<!\d)0+(?=\d)/g, '');
}

/** What the names of one sequence share: the word, or the letter before the number. */
function seriesOf({ word, id }: StepName): string {
  return word ?? id.replace(/\d.*/, '');
}

/** The same, with "1.2" told apart from "1". */
function numberingOf(name: StepName): string {
  return `${seriesOf(name)} ${/\d[.-]\d/.test(name.id) ? 'dotted' : 'whole'}`;
}

function mentionsIn(item: Item, match: RegExpExecArray): StepMention[] {
  const list = match.groups?.list ?? '';
  const end = match.index + match[0].length;
  if (OF_ANOTHER_PLAN.test(item.text.slice(end, end + 8))) return [];
  let word: string | undefined;
  return Array.from(list.matchAll(ONE_NAME), ({ 0: text, 1: own, 2: id = '', index }) => {
    word = own?.toLowerCase() ?? word;
    const start = item.start + end - list.length + index;
    return { item, word, id: id.toUpperCase(), start, end: start + text.length };
  });
}

/** The ids under a key or column such as `depends_on`. */
function keyedMentions(item: Item): StepMention[] {
  const cells = item.cells ?? (item.shape === 'field' ? [{ ...item, label: item.label ?? '' }] : []);
  return cells
    .filter(({ label, text }) => STEP_KEYS.dependencies.test(label) && /^\w[\w.-]*(?:, ?[\w.-]+)*$/.test(text))
    .flatMap((cell) =>
      Array.from(cell.text.matchAll(ID_IN_CELL), ({ 0: id, index }) => ({
        item,
        id: id.toUpperCase(),
        start: cell.start + index,
        end: cell.start + index + id.length,
      })),
    )
    .filter(({ id }) => !/^(?:NONE|NO|FALSE)$/.test(id));
}
