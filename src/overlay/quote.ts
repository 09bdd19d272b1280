import type { Language } from '../base/languages';
import type { Span } from '../base/text-edit';
import { lineAt, readCode } from '../codebase/lexical';

/** Without what a formatter changes: white space, the kind of quotes, and separators. */
export function squash(text: string): string {
  return text.replace(/[\s,;]+/g, '').replace(/['`]/g, '"');
}

/** Where a file holds quoted code, whatever its comments and layout. Of several places, the nearest to `line`, or else the first. */
export function findQuote(text: string, quote: string, language: Language, line = 0): Span | undefined {
  const code = readCode(quote, language).uncommented();
  const wanted = squash(code);
  const file = readCode(text, language).uncommented();
  const squashed = squash(file);
  if (!wanted || !squashed.includes(wanted)) return undefined;
  const offsets = Array.from(file.matchAll(/[^\s,;]/g), ({ index }) => index);
  const separator = /[,;]\s*$/.test(code);
  const places: Span[] = [];
  for (let at = squashed.indexOf(wanted); at >= 0; at = squashed.indexOf(wanted, at + wanted.length)) {
    const [start = 0, last = 0] = [offsets[at], offsets[at + wanted.length - 1]];
    const isWhole = !/\w\w/.test(file.slice(start - 1, start + 1)) && !/\w\w/.test(file.slice(last, last + 2));
    if (isWhole) places.push({ start, end: last + 1 + Number(separator && /[,;]/.test(file[last + 1] ?? '')) });
  }
  const distance = ({ start }: Span): number => Math.abs(lineAt(text, start) - line);
  return line ? places.sort((a, b) => distance(a) - distance(b))[0] : places[0];
}
