/** Zero-based lines. */
export interface Fence {
  readonly open: number;
  /** The first line after the code: the closing fence, or where that was forgotten, the line at which the plan goes on. */
  readonly close: number;
  readonly isClosed: boolean;
  readonly info: string;
}

const OPENING = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+|<\w+>)?(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
const INNER = /^[ \t>]*(`{3,}|~{3,})(.*)$/;
export const MARKDOWN_TAG = /^(?:md|markdown)$/i;
/** A heading, a step or a sentence, in forms that code seldom has. */
const PROSE =
  /^(?:#{2,6} \S|\d{1,9}[.)] +\S|[-*+] +(?:\[[ xX]\]|\*\*|`|[A-Z][a-z]+:? )|\*\*\w|(?:Step|Task|Phase) \d|[A-Z][a-z]+,? (?:[a-z]+,? )*`|[A-Z][a-z]+,? [a-z]+ [^=;{}]*[.:]\s*$)/;

/** A line that could open or close a fence. A bare one has no language after its marks. */
interface Marker {
  readonly line: number;
  readonly mark: string;
  readonly isBare: boolean;
}

export function markersIn(lines: readonly string[]): Marker[] {
  return lines.flatMap((text, line) => {
    const [, mark, rest = ''] = INNER.exec(text) ?? OPENING.exec(text) ?? [];
    return mark ? [{ line, mark, isBare: INNER.test(text) && (!rest.trim() || rest.startsWith('</')) }] : [];
  });
}

/**
 * Finds fenced blocks as their author meant them, which CommonMark does not: at any indentation, inside XML-like
 * tags, with a tagged fence of the same length nested in a markdown one, and ending where the plan goes on if the
 * closing fence was forgotten.
 */
export function findFences(lines: readonly string[]): Fence[] {
  const markers = markersIn(lines);
  const fences: Fence[] = [];
  let prose = 0;
  for (const [index, { line: open }] of markers.entries()) {
    const [, mark, rest = ''] = open < prose ? [] : (OPENING.exec(lines[open] ?? '') ?? []);
    if (!mark) continue;
    const info = rest.trim();
    const close = closingLine(markers, index, MARKDOWN_TAG.test(info));
    const resumes = MARKDOWN_TAG.test(info) && close !== undefined ? undefined : resumingLine(lines, open, close);
    const isClosed = close !== undefined && (resumes === undefined || arePaired(markers, index));
    fences.push({ open, close: isClosed ? close : (resumes ?? lines.length), isClosed, info });
    prose = isClosed ? close + 1 : (resumes ?? lines.length);
  }
  return fences;
}

/** Past this many fences, nothing tells which of them belong together. */
const MOST_LOOKED_AHEAD = 500;

function markersAfter(markers: readonly Marker[], index: number): Marker[] {
  const { mark } = markers[index] as Marker;
  return markers.slice(index + 1, index + 1 + MOST_LOOKED_AHEAD).filter((other) => other.mark.startsWith(mark));
}

function closingLine(markers: readonly Marker[], index: number, nests: boolean): number | undefined {
  let depth = 0;
  for (const { line, mark, isBare } of markersAfter(markers, index)) {
    if (!isBare) depth += Number(nests);
    else if (depth-- === 0 || mark !== markers[index]?.mark) return line;
  }
  return undefined;
}

/** Whether this fence and all after it have partners. Where they have not, its closing line may be the next block's. */
function arePaired(markers: readonly Marker[], index: number): boolean {
  const [first, ...others] = markersAfter(markers, index);
  if (first?.isBare && first.mark !== markers[index]?.mark) return true;
  // A fence with a language never closes one, so after a bare marker it shows that this was a closing one.
  if (first?.isBare && !others[0]?.isBare) return true;
  const alike = others.filter(({ mark }) => mark === markers[index]?.mark);
  return alike.length % 2 === 0 && closingLine(markers, index, true) !== undefined;
}

/** The first line inside a fence that reads as the plan's own text, and is indented no deeper than the fence. */
function resumingLine(lines: readonly string[], open: number, close = lines.length): number | undefined {
  const indent = (lines[open] ?? '').search(/[`~]/);
  for (let line = open + 1; line < close; line++) {
    const text = lines[line] ?? '';
    const column = text.search(/[^ \t>]/);
    if (column >= 0 && column <= indent && PROSE.test(text.slice(column, column + 400))) return line;
  }
  return undefined;
}
