import { lastInList, type Role, step } from './grammar';
import type { Claim, Intent } from './reference';
import { has, isVerb, type Sentence, type Word } from './sentences';

/** What a sentence would have done with a path or a name, and how firmly it says so. */
export type Reading = Omit<Claim, 'mention'>;

export const NAMED: Reading = { intent: 'use', force: 'named' };
/** A path that is only the text of a link or an import, even in a list that describes the code. */
export const VALUE: Reading = { ...NAMED };
export const STATED: Reading = { intent: 'use', force: 'stated' };
export const said = (intent: Intent): Reading => ({ intent, force: 'sentence' });

export function following(words: Sentence, index: number, count: number): Word[] {
  const next = words.slice(index + 1, index + 1 + count);
  const stop = next.findIndex((word) => word.token);
  return stop < 0 ? next : next.slice(0, stop);
}

export function isAboutPart(words: Sentence, index: number): boolean {
  const last = lastInList(words, index);
  const next = words[step(words, last, 1)];
  // In "`a`, `b` and the `c` import", only the last is an import.
  const coversList = last === index || next?.text.endsWith('s');
  return (has(next, 'part') && Boolean(coversList)) || next?.text === '的' || has(words[index - 1], 'part');
}

export function isSaidToExist(words: Sentence, { head }: Role): boolean {
  const before = words.slice(Math.max(0, head - 3), head);
  const cue = before.findLastIndex((word) => has(word, 'existing'));
  return (
    cue >= 0 &&
    !before
      .slice(cue + 1)
      .some((word) => word.token || isVerb(word) || has(word, 'means', 'place', 'joint', 'created', 'clause', 'exists'))
  );
}

export function isSaidToBeNew(words: Sentence, index: number, { head }: Role): boolean {
  const before = words.slice(Math.max(0, head - 4), head);
  const cue = before.findLastIndex((word) => has(word, 'created', 'added'));
  const isBefore = cue >= 0 && !before.slice(cue + 1).some((word) => has(word, 'place', 'existing'));
  return (
    isBefore ||
    following(words, lastInList(words, index), 4).some(
      (word, at, next) => has(word, 'created', 'added') && has(next[0], 'clause') && at > 0,
    )
  );
}
