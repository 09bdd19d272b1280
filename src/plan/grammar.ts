import { isOwnVerbBefore, isParticipleBefore, passesOwnVerb } from './other-verbs';
import { has, isVerb, type Sentence, type Word } from './sentences';

/** A token's part in its sentence. */
export interface Role {
  /** Index of the verb that governs it. */
  readonly verb?: number;
  /** `object`: the verb acts on it. `place`: the verb acts in, on or next to it. */
  readonly part: 'object' | 'place' | 'other';
  /** The preposition or particle that makes it a place. */
  readonly marker?: string;
  /** Index of the first token of the list that it is in; its own index where it stands alone. */
  readonly head: number;
}

const MOST_FILLERS = 3;

/** The index of the next word in a direction, passing over anything in parentheses. */
export function step(words: Sentence, from: number, direction: 1 | -1): number {
  const [opens, closes] = direction === 1 ? ['(', ')'] : [')', '('];
  let [at, depth] = [from + direction, 0];
  for (; words[at] && (depth > 0 || words[at]?.text === opens); at += direction) {
    depth += Number(words[at]?.text === opens) - Number(words[at]?.text === closes);
  }
  return at;
}

/** The token that this one is listed with, as in "`a`, `b` and the old `c`". */
function neighbourInList(words: Sentence, index: number, direction: 1 | -1): number | undefined {
  let [joints, fillers] = [0, 0];
  for (let at = step(words, index, direction); words[at] && fillers <= 2; at = step(words, at, direction)) {
    const word = words[at];
    if (word?.token && isOwnVerbBefore(words, Math.max(at, index))) break;
    if (word?.token) return joints && Boolean(word.token.path) === Boolean(words[index]?.token?.path) ? at : undefined;
    if (has(word, 'joint')) joints++;
    else if (
      isVerb(word) ||
      has(word, 'place', 'means', 'clause', 'negation', 'exception', 'objectMark', 'placeMark') ||
      /^[():—]$/.test(word?.text ?? '')
    )
      break;
    else if (!has(word, 'article')) fillers++;
  }
  return undefined;
}

function endOfList(words: Sentence, index: number, direction: 1 | -1): number {
  let end = index;
  for (let next; (next = neighbourInList(words, end, direction)) !== undefined;) end = next;
  return end;
}

export function lastInList(words: Sentence, index: number): number {
  return endOfList(words, index, 1);
}

export function roleOf(words: Sentence, index: number): Role {
  const head = endOfList(words, index, -1);
  const verbComesLast = words.some((word) => has(word, 'objectMark') || /^[\u3040-\u309f]/.test(word.text));
  return { head, ...(verbComesLast ? roleBeforeVerb(words, lastInList(words, index)) : roleAfterVerb(words, head)) };
}

/** Whether a verb stands where a step gives an order, rather than as a noun ("the update"). */
export function isImperative(words: Sentence, verb: number): boolean {
  const before = words[verb - 1];
  return (
    !before ||
    !/^[a-z]{3}|^(?:a|an|no|of|on|in)$/.test(before.text) ||
    has(before, 'opener', 'negation') ||
    /^(?:step|task)$|ly$/.test(before.text)
  );
}

function nextVerb(words: Sentence, from: number): number | undefined {
  for (let at = step(words, from, 1); words[at] && words[at]?.text !== ')'; at = step(words, at, 1))
    if (isVerb(words[at])) return at;
  return undefined;
}

/** Whether the preposition before a token is the first word of its clause. */
function opensClause(words: Sentence, head: number): boolean {
  const before = words[words.slice(0, head).findLastIndex((word) => has(word, 'place')) - 1];
  return !before || /^[,:—()]$/.test(before.text) || has(before, 'opener');
}

function roleAfterVerb(words: Sentence, head: number): Omit<Role, 'head'> {
  let part: Role['part'] = 'object';
  let marker: string | undefined;
  let fillers = 0;
  for (let at = step(words, head, -1); words[at]; at = step(words, at, -1)) {
    const word = words[at] as Word;
    if (isVerb(word) && isImperative(words, at)) {
      const isAnothers = has(word, 'create', 'add') ? isParticipleBefore(words, head) : isOwnVerbBefore(words, head);
      return { verb: at, part: part === 'object' && isAnothers ? 'other' : part, marker };
    }
    if (/^[(—:.]$/.test(word.text) || has(word, 'clause')) break;
    if (part !== 'object' || has(word, 'article')) continue;
    if (has(word, 'place')) [part, marker] = ['place', word.text];
    else if (word.token || has(word, 'means', 'joint', 'arrow') || ++fillers > MOST_FILLERS)
      [part, marker] = ['other', word.text];
  }
  // "In X, add …", and Chinese 在 X 中新增, put the verb after the place.
  if (part !== 'place') return { part: 'other', marker };
  const verb = nextVerb(words, head);
  // In "all tests in X pass, so remove Y", the verb is another clause's.
  const isOwn =
    /^\P{ASCII}/u.test(marker ?? '') ||
    opensClause(words, head) ||
    (verb ?? 0) - lastInList(words, head) <= MOST_FILLERS;
  return { part, marker, verb: isOwn ? verb : undefined };
}

function roleBeforeVerb(words: Sentence, last: number): Omit<Role, 'head'> {
  const verb = nextVerb(words, last);
  for (let at = step(words, last, 1); words[at] && at !== verb; at = step(words, at, 1)) {
    const word = words[at] as Word;
    if (has(word, 'objectMark')) return { verb, part: passesOwnVerb(words.slice(at + 1, verb)) ? 'other' : 'object' };
    if (has(word, 'placeMark')) return { verb, part: 'place', marker: word.text };
    if (word.token || word.text === ')' || has(word, 'part', 'joint')) break;
  }
  return { verb, part: 'other' };
}
