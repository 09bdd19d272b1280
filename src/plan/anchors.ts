import { cached } from '../base/collections';
import type { Item } from './item';
import type { LinesReference } from './reference';
import { has, isVerb, type Sentence, type Word } from './sentences';
import type { Token } from './tokens';

type Anchors = Pick<LinesReference, 'anchors' | 'anchored'>;

const NEAR = 4;
const MOST_ANCHORS = 12;
/** A shorter line, such as `} else {`, stands in many places. */
const SHORTEST_QUOTED_ANCHOR = 15;

/** Nouns for the piece of code in which a name itself stands. */
const CONSTRUCT =
  /^(?:definition|declaration|field|defined|match|arm|variant|statement|impl|signature|rules?|table|column|dataclass|handler|route|target|component|hook|body)$/;

/** After a name, these make it only say which: "the `total` tests" need not be where `total` is. */
const OF_SOMETHING_ELSE = /^(?:tests|specs|callers|的|の)$/;

const WHICH_STANDS_AT = /^(?:[,(] )?which (?:currently )?(?:ends|starts|begins|sits|is defined) (?:at|on|around|near)$/;

const claims = new WeakMap<Sentence, readonly string[]>();

/** The code that a sentence names beside the lines at `index`, with what it says stands on them first. */
export function anchorsOf(words: Sentence, index: number, approximate: boolean): Anchors {
  const stated = statedAt(words, index, approximate);
  // In "`a` (line 3) and `b` (line 90)", `a` says nothing of line 90.
  const claimed = cached(claims, words, () =>
    words.flatMap(({ token }, at) => (token?.lines ? (statedAt(words, at, false) ?? []) : [])),
  );
  const others = words
    .flatMap((word) => anchorOf(word.token) ?? [])
    .filter((anchor) => anchor !== stated && !(stated && claimed.includes(anchor)))
    .slice(0, MOST_ANCHORS);
  return { anchors: stated ? [stated, ...others] : others, anchored: stated !== undefined };
}

/** "Replace lines 40-45:" above a block of today's code says that the block stands there. */
export function withQuoteAsAnchor(item: Item, next: Item | undefined): Item {
  const quote =
    next?.shape === 'code' && next.references.find(({ kind, force }) => kind === 'quote' && force !== 'named');
  const [lines, another] = quote ? item.references.filter((reference) => reference.kind === 'lines') : [];
  if (!quote || !lines || another || lines.anchored) return item;
  const anchors = quote.text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_QUOTED_ANCHOR)
    .slice(0, MOST_ANCHORS);
  const anchored = { ...lines, anchors: [...anchors, ...lines.anchors], anchored: anchors.length > 0 };
  return { ...item, references: item.references.map((reference) => (reference === lines ? anchored : reference)) };
}

function anchorOf(token: Token | undefined): string | undefined {
  return token?.code?.text ?? token?.symbol?.name;
}

function statedAt(words: Sentence, index: number, approximate: boolean): string | undefined {
  const anchor =
    anchorOf(words[index]?.token) ??
    namedBefore(words, index, approximate) ??
    namedByClause(words, index) ??
    namedAfter(words, index) ??
    namedInBrackets(words, index) ??
    namedAround(words, index);
  const at = anchor === undefined ? -1 : words.findIndex((word) => anchorOf(word.token) === anchor);
  return at >= 0 && OF_SOMETHING_ELSE.test(words[at + 1]?.text ?? '') ? undefined : anchor;
}

/** "`total()`, which ends at line 3". */
function namedByClause(words: Sentence, index: number): string | undefined {
  const name = words.slice(0, index).findLastIndex((word) => word.token);
  const between = words.slice(name + 1, index).map(({ text }) => text);
  return WHICH_STANDS_AT.test(between.join(' ')) && words[name]?.token?.symbol
    ? anchorOf(words[name].token)
    : undefined;
}

