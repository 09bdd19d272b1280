import { type Block, plainText } from '../plan/item';

const QUOTED = /``[^\n]{0,400}?``|`[^`]{0,400}`|"[^"\n]{0,200}"|“[^”\n]{0,200}”|\]\([^)\n]{0,400}\)|https?:\/\/\S+/g;

/** Template text in square brackets, or a placeholder, where content should stand. */
export function isUnfilled(block: Pick<Block, 'text' | 'cells'>): boolean {
  return /^[_*]*(?:\[[^\]]*\]|<[^>]*>|TBD|TODO|\.\.\.|…|\?+)[_*.]*$/i.test(plainText(block));
}

/** A block's own words, at the same offsets: code, quotations and link targets are blanked. */
export function proseOf(block: Block): string {
  if (block.shape === 'code') return '';
  return block.text.replace(QUOTED, (text) => ' '.repeat(text.length));
}
