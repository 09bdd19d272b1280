import { tableRows } from '../../report/markdown-table';
import { printableLine } from '../../report/printable';

/** Someone else's text as one line of markdown that holds no markup but its code spans. */
export function inert(text: string): string {
  return printableLine(text)
    .split(/(?<![`\\])(`[^`]+`)(?!`)/)
    .map((part, index) => (index % 2 ? part : part.replace(/[\\`*<]|(?<=\])[([]|^#/g, '\\$&')))
    .join('');
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** Empty where there is no row. Cells are markdown already. */
export function table(headers: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  return rows.length ? tableRows(headers, rows).join('\n') : '';
}

export function document(title: string, sections: Readonly<Record<string, string>>): string {
  return `${[`# ${inert(title)}`, ...Object.entries(sections).map(([heading, body]) => `## ${heading}\n\n${body || 'None.'}`)].join('\n\n')}\n`;
}
