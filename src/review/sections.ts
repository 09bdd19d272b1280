import { type Block, plainText } from '../plan/plan';

/** A heading with all that stands under it, up to the next heading of its level or above. */
export interface Section<Piece extends Block = Block> {
  readonly heading: Piece;
  readonly body: readonly Piece[];
}

const QUOTED = /``[^\n]{0,400}?``|`[^`]{0,400}`|"[^"\n]{0,200}"|“[^”\n]{0,200}”|\]\([^)\n]{0,400}\)|https?:\/\/\S+/g;

/** A heading's words without its number, emoji or closing colon. */
export function titleOf(heading: Block): string {
  return plainText(heading)
    .slice(0, 200)
    .replace(/^[^\p{L}]+/u, '')
    .replace(/[:：]$/, '');
}

export function sectionsNamed<Piece extends Block>(blocks: readonly Piece[], name: RegExp): Section<Piece>[] {
  const sections: { heading: Piece; body: Piece[] }[] = [];
  let open: (typeof sections)[number] | undefined;
  for (const block of blocks) {
    // A title over the whole plan, or a lone `# Purpose`, ends at the next heading.
    if (block.level && block.level <= Math.max(2, open?.heading.level ?? 0)) open = undefined;
    if (open) open.body.push(block);
    else if (block.level && name.test(titleOf(block))) sections.push((open = { heading: block, body: [] }));
  }
  return sections;
}

export function bodyOf<Piece extends Block>(blocks: readonly Piece[], name: RegExp): Piece[] {
  return sectionsNamed(blocks, name).flatMap((section) => section.body);
}

/** Template text in square brackets, or a placeholder, where content should stand. */
export function isUnfilled(block: Pick<Block, 'text' | 'cells'>): boolean {
  return /^[_*]*(?:\[[^\]]*\]|<[^>]*>|TBD|TODO|\.\.\.|…|\?+)[_*.]*$/i.test(plainText(block));
}

/** A block's own words, at the same offsets: code, quotations and link targets are blanked. */
export function proseOf(block: Block): string {
  if (block.shape === 'code') return '';
  return block.text.replace(QUOTED, (text) => ' '.repeat(text.length));
}
