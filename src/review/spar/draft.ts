import { redactorFor } from '../../base/redact';
import { type Block, plainText } from '../../plan/item';
import { readBlocks } from '../../plan/read-plan';
import { bodyOf, readSections, sectionsNamed } from '../../plan/sections';
import { stepOpening } from '../../plan/step-names';
import { isUnfilled } from '../block-text';
import { LOCK_MARKER, uncheckedBoxes } from '../critics/shapes';
import { appended } from '../workspace-file';

export const SECTIONS = {
  goal: { heading: 'Goal', name: /^goals?$/i, bullet: '' },
  approach: { heading: 'Approach', name: /^approach$/i, bullet: '1. ' },
  decisions: { heading: 'Key decisions & tradeoffs', name: /^(?:key )?decisions\b/i, bullet: '- ' },
  checklist: { heading: 'Implementation checklist', name: /^(?:implementation )?checklist$/i, bullet: '- [ ] ' },
  verification: { heading: 'Verification', name: /^verification$/i, bullet: '- ' },
  risks: { heading: 'Risks / open questions', name: /^(?:risks|open questions)\b/i, bullet: '- ' },
  outOfScope: { heading: 'Out of scope', name: /^out[ -]of[ -]scope$/i, bullet: '- ' },
} as const;

export type SectionId = keyof typeof SECTIONS;
export const SECTION_IDS = Object.keys(SECTIONS) as [SectionId];

/** What keeps a draft from being ready to lock. A gap with a `block` is about that one entry. */
export interface Gap {
  readonly section: SectionId;
  readonly lacks: string;
  readonly block?: Block;
}

const DRAFT_MARKER = '_Draft — not locked_';
const UNSETTLED = /\b(?:TBD|TODO|undecided|to be decided)\b|\?$/i;

export function blocksOf(text: string): readonly Block[] {
  return readBlocks(text, 'PLAN.md').blocks;
}

export function newDraft(slice: string): string {
  return `${[`# Plan: ${slice}`, DRAFT_MARKER, ...SECTION_IDS.map((id) => `## ${SECTIONS[id].heading}`)].join('\n\n')}\n`;
}

export function sliceOf(text: string): string {
  return redactorFor([{ text }]).line(readBlocks(text, 'PLAN.md').title.replace(/^plan ?[:—–-] ?/i, ''));
}

export function isLocked(text: string): boolean {
  return /^.locked/i.test(LOCK_MARKER.exec(text)?.[0] ?? '');
}

/** Sets the marker line, which stands under the title: locked on that date, or a draft. */
export function withMarker(text: string, lockedOn?: string): string {
  const marker = lockedOn ? `_Locked via Planproof — ${lockedOn}. Terms per CONTEXT.md._` : DRAFT_MARKER;
  if (LOCK_MARKER.test(text)) return text.replace(LOCK_MARKER, marker);
  const lines = text.split('\n');
  const title = blocksOf(text).find(({ level }) => level === 1);
  if (!title) return appended(text, marker);
  const after = title.endLine + Number(/^=+\s*$/.test(lines[title.endLine] ?? ''));
  return lines.toSpliced(after, 0, '', marker, ...(lines[after]?.trim() ? [''] : [])).join('\n');
}

export function entriesOf(blocks: readonly Block[], section: SectionId): Block[] {
  return bodyOf(readSections(blocks), SECTIONS[section].name).filter((block) => !isUnfilled(block));
}

export function gapsIn(text: string): Gap[] {
  const blocks = blocksOf(text);
  const entries = (section: SectionId): Block[] => entriesOf(blocks, section);
  const unless = (has: unknown, section: SectionId, lacks: string): Gap[] => (has ? [] : [{ section, lacks }]);
  return [
    ...unless(entries('goal').length, 'goal', 'a goal'),
    ...unless(
      entries('approach').some(({ ordinal, text }) => ordinal ?? stepOpening(text)?.setOff),
      'approach',
      'a numbered approach',
    ),
    ...unless(entries('decisions').length + entries('risks').length, 'decisions', 'its key decisions'),
    ...entries('decisions')
      .filter((block) => block.shape !== 'code' && !block.level && UNSETTLED.test(plainText(block)))
      .map((block): Gap => ({
        section: 'decisions',
        lacks: `an answer to the open decision on line ${block.line}`,
        block,
      })),
    ...unless(entries('outOfScope').length, 'outOfScope', 'an out-of-scope list'),
    ...unless(entries('verification').length, 'verification', 'its verification'),
    ...unless(
      entries('checklist').some(({ ticked }) => ticked !== undefined),
      'checklist',
      'a checklist',
    ),
    ...uncheckedBoxes(blocks, entries('checklist')).map((block): Gap => ({
      section: 'checklist',
      lacks: `a check for the item on line ${block.line}`,
      block,
    })),
  ];
}

/** Adds entries at the end of a section, in its own form. Template text there gives way, and a missing section is added. */
export function withEntries(text: string, section: SectionId, entries: readonly string[]): string {
  const { heading, name, bullet } = SECTIONS[section];
  const found = sectionsNamed(readSections(blocksOf(text)), name)[0];
  if (!found) return withEntries(withSection(text, heading), section, entries);
  const lines = text.split('\n');
  const kept = found.body.filter((block) => !isUnfilled(block));
  const steps = kept.filter(({ line }) => /^\d+[.)]/.test(lines[line - 1] ?? '')).length;
  const added = entries
    .map(bare)
    .filter(Boolean)
    .map((entry, index) => (section === 'approach' ? `${steps + index + 1}. ${entry}` : bullet + entry));
  if (!added.length) return text;
  const last = kept.at(-1) ?? found.heading;
  const end = last.endLine + Number(Boolean(last.level) && /^[=-]{3,}\s*$/.test(lines[last.endLine] ?? ''));
  const dropped = new Set(
    found.body.filter((block) => isUnfilled(block) && block.line === block.endLine).map(({ line }) => line),
  );
  const [above, below] = [
    lines.slice(0, end).filter((_, row) => !dropped.has(row + 1)),
    lines.slice(end).filter((_, row) => !dropped.has(end + row + 1)),
  ];
  const gap = last.shape === 'list-item' && bullet ? [] : [''];
  const next = below.findIndex((line) => line.trim());
  return [...above, ...gap, ...added, '', ...(next < 0 ? [] : below.slice(next))].join('\n');
}

function withSection(text: string, heading: string): string {
  // A fence that never closes would swallow the heading.
  const closed = [text, appended(text, '``````'), appended(text, '~~~~~~')].map((own) =>
    appended(own, `## ${heading}`),
  );
  const result = closed.find((own) => blocksOf(own).at(-1)?.level);
  if (!result) throw new Error('the plan ends inside a block that never closes');
  return result;
}

/** One line with no bullet, number, box or heading mark of its own. */
function bare(entry: string): string {
  return entry
    .replace(/\s+/g, ' ')
    .replace(/^(?: |[-*+] |\d+[.)] |\[ ?\] |#+ |`{3,}|~{3,})+/, '')
    .trim();
}

export function withoutBlock(text: string, { line, endLine }: Block): string {
  return text
    .split('\n')
    .toSpliced(line - 1, endLine - line + 1)
    .join('\n');
}
