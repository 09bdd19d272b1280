import { tableRows } from '../report/markdown-table';
import { printableLine } from '../report/printable';

/** Text that stays text on one line of markdown: no tag, link or image comes of it. Plain code spans are kept. */
export function inline(text: string): string {
  return printableLine(text)
    .trim()
    .split(/(?<![`\\])(`[^`]{1,400}`)(?!`)/)
    .map((part, index) => (index % 2 ? part : part.replace(/[\\`<]|\](?=[(:[])/g, '\\$&')))
    .join('')
    .replace(/^(?:[#>~=*+-]|VERDICT(?=:))/, (start) => (start.length > 1 ? `"${start}"` : `\\${start}`));
}

export function table(headers: readonly string[], rows: readonly (readonly string[])[]): string {
  // A cell is cut at its pipes before its code spans are read, so a span with a pipe in it is not kept as one.
  const cell = (text: string): string => inline(text.includes('|') ? text.replaceAll('`', "'") : text);
  return tableRows(
    headers,
    rows.map((row) => row.map(cell)),
  ).join('\n');
}

export function fields(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .flatMap(([name, value]) => (value ? [`**${name}**: ${inline(String(value))}`] : []))
    .join('\n');
}

/** Blocks with a blank line between them; empty ones are left out. */
export function blocks(...parts: readonly (string | readonly string[])[]): string {
  return parts.flat().filter(Boolean).join('\n\n');
}
