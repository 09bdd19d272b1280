import { cached, groupBy } from '../../../base/collections';
import { textCache } from '../../../base/text-cache';
import { type Item, plainText } from '../../../plan/item';
import { has, sentencesOf, type Word } from '../../../plan/sentences';
import { taskOf } from '../../../plan/steps';
import type { Context } from '../../context/context';
import { type Check, type Draft, inPlan } from '../check';

/** A short statement without its polarity; for "use A for B", also the choice apart from its purpose. */
interface Stance {
  readonly subject: string;
  readonly isNegative: boolean;
  readonly purpose?: string;
  readonly choice?: string;
}

const LONGEST = 200;
/** "What to mock:" and "What not to mock:" head two lists, and state nothing themselves. */
const LEADS_IN = /[:：]\**$|^\*\*[^*.]+\*\*$/;
const NOISE =
  /^(?:do|does|will|must|should|shall|we|always|any|be|is|are|decision|constraint|assumption|note|[(),:—/])$/;
const OPPOSITES = new Map(
  Object.entries({ disable: 'enable', remove: 'keep', drop: 'keep', forbid: 'allow', exclude: 'include' }),
);
const CHANGE_OF_MIND =
  /^\W*(?:update|actually|revised|correction|on second thought)\b\W|\binstead\b|\bsupersede|\bno longer\b/i;
const stances = textCache<string, readonly Stance[]>({ max: 30_000 });

/** Two items do not say opposite things, or make different choices for one purpose. */
export const contradictions: Check = {
  run(context) {
    const statements = context.plan.items
      .filter(
        ({ shape, level, text, references }) =>
          shape !== 'code' &&
          !level &&
          !LEADS_IN.test(text) &&
          text.length <= LONGEST &&
          !references.some(({ mention }) => mention === 'aside'),
      )
      .flatMap((item) =>
        cached(stances, `${item.kind} ${item.text}`, () => stancesOf(item)).map((stance) => ({ item, ...stance })),
      );
    const opposed = [...groupBy(statements, ({ subject }) => subject).values()].flatMap((same) =>
      clash(context, same, (a, b) => a.isNegative !== b.isNegative),
    );
    const rival = [
      ...groupBy(
        statements.filter(({ purpose, isNegative }) => purpose && !isNegative),
        ({ purpose }) => purpose,
      ).values(),
    ].flatMap((same) =>
      clash(context, same, (a, b) => !a.choice?.includes(b.choice ?? '') && !b.choice?.includes(a.choice ?? '')),
    );
    return [...opposed, ...rival];
  },
};

function stancesOf(item: Item): Stance[] {
  return sentencesOf(
    plainText(item)
      .replace(/\binstead\b(?! of)|^\W*(?:update|actually|revised|correction)\s*[:,]/gi, '')
      .replace(/\d+/g, spelled),
  ).flatMap((words) => {
    // Without spaces, too little of a sentence is read to compare it with another.
    if (words.some((word) => has(word, 'hedge', 'doubt', 'expectation') || /[\u3040-\u9fff]/.test(word.text)))
      return [];
    // In "test with no boats", the negation is part of the case and denies nothing.
    const denials = words.filter(
      (word, at) => has(word, 'negation') && word.text !== 'without' && !words.slice(0, at).some(opensCase),
    );
    const said = words
      .filter((word) => !has(word, 'article') && !denials.includes(word))
      .flatMap(({ text }) => text.split(' '))
      .filter((word) => !NOISE.test(word));
    const opposite = item.kind === 'action' || item.kind === 'change' ? undefined : OPPOSITES.get(said[0] ?? '');
    const own = opposite ? said.with(0, opposite) : said;
    const isNegative = (denials.length + Number(Boolean(opposite))) % 2 === 1;
    const link = own.findIndex((word) => word === 'for' || word === 'as');
    const isChoice = own[0] === 'use' && link > 1 && link <= 3 && link < own.length - 1;
    const isDecided =
      item.kind === 'decision' && own.length >= 4 && /^(?:in|with|via|as|on|using)$/.test(own.at(-2) ?? '');
    const chosen = isChoice
      ? { choice: own.slice(1, link).join(' '), purpose: own.slice(link + 1).join(' ') }
      : isDecided
        ? { choice: own.at(-1), purpose: own.slice(0, -1).join(' ') }
        : {};
    return own.length >= 2 ? [{ subject: own.join(' '), isNegative, ...chosen }] : [];
  });
}

function opensCase(word: Word): boolean {
  return /^(?:with|when|where|while|given|tests?|cases?)$/.test(word.text);
}

/** Sentences are read as words of letters, and a number still tells two of them apart. */
function spelled(digits: string): string {
  return digits.replace(/\d/g, (digit) => String.fromCharCode(97 + Number(digit)));
}

function clash<Said extends Stance & { item: Item }>(
  { plan }: Context,
  same: readonly Said[],
  differs: (a: Said, b: Said) => boolean,
): Draft[] {
  const [first, ...rest] = same;
  const isRule = ({ kind }: Item): boolean => kind === 'decision' || kind === 'constraint' || kind === 'assumption';
  // Under separate options, cases or tasks, opposite statements are each true in their place.
  const sharesScope = (a: Item, b: Item): boolean =>
    a.parent === b.parent || [a, b].some((item) => isRule(item) && !taskOf(plan, item));
  const later =
    first &&
    rest.find((other) => other.item !== first.item && differs(first, other) && sharesScope(first.item, other.item));
  if (!first || !later) return [];
  if (CHANGE_OF_MIND.test(later.item.text)) return [superseded(first.item, later.item)];
  const message = `This contradicts line ${first.item.line}: ${plainText(first.item)}`;
  return [
    {
      ...whole(later.item),
      code: 'contradiction',
      classification: 'risky',
      summary: `contradicts line ${first.item.line}`,
      message,
      evidence: [inPlan(first.item)],
    },
  ];
}

export function whole(item: Item): Pick<Draft, 'item' | 'at' | 'target'> {
  return { item, at: item, target: plainText(item).slice(0, 80) };
}

export function superseded(item: Item, by: Item): Draft {
  const message = `Line ${by.line} supersedes this: ${plainText(by)}`;
  return {
    ...whole(item),
    code: 'superseded',
    classification: 'stale',
    summary: `superseded by line ${by.line}`,
    message,
    evidence: [inPlan(by)],
  };
}
