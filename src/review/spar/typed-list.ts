const MARKED_LINE = /^ ?(?:\d{1,3}[.)]|[-*+•])\s/;
/** A code span is passed over whole, since a semicolon or a number in it divides nothing. */
const PART = /(?:`[^`]{0,400}`|[^;\n])+/g;
const SPAN_OR_NUMBER = /`[^`]{0,400}`|;?\s+(\d{1,3})[.)](?=\s)/g;

/** The entries of a numbered or bulleted list, each with the lines under it. Text that is no list is one entry. */
export function entriesIn(answer: string): string[] {
  const entries: string[] = [];
  for (const line of withNumbersOnLines(answer.trim()).split('\n')) {
    const earlier = MARKED_LINE.test(line) ? undefined : entries.pop();
    entries.push(earlier === undefined ? line.replace(MARKED_LINE, '') : `${earlier}\n${line}`);
  }
  return entries;
}

/** Where several things were asked for: a list's entries, else whatever semicolons and line breaks divide. */
export function partsIn(answer: string): string[] {
  const entries = entriesIn(answer);
  return entries.length > 1 ? entries : (answer.match(PART) ?? []);
}

/** "1. a 2. b", typed on one line, is a list too, as long as its numbers count up. */
function withNumbersOnLines(answer: string): string {
  if (!/^1[.)]\s/.test(answer) || answer.includes('\n')) return answer;
  let next = 2;
  return answer.replace(SPAN_OR_NUMBER, (found, number?: string) => (Number(number) === next ? `\n${next++}.` : found));
}
