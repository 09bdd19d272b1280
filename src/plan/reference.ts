import type { Span } from '../base/text-edit';

/** `touch` is a neutral label or verb, such as "Test:" or "implement", which covers both the new and the existing. */
export type Intent = 'use' | 'modify' | 'create' | 'delete' | 'rename' | 'touch';

/**
 * Why a reference claims nothing. `denied` says that the thing does not exist, which can itself be checked.
 * `excepted` is what a rule leaves out: "do not touch `auth/`, except `auth/log.ts`".
 */
export type Mention = 'hedged' | 'negated' | 'denied' | 'excepted' | 'out-of-scope' | 'aside' | 'placeholder';

export interface Claim {
  readonly intent: Intent;
  /**
   * How plainly the plan says so: by stating that it exists (for a symbol also "the existing X", "inside X"),
   * by a label ("Modify:"), by its sentence ("update X", "call X"), or only by naming the thing.
   */
  readonly force: 'stated' | 'label' | 'sentence' | 'named';
  /** A mention is counted as not checked and never raises an alarm. */
  readonly mention?: Mention;
}

interface Written extends Span, Claim {
  /** As the plan writes it. */
  readonly text: string;
}

export interface PathReference extends Written {
  readonly kind: 'path';
  /** With forward slashes, and no line suffix or `@`. */
  readonly path: string;
}

export interface SymbolReference extends Written {
  readonly kind: 'symbol';
  readonly name: string;
  readonly owner?: string;
  readonly called: boolean;
  /** It is called, or the sentence names it as a function, class or the like. */
  readonly isCode: boolean;
  /** The path that the same phrase puts it in. */
  readonly file?: string;
  /** The phrase says that the file declares it, which is more than to use it. */
  readonly isDeclaredThere?: boolean;
  /** A step finds its place by it, so the file that the step edits says it. */
  readonly isLandmark?: boolean;
  /** The sentence takes for granted that it is in the code today, whatever else it claims. */
  readonly isTakenForGranted?: boolean;
  /** A step replaces the uses of it, as one does after a rename. */
  readonly isReplaced?: boolean;
  readonly holding?: Holding;
}

/** What a sentence says of some code and a name: that it has it today, that it lacks it, or that a step adds its import. */
export interface Holding {
  readonly says: 'has' | 'lacks' | 'will-import';
  readonly holder: Holder;
}

export type Holder =
  | { readonly kind: 'path'; readonly path: string }
  | { readonly kind: 'symbol'; readonly name: string }
  | { readonly kind: 'file-at-hand' | 'project' };

export interface LinesReference extends Written {
  readonly kind: 'lines';
  readonly from: number;
  readonly to: number;
  readonly approximate: boolean;
  /** Absent where it takes its file from an earlier item. */
  readonly file?: string;
  /** Code that the same sentence names, nearest first. */
  readonly anchors: readonly string[];
  /** The first anchor is said to stand on these lines. */
  readonly anchored: boolean;
}

/** Code that may show a file as it is now. Its force is `named` where nothing says that it does. */
export interface QuoteReference extends Written {
  readonly kind: 'quote';
  readonly file?: string;
}

export interface ScriptReference extends Written {
  readonly kind: 'script';
  readonly runner: 'package' | 'make' | 'just' | 'composer';
  readonly folders: Folders;
  /** The workspace package that the command selects, by name or folder. */
  readonly workspace?: string;
}

/** Where each `cd` before a command leads, in order; undefined for a place that the text does not tell. */
export type Folders = readonly (string | undefined)[];

export type Tool = 'shell' | 'node' | 'go' | 'cargo' | 'maven' | 'gradle' | 'pytest' | 'php' | 'ruby';

/** A word of a command that must name something for the command to run, or to test anything. */
export interface OperandReference extends Written {
  readonly kind: 'operand';
  /** `tests` is a path of tests, `searched` one that grep reads, and `surplus` a word that the tool refuses. */
  readonly role: 'folder' | 'tool' | 'program' | 'searched' | 'package' | 'target' | 'tests' | 'test-name' | 'surplus';
  readonly tool: Tool;
  /** Without quotes and escapes. */
  readonly value: string;
  readonly folders: Folders;
  /** The packages or paths to which the command limits it. */
  readonly within: readonly string[];
  /** The sort of a target, or `member` for a test that is a method of a class. */
  readonly option?: string;
  /** The names that a test filter selects; `*` stands for any text. */
  readonly patterns?: readonly string[];
}

/** A name that code holds as text, such as an event, a CSS class or an attribute, and that the plan counts on. */
export interface LiteralReference extends Written {
  readonly kind: 'literal';
}

export interface PackageReference extends Written {
  readonly kind: 'package';
}

export type Reference =
  | PathReference
  | SymbolReference
  | LinesReference
  | QuoteReference
  | ScriptReference
  | LiteralReference
  | PackageReference
  | OperandReference;

export type ReferenceOf<Kind extends Reference['kind']> = Extract<Reference, { kind: Kind }>;

export function isEdit({ intent }: Claim): boolean {
  return intent !== 'use';
}

export function brings({ intent }: Claim): boolean {
  return intent === 'create' || intent === 'touch';
}

export function takesAway({ intent }: Claim): boolean {
  return intent === 'delete' || intent === 'rename';
}
