import { lastInList, type Role } from './grammar';
import { following, type Reading } from './readings';
import type { Mention } from './reference';
import { has, isVerb, type Sentence, type Word } from './sentences';

const MOST_WORDS_AFTER_CUE = 5;

/** After an article, as in "move the unchanged key", the word is about something else. */
export function saysFrozen(next: readonly Word[]): boolean {
  return next.some((word, at) => has(word, 'frozen') && !/^(?:the|an)$/.test(next[at - 1]?.text ?? ''));
}

/** Whether the token at `index` is denied, hedged or only mentioned in passing. */
export function mentionOf(words: Sentence, index: number, role: Role, { force }: Reading): Mention | undefined {
  const last = lastInList(words, index);
  const lead = words.slice(0, role.head);
  if (lead.slice(-MOST_WORDS_AFTER_CUE).some((word) => has(word, 'foreign'))) return 'aside';
  if (/^(?:undefined|undeclared|non-?existent|invented)$/.test(lead.at(-1)?.text ?? '')) return 'aside';
  if (
    role.part === 'object' &&
    lead.some((word, at) => word.text === 'any' && at - 1 === role.verb && has(lead[at - 1], 'delete'))
  )
    return 'hedged';
  const exception = lead.findLastIndex((word) => has(word, 'exception'));
  const isRule = exception === 0 || lead.slice(0, exception).some((word) => has(word, 'negation', 'denial', 'frozen'));
  if (exception >= 0 && isRule && !lead.slice(exception).some((word) => isVerb(word) || has(word, 'negation')))
    return 'excepted';
  const clauseStart =
    words.slice(0, role.head).findLastIndex((word) => /^[(—:,.，、]$|^(?:but|so|and|then)$/.test(word.text)) + 1;
  const clause = words.slice(
    Math.min(clauseStart, role.part === 'other' ? clauseStart : Math.max(0, (role.verb ?? Infinity) - 2)),
    role.head,
  );
  const after = following(words, last, 6);
  const next = words[last + 1];
  if (
    has(
      after.find((word) => !has(word, 'code', 'neutral', 'placeMark') && word.text.length > 1),
      'denialAfter',
    ) ||
    has(
      clause.findLast((word) => !has(word, 'article', 'existing')),
      'denial',
    ) ||
    (clause.at(-1)?.text === 'no' && after.some((word) => /^(?:exists?|yet)$/.test(word.text)))
  ) {
    const isCondition =
      words.slice(0, index).some((word) => has(word, 'doubt', 'clause')) || after.some((word) => word.text === '場合');
    return isCondition ? 'hedged' : 'denied';
  }
  if (clause.some((word) => has(word, 'negation', 'denial')) || saysFrozen(after.slice(0, 4))) return 'negated';
  if (
    role.verb !== undefined &&
    role.verb > index &&
    words.slice(role.verb + 1, role.verb + 4).some((word) => has(word, 'negationAfter'))
  )
    return 'negated';
  const before = words.slice(0, index);
  const aside =
    next?.text === '(' || has(next, 'hedge', 'doubt') ? words.slice(last + 1, last + (force === 'label' ? 4 : 6)) : [];
  const isConditional =
    words[words[0]?.text === '(' ? 1 : 0]?.text === 'if' ||
    has(words[role.head - 1], 'doubt') ||
    has(aside[Number(next?.text === '(')], 'doubt') ||
    words.slice(role.head, last).some((word) => word.text === 'or');
  if (isConditional || [...before, ...aside].some((word) => has(word, 'hedge'))) return 'hedged';
  return has(words[0], 'expectation') && words[1]?.text === ':' ? 'aside' : undefined;
}
