import { has, type Sentence } from './sentences';

// A name may be the object of a verb that says nothing of edits. It is then not that of the edit's verb nearby.

/** How the Chinese words end that may stand between a verb and its object: particles, and nouns for code. */
const NO_CHINESE_VERB = /[了掉个個旧舊该該此原有及类類口件檔量型构構体體举舉块塊组組例性数數式项項测測试試档录錄]/;
const ENGLISH_VERB =
  /^(?:keep|leave|retain|preserve|return|accept|take|pass|throw|raise|wire|point|hook|link|commit|let|use|import|set|send|render|run|test|prefer|switch)$/;
const PARTICIPLE = /^[a-z]{2,}ing$/;
const ADJECTIVE = /^(?:exist|follow|correspond|remain|match|miss|fail|underly|accompany|sibl|str|surround|support)ing$/;
/** Another object, or the ending of a Japanese or Korean verb that leads on to the next. */
const END_OF_CLAUSE = /を|(?<!の)よう|[っし]て|んで|도록|해서|하여/;

/** "Delete `a` and keep `b`", "创建 `a`，供 `b` 使用", "改调 `b`". */
export function isOwnVerbBefore(words: Sentence, index: number): boolean {
  const at = has(words[index - 1], 'article') ? index - 2 : index - 1;
  const word = words[at];
  if (!word) return false;
  if (/^\p{Script=Han}/u.test(word.text))
    return word.cues.length ? has(word, 'dependsOn', 'outcome') : !NO_CHINESE_VERB.test(word.text);
  return (has(words[at - 1], 'joint') && ENGLISH_VERB.test(word.text)) || isParticipleBefore(words, at + 1);
}

/** "Create a test covering `a.ts`"; not "create the routing `a.ts`". */
export function isParticipleBefore(words: Sentence, index: number): boolean {
  const [before, word] = [words[index - 2], words[index - 1]];
  const followsNoun = has(before, 'joint', 'test') || (/^[a-z]{3}/.test(before?.text ?? '') && !before?.cues.length);
  return followsNoun && PARTICIPLE.test(word?.text ?? '') && !has(word, 'part') && !ADJECTIVE.test(word?.text ?? '');
}

/** Whether the words between an object and a later verb hold a verb of their own: "`a` を使うよう修正する". */
export function passesOwnVerb(between: Sentence): boolean {
  return END_OF_CLAUSE.test(between.map(({ text }) => text).join(''));
}
