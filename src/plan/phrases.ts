import { lastInList, roleOf } from './grammar';
import type { Sentence, Word } from './sentences';

/** The list of names that a token is part of, by the indexes of its first and last. */
export interface List {
  readonly words: Sentence;
  readonly first: number;
  readonly last: number;
}

export function listAt(words: Sentence, index: number): List {
  return { words, first: roleOf(words, index).head, last: lastInList(words, index) };
}

export function is(word: Word | undefined, pattern: RegExp): boolean {
  return pattern.test(word?.text ?? '');
}

/** The index of the first word from `start` on, in a direction, that is not to be passed over. */
export function skip(words: Sentence, start: number, direction: 1 | -1, isPassed: (word: Word) => boolean): number {
  let at = start;
  for (let word = words[at]; word && isPassed(word); word = words[at]) at += direction;
  return at;
}
