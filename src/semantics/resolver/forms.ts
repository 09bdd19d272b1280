/** The language-neutral form of a file. It depends on that file's text alone, so it is cached by content. */
import type { Span } from '../../base/text-edit';
import type { Import } from '../outline';

/** A name as it is written. A syntax node is one. */
export interface Word extends Span {
  readonly text: string;
}

/** What a name's place asks for, in languages where a type, a value and a function may share a name. */
export type Role = 'type' | 'value' | 'call';

export interface NameTerm extends Span {
  readonly kind: 'name';
  readonly name: string;
  readonly scope: Scope;
  role?: Role;
  /** Written with type arguments, where that tells two types of one name apart. */
  isGeneric?: boolean;
  /** The first name of an import's path, which is an outside module where nothing declares it. */
  readonly isImport?: boolean;
}

/** Its span is the member's name. */
export interface MemberTerm extends Span {
  readonly kind: 'member';
  readonly object: Term;
  readonly name: string;
  readonly scope: Scope;
  role?: Role;
  /** Written with `::`. */
  readonly isPath?: boolean;
  /** Part of an import, so that its absence is `not-exported`. */
  readonly isImport?: boolean;
}

export interface ModuleTerm extends Span {
  readonly kind: 'module';
  readonly specifier: string;
  readonly scope: Scope;
}

export interface Argument {
  readonly value: Term;
  /** A keyword, or the field of a literal. */
  readonly name?: Word;
  /** It stands for any number of arguments: always, or where its value is a tuple (Go's `f(g())`). */
  readonly spreads?: 'always' | 'tuple';
  /** Set for a Go literal: whether its address is taken. */
  readonly isPointer?: boolean;
}

export interface CallTerm extends Span {
  readonly kind: 'call';
  readonly callee: Term;
  readonly arguments: readonly Argument[];
  readonly scope: Scope;
}

/** A struct literal, an object initializer, or a pattern that takes one apart. */
export interface RecordTerm extends Span {
  readonly kind: 'record';
  readonly type: Term;
  readonly fields: readonly Argument[];
  /** It must name every field that is not optional. */
  readonly isComplete: boolean;
}

/** A parameter that a framework fills by its name: a pytest fixture. */
export interface InjectedTerm extends Span {
  readonly kind: 'injected';
  readonly name: string;
  readonly scope: Scope;
}

/** Says that a value or a type has all that an interface requires. Its span is where to report that it does not. */
export interface Conformance extends Span {
  readonly kind: 'conformance';
  readonly subject: Term;
  readonly required: Term;
  /** The block that must hold the members, where those elsewhere do not count: Rust's `impl`. */
  readonly within?: Binding;
  /** The declaration that makes the claim. A change anywhere in it is a reason to check. */
  readonly whole?: Span;
}

/** A value that goes where a type is due, outside a call or a literal. Its span is the name to report it at. */
export interface Flow extends Span {
  readonly kind: 'flow';
  readonly how: 'assigned' | 'compared' | 'returned';
  readonly name: string;
  readonly value: Term;
  /** What is assigned to or compared with, or the function that returns. */
  readonly target: Term;
}

/** A value whose type must have a trait. Its span is the code that asks for it. */
export interface Demand extends Span {
  readonly kind: 'demand';
  readonly name: string;
  readonly value: Term;
  readonly trait: string;
}

/** The results of a call, as one statement takes them. */
export interface Unpacking extends Span {
  readonly kind: 'unpacking';
  readonly call: CallTerm;
  readonly count: number;
}

/** A `match` with no catch-all arm. Its span is the whole of it. */
export interface Cases extends Span {
  readonly kind: 'cases';
  /** Each names a variant through its enum. */
  readonly variants: readonly MemberTerm[];
}

/** A declaration whose name nothing else in its scope or package may have. Its span is the name. */
export interface Claim extends Span {
  readonly kind: 'claim';
  readonly binding: Binding;
}

/** What a compiler refuses on sight of this file alone. */
export interface Refusal extends Span {
  readonly kind: 'refusal';
  readonly problem: 'unused' | 'refused' | 'missing-import';
  readonly name: string;
  readonly detail: string;
  /** The declaration whose head is part of the mistake. */
  readonly within?: Binding;
}

