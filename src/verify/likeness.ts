import { wordsOfName } from '../base/identifiers';

/** Keywords and other words that any two pieces of code share. */
const COMMON: ReadonlySet<string> = new Set(
  `and any args async await bool boolean break case catch class const continue ctx def default elif else err error export extends false
  final for from func function impl import int interface let match mut new nil none not null number package pass private protected pub
  public raise range readonly return self static str string struct the this throw throws true try type undefined use var void while with`.split(
    /\s+/,
  ),
);

/** Enough to tell words apart, and to take "implement" for "implementation". */
const STEM_LENGTH = 6;

/** The names in code, and the words in its strings. */
export function termsOf(text: string): Set<string> {
  return new Set(text.match(/[A-Za-z_]\w{2,}/g)?.filter((word) => !COMMON.has(word.toLowerCase())));
}

/** The single words of its names, which outlast a rename and a change of case. */
export function stemsOf(text: string): Set<string> {
  const words = [...termsOf(text)].flatMap(wordsOfName).filter((word) => word.length > 2 && !COMMON.has(word));
  return new Set(
    words.map((word) =>
      word
        .replace(/(?<=\w{3})(?:ing|ed|es|s|e)$/, '')
        .replace(/(.)\1$/, '$1')
        .slice(0, STEM_LENGTH),
    ),
  );
}

/** How much of `wanted` is in `found`, from 0 to 1. */
export function shareIn(wanted: ReadonlySet<string>, found: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of wanted) if (found.has(term)) shared++;
  return wanted.size ? shared / wanted.size : 0;
}

/** How much two sets have in common, from 0 to 1. */
export function likenessOf(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  return (2 * shareIn(one, other) * one.size) / Math.max(1, one.size + other.size);
}

/** With this much of the plan's terms, code is as planned. */
export const AS_PLANNED = 0.75;
