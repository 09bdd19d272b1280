import { type Cue, cuesOf, LONGEST_PHRASE, PHRASE_STARTS, UNSPACED_PHRASES } from './lexicon';
import type { Token } from './tokens';

/** A word, a phrase of the lexicon, a punctuation mark or a token. */
export interface Word {
  readonly text: string;
  readonly cues: readonly Cue[];
  readonly token?: Token;
}

export type Sentence = readonly Word[];

const LATIN = String.raw`e\.g\b|i\.e\b|'s\b|[a-z][a-z-]*(?:'(?!s\b)[a-z]+|(?<=there)'s)?|-?->|=>|[→⇒,:()/&+—–|=]|(?<=\s)--?(?=\s)|[.;!?](?=[\s*]|$)`;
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
  let at = 0;
  for (const token of tokens) {
    addWords(text.slice(at, token.start), words);
    words.push({ text: '', cues: [], token });
    at = token.end;
  }
  addWords(text.slice(at), words);
  const sentences: Word[][] = [[]];
  let depth = 0;
  for (const word of words) {
    const current = sentences.at(-1) ?? [];
    depth = Math.max(0, depth + Number(word.text === '(') - Number(word.text === ')'));
    if (word.text !== '.' || depth > 0) current.push(word);
    if ((word.text === '.' && depth === 0) || current.length >= LONGEST_SENTENCE) sentences.push([]);
  }
  return sentences.filter((sentence) => sentence.length);
}

/** Whether prose holds one of these cues. */
export function says(text: string, ...cues: readonly Cue[]): boolean {
  return sentencesOf(text.replace(/`[^`]*`/g, ' ')).some((sentence) => sentence.some((word) => has(word, ...cues)));
}

function addWords(text: string, words: Word[]): void {
  const found =
    text
      .toLowerCase()
      .replaceAll('’', "'")
      .match(/[\u3000-\u9fff\uff00-\uffef]/.test(text) ? UNSPACED : SPACED) ?? [];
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
