// What a sentence is about, apart from the words that any plan needs.
import { WORK } from '../../plan/lexicon/work';
import { termsOf } from './terms';

/** Without code, paths and ids, which a plan has to make up. */
export function proseOf(text: string): string {
  return text
    .replace(/`[^`]*`|\[[^[\]]{0,40}\]|\b[A-Z]{1,5}-?\d+\b|_?Requirements?: .*/g, ' ')
    .split(' ')
    .filter((word) => !/[a-z]\/\w|^--|\w\.\w|\w_\w|[a-z][A-Z]|\(\)/.test(word))
    .join(' ');
}

export function subjectTerms(text: string): Map<string, string> {
  return new Map([...termsOf(proseOf(text))].filter(([term, word]) => !/^\d/.test(term) && !WORK.plumbing.test(word)));
}

/** Both name the same symbol or flag. A file does not count, since any work may be done in it. */
export function sharesSymbol(one: string, other: string): boolean {
  const theirs = new Set(symbolsOf(other));
  return symbolsOf(one).some((symbol) => theirs.has(symbol));
}

function symbolsOf(text: string): string[] {
  return (
    text
      .replace(/[\w./-]{1,200}\.[a-z]{1,4}\b(?![(\w])/g, ' ')
      .match(/--[a-z][\w-]+|\b[A-Za-z][a-z\d]+(?:_[a-z]|[A-Z][a-z])\w*/g) ?? []
  );
}
