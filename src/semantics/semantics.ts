import type { Span } from '../base/text-edit';

/** Where a name is declared. */
export interface Definition {
  readonly name: string;
  readonly file: string;
  /** The offset of the name. */
  readonly at: number;
}

export interface Member extends Definition {
  /** Whoever implements the type must provide it: it has no body, no default and is not optional. */
  readonly isAbstract: boolean;
}

export interface Members {
  /** Inherited, embedded and mixed-in ones too. One that overrides another stands in its place. */
  readonly members: readonly Member[];
  /** It may have more than these: by a base from an absent dependency, a macro, or dynamic look-up. */
  readonly isOpen: boolean;
}

export type ProblemKind =
  /** Nothing in scope has the name, and nothing that could be imported is known to. */
  | 'unknown-name'
  /** The name only lacks its import: from the project, where `definition` is set, or from the standard library or a dependency. */
  | 'missing-import'
  /** An import of the project's own code resolves to no file, package or class. `detail` is set for an undefined alias. */
  | 'unknown-module'
  /** An import from outside the project and the standard library. No fault by itself. `name` is the specifier. */
  | 'external-module'
  /** An import, or a string such as a `patch` target, takes a name that the module lacks. */
  | 'not-exported'
  /** A type, enum, class, package or module of the project has no such member, variant or constant. */
  | 'unknown-member'
  /** A member that could not be looked up, since its receiver is unknown or, where `owner` is set, open. No fault by itself. */
  | 'unresolved-member'
  | 'argument-count'
  /** A keyword or named argument that the function does not take. */
  | 'unknown-argument'
  /** A literal has a field that its type lacks. */
  | 'unknown-field'
  /** A literal lacks fields that its type needs. `name` is the type. */
  | 'missing-field'
  /** A `match` lacks variants of its enum, which is `name`. */
  | 'missing-case'
  /** A value has a type, or a union's value, that does not fit. `name` is the function, type or field that takes it. */
  | 'wrong-type'
  /** A test's parameter that no fixture provides. */
  | 'unknown-fixture'
  /** A type lacks members that what it implements requires. `name` is that interface, trait or base. */
  | 'unimplemented'
  /** An import or a variable that nothing uses, where the compiler refuses that. */
  | 'unused'
  /** A name that its file or package has already, at `definition`. */
  | 'redeclared'
  /** Other code that no compiler takes, whatever is around it. `detail` says why. */
  | 'refused';

/** What a compiler would say. Its span is the name that is wrong, or for a bad call or literal, the name of the function or type. */
export interface Problem extends Span {
  readonly kind: ProblemKind;
  readonly file: string;
  /** One name or specifier, as the code writes it. For a bad call, the function. */
  readonly name: string;
  /** The type, module or function that lacks the name. */
  readonly owner?: string;
  /** The real declaration to show: the owner, the function called, or the type of the literal. */
  readonly definition?: Definition;
  /** The real names that could stand there. For a literal, a `match`, an implementer or a call, those that are lacking. */
  readonly names?: readonly string[];
  /** For a bad call or type, a clause that says how: "takes 2 arguments, and is given 1". */
  readonly detail?: string;
}

/** Parts of a file to check. A problem counts where its name, call, literal or implementing type overlaps a span. */
export interface Region {
  readonly file: string;
  readonly spans: readonly Span[];
}

export interface Checked {
  readonly problems: readonly Problem[];
  /** The uses in the regions that resolve to a declaration of the project. */
  readonly resolved: readonly (Span & { readonly file: string; readonly definition: Definition })[];
  /** Files that were not checked: they could not be parsed, or time ran out. */
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
}

/**
 * What code means, in one unchanging codebase. Unknown stays unknown: a type from an absent dependency, a macro or a
 * dynamic member raises no fault. It reads only the files that a question needs, and runs nothing of the repository.
 */
export interface Semantics {
  check(regions: readonly Region[], signal?: AbortSignal): Promise<Checked>;
  /** Undefined where that is no type. */
  membersOf(type: Definition): Promise<Members | undefined>;
  /** The project's concrete types that implement an interface, trait or abstract class; in Go, those that have all its methods. */
  implementersOf(type: Definition): Promise<readonly Definition[]>;
}
