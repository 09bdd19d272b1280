import { step } from './grammar';
import { BEFORE_HELPERS, DEFINED, HOLDS, TODAY, TRACE } from './lexicon/symbols';
import { is, type List, listAt, skip } from './phrases';
import type { Claim, Holder, Holding } from './reference';
import { has, type Sentence, type Word } from './sentences';

/** What a sentence says of whether some code holds the name at `index`. */
export function holdingOf(words: Sentence, index: number, claim: Claim, describes: boolean): Holding | undefined {
  const list = listAt(words, index);
  const isOfToday = describes || words.some((word) => is(word, TODAY));
  if (claim.mention === 'denied') return denial(list);
  if (claim.mention === 'negated') return isOfToday ? negation(list) : undefined;
  if (claim.mention) return undefined;
  return (
    (hasFallback(list)
      ? undefined
      : (assertion(list) ?? passiveAssertion(list) ?? helpersOf(list) ?? helpersIn(list))) ?? importToAdd(list)
  );
}

/** "`X` is already imported, or add it" allows for both. */
function hasFallback({ words, last }: List): boolean {
  return words.some(
    (word, at) => at > last && is(word, /^(?:or|otherwise|else)$/) && has(words[at + 1], 'add', 'imports'),
  );
}

function holderAt(words: Sentence, at: number): Holder | undefined {
  const { path, symbol } = words[at]?.token ?? {};
  if (path) return { kind: 'path', path: path.path };
  return symbol && !symbol.owner ? { kind: 'symbol', name: symbol.name } : undefined;
}

/** The subject before a verb. "The file" is the one at hand. */
function subjectBefore(words: Sentence, verb: number): Holder | undefined {
  const adverb = skip(words, verb - 1, -1, (word) => is(word, TODAY) || is(word, /^(?:which|also|,|已|经|中)$/));
  const at = step(words, adverb + 1, -1);
  if (is(words[at], /^(?:file|module)$/) && is(words[at - 1], /^(?:the|this)$/)) return { kind: 'file-at-hand' };
  // In "the test of `a.ts` already has", the subject is the test.
  return has(words[at - 1], 'place', 'means') ? undefined : holderAt(words, at);
}

/** "There is no `X` handling in `Y`", "`Y` has no `X`", "`X` does not exist yet". */
function denial({ words, first, last }: List): Holding | undefined {
  const cue = skip(words, first - 1, -1, (word) => has(word, 'article', 'existing'));
  const isPassed = (word: Word): boolean => has(word, 'code', 'denialAfter') || is(word, TRACE) || is(word, TODAY);
  const next = skip(words, last + 1, 1, isPassed);
  const link = words[next];
  // Any other noun makes it something else that is missing: "no `total` column".
  if (/^[a-z]/.test(link?.text ?? '') && !has(link, 'place', 'clause', 'joint')) return undefined;
  if (is(words[cue], /^ha(?:s|ve) no$/)) {
    const subject = has(link, 'place') ? undefined : subjectBefore(words, cue);
    return subject && { says: 'lacks', holder: subject };
  }
  if (!has(link, 'place'))
    return has(link, 'clause') && !is(link, /^(?:so|but|because)$/)
      ? undefined
      : { says: 'lacks', holder: { kind: 'project' } };
  const at = skip(words, next + 1, 1, (word) => has(word, 'article'));
  if (is(words[at], /^(?:code|codebase|repo|repository|project)$/))
    return { says: 'lacks', holder: { kind: 'project' } };
  const holder = is(link, /^(?:in|inside|on)$/) && words[at + 1]?.text !== "'s" ? holderAt(words, at) : undefined;
  return holder && { says: 'lacks', holder };
}

