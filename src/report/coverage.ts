import { NOT_CHECKED } from '../audit/checks/check';
import type { Finding, Report, ReportItem } from '../audit/report';
import { groupBy } from '../base/collections';
import { printableLine } from '../base/printable';
import { listed, shorten } from '../base/words';
import { STATUS_LOOKS, STATUSES, statusOf } from './looks';

const MOST_NAMES = 8;
const MOST_LINES = 20;
const NOTE_LENGTH = 300;

/** "1 missing, 2 correct, 3 not checked". */
export function countsText({ items }: Report): string {
  const groups = groupBy(items, statusOf);
  return STATUSES.filter((status) => groups.has(status))
    .map((status) => `${groups.get(status)?.length} ${STATUS_LOOKS[status].label}`)
    .join(', ');
}

/** The finding says that its target, or a part of it, was not looked up. */
export function isIncomplete({ code, partial = false }: Finding): boolean {
  return code === NOT_CHECKED || partial;
}

/** What an item names or shows that was not looked up, a sentence each. */
export function uncheckedNotes({ mentions, findings }: ReportItem): string[] {
  return [
    ...findings.filter(isIncomplete).map(({ message }) => message),
    ...(mentions.length ? [`Not looked up: ${listed(mentions, MOST_NAMES)}.`] : []),
  ];
}

/** The names and blocks of open items that were not looked up, under a heading. Empty where there are none. */
export function uncheckedLines({ items }: Report, name: string): string[] {
  const lines = items
    .filter(({ done }) => !done)
    .flatMap((item) => uncheckedNotes(item).map((note) => `${name}:${item.line}: ${shorten(note, NOTE_LENGTH)}`));
  if (!lines.length) return [];
  return [
    'Not checked (this does not hold the plan back):',
    ...lines.slice(0, MOST_LINES).map((line) => `    ${printableLine(line)}`),
    ...(lines.length > MOST_LINES ? [`    … and ${lines.length - MOST_LINES} more`] : []),
  ];
}
