import type { Span } from '../base/text-edit';

/** A run of text from one place. Glue, which only joins the others into code, has no source. */
export interface Segment<Source> {
  readonly length: number;
  readonly source?: Source;
  /** Where the run starts in its source. */
  readonly offset: number;
}

/** Text that knows where each of its parts came from. */
export interface MappedText<Source> {
  readonly text: string;
  readonly segments: readonly Segment<Source>[];
}

export function mapped<Source>(text: string, source: Source, offset = 0): MappedText<Source> {
  return { text, segments: text ? [{ length: text.length, source, offset }] : [] };
}

/** A plain string is glue. */
export function join<Source>(...parts: readonly (MappedText<Source> | string)[]): MappedText<Source> {
  return {
    text: parts.map((part) => (typeof part === 'string' ? part : part.text)).join(''),
    segments: parts.flatMap((part) => {
      if (typeof part !== 'string') return part.segments;
      return part ? [{ length: part.length, offset: 0 }] : [];
    }),
  };
}

/** The segments with their spans in the text. */
export function runsOf<Source>({ segments }: MappedText<Source>): (Segment<Source> & Span)[] {
  let end = 0;
  return segments.map((segment) => ({ ...segment, start: end, end: (end += segment.length) }));
}

export function slice<Source>(whole: MappedText<Source>, start: number, end = whole.text.length): MappedText<Source> {
  const segments: Segment<Source>[] = [];
  let at = 0;
  for (const { length, source, offset } of whole.segments) {
    const [from, to] = [Math.max(start, at), Math.min(end, at + length)];
    if (from < to) segments.push({ length: to - from, source, offset: offset + from - at });
    at += length;
    if (at >= end) break;
  }
  return { text: whole.text.slice(start, end), segments };
}

export function splice<Source>(
  whole: MappedText<Source>,
  { start, end }: Span,
  ...parts: readonly (MappedText<Source> | string)[]
): MappedText<Source> {
  return join(slice(whole, 0, start), ...parts, slice(whole, end));
}

/** Undefined for glue. */
export function originAt<Source>(
  whole: MappedText<Source>,
  at: number,
): { source: Source; offset: number } | undefined {
  const [segment] = slice(whole, at, at + 1).segments;
  return segment?.source === undefined ? undefined : { source: segment.source, offset: segment.offset };
}

/** The same text under another source, in which it starts `shift` later. */
export function withSource<Source>(
  { text, segments }: MappedText<unknown>,
  source: Source,
  shift: number,
): MappedText<Source> {
  return {
    text,
    segments: segments.map(({ length, offset, source: old }) =>
      old === undefined ? { length, offset } : { length, source, offset: offset + shift },
    ),
  };
}

/** The same text, with all from one source made glue. */
export function withoutSource<Source>({ text, segments }: MappedText<Source>, source: Source): MappedText<Source> {
  return {
    text,
    segments: segments.map((segment) => (segment.source === source ? { ...segment, source: undefined } : segment)),
  };
}

/** The white space that opens the line on which `at` stands. */
export function indentationAt(text: string, at: number): string {
  const start = text.lastIndexOf('\n', at - 1) + 1;
  return /^[ \t]*/.exec(text.slice(at ? start : 0, start + 200))?.[0] ?? '';
}

/** A part, with every line but its first moved as if that first line were indented by `indentation`. */
export function reindented<Source>(whole: MappedText<Source>, span: Span, indentation: string): MappedText<Source> {
  const own = indentationAt(whole.text, span.start);
  const part = slice(whole, span.start, span.end);
  if (own === indentation) return part;
  const lines: (MappedText<Source> | string)[] = [];
  let from = 0;
  for (const { 0: lineBreak, index } of part.text.matchAll(new RegExp(`\\n[ \\t]{0,${own.length}}(?!\\n)`, 'g'))) {
    lines.push(slice(part, from, index + 1), indentation);
    from = index + lineBreak.length;
  }
  return join(...lines, slice(part, from));
}
