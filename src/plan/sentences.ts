import { type Language, languageOfWords } from './languages';
import { type Cue, cuesOf, LONGEST_PHRASE, PHRASE_STARTS, UNSPACED_PHRASES } from './lexicon';
import type { Token } from './tokens';

/** A word, a phrase of the lexicon, a punctuation mark or a token. */
export interface Word {
  readonly text: string;
  readonly cues: readonly Cue[];
  readonly token?: Token;
}

export type Sentence = readonly Word[];

const LETTER = String.raw`a-z\u00df-\u00f6\u00f8-\u024f\u0400-\u04ff`;
const LATIN = String.raw`e\.g\b|i\.e\b|'s\b|[${LETTER}][${LETTER}-]*(?:'(?!s\b)[${LETTER}]+|(?<=there)'s)?|[\uac00-\ud7af]+|-?->|=>|[→⇒,:()/&+—–|=]|(?<=\s)--?(?=\s)|[.;!?](?=[\s*]|$)`;
const SPACED = new RegExp(LATIN, 'g');
const UNSPACED = new RegExp(`${UNSPACED_PHRASES.join('|')}|${LATIN}|[（）：，、。；・]|[\\u3040-\\u9fff]`, 'g');
const PLAIN_MARKS = new Map(
  Object.entries({
    '（': '(',
    '）': ')',
    '：': ':',
    '。': '.',
    '；': '.',
    ';': '.',
    '!': '.',
    '?': '.',
    '–': '—',
    '-': '—',
    '--': '—',
  }),
);
const LONGEST_SENTENCE = 200;

export function has(word: Word | undefined, ...cues: readonly Cue[]): boolean {
  return word !== undefined && word.cues.length > 0 && cues.some((cue) => word.cues.includes(cue));
}

/** The sentences of `text`, with each token standing as one word. */
export function sentencesOf(text: string, tokens: readonly Token[] = []): Sentence[] {
  const words: Word[] = [];
  const stretches = [...tokens, undefined].map((token, index) =>
    wordsIn(text.slice(tokens[index - 1]?.end, token?.start)),
  );
  const language = languageOfWords(stretches.flat());
  for (const [index, stretch] of stretches.entries()) {
    addWords(language?.translate(stretch) ?? stretch, words);
    if (tokens[index]) words.push({ text: '', cues: [], token: tokens[index] });
  }
  const sentences: Word[][] = [[]];
  let depth = 0;
  for (const word of words) {
    const current = sentences.at(-1) ?? [];
    depth = Math.max(0, depth + Number(word.text === '(') - Number(word.text === ')'));
    if (word.text !== '.' || depth > 0) current.push(word);
    if ((word.text === '.' && depth === 0) || current.length >= LONGEST_SENTENCE) sentences.push([]);
  }
  return sentences.filter((sentence) => sentence.length).map((sentence) => inUsualOrder(sentence, language));
}

/** The sentences of `text` as they are written. A stop before a small letter is an abbreviation's. */
export function sentencesIn(text: string): string[] {
  return text.split(/(?<=[.!?。])\s+(?![a-z])/);
}

/** Whether prose holds one of these cues. */
export function says(text: string, ...cues: readonly Cue[]): boolean {
  return sentencesOf(text.replace(/`[^`]*`/g, ' ')).some((sentence) => sentence.some((word) => has(word, ...cues)));
}

export function isVerb(word: Word | undefined): boolean {
  return has(word, 'create', 'add', 'modify', 'replace', 'delete', 'rename', 'use', 'call');
}

/** With no particle to mark its object, a verb that ends its clause goes to the front, and so does its "not". */
function inUsualOrder(sentence: Sentence, language: Language | undefined): Sentence {
  if (!language?.verbMayComeLast || sentence.some((word) => has(word, 'objectMark', 'placeMark'))) return sentence;
  const first = sentence.findIndex((word) => word.token);
  const start = sentence.slice(0, Math.max(0, first)).findLastIndex((word) => word.text === ':') + 1;
  const stop = sentence.findIndex((word, at) => at > first && /^[,(—:]$/.test(word.text) && !sentence[at + 1]?.token);
  const clause = sentence.slice(start, stop < 0 ? undefined : stop);
  const verb = clause.findIndex(isVerb);
  if (first < 0 || verb < 0) return sentence;
  const negation = clause.find((word, at) => at >= verb - 1 && has(word, 'negation', 'negationAfter'));
  const moved = [negation, verb > first - start ? clause[verb] : undefined];
  const front = [
    ...(negation ? [{ text: 'not', cues: cuesOf('not') }] : []),
    ...moved.slice(1).flatMap((word) => word ?? []),
  ];
  return sentence.toSpliced(start, clause.length, ...front, ...clause.filter((word) => !moved.includes(word)));
}

function wordsIn(text: string): string[] {
  const plain = text.toLowerCase().replaceAll('’', "'").normalize();
  return plain.match(/[\u3000-\u9fff\uff00-\uffef]/.test(text) ? UNSPACED : SPACED) ?? [];
}

function addWords(found: readonly string[], words: Word[]): void {
  for (let at = 0; at < found.length; at++) {
    let phrase = found[at] ?? '';
    for (let length = PHRASE_STARTS.has(phrase) ? LONGEST_PHRASE : 0; length > 1; length--) {
      const longer = found.slice(at, at + length).join(' ');
      if (!cuesOf(longer).length) continue;
      [phrase, at] = [longer, at + length - 1];
      break;
    }
    words.push({ text: PLAIN_MARKS.get(phrase) ?? phrase, cues: cuesOf(phrase) });
  }
}
