import { cached } from '../base/collections';
import type { Item } from './item';
import { PLAIN_ENGLISH } from './lexicon/glossaries';
import type { Plan } from './plan';
import { isVerb, sentencesOf } from './sentences';
import { scanTokens } from './tokens';

/** English prose has several times this share of its commonest words. */
const LEAST_SHARE_OF_ENGLISH = 0.04;
const SAMPLE_ITEMS = 300;
/** "The tax client (`src/tax.ts`)" as a heading or in bold is a title, which gives no order in any language. */
const TITLE_WITH_PATH = /^[^`]+\(`[^`]+`\)$/;
const english = new WeakMap<Plan, boolean>();

/** Whether an item of a plan that is not in English says something of its paths with no verb that the lexicon has. */
export function isUnread(plan: Plan, item: Item): boolean {
  if (item.shape === 'code' || cached(english, plan, () => isEnglish(plan))) return false;
  const title = item.level ? item.text : /^\*\*(.*)\*\*$/.exec(item.text)?.[1];
  if (TITLE_WITH_PATH.test(title ?? '')) return false;
  return wordsOf(item).length > 0 && !sentencesOf(item.text, scanTokens(item.text)).flat().some(isVerb);
}

function isEnglish({ items }: Plan): boolean {
  const words = items.slice(0, SAMPLE_ITEMS).flatMap((item) => (item.shape === 'code' ? [] : wordsOf(item)));
  return words.filter((word) => PLAIN_ENGLISH.has(word)).length > words.length * LEAST_SHARE_OF_ENGLISH;
}

function wordsOf({ text }: Item): string[] {
  return (
    text
      .replace(/`[^`]*`|\S*\/\S*/g, ' ')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}
