/** What a language gives the resolver, and what it may ask in return. */
import type { Span } from '../../base/text-edit';
import type { FileTree } from '../../codebase/file-tree';
import type {
  Binding,
  CallTerm,
  InjectedTerm,
  MemberTerm,
  ModuleTerm,
  NameTerm,
  Primitive,
  Scope,
  SourceFile,
  Term,
} from './forms';
import type { Rules } from './reader';
import type { Module, Nominal, Type } from './types';

/** A name or member that is asked for. */
export type Wanted = Pick<MemberTerm, 'name' | 'role' | 'isPath'> &
  Pick<NameTerm, 'isGeneric'> & { readonly kind: 'name' | 'member' };

/** What a value is underneath. One never stands in for a value of another sort. */
export interface Sort {
  /** A `named` type takes only itself and its subtypes. An `interface` may hold anything, and fits nothing else. */
  readonly kind: Primitive['sort'] | 'list' | 'map' | 'optional' | 'named' | 'interface';
  /** What to call the type. */
  readonly name: string;
  /** For a type of the project. */
  readonly of?: Binding;
}

export interface LanguageSupport {
  readonly rules: Rules;
  /** Matches a function's body that may declare a function or a type. The outline reads no other body. */
  readonly declaresInside: RegExp;
  /**
   * Matches the head of a function from the start of its line to its opening brace, with its indentation as the first
   * group. Where a file is read for its declarations, such bodies are not parsed, which saves most of the time.
   */
  readonly functionHead?: RegExp;
  readonly library: Library;
  /** Where a type's members go by their bare names: also in its methods and inherited, or only in its own body. */
  readonly membersInScope?: 'methods' | 'body';
  /** A variable has the type of any assignment before the use, and not only of the latest declaration. */
  readonly hasDynamicVariables?: boolean;
  /** A module inside another sees none of the outer one's names. */
  readonly hasSealedModules?: boolean;
  /** A method does not hide those of its bases that have its name. */
  readonly inheritsOverloads?: boolean;
  /** Bases are searched in order, so that one from outside may hide the members of those after it. */
  readonly ordersBases?: boolean;
  /** No code adds a method to a class that it does not declare. */
  readonly hasFixedClasses?: boolean;
  /** A type implements an interface by having its methods. */
  readonly isStructural?: boolean;
  /** The member that a call of a type runs. Without it, such a call is checked against the type's own parameters. */
  readonly constructorName?: string;
  /** Matches the text of a method that may make this field by assigning to it. */
  assigns?(field: string): RegExp;
  /** Matches the text of a file that may name this type as a base. Other files are not parsed to find subtypes. */
  derives?(base: string): RegExp;
  /** Whether a declaration is of the sort that a place asks for. Without it, all names share one space. */
  fits?(binding: Binding, wanted: Wanted): boolean;
  /** Whether a name that nothing declares is taken as a module from outside, as the first name of an import is. */
  mayBeOutside?(term: NameTerm): boolean;
  /** Undefined where it is not certain, or where the language converts such a value by itself. Without it, no type is checked. */
  sortOf?(resolver: Resolver, type: Type): Sort | undefined;
  /** The project's type that keeps a value from having a trait, where that is certain. */
  lacking?(resolver: Resolver, type: Type, trait: string): Binding | undefined;
  modules(resolver: Resolver): ModuleRules;
}

/** What is known of code outside the project. It gives types, and is no fault's owner unless it says so. */
export interface Library {
  /** Declarations in the language itself. A type here may have more members than it shows, unless it is `closed`. */
  readonly source: string;
  readonly closed: ReadonlySet<string>;
  /** Closed types that are described in full, so that a member which they lack is a problem. */
  readonly complete?: ReadonlySet<string>;
  /** Types whose functions are given with all their parameters, so that calls of them are checked. */
  readonly exact?: ReadonlySet<string>;
  /** Whether a closed type may have this member still. */
  isDynamic?(type: string, member: Wanted): boolean;
  /** The type whose members every type has. */
  readonly root?: string;
  /** Whether a name needs no import. */
  isGlobal(name: string): boolean;
  /** The name in `source` for a path from outside, such as `std`, `sync`, `Arc`. A global's path is its name alone. */
  nameOf(path: readonly string[]): string | undefined;
  /** Whether a module belongs to the standard library. */
  isStandard(specifier: string): boolean;
}

