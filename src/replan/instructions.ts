import { LEDGER_INSTRUCTIONS } from '../plan/lexicon/instructions';
import { flatten } from './wording';

/** The first words in `text` that try to instruct its reader. */
export function instructionIn(text: string): string | undefined {
  const words = flatten(text.normalize('NFKC').replace(/[*`]/g, ''));
  for (const pattern of LEDGER_INSTRUCTIONS) {
    const found = pattern.exec(words)?.[0];
    if (found) return flatten(found.replace(/^[.;:]/, ''), 80);
  }
  return undefined;
}
