/** Zero-based lines. `close` is past the last line where the fence never closes. */
export interface Fence {
  readonly open: number;
  readonly close: number;
  readonly info: string;
}

const OPENING = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+|<\w+>)?(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
const INNER = /^[ \t>]*(`{3,}|~{3,})(.*)$/;

/**
 * Finds fenced blocks as their author meant them, which CommonMark does not: at any indentation, inside XML-like
 * tags, and with a tagged fence of the same length nested in a markdown one.
 */
export function findFences(lines: readonly string[]): Fence[] {
  const fences: Fence[] = [];
  for (let open = 0; open < lines.length; open++) {
    const [, mark, info = ''] = OPENING.exec(lines[open] ?? '') ?? [];
    if (!mark) continue;
    const close = closingLine(lines, open, mark, /^(?:md|markdown)$/i.test(info.trim()));
    fences.push({ open, close, info: info.trim() });
    open = close;
  }
  return fences;
}

function closingLine(lines: readonly string[], open: number, mark: string, nests: boolean): number {
  let depth = 0;
  for (let line = open + 1; line < lines.length; line++) {
    const [, inner, rest = ''] = INNER.exec(lines[line] ?? '') ?? [];
    if (!inner?.startsWith(mark)) continue;
    if (!rest.trim() || rest.startsWith('</')) {
      if (depth-- === 0 || inner !== mark) return line;
    } else if (nests) depth++;
  }
  return lines.length;
}
