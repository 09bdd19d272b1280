import { cached } from '../base/collections';
import { textCache } from '../base/text-cache';
import { ancestorsOf, type Block, plainText, type Role, ROLES } from './item';
import { languageOfWords } from './languages';
import { SECTIONS } from './lexicon/sections';
import { isNumberOnly, kindOfWord, stepOpening } from './step-names';

/** A heading with all that stands under it, up to the next heading of its level or above. */
export interface Section<Piece extends Block = Block> {
  readonly heading: Piece;
  /** The heading's words without its number, emoji or closing colon. */
  readonly title: string;
  /** What its own title says. */
  readonly role: Role;
  readonly body: readonly Piece[];
}

/** What stands under these keeps their role, whatever its own title says. */
export const SET_ASIDE: readonly Role[] = ['prompts', 'excluded'];
export const NO_WORK: readonly Role[] = [...SET_ASIDE, 'background', 'assumptions', 'questions'];

const LONGEST_TITLE = 200;
/** A longer title that holds a role's word is about something else: "Reject future dates". */
const SHORT_TITLE_WORDS = 3;
const MOST_LABEL_WORDS = 4;
const MOST_LETTERS_BESIDE_EXCLUSION = 12;

const named = textCache<string, Role>({ max: 30_000 });

export function readSections<Piece extends Block>(blocks: readonly Piece[]): Section<Piece>[] {
  const sections: Section<Piece>[] = [];
  let open: { readonly level: number; readonly body: Piece[] }[] = [];
  for (const block of blocks) {
    const { level } = block;
    if (level) open = open.filter((section) => level > section.level);
    for (const { body } of open) body.push(block);
    if (!level) continue;
    const body: Piece[] = [];
    open.push({ level, body });
    sections.push({ heading: block, title: titleOf(plainText(block)), role: ownRole(block), body });
  }
  return sections;
}

/** The outermost sections whose title matches. */
export function sectionsNamed<Piece extends Block>(
  sections: readonly Section<Piece>[],
  name: RegExp,
): Section<Piece>[] {
  const found: Section<Piece>[] = [];
  for (const section of sections) {
    const isInside = section.heading.start <= (found.at(-1)?.body.at(-1)?.start ?? -1);
    if (isInside || !name.test(section.title)) continue;
    // A title over the whole plan, or a lone `# Purpose`, ends at the next main heading.
    const end = section.body.findIndex(({ level }) => level === 2);
    found.push(end < 0 ? section : { ...section, body: section.body.slice(0, end) });
  }
  return found;
}

export function bodyOf<Piece extends Block>(sections: readonly Section<Piece>[], name: RegExp): Piece[] {
  return sectionsNamed(sections, name).flatMap((section) => section.body);
}

/** The words of the nearest heading at or above a block. */
export function sectionOf(blocks: readonly Block[], block: Block): string {
  const heading = [block, ...ancestorsOf(blocks, block)].find((link) => link.level);
  return heading ? plainText(heading) : '';
}

/** Each block's role: that of the nearest label or heading that has one. A document's title has none. */
export function rolesOf(blocks: readonly Block[]): Role[] {
  const roles: Role[] = [];
  for (const block of blocks) {
    const parent = blocks[block.parent ?? -1];
    const above = block.level && parent?.level === 1 ? 'other' : (roles[block.parent ?? -1] ?? 'other');
    const isTitle = block.level === 1 && !stepOpening(block.text)?.word && !isShort(plainText(block));
    const own = isTitle ? 'other' : ownRole(block);
    // A task's heading may stand under any section, such as the non-goals before it. A mere number is no sign of work there.
    const opening = block.level ? stepOpening(block.text) : undefined;
    const isTask = kindOfWord(opening?.word) === 'task';
    const isSubsection = opening !== undefined && isNumberOnly(opening) && own === 'work' && NO_WORK.includes(above);
    roles.push(own === 'other' || isSubsection || (SET_ASIDE.includes(above) && !isTask) ? above : own);
  }
  return roles;
}

/** The role that a heading, key, tag or label gives by its own words. */
export function ownRole(block: Block): Role {
  if (block.shape === 'code') return 'other';
  if (block.shape === 'heading') {
    const text = plainText(block);
    const opening = stepOpening(text);
    if (!opening) return roleNamed(text);
    return isNumberOnly(opening) ? roleOfNumbered(text.slice(opening.length), 'work') : 'work';
  }
  if (block.label) return roleNamed(block.label.replace(/[_-]/g, ' '));
  if (block.ticked !== undefined) return 'other';
  const text = plainText({ text: block.text.slice(0, LONGEST_TITLE), cells: block.cells });
  const label = /^([^:：]{1,40})[:：]/.exec(text)?.[1] ?? (/^\*\*[^*]{1,40}\*\*$/.test(block.text) ? text : undefined);
  return label && label.split(' ').length <= MOST_LABEL_WORDS ? roleNamed(label) : 'other';
}

/** "2. Background" is a section, and "2. Add the form" a step. */
export function roleOfNumbered(title: string, otherwise: Role = 'other'): Role {
  const role = isShort(title) ? roleNamed(title) : 'other';
  return role === 'other' ? otherwise : role;
}

function isShort(title: string): boolean {
  return title.split(' ').length <= SHORT_TITLE_WORDS;
}

function titleOf(text: string): string {
  return text
    .slice(0, LONGEST_TITLE)
    .replace(/^\P{L}+/u, '')
    .replace(/[:：]$/, '');
}

function inLexiconWords(title: string): string {
  const words = title.toLowerCase().normalize().split(' ');
  return languageOfWords(words)?.translate(words).join(' ') ?? title;
}

function roleNamed(text: string): Role {
  return cached(named, text.slice(0, LONGEST_TITLE), () => {
    const title = inLexiconWords(titleOf(text));
    const isExclusion =
      title.replace(SECTIONS.excluded, '').length <= MOST_LETTERS_BESIDE_EXCLUSION && !/^\w+ future/i.test(title);
    return ROLES.find((role) => SECTIONS[role].test(title) && (role !== 'excluded' || isExclusion)) ?? 'other';
  });
}
