import { isImperative, lastInList, type Role, step } from './grammar';
import { ADDS_TO, ASKS_FOR, PUTS_INTO_MEANS, WITHIN } from './lexicon/symbols';
import { isKept } from './presence';
import { isAboutPart, isSaidToBeNew, isSaidToExist, NAMED, type Reading, said, STATED } from './readings';
import { has, isVerb, type Sentence } from './sentences';

const MOST_WORDS_BEFORE_CHANGE = 3;

/** "In `a.ts`, near the top of `main`, …" */
function isWithinFile(words: Sentence, { head }: Role): boolean {
  return (
    words[0]?.text === 'in' &&
    Boolean(words[1]?.token?.path) &&
    head < 9 &&
    !words.slice(2, head).some((word) => word.token || isVerb(word))
  );
}

/** "Add a check inside `total`" counts on `total`. "Wrap it in `memo`" and "add `a.sh` with a hook in `setup`" do not. */
function isPlaceOfEdit(words: Sentence, { verb = -1, head, marker = '' }: Role): boolean {
  const { text = '' } = words[verb] ?? {};
  const isInNewFile = verb < head && has(words[verb], 'create', 'add') && Boolean(words[verb + 1]?.token?.path);
  // In "add a case, and route it to `x`", the verb is one that the lexicon lacks.
  const hasOwnVerb = marker === 'to' && words.slice(verb + 1, head).some((word) => word.text === 'it');
  // Only what is added goes "to" a declaration. After "map errors to" or "generalise it to" comes an outcome.
  if (marker === 'to' && !ADDS_TO.test(text)) return false;
  return WITHIN.test(marker) && !PUTS_INTO_MEANS.test(text) && !isInNewFile && !hasOwnVerb;
}

/** In "改成 `b`" and "`a` 改 `b`", `b` is what something becomes. */
function isChangedInto(words: Sentence, { verb = -1, head }: Role): boolean {
  if (!/^(?:改|修改|改名|替换|替換|重命名)$/.test(words[verb]?.text ?? '')) return false;
  const subject = words.slice(Math.max(0, verb - MOST_WORDS_BEFORE_CHANGE), verb);
  const named = subject.findLastIndex((word) => word.token?.symbol);
  const followsName =
    named >= 0 && verb === head - 1 && !subject.slice(named).some((word) => has(word, 'placeMark', 'joint'));
  return /^[成叫从]$/.test(words[verb + 1]?.text ?? '') || followsName;
}

/** In "rename `a` … `b`", each language has its own word between the two, and some use that for "in". */
function isNewName(words: Sentence, { verb = -1, head }: Role): boolean {
  const isPair = words[verb]?.text === 'rename' && words[head - 2]?.token?.symbol !== undefined;
  return isPair && has(words[head - 1], 'place', 'means') && !words.slice(head).some(({ text }) => text === 'to');
}

/** "修改 `cart.ts` 中的 `total`" names the file on the way to its object. */
function isEditedInFile(words: Sentence, { head }: Role): boolean {
  const file = head - (has(words[head - 2], 'placeMark') ? 3 : 2);
  return words[head - 1]?.text === '的' && Boolean(words[file]?.token?.path) && has(words[file - 1], 'modify');
}

/** "Support `Cart.ship()`" and "we need `Cart.ship()`" leave open whether it is there yet. */
function isAskedFor(words: Sentence, { head }: Role): boolean {
  return ASKS_FOR.test(words[head - 1]?.text ?? '') && isImperative(words, head - 1);
}

/** What the verb of a sentence does with the name at `index`. */
export function symbolByVerb(words: Sentence, index: number, role: Role): Reading {
  const verb = words[role.verb ?? -1];
  if (isSaidToBeNew(words, index, role) || words[index - 1]?.text === 'new') return said('create');
  if (isChangedInto(words, role) || isNewName(words, role) || isAskedFor(words, role))
    return { intent: 'touch', force: 'named' };
  if (isEditedInFile(words, role)) return said('modify');
  // In "add `a` to `B` and `c` to `D`", `c` is a second object.
  const isSecondObject = role.marker === 'to' && index > role.head && words[index + 1]?.text === 'to';
  if (isSecondObject && has(verb, 'add')) return said('create');
  if (role.part === 'object') {
    if (has(verb, 'delete')) return isAboutPart(words, index) ? STATED : said('delete');
    if (has(verb, 'rename'))
      return said(verb?.text === 'move' || verb?.text === '移動' || verb?.text === '移动' ? 'modify' : 'rename');
    // "Update every `x` reference" edits what names it.
    if (has(verb, 'modify', 'replace'))
      return /^(?:references?|usages?|mentions?|tests?)$/.test(words[index + 1]?.text ?? '') ? STATED : said('modify');
    if (isSaidToExist(words, role)) return STATED;
    if (has(verb, 'create', 'add')) return said('create');
    // What is only called or read may be a library's.
    if (has(verb, 'call') || verb?.text === 'read') return said('use');
    // "Find a `Row`" looks for a value when the program runs.
    if (has(verb, 'use') && verb?.text !== 'open' && !/^an?$/.test(words[role.head - 1]?.text ?? '')) return STATED;
  }
  const next = step(words, lastInList(words, index), 1);
  if (/^(?:is|are)$/.test(words[next]?.text ?? '') && has(words[next + 1], 'deleted')) return STATED;
  if (index === 0 && /^[:—=]$/.test(words[1]?.text ?? '')) return { intent: 'touch', force: 'named' };
  if (isSaidToExist(words, role) || words[index - 1]?.text === 'existing' || isKept(words, index)) return STATED;
  if (
    words.slice(Math.max(0, index - 2), index).some((word) => /^an?$/.test(word.text)) &&
    has(words[index + 1], 'code')
  )
    return said('touch');
  const isInFunction = /^(?:in|inside|within)$/.test(role.marker ?? '') && words[index]?.token?.symbol?.called;
  const isOutcome = /^(?:to|with|as|into|に|へ|为|為|到)$/.test(role.marker ?? '');
  if (
    isOutcome &&
    (has(verb, 'rename', 'replace', 'modify') || /^(?:as|into)$/.test(role.marker ?? '') || verb?.text === 'extract')
  )
    return { intent: 'touch', force: 'named' };
  if (
    role.part === 'place' &&
    role.marker !== 'from' &&
    (role.head === 1 ||
      isWithinFile(words, role) ||
      (role.verb !== undefined && isImperative(words, role.verb) && (!has(verb, 'call') || isInFunction)))
  )
    return isPlaceOfEdit(words, role) ? STATED : said('use');
  return has(verb, 'create', 'add') &&
    role.part === 'other' &&
    !/^(?:using|via|like|用|按|照|仿)$/.test(role.marker ?? '')
    ? { intent: 'touch', force: 'named' }
    : NAMED;
}
