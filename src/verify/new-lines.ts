import { cached } from '../base/collections';
import type { Span } from '../base/text-edit';
import { wordOffsets } from '../codebase/lexical';
import { stemsOf, termsOf } from './likeness';
import type { FileState } from './work';

const terms = new WeakMap<FileState, Set<string>>();
const stems = new WeakMap<FileState, Set<string>>();

function newText(file: FileState): string {
  return file
    .addedLines()
    .map(({ text }) => text)
    .join('\n');
}

export function newTermsOf(file: FileState): ReadonlySet<string> {
  return cached(terms, file, () => termsOf(newText(file)));
}

export function newStemsOf(file: FileState): ReadonlySet<string> {
  return cached(stems, file, () => stemsOf(newText(file)));
}

/** The first new line of these files that holds the words. */
export function inNewLines(files: readonly FileState[], words: string): { file: FileState; built: Span } | undefined {
  for (const file of files) {
    const line =
      file.after?.text.includes(words) && file.addedLines().find(({ text }) => wordOffsets(text, words).length);
    if (line) return { file, built: { start: line.at, end: line.at + line.text.length } };
  }
  return undefined;
}

/** The run of so many new lines that has most of the terms. */
export function likeliestLines(file: FileState, wanted: ReadonlySet<string>, length: number): Span | undefined {
  const lines = file.addedLines();
  const hits = lines.map(({ text }) => text.match(/\w+/g)?.filter((term) => wanted.has(term)).length ?? 0);
  let [best, bestSum, sum] = [0, -1, 0];
  for (let at = lines.length - 1; at >= 0; at--) {
    sum += (hits[at] ?? 0) - (hits[at + length] ?? 0);
    if (hits[at] && sum >= bestSum) [best, bestSum] = [at, sum];
  }
  const [first, last] = [lines[best], lines[Math.min(lines.length, best + length) - 1]];
  return first && last && { start: first.at, end: last.at + last.text.length };
}
