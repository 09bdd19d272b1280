import { isImperative } from './grammar';
import { ALREADY_THERE, AS_IT_IS, GOES_ON, GOES_ON_AS, KEEPS } from './lexicon/symbols';
import { is, listAt, skip } from './phrases';
import { has, type Sentence } from './sentences';

const WORDS_OF_PHRASE = 3;

/**
 * Whether a sentence takes for granted that the name at `index` is in the code today: "`total` is unchanged",
 * "`Cart.ship()` keeps returning", "`total` currently rounds", "the already-imported `taxFor`".
 */
export function isTakenForGranted(words: Sentence, index: number): boolean {
  const { first, last } = listAt(words, index);
  const lead = words.slice(0, first);
  if (lead.some((word) => has(word, 'hedge', 'doubt', 'foreign', 'created', 'negation', 'denial'))) return false;
  if ([first, index].some((at) => is(words[at - 1], ALREADY_THERE))) return true;
  // Only the subject of a clause: in "returns `total` unchanged" or "when `total` already ran", it is a value.
  const before = words[skip(words, first - 1, -1, (word) => has(word, 'article', 'existing'))];
  if (before && !is(before, /^(?:because|since|—)$/)) return false;
  const next = skip(words, last + 1, 1, (word) => has(word, 'code') || is(word, /^(?:is|are|itself)$/));
  const phrase = words.slice(next, next + WORDS_OF_PHRASE).map(({ text }) => text);
  const isDenied = words.slice(next, next + WORDS_OF_PHRASE + 1).some((word) => has(word, 'denialAfter', 'negation'));
  return !isDenied && (is(words[next], GOES_ON) || GOES_ON_AS.test(phrase.join(' ')));
}

/** "Keep `total` and `taxFor` as is". With any other ending, as in "keep `total` in memory", it may be new. */
export function isKept(words: Sentence, index: number): boolean {
  const { first, last } = listAt(words, index);
  const verb = skip(words, first - 1, -1, (word) => has(word, 'article'));
  const end = words[skip(words, last + 1, 1, (word) => has(word, 'code') || is(word, /^(?:state|imports?|calls?)$/))];
  return is(words[verb], KEEPS) && isImperative(words, verb) && (!end || has(end, 'frozen') || is(end, AS_IT_IS));
}