/** A built-in type, or a literal of one, in a language whose compiler tells them apart. */
export interface Primitive {
  readonly kind: 'primitive';
  readonly sort: 'string' | 'number' | 'boolean';
}

/** A function, type or lambda that is written in place. */
export interface DeclaredTerm {
  readonly kind: 'declared';
  readonly binding: Binding;
}

/** An expression or a type. A type's term means the type itself; `instance` makes a value of it. */
export type Term =
  | NameTerm
  | MemberTerm
  | ModuleTerm
  | CallTerm
  | RecordTerm
  | InjectedTerm
  | DeclaredTerm
  | Primitive
  | { readonly kind: 'unknown' }
  /** `None`, `nil` or `null`, which adds nothing to a union. */
  | { readonly kind: 'nothing' }
  | { readonly kind: 'instance'; readonly type: Term }
  | { readonly kind: 'generic'; readonly base: Term; readonly arguments: readonly Term[] }
  /** A declaration of the language's library, whatever the file calls by that name. */
  | { readonly kind: 'library'; readonly name: string }
  /** The type that the code stands in, or whichever subtype it runs on. */
  | { readonly kind: 'self'; readonly type: Binding }
  /** The bases of that type. */
  | { readonly kind: 'super'; readonly type: Binding }
  | { readonly kind: 'tuple'; readonly parts: readonly Term[] }
  /** A union, several bounds, or the branches of a condition. It has each member that one of them has. */
  | { readonly kind: 'either'; readonly options: readonly Term[] }
  /** A field that a pattern takes from `subject`, as the type or variant `type`. */
  | { readonly kind: 'destructured'; readonly type: Term; readonly field: string; readonly subject: Term }
  /** A lambda's parameter, whose type is told by the function that the lambda is passed to. */
  | { readonly kind: 'expected'; readonly lambda: Binding; readonly index: number };

/** What is checked. */
export type Use =
  | NameTerm
  | MemberTerm
  | ModuleTerm
  | CallTerm
  | RecordTerm
  | InjectedTerm
  | Conformance
  | Flow
  | Demand
  | Unpacking
  | Cases
  | Claim
  | Refusal;

export interface Parameter {
  readonly name: string;
  readonly type?: Term;
  readonly isOptional?: boolean;
  /** It takes all further positional, or all further named, arguments. */
  readonly rest?: 'positional' | 'named';
  readonly only?: 'positional' | 'named';
  readonly isPointer?: boolean;
}

/** What a declaration says beyond its name. */
export interface Shape {
  /** A value's declared type, what calling a function or a factory class gives, or what an alias stands for. */
  readonly type?: Term;
  /** The type that an extension, or a member that stands outside its type, adds to. */
  readonly extended?: Term;
  /** What a value is set to, or what an import takes. */
  readonly value?: Term;
  /** Without the receiver. Undefined where they are not known. On a type or variant, those of its constructor. */
  readonly parameters?: readonly Parameter[];
  /** A call through the type passes the receiver as its first argument. */
  readonly hasReceiver?: boolean;
  /** A function that is read like a field. */
  readonly isProperty?: boolean;
  /** Reads a function's body, once, and gives what it returns. */
  readonly run?: () => Term;
  readonly members?: Scope;
  /** What a type extends, implements, embeds or mixes in; a type parameter's bounds. */
  readonly bases?: readonly Term[];
  /** Those of its bases that only require members, and give none. */
  readonly interfaces?: readonly Term[];
  /** Types whose members it has without being one of them: the target of Rust's `Deref`. */
  readonly delegates?: readonly Term[];
  /** A type that may have members which nothing declares. */
  readonly isOpen?: boolean;
  /** A type that cannot be made, or a member that implementers must provide. */
  readonly isAbstract?: boolean;
  /** A type whose literals name its fields. */
  readonly isRecord?: boolean;
  /** For a dataclass, the fields that its constructor takes after those of its bases. */
  readonly fields?: readonly Parameter[];
  /** A field that a literal may leave out. */
  readonly isOptional?: boolean;
  /** Decorators, attributes or modifiers as they are written, for the language's own rules. */
  readonly marks?: readonly string[];
  /** For the outline: inside the brackets of the parameters, and of the body. */
  readonly parameterSpan?: Span;
  readonly bodySpan?: Span;
}

