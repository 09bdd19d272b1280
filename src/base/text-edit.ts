/** Both are 1-based; a column counts UTF-16 code units, as editors do. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** `end` is the first position past the text. */
export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** Offsets into a text; `end` is the first one past the part. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface TextEdit {
  readonly range: Range;
  readonly newText: string;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function encloses(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The part of `old` between what it shares with the beginning of `text` and with its end. */
export function differingPart(old: string, text: string): Span {
  const shorter = Math.min(old.length, text.length);
  const head = greatest(shorter, (length) => old.slice(0, length) === text.slice(0, length));
  const tail = greatest(shorter - head, (length) => old.slice(-length) === text.slice(-length));
  return { start: head, end: old.length - tail };
}

/** The greatest number up to `most` that passes a test which all smaller ones pass too, or 0. */
function greatest(most: number, passes: (value: number) => boolean): number {
  let low = 0;
  let high = most;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function lineStartsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
}

export function positionAt(lineStarts: readonly number[], offset: number): Position {
  const row = greatest(lineStarts.length - 1, (index) => (lineStarts[index] ?? 0) <= offset);
  return { line: row + 1, column: offset - (lineStarts[row] ?? 0) + 1 };
}

/** Whether only one of two edits can be applied. */
export function editsCollide({ range: a }: TextEdit, { range: b }: TextEdit): boolean {
  const order = (one: Position, other: Position): number => one.line - other.line || one.column - other.column;
  return order(a.start, b.start) === 0 || (order(a.start, b.end) < 0 && order(b.start, a.end) < 0);
}

/** Changes only the edited ranges. Of two edits that overlap, the earlier one wins; `editsCollide` tells beforehand. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const lineStarts = lineStartsOf(text);
  const offsetOf = ({ line, column }: Position): number => (lineStarts[line - 1] ?? text.length) + column - 1;
  let [result, done] = ['', 0];
  for (const { range, newText } of edits.toSorted((a, b) => offsetOf(a.range.start) - offsetOf(b.range.start))) {
    if (offsetOf(range.start) < done) continue;
    result += text.slice(done, offsetOf(range.start)) + newText;
    done = offsetOf(range.end);
  }
  return result + text.slice(done);
}
