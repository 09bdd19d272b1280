// An OpenSpec change says the same twice: in its proposal for people, and in its specs as requirements.
import { basename } from 'node:path';
import { groupBy } from '../../base/collections';
import { ancestorsOf, type Block } from '../../plan/item';
import { readBlocks } from '../../plan/read-plan';
import { NO_WORK, ownRole } from '../../plan/sections';
import { type Draft, draftOf, explains, isNothing, type Source } from './requirements';
import { asWritten, shareOf, termsOf } from './terms';

export const PROPOSAL = 'proposal.md';

/** The share of an entry's terms at which the specs say the same. */
const RESTATED = 0.5;
const DEMANDING = /\b(?:shall|must|should)\b|^when\b/im;

export function isProposal(path: string): boolean {
  return basename(path).toLowerCase() === PROPOSAL;
}

/** A spec without `Requirement:` headings has one requirement for each section that demands something. */
export function sectionRequirements(spec: Source): Draft[] {
  const { blocks } = readBlocks(spec.text, 'spec.md');
  const bodies = groupBy(
    blocks.filter(({ level, shape }) => !level && shape !== 'code'),
    (block) => ancestorsOf(blocks, block).find(({ level }) => level),
  );
  const sections = [...bodies].flatMap(([heading, body]) => {
    const detail = body.map(asWritten).join('\n');
    if (!heading || !DEMANDING.test(detail)) return [];
    if (NO_WORK.includes(ownRole(heading)) || explains(heading, ancestorsOf(blocks, heading))) return [];
    const name = asWritten(heading);
    // A heading such as "Without arguments" names a case, and forbids nothing.
    return [{ ...draftOf(spec, heading.line, name), tag: 'EXPLICIT' as const, heading: name, detail }];
  });
  return sections.length > 1 ? sections : [];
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
