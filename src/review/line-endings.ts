import { diffArrays } from 'diff';
import { lineEndingOf, withNewlines } from '../base/text-file';

/** `text`, whose lines end in `\n`, with the endings that those lines have in `original`. A new line ends as the one before it. */
export function withLineEndingsOf(original: string, text: string): string {
  const endings = original.match(/\r\n?|\n/g) ?? [];
  let ending = lineEndingOf(original);
  if (endings.every((one) => one === ending)) return text.replaceAll('\n', ending);
  const lines: string[] = [];
  let next = 0;
  let replaced: string[] = [];
  for (const { added, removed, value } of diffArrays(withNewlines(original).split('\n'), text.split('\n'))) {
    const own = added ? replaced : endings.slice(next, (next += value.length));
    replaced = removed ? own : [];
    if (!removed) value.forEach((line, index) => lines.push(line, (ending = own[index] ?? ending)));
  }
  return lines.slice(0, -1).join('');
}
