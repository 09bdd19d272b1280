import { LIMITS } from '../base/limits';
import { thousands } from '../base/words';
import type { CodeEdit, Edit } from '../plan/edit';

const LONG_WORD = new RegExp(`\\b\\w{${LIMITS.wordCharacters + 1}}`);

/** The code that neither a dry run nor verify looks at, each with the reason as a clause. */
export function codePastLimits(edits: readonly Edit[]): Map<CodeEdit, string> {
  const reasonFor = ({ code, old }: CodeEdit, index: number): string | undefined => {
    if (index >= LIMITS.planBlocks) return `it is past the limit of ${thousands(LIMITS.planBlocks)} blocks in a plan`;
    const texts = [code?.text ?? '', old?.text ?? ''];
    if (texts.some((text) => text.length > LIMITS.blockCharacters))
      return `it is longer than the limit of ${thousands(LIMITS.blockCharacters)} characters`;
    return texts.some((text) => LONG_WORD.test(text))
      ? `it has a word longer than the limit of ${thousands(LIMITS.wordCharacters)} characters`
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
