import { isImperative, roleOf } from './grammar';
import { FINDS, NEXT_TO } from './lexicon/symbols';
import { is } from './phrases';
import type { Claim } from './reference';
import { has, type Sentence } from './sentences';

/** Code that is more than a name: it has an operator, a bracket, or a sign before a member. */
const EXPRESSION = /\w.* .*[=(){};<>]|[=(){};<>].* .*\w|^[&*!]\w+\.\w|^(?:assert|return|raise|await) \S+ \S/;

/** A capital or `<name>` stands for any value. */
const PATTERN = /\b[NX-Z]\b|(?<!\w)<[a-z][\w -]*>(?!.*<\/)/;

const SIDE = /^(?:[这這那]?一?行|函数|方法|字段)?(?:之?[后後前]面?|[上下][方面])[),，]?$/;
const MOST_WORDS_OF_SIDE = 8;

/** Whether a step finds its place by the code at `index`: "add it after `total()`", "find `total()`", "where `total()` is called". */
export function isLandmark(words: Sentence, index: number): boolean {
  const { verb, part, marker = '', head } = roleOf(words, index);
  if (is(words[index - 1], /^where$/) && is(words[index + 1], /^(?:is|are)$/)) return has(words[0], 'place');
  if (isBeforeItsMark(words, index)) return true;
  if (verb === undefined || !isImperative(words, verb)) return false;
  if (part === 'object') return is(words[verb], FINDS);
  const before = words.slice(0, head).findLast((word) => !has(word, 'article', 'existing'));
  return (
    part === 'place' &&
    NEXT_TO.test(marker) &&
    before?.text === marker &&
    has(words[verb], 'add', 'create', 'modify', 'replace')
  );
}

/** Chinese gives the side after the place, and then the verb: "在 `total()` 之后添加". */
function isBeforeItsMark(words: Sentence, index: number): boolean {
  const rest = words.slice(index + 1, index + 1 + MOST_WORDS_OF_SIDE);
  const verb = rest.findIndex((word) => has(word, 'add'));
  const between = rest.slice(0, Math.max(0, verb)).map((word) => (word.token ? '`' : word.text));
  return SIDE.test(between.join('')) && words.slice(0, index).some((word) => is(word, /^(?:在|于|於|接)$/));
}

/** "Replace `x === 1` with …", "add it after `x = 1;`": a piece of code, not a name, that the step will look for. */
export function isQuotation(words: Sentence, index: number, { intent, force }: Claim): boolean {
  const { code, symbol } = words[index]?.token ?? {};
  if (!code || !EXPRESSION.test(code.text) || PATTERN.test(code.text)) return false;
  const isSwapped = is(words[index + 1], /^(?:with|to|→|->)$/) && Boolean(words[index + 2]?.token?.code);
  const isOld =
    has(words[index - 1], 'replace', 'modify') ||
    (is(words[index - 1], /^(?:from|:)$/) &&
      words.slice(0, index).some((word) => has(word, 'replace', 'modify') || word.token?.lines));
  const isSwappedInChinese =
    is(words[index - 1], /^(?:把|将|將)$/) &&
    has(words[index + 1], 'modify', 'replace') &&
    is(words[index + 2], /^(?:为|為|成)$/);
  if ((isSwapped && isOld) || isSwappedInChinese) return true;
  if (symbol) return false;
  return (
    isLandmark(words, index) ||
    (force === 'sentence' &&
      intent === 'modify' &&
      has(words[index - 1], 'replace', 'modify') &&
      words.slice(index + 1).some((word) => has(word, 'after')))
  );
}
