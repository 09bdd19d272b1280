import { groupBy } from '../base/collections';
import { escapeRegExp } from '../base/words';

/** A longer word is sought by its beginning, since a pattern has a greatest size. */
const LONGEST_WORD = 200;

/**
 * A pattern for whole words, or for all words that begin with one of them. It is a prefix tree,
 * since a flat list of alternatives costs the number of words for every byte searched.
 */
export function wordPattern(words: readonly string[], asPrefixes: boolean): string {
  const beginnings = words.map((word) => word.slice(0, LONGEST_WORD));
  return `\\b${branches(beginnings, 0)}${asPrefixes ? '\\w*' : '\\b'}`;
}

function branches(tails: readonly string[], depth: number): string {
  const [first = ''] = tails;
  if (tails.length === 1 || depth === LONGEST_WORD)
    return escapeRegExp(first) + (depth + first.length === LONGEST_WORD ? '\\w*' : '');
  const byLetter = groupBy(tails.filter(Boolean), (tail) => tail.charAt(0));
  const choices = [...byLetter].map(
    ([letter, same]) =>
      escapeRegExp(letter) +
      branches(
        same.map((tail) => tail.slice(1)),
        depth + 1,
      ),
  );
  return choices.length === 1 && !tails.includes('')
    ? choices.join('')
    : `(?:${choices.join('|')})${tails.includes('') ? '?' : ''}`;
}
