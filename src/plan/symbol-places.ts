import { lastInList } from './grammar';
import { isLandmark } from './landmarks';
import { MEMBER_NOUN, PUTS_TO_USE } from './lexicon/symbols';
import { is, type List, listAt, skip } from './phrases';
import type { Claim } from './reference';
import { has, isVerb, type Sentence, type Word } from './sentences';

function pathOf(word: Word | undefined): string | undefined {
  return word?.token?.path?.path;
}

/** The file in which a sentence puts the name at `index`. */
export function fileOfSymbol(words: Sentence, index: number, claim: Claim): string | undefined {
  const list = words[index + 1]?.text === '(' ? { ...listAt(words, index), last: index } : listAt(words, index);
  return fileAfter(list, index, claim) ?? fileBefore(list) ?? fileInFront(list, index, claim);
}

/** "`total()` in `cart.ts`", "`total()` (`cart.ts:3`)", "add `total()` to `cart.ts`", "`total` 位于 `cart.ts`". */
function fileAfter({ words, first, last }: List, index: number, { intent }: Claim): string | undefined {
  const isFiller = (word: Word): boolean =>
    has(word, 'code', 'exists', 'existing') ||
    is(word, /^(?:defined|declared|located|switch|handler|component|hook|位|定义)$/);
  const at = skip(words, last + 1, 1, isFiller);
  const isApposed = words[at]?.text === '(' && last === index;
  const link = isApposed ? skip(words, at + 1, 1, isFiller) : at;
  if (isApposed && words[at + 2]?.text === ')') return pathOf(words[at + 1]);
  const isAddedTo = words[at]?.text === 'to' && words.slice(0, index).findLast(isVerb)?.text === 'add';
  const isPlaceOfUse =
    intent === 'use' &&
    !isApposed &&
    !has(words[first - 1], 'existing') &&
    !words.slice(last + 1, at).some((word) => has(word, 'exists') || word.text === 'defined') &&
    words.slice(0, first).some((word) => is(word, PUTS_TO_USE));
  const isPlace = is(words[link], /^from$/) || (is(words[link], /^(?:in|at|在|于)$/) && !isPlaceOfUse);
  return isAddedTo || isPlace ? pathOf(words[link + 1]) : undefined;
}

/** "`cart.ts` の `total`", "`cart.ts`'s `total`", and "`cart.ts` (`total`, `tax`)". */
function fileBefore({ words, first, last }: List): string | undefined {
  if (is(words[first - 1], /^(?:の|的|'s)$/))
    return pathOf(words[first - (has(words[first - 2], 'placeMark') ? 3 : 2)]);
  const opening = skip(words, first - 1, -1, (word) => has(word, 'article', 'existing', 'code'));
  const closing = skip(
    words,
    last + 1,
    1,
    (word) => has(word, 'code', 'approximate') || is(word, /^(?:at|,)$/) || Boolean(word.token?.lines),
  );
  return words[opening]?.text === '(' && words[closing]?.text === ')' ? pathOf(words[opening - 1]) : undefined;
}

/** "In `cart.ts`, update `total()`", "In `cart.ts`, the `total` function rounds". */
function fileInFront({ words, first, last }: List, index: number, { intent, force }: Claim): string | undefined {
  const isEdited = force === 'sentence' && (intent === 'modify' || intent === 'delete' || intent === 'rename');
  const isSubject = first === 4 && is(words[3], /^the$/) && has(words[last + 1], 'code') && intent === 'use';
  return (isEdited || isSubject || isLandmark(words, index)) &&
    is(words[0], /^(?:in|在)$/) &&
    words.filter(pathOf).length === 1
    ? pathOf(words[1])
    : undefined;
}

/** The file of "`cart.ts` — `total` and `tax` helpers". In a list of changes, such names may be new. */
export function fileDescribed(words: Sentence, index: number): string | undefined {
  const { first, last } = listAt(words, index);
  const [noun, more] = words.slice(last + 1);
  const isBareList = !more && !noun?.token && !isVerb(noun) && !has(noun, 'created', 'added', 'deleted');
  return first === 2 && is(words[1], /^[—:]$/) && isBareList ? pathOf(words[0]) : undefined;
}

/** "`total` is defined in `cart.ts`", "the `total` function in `cart.ts`", "`cart.ts` (`total` method)". */
export function isSaidToBeDeclared(words: Sentence, index: number): boolean {
  const at = lastInList(words, index) + 1;
  return (
    is(words[at], /^(?:(?:is )?(?:defined|declared)|lives|function|method|class|struct|trait|定义)$/) &&
    is(words[at + 1], /^(?:in|at|\)|在|于)$/)
  );
}

/** The type of "the `total` method of `Cart`" and "add a `total()` method to `Cart`". */
export function ownerOfSymbol(words: Sentence, index: number): string | undefined {
  const list = listAt(words, index);
  const { first, last } = list;
  const isMember = is(words[last + 1], MEMBER_NOUN);
  // "Add `total: u32` to `Cart`", "add field `total` to `Cart`".
  const isAdded =
    words[last + 1]?.text === 'to' &&
    (is(words[first - 1], MEMBER_NOUN) || Boolean(words[index]?.token?.symbol?.spelledOut)) &&
    words.slice(0, first).findLast(isVerb)?.text === 'add';
  const link = isMember ? last + 2 : last + 1;
  if (!(isMember || isAdded) || !is(words[link], /^(?:of|on|in|to|from)$/)) return ownerBefore(list, index);
  const at = skip(words, link + 1, 1, (word) => has(word, 'article', 'existing'));
  // In "on the `Cart` response", the member is the response's.
  const next = words[at + 1];
  return !next || next.cues.length > 0 || !/^[a-z]/.test(next.text) ? typeAt(words[at]) : undefined;
}

/** "`Cart` 加 `total` 字段", "在 `Cart` 中新增 `total: u32`". */
function ownerBefore({ words, first, last }: List, index: number): string | undefined {
  const verb = skip(words, first - 1, -1, (word) => is(word, MEMBER_NOUN));
  const isMember =
    verb < first - 1 || is(words[last + 1], MEMBER_NOUN) || Boolean(words[index]?.token?.symbol?.spelledOut);
  return isMember && !is(words[last + 1], /^的$/) && is(words[verb], /^(?:加|新增|添加|增加)$/)
    ? typeAt(words[skip(words, verb - 1, -1, (word) => has(word, 'placeMark') || is(word, /^(?:struct|class|类)$/))])
    : undefined;
}

function typeAt(word: Word | undefined): string | undefined {
  const { name = '', called, owner } = word?.token?.symbol ?? {};
  return /^[A-Z]\w*[a-z]/.test(name) && !called && !owner ? name : undefined;
}
