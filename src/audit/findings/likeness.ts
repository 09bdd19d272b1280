import { closest, distance } from 'fastest-levenshtein';
import { wordsOfName } from '../../base/identifiers';

/**
 * How far a name is from a real one, as a slip of memory goes: 0 for its casing or a typing error,
 * 1 for a word too many inside it, 2 for a word left out or put at an end, which is also how new names are made, 3 for another word in one place.
 * Undefined where it is no slip.
 */
export function slipBetween(written: string, real: string): number | undefined {
  const [own, other] = [wordsOfName(written), wordsOfName(real)];
  const [ownLetters, otherLetters] = [own.join(''), other.join('')];
  if (written === real) return undefined;
  // `cartTotal`, `CartTotal` and `cart_total` are a value, its type and its key, and each may stand without the others.
  if (own.join() === other.join()) return 2;
  const isSameStyle = written.includes('_') === real.includes('_');
  if (
    ownLetters === otherLetters ||
    (isSameStyle && ownLetters.length >= 8 && !/\d/.test(written) && distance(ownLetters, otherLetters) === 1)
  )
    return 0;
  const without = (words: readonly string[]): string[] =>
    words.map((_, skipped) => words.toSpliced(skipped, 1).join(' '));
  const extra = other.length >= 2 ? without(own).indexOf(other.join(' ')) : -1;
  if (extra > 0 && extra < other.length) return 1;
  if (extra >= 0 || (own.length >= 2 && without(other).includes(own.join(' ')))) return 2;
  return own.length >= 3 && own.length === other.length && own.filter((word, at) => word !== other[at]).length === 1
    ? 3
    : undefined;
}

/** The real name that was most likely meant. */
export function nearestName(written: string, real: readonly string[]): string | undefined {
  const slips = real.flatMap((name) => {
    const slip = slipBetween(written, name);
    return slip === undefined ? [] : [{ name, rank: slip * 100 + distance(written, name) }];
  });
  const others = real.filter((name) => name !== written);
  const nearest =
    slips.sort((a, b) => a.rank - b.rank)[0]?.name ?? (others.length ? closest(written, others) : undefined);
  return nearest && (slips.length || distance(written, nearest) <= written.length * 0.4) ? nearest : undefined;
}

export function didYouMean(name: string | undefined): string {
  return name ? ` Did you mean ${name}?` : '';
}