/** "`Y` does not import `X`". */
function negation({ words, first, last }: List): Holding | undefined {
  const not = skip(words, first - 2, -1, (word) => is(word, TODAY));
  const isDenied = is(words[first - 1], HOLDS) && is(words[not], /^(?:does not|doesn't|never)$/);
  const end = words[skip(words, last + 1, 1, (word) => is(word, TODAY))];
  // "Does not call `X` on errors" leaves room for another call.
  const subject = isDenied && (!end || is(end, /^(?:[,—:)]|so)$/)) ? subjectBefore(words, not) : undefined;
  return subject && { says: 'lacks', holder: subject };
}

/** "`Y` already imports `X`". */
function assertion({ words, first }: List): Holding | undefined {
  const verb = skip(words, first - 1, -1, (word) => has(word, 'article') || word.text === '了');
  const isSaid =
    is(words[verb], /^已有$/) || (is(words[verb], HOLDS) && is(words[verb - 1], /^(?:already|currently|已|经)$/));
  const subject = isSaid ? subjectBefore(words, verb) : undefined;
  return subject && { says: 'has', holder: subject };
}

/** "`X` is already imported in `Y`", "`X` is a helper (already imported in `Y`)". */
function passiveAssertion({ words, last }: List): Holding | undefined {
  const isDescribed =
    is(words[last + 1], /^(?:is|are)$/) &&
    has(words[last + 2], 'article', 'existing') &&
    words[last + 2]?.text !== 'already';
  const end = isDescribed
    ? skip(
        words,
        last + 2,
        1,
        (word) => !word.token && !has(word, 'place', 'means', 'clause') && !is(word, /^(?:[(,]|already)$/),
      )
    : last + 1;
  const at = skip(
    words,
    end,
    1,
    (word) => is(word, /^(?:is|are|\(|both|all|which)$/) || (isDescribed && word.text === ','),
  );
  if (words[at]?.text !== 'already' || words[at + 1]?.text !== 'imported') return undefined;
  const holder = importerAfter(words, at + 2);
  return holder && { says: 'has', holder };
}

/** "The file's own helpers (`X`, `Y`)", "`a.rs`: it has the harness, including `X`", "`tests` mod 内 `X`". */
function helpersOf({ words, first, last }: List): Holding | undefined {
  if (words.slice(first, last + 3).some((word) => has(word, 'created', 'added', 'add', 'create'))) return undefined;
  const isFiller = (word: Word): boolean => has(word, 'article', 'existing', 'setUp') || is(word, BEFORE_HELPERS);
  const at = skip(words, first - 1, -1, isFiller);
  const passed = words.slice(at + 1, first);
  const areHelpers = passed.some((word) => has(word, 'setUp'));
  const isOfToday = passed.some((word) => has(word, 'existing') || word.text === 'own');
  const isFile = is(words[at - 1], /^(?:file|module|mod|文件)$/);
  const isPossessed = is(words[at], /^'s$/) && isOfToday;
  const isInside = is(words[at], /^(?:内|中|里)$/) && (isOfToday || is(words[at - 1], /^mod$/));
  if (isPossessed || isInside) {
    const named = holderAt(words, at - 1);
    if (named) return named.kind === 'path' && areHelpers ? { says: 'has', holder: named } : undefined;
    const isAtHand = isFile && (isInside || is(words[at - 2], /^(?:the|this|test)$/));
    return isAtHand ? { says: 'has', holder: { kind: 'file-at-hand' } } : undefined;
  }
  const verb = skip(words, at - 1, -1, (word) => is(word, TODAY));
  const [file, another] = words.slice(0, at).flatMap((_, index) => (words[index]?.token?.path ? index : []));
  const holder = file === undefined || another !== undefined ? undefined : holderAt(words, file);
  return areHelpers && holder && is(words[at], /^(?:has|defines)$/) && is(words[verb], /^(?:it|which|file)$/)
    ? { says: 'has', holder }
    : undefined;
}

/** "The `X` helper already in this file", "`X` is already defined in the same file". */
function helpersIn({ words, last }: List): Holding | undefined {
  const isFiller = (word: Word): boolean => has(word, 'code', 'setUp', 'exists', 'existing') || is(word, DEFINED);
  const at = skip(words, last + 1, 1, isFiller);
  const isOfToday = words.slice(last + 1, at).some((word) => word.text === 'already');
  const place = words.slice(at, at + 4).map(({ text }) => text);
  return isOfToday && /^in (?:this (?:test )?file|the same file)\b/.test(place.join(' '))
    ? { says: 'has', holder: { kind: 'file-at-hand' } }
    : undefined;
}

/** "Add the `X` import", "add an import of `X` to `Y`". */
function importToAdd({ words, first, last }: List): Holding | undefined {
  const isNoun = (word: Word | undefined): boolean => is(word, /^imports?$/);
  const isBefore = is(words[first - 1], /^(?:of|for)$/) && isNoun(words[first - 2]);
  if (!isBefore && !isNoun(words[last + 1])) return undefined;
  const verb = skip(words, first - (isBefore ? 3 : 1), -1, (word) => has(word, 'article'));
  const holder = words[verb]?.text === 'add' ? importerAfter(words, last + 1) : undefined;
  return holder && { says: 'will-import', holder };
}

/** The file that imports, as the rest of the clause names it; or else the one at hand. */
function importerAfter(words: Sentence, start: number): Holder | undefined {
  const stop = skip(words, start, 1, (word) => !word.token && !is(word, /^(?:from|via|[,—:)]|and|so)$/));
  return words[stop]?.token ? holderAt(words, stop) : { kind: 'file-at-hand' };
}
