import type { Language } from '../base/languages';
import type { Span } from '../base/text-edit';
import type { Item } from './item';
import type { PathReference, SymbolReference } from './reference';

/** A stretch of a plan that is code. It keeps the plan's offsets: what is not code, such as a diff's marks, is blanked. */
export interface Fragment {
  readonly start: number;
  readonly text: string;
}

/** A file that an edit may be for. */
export interface Candidate {
  readonly item: Item;
  readonly reference: PathReference;
  /** Where the plan names it: in the block itself, in the words that lead to the block, or earlier in the task. */
  readonly place: 'block' | 'lead' | 'task';
  /** Outside any task, another block stands between, which the words that name it may be all about. */
  readonly isSpent?: boolean;
  /** The step's title names it, or it led to an earlier block of the step, and no words since have named a file. */
  readonly isCarried?: boolean;
}

interface Stated {
  /** `create` gives a whole file. `patch` changes something in a way that the plan only describes, or only shows in part. */
  readonly kind: 'create' | 'replace' | 'insert' | 'patch' | 'delete' | 'rename';
  readonly item: Item;
  /** The words or the code that state it. */
  readonly at: Span;
  /** The plan says so in as many words. Otherwise the kind is the reader's best guess. */
  readonly isSure: boolean;
}

/** A fenced block, a hunk of a diff, or the part of a block that is for one file. */
export interface CodeEdit extends Stated {
  readonly subject: 'code';
  /** By the fence's tag. A diff, or a block with no tag, has that of its file. */
  readonly language?: Language;
  /** Likeliest first. */
  readonly files: readonly Candidate[];
  readonly code?: Fragment;
  /** The code that it replaces or deletes. */
  readonly old?: Fragment;
  /** The names that the words before it give, nearest first. One of them may be where it goes. */
  readonly anchors: readonly string[];
  /** Its step writes a failing test. */
  readonly isForTest?: boolean;
  /** The plain words just before it, and the names in its heading: "Add the view", "CartProvider changes". */
  readonly topic: readonly string[];
  /** The names that the words before it say to replace. */
  readonly replaced: readonly string[];
  /** Those words put it in the file of the block before. */
  readonly continues: boolean;
  /** The line of the file that those words cite. */
  readonly line?: number;
}

/** "Create `a.ts`", "move `a.ts` to `b.ts`". */
export interface FileEdit extends Stated {
  readonly subject: 'file';
  readonly reference: PathReference;
  readonly to?: PathReference;
}

/** "Remove `total()` from `a.ts`", "add a required parameter to `total()`". */
export interface SymbolEdit extends Stated {
  readonly subject: 'symbol';
  readonly reference: SymbolReference;
  readonly files: readonly Candidate[];
  readonly to?: SymbolReference;
  /** The file that it is moved to. */
  readonly destination?: PathReference;
  /** The type of "remove `total` from `Cart`", which may declare the name or only use it. */
  readonly holder?: string;
  /** Its new parameters, as the plan spells them out, or only that it gains one that callers must give. */
  readonly parameters?: Fragment | 'one more';
  /** It stays, and is no longer exported. */
  readonly isHidden?: boolean;
  /** The type that it is to return. */
  readonly result?: Fragment;
  /** The fields and methods that a type gains, each as a declaration. */
  readonly members?: readonly Fragment[];
}

export type Edit = CodeEdit | FileEdit | SymbolEdit;

export function spanOf({ start, text }: Fragment): Span {
  return { start, end: start + text.length };
}
