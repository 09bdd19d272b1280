import type { Span } from '../base/text-edit';
import type { Reference } from './reference';

export const ROLES = [
  'prompts',
  'excluded',
  'assumptions',
  'questions',
  'background',
  'about',
  'checks',
  'work',
] as const;

/** What a part of a document is for. `other` is what no heading or label explains. */
export type Role = (typeof ROLES)[number] | 'other';

export type ItemKind = 'change' | 'file-target' | 'decision' | 'assumption' | 'constraint' | 'action';

/** How a YAML or JSON scalar is written. `flow` is a plain one inside brackets or braces. */
export type Quoting = 'double' | 'single' | 'plain' | 'flow' | 'block';

/** A table cell under its header, or a value of a structured step under its key. */
export interface Cell extends Span {
  readonly label: string;
  readonly text: string;
  readonly quoting?: Quoting;
}

/** A piece of a plan as it is laid out, before its words are read. */
export interface Block extends Span {
  readonly shape: 'heading' | 'list-item' | 'statement' | 'row' | 'field' | 'code';
  /** The source between `start` and `end`: no bullet, box, heading marks or fence, and comments blanked. */
  readonly text: string;
  /** 1-based. A fenced block's lines include its fences. */
  readonly line: number;
  readonly endLine: number;
  /** Index of the list item, lead-in or heading that it stands under. */
  readonly parent?: number;
  /** A heading's level. */
  readonly level?: number;
  /** A numbered list item's number. */
  readonly ordinal?: number;
  /** Its own box or status, where it has one. */
  readonly ticked?: boolean;
  /** The key or tag that it stands under, or a fence's info string. */
  readonly label?: string;
  readonly cells?: readonly Cell[];
  /** For a field. */
  readonly quoting?: Quoting;
}

export interface Item extends Block {
  readonly index: number;
  readonly kind: ItemKind;
  /** That of the nearest label or heading that has one. */
  readonly role: Role;
  /** Ticked, or part of something that is. */
  readonly done: boolean;
  readonly references: readonly Reference[];
}

/** What a block stands under, nearest first. */
export function ancestorsOf<Piece extends Block>(blocks: readonly Piece[], block: Block): Piece[] {
  const ancestors: Piece[] = [];
  for (let parent = blocks[block.parent ?? -1]; parent; parent = blocks[parent.parent ?? -1]) ancestors.push(parent);
  return ancestors;
}

/** An item and all that stands under it. */
export function withDescendants({ items }: { readonly items: readonly Item[] }, item: Item): Item[] {
  let end = item.index + 1;
  while ((items[end]?.parent ?? -1) >= item.index) end++;
  return items.slice(item.index, end);
}

/** A block's words on one line, without emphasis marks. */
export function plainText(block: Pick<Block, 'text' | 'cells'>): string {
  const text =
    block.cells
      ?.map((cell) => cell.text)
      .filter(Boolean)
      .join(' · ') ?? block.text;
  return text.replace(/\*\*/g, '').replace(/\s+/g, ' ').trim();
}
