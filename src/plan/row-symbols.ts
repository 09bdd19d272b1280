import type { Cell } from './item';
import type { Reference } from './reference';

const ONLY_SPANS = /^[*\s]*`[^`]+`(?:[*\s]*(?:[,/]|and)[*\s]*`[^`]+`)*[*\s]*$/;

/**
 * A cell that holds only names takes its file from a cell that holds only one path. Unless the table lists what exists,
 * such names in its first column may be ones that it declares.
 */
export function withPlacesOfRow(cells: readonly Cell[], references: readonly Reference[]): Reference[] {
  const lists = cells.filter(({ text }) => ONLY_SPANS.test(text));
  const cellOf = ({ start }: Reference): Cell | undefined =>
    lists.find((cell) => cell.start <= start && start < cell.end);
  const [path, another] = references.filter((reference) => reference.kind === 'path');
  const file = path && !another && path.intent === 'use' && cellOf(path) ? path.path : undefined;
  return references.map((reference) => {
    if (reference.kind !== 'symbol' || !cellOf(reference)) return reference;
    const isFirst = cellOf(reference) === cells[0];
    if (reference.force === 'named') return isFirst ? { ...reference, intent: 'touch' } : reference;
    return isFirst && file && !reference.file
      ? { ...reference, file, isDeclaredThere: reference.force === 'stated' }
      : reference;
  });
}
