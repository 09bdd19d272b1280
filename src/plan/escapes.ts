import type { Span } from '../base/text-edit';
import type { Quoting } from './item';

/** Text as its author means it. */
export interface Unescaped {
  readonly text: string;
  /** Where an offset of `text` stands in the source. */
  sourceOffset(offset: number): number;
}

interface Escape extends Span {
  readonly value: string;
}

const IN_DOUBLE_QUOTES = /\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U000\p{AHex}{5}|\n[ \t]*|.)/gu;
const IN_MARKDOWN = /\\[\\_*[\]()<>#~&!+-]/g;
const CODE_SPAN_OR_WORD = /(?<!`)(`{1,3})[^`]{1,600}\1|[^\s`]+/g;

/** Resolves the escapes of a YAML or JSON scalar, or with no `quoting` those of markdown prose. */
export function unescaped(source: string, quoting?: Quoting): Unescaped {
  const escapes = escapesIn(source, quoting);
  if (!escapes.length) return { text: source, sourceOffset: (offset) => offset };
  const offsets: number[] = [];
  let [text, done] = ['', 0];
  for (const { start, end, value } of [...escapes, { start: source.length, end: source.length, value: '' }]) {
    text += source.slice(done, start) + value;
    while (done < start) offsets.push(done++);
    while (offsets.length < text.length) offsets.push(start);
    done = end;
  }
  return { text, sourceOffset: (offset) => offsets[offset] ?? source.length };
}

function escapesIn(source: string, quoting: Quoting | undefined): Escape[] {
  if (quoting === 'double') return matching(source, IN_DOUBLE_QUOTES, meaningInDoubleQuotes);
  if (quoting === 'single') return matching(source, /''/g, () => "'");
  if (quoting || !source.includes('\\')) return [];
  // Where no backtick is bare, a tool has escaped them all, and they still mark code.
  if (source.includes('`') && !/(?<!\\)`/.test(source)) return matching(source, /\\`/g, () => '`');
  // A word with any other backslash is a Windows path, in which `\_` escapes nothing.
  return [...source.matchAll(CODE_SPAN_OR_WORD)]
    .filter(([word, ticks]) => !ticks && !word.replace(IN_MARKDOWN, '').includes('\\'))
    .flatMap(({ 0: word, index }) => matching(word, IN_MARKDOWN, (escape) => escape.slice(1), index));
}

function matching(text: string, pattern: RegExp, meaningOf: (escape: string) => string, offset = 0): Escape[] {
  return Array.from(text.matchAll(pattern), ({ 0: escape, index }) => ({
    start: offset + index,
    end: offset + index + escape.length,
    value: meaningOf(escape),
  }));
}

/** Control characters and line breaks all part words, as a space does. */
function meaningInDoubleQuotes(escape: string): string {
  const mark = escape.charAt(1);
  if (mark === '\n') return '';
  if (escape.length > 3) return String.fromCodePoint(parseInt(escape.slice(2), 16));
  return '"/\\'.includes(mark) ? mark : ' ';
}
