/** With `\n` for every line ending. */
export function withNewlines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
