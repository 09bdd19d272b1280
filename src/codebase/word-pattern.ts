import { groupBy } from '../base/collections';
import { escapeRegExp } from '../base/words';

/**
 * A pattern for whole words, or for all words that begin with one of them. It is a prefix tree,
 * since a flat list of alternatives costs the number of words for every byte searched.
 */
export function wordPattern(words: readonly string[], asPrefixes: boolean): string {
  return `\\b${branches(words)}${asPrefixes ? '\\w*' : '\\b'}`;
}

function branches(tails: readonly string[]): string {
  if (tails.length === 1) return escapeRegExp(tails[0] ?? '');
  const byLetter = groupBy(tails.filter(Boolean), (tail) => tail.charAt(0));
  const choices = [...byLetter].map(
    ([letter, same]) => escapeRegExp(letter) + branches(same.map((tail) => tail.slice(1))),
  );
  return choices.length === 1 && !tails.includes('')
    ? choices.join('')
    : `(?:${choices.join('|')})${tails.includes('') ? '?' : ''}`;
}
