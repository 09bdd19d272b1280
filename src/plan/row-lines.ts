import type { Cell } from './item';
import type { Reference } from './reference';
import { readLines } from './tokens';

const LINES_HEADER = /^(?:lines?|line\(s\)|line (?:no\.?|numbers?|#)|行号)$/i;
const LINES_CELL = /^`?~?L?\d+(?: ?[-–,] ?L?\d+)*`?$/;
const ONE_NAME = /^`([\w$.:#]+(?:\(\))?)`$/;

/** A bare number under "Lines" may as well be a file's length, so there it takes a range or a list. */
export function isLinesCell({ label, text }: Cell): boolean {
  return LINES_HEADER.test(label) && LINES_CELL.test(text) && (/^line(?: |$)/i.test(label) || /[-–L]|, /.test(text));
}

export function linesIn({ text, start }: Cell): Reference[] {
  return readLines(text, start).map((span) => ({
    kind: 'lines',
    ...span,
    text: text.slice(span.start - start, span.end - start),
    intent: 'use',
    force: 'named',
    approximate: text.includes('~'),
    anchors: [],
    anchored: false,
  }));
}

/** In a row with one place, a cell that holds only a name says what stands there. */
export function withAnchorsOfRow(cells: readonly Cell[], references: readonly Reference[]): Reference[] {
  const places = cells.filter(({ start, end }) =>
    references.some((reference) => reference.kind === 'lines' && reference.start >= start && reference.end <= end),
  );
  const symbols = references.flatMap((reference) => (reference.kind === 'symbol' ? [reference] : []));
  const names = cells.flatMap(({ text, start, end }) =>
    symbols.some((symbol) => symbol.start >= start && symbol.end <= end) ? (ONE_NAME.exec(text)?.[1] ?? []) : [],
  );
  return references.map((reference) =>
    reference.kind === 'lines' && !reference.anchored && places.length === 1 && names.length
      ? { ...reference, anchors: [...names, ...symbols.map(({ name }) => name), ...reference.anchors], anchored: true }
      : reference,
  );
}
