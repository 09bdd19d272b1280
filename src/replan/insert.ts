import { PlanproofError } from '../base/errors';
import { applyEdits, lineStartsOf, type TextEdit } from '../base/text-edit';
import { lineEndingOf } from '../base/text-file';
import { findFences } from '../plan/fences';
import type { Insertion } from './amendment';
import type { FileKind } from './commit';

/** The text with whole lines put in, in its own line ending. A blank line parts them from what follows. */
export function inserted(text: string, insertions: readonly Insertion[]): string {
  const ending = lineEndingOf(text);
  const starts = lineStartsOf(text);
  const isWritten = (line: number): boolean => text.slice(starts[line - 1] ?? text.length, starts[line]).trim() !== '';
  const edits = insertions.map(({ after, lines }): TextEdit => {
    const body = [...lines, ...(isWritten(after + 1) ? [''] : [])].join(ending);
    const start = { line: after + 1, column: 1 };
    // Past a last line that has no line ending, the ending comes first.
    return { range: { start, end: start }, newText: after < starts.length ? body + ending : ending + body };
  });
  return applyEdits(text, edits);
}

/** Other readers of markdown show all that follows a fence that is never closed as code. */
export function refuseOpenFence(lines: readonly string[], before: number, kind: FileKind): void {
  const fence = findFences(lines).find(({ open, isClosed }) => !isClosed && open < before);
  if (fence) {
    throw new PlanproofError(
      'cannot-append',
      `The code block on line ${fence.open + 1} of the ${kind} is never closed, so what is appended would stand inside it. Close it.`,
    );
  }
}