export type BindingKind =
  | 'type'
  | 'alias'
  | 'type-parameter'
  /** A case of an enum that may have fields of its own. A plain case is a `value`. */
  | 'variant'
  | 'function'
  /** A constant, a global or a field. */
  | 'value'
  /** A local or a parameter. */
  | 'variable'
  | 'extension'
  | 'module'
  | 'import'
  | 'test';

/** A declared name. Its span is the whole declaration. */
export interface Binding extends Span {
  readonly kind: BindingKind;
  readonly name: string;
  readonly nameAt: number;
  /** Where it is declared. */
  readonly scope: Scope;
  /** For a member that stands outside its type, that type's name. */
  readonly owner?: string;
  /** A variable means nothing before this offset. */
  readonly visibleFrom?: number;
  /** Read when first asked for. */
  readonly shape: () => Shape;
  /** These two are filled as its shape and its body are read. */
  readonly children: Binding[];
  readonly typeParameters: Binding[];
  /** For a lambda, the call that it is passed to. */
  passedTo?: CallTerm;
}

export interface Scope {
  /** `members` holds those of a type or extension; `module` is a file or a namespace in it. */
  readonly kind: 'module' | 'members' | 'block';
  readonly file: SourceFile;
  readonly parent?: Scope;
  /** The nearest declaration around it. */
  readonly container?: Binding;
  readonly bindings: Map<string, Binding[]>;
  /** Fields that methods make by assigning to them. Filled as their bodies are read. */
  assigned?: Map<string, Binding[]>;
  /** Modules or types whose every name is imported. */
  readonly wildcards: Term[];
  /** Code that may declare the words in it, in a way that is not understood: a macro. */
  readonly opaque: Span[];
  /** It may hold any name. */
  isOpen?: boolean;
}

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  readonly scope: Scope;
  readonly errors: readonly Span[];
  /** Bodies that were not parsed at first, and whose errors are not among those. */
  readonly unparsed: readonly Span[];
  readonly declarations: Binding[];
  /** Extensions, and members that stand outside their type. */
  readonly extensions: Binding[];
  readonly imports: Import[];
  readonly preamble: Span[];
  /** Parts that are read on demand. Reading one adds to `uses`, and may add further parts. */
  readonly deferred: (Span & { readonly read: () => unknown })[];
  readonly uses: Use[];
}

export const UNKNOWN: Term = { kind: 'unknown' };
export const NOTHING: Term = { kind: 'nothing' };

export function primitive(sort: Primitive['sort']): Term {
  return { kind: 'primitive', sort };
}

export function instance(type: Term): Term {
  return { kind: 'instance', type };
}

export function either(options: readonly Term[]): Term {
  return options.length > 1 ? { kind: 'either', options } : (options[0] ?? UNKNOWN);
}

export function tuple(parts: readonly Term[]): Term {
  return { kind: 'tuple', parts };
}

export function generic(base: Term, typeArguments: readonly Term[]): Term {
  return { kind: 'generic', base, arguments: typeArguments };
}

export function library(name: string, ...typeArguments: Term[]): Term {
  return generic({ kind: 'library', name }, typeArguments);
}

export function declared(binding: Binding): Term {
  return { kind: 'declared', binding };
}

/** The term that holds the last name of a path, a generic type or a call's target. */
export function lastNameOf(term: Term): NameTerm | MemberTerm | undefined {
  if (term.kind === 'generic') return lastNameOf(term.base);
  if (term.kind === 'instance') return lastNameOf(term.type);
  return term.kind === 'name' || term.kind === 'member' ? term : undefined;
}

/** From a scope outwards. */
export function scopesAround(scope: Scope): Scope[] {
  return scope.parent ? [scope, ...scopesAround(scope.parent)] : [scope];
}

/** The type or extension that a scope lies in. */
export function typeAround(scope: Scope): Binding | undefined {
  return scopesAround(scope).find(({ kind }) => kind === 'members')?.container;
}
