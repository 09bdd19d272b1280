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

export function lineStartsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
}

export function positionAt(lineStarts: readonly number[], offset: number): Position {
  let [low, high] = [0, lineStarts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((lineStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - (lineStarts[low] ?? 0) + 1 };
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
