import { keyOf } from './critics';
import type { Issue, Run } from './record';
import { textAt } from './run';

/** Names a built-in fix by its fault and the line that it stands on. */
export function fingerprintOfFix({ key, quote }: Issue): string {
  return keyOf('fix', key, quote);
}

/** Names a change by the lines that it puts in and takes out. */
function fingerprintsOfChange(before: string, after: string): { added: string[]; removed: string[] } {
  const onlyIn = (text: string, other: string, sign: string): string[] => {
    const others = new Set(other.split('\n'));
    return text
      .split('\n')
      .filter((line) => line.trim() && !others.has(line))
      .map((line) => keyOf(sign, line));
  };
  return { added: onlyIn(after, before, '+'), removed: onlyIn(before, after, '-') };
}

/** The fingerprints of all that the person has undone on this plan. A redone revision is not among them. */
export function undoneIn(run: Run): Set<string> {
  const own = run.rounds.flatMap(({ text, revision }) => {
    if (revision?.state !== 'undone') return [];
    const fixed = new Set(revision.responses.flatMap(({ issue, fate }) => (fate === 'fixed' ? [issue] : [])));
    const { added, removed } = fingerprintsOfChange(textAt(run, text), textAt(run, revision.text));
    return [...run.issues.filter(({ id, edit }) => edit && fixed.has(id)).map(fingerprintOfFix), ...added, ...removed];
  });
  return new Set([...(run.undoneBefore ?? []), ...own]);
}

export function bringsBack(undone: ReadonlySet<string>, before: string, after: string): boolean {
  if (!undone.size) return false;
  const { added, removed } = fingerprintsOfChange(before, after);
  const lines = added.length ? added : removed;
  return lines.length > 0 && lines.every((line) => undone.has(line));
}
