// An OpenSpec change says the same twice: in its proposal for people, and in its specs as requirements.
import { basename } from 'node:path';
import { ancestorsOf, type Block } from '../../plan/item';
import { readBlocks } from '../../plan/read-plan';
import { type Draft, draftOf, isNothing, type Source } from './requirements';
import { asWritten, shareOf, termsOf } from './terms';

export const PROPOSAL = 'proposal.md';

/** The share of an entry's terms at which the specs say the same. */
const RESTATED = 0.5;

export function isProposal(path: string): boolean {
  return basename(path).toLowerCase() === PROPOSAL;
}

/** The entries under a proposal's "What Changes" that its specs do not state. The rest of it only explains. */
export function unspecifiedChanges(proposal: Source, specified: readonly Draft[]): Draft[] {
  const { blocks } = readBlocks(proposal.text, PROPOSAL);
  const terms = termsOf(specified.map(({ text, detail = '' }) => `${text}\n${detail}`).join('\n'));
  const isEntry = (block: Block): boolean =>
    block.shape === 'list-item' &&
    /^what changes/i.test(blocks[block.parent ?? -1]?.text ?? '') &&
    !/^\W*note\b/i.test(block.text);
  return blocks
    .filter((block) => isEntry(block) && !isNothing(asWritten(block)))
    .filter((block) => shareOf(termsOf(block.text), terms) < RESTATED)
    .map((block) => ({
      ...draftOf(proposal, block.line, asWritten(block)),
      detail: blocks
        .filter((inner) => ancestorsOf(blocks, inner).includes(block))
        .map(asWritten)
        .join('\n'),
    }));
}
