const CONTROLS = /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

/** Text that cannot move a terminal's cursor, recolour it or reorder what it shows. Line breaks and tabs stay. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(CONTROLS, '\uFFFD');
}

/** The same on one line, so that it cannot pass for a line of Planproof's own. */
export function printableLine(text: string): string {
  return printable(text.replace(/[\t\n\r\u2028\u2029]+/g, ' '));
}