/** How one codebase's files find each other. */
export interface ModuleRules {
  /** Undefined where it would be the project's, and is not there. */
  resolve(term: ModuleTerm): Type | undefined;
  /** What a declared module or namespace holds, where that is more than its own braces. */
  moduleOf?(binding: Binding): Type;
  /** Whether a declared module's file is not there. */
  isMissing?(module: Binding): boolean;
  /** Modules whose names are in a module's scope with no import, such as the rest of its package. */
  around?(scope: Scope): readonly Module[];
  /** A name that no scope declares and that needs no import: a crate, or the first name of a full path. */
  ambient?(term: NameTerm): Type | undefined;
  /** Whether a name needs its import even where a base or a wildcard from outside may give other names. */
  isNeverHidden?(term: NameTerm): boolean;
  /** The last word before a call is said to fit no overload: whether there may be one that is not seen. */
  mayOverload?(call: CallTerm, seen: readonly Binding[]): boolean;
  /** What a name would mean with an import that the file lacks. */
  importable(term: NameTerm): Found | undefined;
  /**
   * Other files that may add this member, or with no name any member, to a type. It is asked cheaply first, and
   * thoroughly, which may search the codebase, only where the member was not found.
   */
  extensionFiles?(type: Binding, member: string | undefined, isThorough: boolean): readonly string[];
  /** The last word before a member is called absent: whether it may be there in a way that no declaration shows. */
  mayHave?(type: Nominal, member: Wanted): boolean;
  /** Whether the member may be that of a double, which a test has put in the place of the declared type. */
  isOfDouble?(term: MemberTerm): boolean;
  /** The other files' declarations that take the same name. */
  rivalsOf?(binding: Binding): readonly Binding[];
  injected?(term: InjectedTerm): Lookup;
}

export interface Found {
  /** Empty for a module, or what is from outside. */
  readonly bindings: readonly Binding[];
  /** On demand, since it may need more files. */
  readonly type: () => Type;
}

export type Lookup =
  | (Found & { readonly status: 'found' | 'unimported' })
  /** `absent` is certain. With `open`, the owner may have it still. */
  | { readonly status: 'absent' | 'open'; readonly owner?: Nominal | Module; readonly names?: readonly string[] }
  | { readonly status: 'unknown' };

/** One codebase, as the parts of the resolver and a language's rules see it. No answer waits. */
export interface Resolver {
  readonly language: LanguageSupport;
  readonly modules: ModuleRules;
  readonly tree: FileTree;
  readonly library: SourceFile;
  /** Empty where the file has no text. */
  text(path: string): string;
  /** `needed` are the parts whose bodies are sure to be read. */
  file(path: string, needed?: readonly Span[]): SourceFile | undefined;
  /**
   * The language's files that hold a word, without copies. A new word ends the question by a throw; it is asked again
   * once all such words have been searched for together. Name in `soon` the words that will be needed next.
   */
  filesHolding(word: string, ...soon: string[]): readonly string[];
  typeOf(term: Term): Type;
  lookUp(term: NameTerm | MemberTerm | InjectedTerm): Lookup;
  /** What the name that a binding declares means. */
  meaningOf(binding: Binding): Type;
  /** What calling a function gives, in terms of its own type parameters. */
  resultOf(binding: Binding): Type;
  /** Whether this term's meaning is being worked out, so that asking for it would go in a circle. */
  isBusy(term: Term): boolean;
  /** What is at a path outside the project: the library's declaration, where it has one. */
  external(path: readonly string[]): Type;
}

export const NOT_KNOWN: Lookup = { status: 'unknown' };

export function found(type: Type, bindings: readonly Binding[] = []): Lookup & Found {
  return { status: 'found', bindings, type: () => type };
}

export function isFound(lookup: Lookup): lookup is Lookup & Found {
  return lookup.status === 'found' || lookup.status === 'unimported';
}

export function typeFound(lookup: Lookup): Type {
  return isFound(lookup) ? lookup.type() : { kind: 'unknown' };
}

/** A set, from words with spaces between. */
export function words(...lines: readonly string[]): ReadonlySet<string> {
  return new Set(lines.join(' ').trim().split(/\s+/));
}
