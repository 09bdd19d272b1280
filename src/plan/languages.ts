import { unique } from '../base/collections';
import { cuesOf } from './lexicon';
import {
  FRENCH,
  GERMAN,
  type Glossary,
  KOREAN_PARTICLES,
  KOREAN_STEMS,
  PLAIN_ENGLISH,
  PORTUGUESE,
  RUSSIAN,
  SPANISH,
} from './lexicon/glossaries';

/** How the words of one language become those of the lexicon, so that one grammar reads them all. */
export interface Language {
  translate(words: readonly string[]): string[];
  /** An order may end in its verb, as "`a.ts` ändern" does. */
  readonly verbMayComeLast?: boolean;
}

type Dictionary = ReadonlyMap<string, string>;

const LONGEST_FORM = 3;
/** A shorter word, such as "de" or "os", turns up in English too, and takes a second one to tell a language. */
const SHORTEST_TELLING_WORD = 4;
const HANGUL = /^[\uac00-\ud7af]/;

function dictionaryOf(glossary: Glossary): Dictionary {
  return new Map(Object.entries(glossary).flatMap(([word, forms]) => forms.split('|').map((form) => [form, word])));
}

// Of two that fit alike, the earlier is taken: "no" negates in Spanish, which is the safer reading.
const DICTIONARIES = [GERMAN, SPANISH, PORTUGUESE, FRENCH, RUSSIAN].map(dictionaryOf);
const FIRST_WORDS = new Set(DICTIONARIES.flatMap((forms) => [...forms.keys()].map((form) => form.split(' ')[0])));
const STEMS = [...dictionaryOf(KOREAN_STEMS)];
const PARTICLES = dictionaryOf(KOREAN_PARTICLES);

/** The language of a text's words, where it is one that is read by translation. */
export function languageOfWords(words: readonly string[]): Language | undefined {
  if (words.some((word) => HANGUL.test(word))) return { translate: fromKorean, verbMayComeLast: true };
  if (!words.some((word) => FIRST_WORDS.has(word) && !cuesOf(word).length)) return undefined;
  const signs = DICTIONARIES.map((dictionary) => signsOf(dictionary, words));
  const most = Math.max(...signs);
  const dictionary = DICTIONARIES[signs.indexOf(most)];
  if (!dictionary || most < words.filter((word) => PLAIN_ENGLISH.has(word)).length + 1) return undefined;
  return {
    translate: (own) => lookUp(dictionary, own).flatMap(({ form, word = form }) => word.split(' ').filter(Boolean)),
    verbMayComeLast: dictionary === DICTIONARIES[0],
  };
}

function signsOf(dictionary: Dictionary, words: readonly string[]): number {
  // A lone letter may be a piece of "e2e".
  const forms = lookUp(dictionary, words)
    .filter(({ form, word }) => word !== undefined && !cuesOf(form).length && !/^[a-z]$/.test(form))
    .map(({ form }) => form);
  return unique(forms).reduce(
    (sum, form) => sum + (form.length >= SHORTEST_TELLING_WORD || /[^a-z]/.test(form) ? 1 : 0.5),
    0,
  );
}

/** Each form of the text, the longest first, with its word where the dictionary has one. */
function lookUp(dictionary: Dictionary, written: readonly string[]): { form: string; word?: string }[] {
  const words = written.flatMap((word) => word.split("'"));
  const found: { form: string; word?: string }[] = [];
  for (let at = 0, length; at < words.length; at += length) {
    for (length = LONGEST_FORM; length > 1 && !dictionary.has(words.slice(at, at + length).join(' '));) length--;
    const form = words.slice(at, at + length).join(' ');
    found.push({ form, word: dictionary.get(form) });
  }
  return found;
}

function fromKorean(words: readonly string[]): string[] {
  return words.flatMap((word) => {
    if (!HANGUL.test(word)) return word;
    const [stem = '', read] = STEMS.find(([form]) => word.startsWith(form)) ?? [];
    const ending = read ? word.slice(stem.length) : word;
    const particle =
      PARTICLES.get(ending) ?? (read ? undefined : PARTICLES.get(/(?:에서|[을를에의])$/.exec(word)?.[0] ?? ''));
    // "생성된" and "변경될" describe a thing, and give no order.
    if (read && /^(?:된|될|되는|한$|하는)/.test(ending)) return word;
    return [...(PARTICLES.has(word) ? [] : [read ?? word]), ...(particle ? [particle] : [])];
  });
}
