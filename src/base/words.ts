export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** One line of at most `length` characters. */
export function shorten(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length <= length ? line : `${line.slice(0, length - 1).trimEnd()}…`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** Spaces in place of all but the line breaks, so that every offset stays. */
export function blank(text: string): string {
  return text.includes('\n') ? text.replace(/.+/g, (line) => ' '.repeat(line.length)) : ' '.repeat(text.length);
}

/** The first few, and how many more there are. */
export function listed(names: readonly string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** "2,000". */
export function thousands(count: number): string {
  return count.toLocaleString('en');
}

/** An ISO time in UTC, to the minute. Any other text stays as it is. */
export function readableTime(time: string): string {
  return time.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d)[\d:.]*Z$/, '$1 $2 UTC');
}
