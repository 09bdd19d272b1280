import { LIMITS } from '../base/limits';
import { thousands } from '../base/words';
import type { CodeEdit, Edit } from '../plan/edit';

/** The code that neither a dry run nor verify looks at, each with the reason as a clause. */
export function codePastLimits(edits: readonly Edit[]): Map<CodeEdit, string> {
  const reasonFor = ({ code, old }: CodeEdit, index: number): string | undefined => {
    if (index >= LIMITS.planBlocks) return `it is past the limit of ${thousands(LIMITS.planBlocks)} blocks in a plan`;
    return [code, old].some((side) => side && side.text.length > LIMITS.blockCharacters)
      ? `it is longer than the limit of ${thousands(LIMITS.blockCharacters)} characters`
      : undefined;
  };
  return new Map(
    edits
      .filter((edit) => edit.subject === 'code')
      .flatMap((edit, index) => {
        const reason = reasonFor(edit, index);
        return reason ? [[edit, reason] as const] : [];
      }),
  );
}