/** "(`total`, the rounding at line 3)", "(line 3, `total` rounding)": one remark, about one name. */
function namedInBrackets(words: Sentence, index: number): string | undefined {
  if (!isAloneInBrackets(words, index)) return undefined;
  const opening = words.slice(0, index).findLastIndex(({ text }) => text === '(');
  const closing = words.findIndex(({ text }, at) => at > index && text === ')');
  const inside = words.slice(opening + 1, closing);
  const [name, another] = inside.filter(({ token }) => token && !token.lines);
  const leads = name === inside[0] || (name === words[index + 2] && words[index + 1]?.text === ',');
  const isPlain = !inside.some(
    (word) => has(word, 'add', 'create', 'created', 'added') || /^(?:and|\+|\.)$/.test(word.text),
  );
  return leads && isPlain && !another && name?.token?.symbol ? anchorOf(name.token) : undefined;
}

/** Whether the name at `index` is given with the line that it stands on, as only one that is there can be. */
export function isGivenWithLine(words: Sentence, index: number): boolean {
  const at = words.findIndex(({ token }, other) => other > index && token?.lines);
  return at >= 0 && at - index <= NEAR && namedBefore(words, at, true) === anchorOf(words[index]?.token);
}

/** "In `total()`, replace the loop (line 3)", where the sentence cites no other place. */
function namedAround(words: Sentence, index: number): string | undefined {
  const isOnly = words.every((word, at) => at === index || !word.token?.lines);
  const around = words.find(
    ({ token }, at) =>
      token?.symbol &&
      /^(?:in|inside|within|of)$/.test(words[at - 1]?.text ?? '') &&
      // Past a verb that follows the lines, the name is in what is said about them.
      !words.slice(index, at).some((word) => has(word, 'clause')),
  );
  return isOnly ? anchorOf(around?.token) : undefined;
}

/** "`total()` at `a.ts:3`", "`total()` (line 3)". */
function namedBefore(words: Sentence, index: number, approximate: boolean): string | undefined {
  // Inside one pair of brackets, a comma only sets the line off: "(after `total`, line 3)".
  const isInBrackets = isAloneInBrackets(words, index);
  const isLink = (word: Word | undefined): boolean =>
    word?.token
      ? Boolean(word.token.path && !word.token.lines)
      : (isInBrackets && word?.text === ',') ||
        (!has(word, 'joint', 'clause', 'negation') &&
          !/^(?:after|before|above|below|to|from|\))$/.test(word?.text ?? ''));
  let before = index - 1;
  while (before >= 0 && index - before <= NEAR && isLink(words[before])) before--;
  // "The `Cart` wiring, around line 90" points at code that need not say `Cart`.
  const nouns = words
    .slice(before + 1, index)
    .filter(
      (word) =>
        /^[a-z]/.test(word.text) &&
        !has(word, 'code', 'place', 'approximate', 'part', 'article', 'existing') &&
        !CONSTRUCT.test(word.text),
    );
  return nouns.length > (approximate ? 0 : 1) ? undefined : anchorOf(words[before]?.token);
}

/** Whether the lines at `index` are the only ones in a pair of brackets. */
function isAloneInBrackets(words: Sentence, index: number): boolean {
  const opening = words.slice(0, index).findLastIndex((word) => /^[()]$/.test(word.text));
  const closing = words.findIndex((word, at) => at > index && word.text === ')');
  const inside = words.slice(opening, closing < 0 ? undefined : closing);
  return words[opening]?.text === '(' && inside.filter((word) => word.token?.lines).length === 1;
}

/** "`a.ts:3` — the `total()` call", "`a.ts` (line 3): `total()`", "line 3: update `total()`". */
function namedAfter(words: Sentence, index: number): string | undefined {
  const isBracketed = words[index - 1]?.text === '(' && words[index + 1]?.text === ')';
  const mark = index + 1 + Number(isBracketed);
  const isSetOff = /^(?:[(—:]|calls|defines|declares|where|for|from)$/.test(words[mark]?.text ?? '');
  if (!isSetOff) return index === 0 ? anchorOf(words[mark]?.token) : undefined;
  const isPassed = (word: Word | undefined): boolean =>
    has(word, 'article', 'code', 'existing') ||
    word?.text === 'in' ||
    (isVerb(word) && has(word, 'modify', 'replace', 'delete'));
  let at = mark + 1;
  while (at - mark < NEAR && isPassed(words[at])) at++;
  return anchorOf(words[at]?.token);
}
