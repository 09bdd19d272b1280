import type { PhrasingContent } from 'mdast';
import { defaultHandlers, type Options, toMarkdown } from 'mdast-util-to-markdown';
import { printableLine } from './printable';

type Row = readonly (string | number)[];

const CODE_SPAN = /(?<![`\\])(``(?:[^`]|`(?!`)){1,2000}``|`[^`]{1,2000}`)(?!`)/;
const ESCAPE_INSIDE_WORD = /(?<=[\p{L}\p{N}])\\(?=_[\p{L}\p{N}])/gu;
/** With `](` escaped, a bracket can do harm only at the start, as a definition or a box. A marker such as `[REDACTED:token]` is neither. */
const ESCAPE_OF_PLAIN_BRACKET = /(?<!^)\\(?=\[)|^\\(?=\[[\w:-]{2,}\](?!:))/g;

const ESCAPING: Options = {
  // GitHub strikes through what stands between two tildes.
  unsafe: [{ character: '~', after: '~' }],
  // Names and markers stay searchable without the escapes that they do not need.
  handlers: {
    text: (...given) =>
      defaultHandlers
        .text(...given)
        .replace(ESCAPE_INSIDE_WORD, '')
        .replace(ESCAPE_OF_PLAIN_BRACKET, ''),
  },
};

/** Someone else's text as one line of markdown that holds no markup but its code spans. */
export function inline(text: string): string {
  const parts = printableLine(text).trim().split(CODE_SPAN);
  return paragraphOf(
    parts.map((part, index) =>
      index % 2 ? { type: 'inlineCode', value: codeIn(part) } : { type: 'text', value: part },
    ),
  );
}

export function codeSpan(code: string): string {
  return paragraphOf([{ type: 'inlineCode', value: printableLine(code) }]);
}

function codeIn(span: string): string {
  return span.replace(/^``?|``?$/g, '').replace(/^ (.*\S.*) $/, '$1');
}

function paragraphOf(parts: readonly (PhrasingContent & { value: string })[]): string {
  return toMarkdown({ type: 'paragraph', children: parts.filter(({ value }) => value) }, ESCAPING).replace(/\n$/, '');
}

/** Cells are plain text. */
export function tableRow(cells: Row): string {
  // A row is cut at its pipes before its code spans are read, so a span with a pipe in it is not kept as one.
  const cell = (text: string): string =>
    inline(text.includes('|') ? text.replaceAll('`', "'") : text).replaceAll('|', '\\|');
  return `| ${cells.map(String).map(cell).join(' | ')} |`;
}

export function table(headers: readonly string[], rows: readonly Row[]): string {
  return [tableRow(headers), `|${' --- |'.repeat(headers.length)}`, ...rows.map(tableRow)].join('\n');
}

/** A line for each value that is set. */
export function fields(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .flatMap(([name, value]) => (value ? [`**${name}**: ${inline(String(value))}`] : []))
    .join('\n');
}

/** Lines are markdown already. */
export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** Blocks with a blank line between them; empty ones are left out. */
export function blocks(...parts: readonly (string | readonly string[])[]): string {
  return parts.flat().filter(Boolean).join('\n\n');
}
