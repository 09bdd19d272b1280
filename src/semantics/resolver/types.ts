/** What a term means. Unlike the forms, these depend on other files, so they last as long as one codebase. */
import { uniqueBy } from '../../base/collections';
import type { Definition } from '../semantics';
import type { Binding, Primitive, Scope } from './forms';

/** A file, a package or a namespace. */
export interface Module {
  readonly name: string;
  readonly definition?: Definition;
  /** The scopes that may declare a name. It is there so that files which cannot are never parsed. */
  scopes(name: string): readonly Scope[];
  /** A module inside it that no declaration names. */
  child?(name: string): Type | undefined;
  /** What it holds, for suggestions. */
  names(): readonly string[];
  readonly isOpen?: boolean;
  /** False where what its files import is theirs alone, as in Go and Java. */
  readonly exportsImports?: boolean;
}

/** From a type parameter to its argument, and from a type to what its `Self` is. */
export type Substitution = ReadonlyMap<Binding, Type>;

/** A declared type itself, or a value of it. */
export interface Nominal {
  readonly kind: 'type' | 'instance';
  readonly of: Binding;
  readonly arguments: readonly Type[];
  /** It is `self`, and so may be of any subtype. */
  readonly isSelf?: boolean;
  /** Only the members of its bases count. */
  readonly isSuper?: boolean;
}

export interface Callable {
  readonly binding: Binding;
  readonly substitution: Substitution;
  /** Reached through the type, so that the receiver is the first argument. */
  readonly takesReceiver?: boolean;
}

export type Type =
  | Nominal
  | Primitive
  | { readonly kind: 'unknown' }
  | { readonly kind: 'nothing' }
  /** From the standard library or a dependency. */
  | { readonly kind: 'external'; readonly path: readonly string[] }
  | { readonly kind: 'module'; readonly module: Module }
  | { readonly kind: 'function'; readonly overloads: readonly Callable[] }
  | { readonly kind: 'tuple'; readonly parts: readonly Type[] }
  | { readonly kind: 'either'; readonly options: readonly Type[] };

export const UNKNOWN_TYPE: Type = { kind: 'unknown' };
export const NO_SUBSTITUTION: Substitution = new Map();

export function isNominal(type: Type): type is Nominal {
  return type.kind === 'type' || type.kind === 'instance';
}

export function optionsOf(type: Type): readonly Type[] {
  return type.kind === 'either' ? type.options : [type];
}

/** One unknown option makes the whole unknown. */
export function anyOf(types: readonly Type[]): Type {
  const options = uniqueBy(
    types.flatMap(optionsOf).filter(({ kind }) => kind !== 'nothing'),
    (type) => (type.kind === 'instance' && !type.arguments.length && !type.isSelf ? type.of : type),
  );
  if (!types.length || options.some(({ kind }) => kind === 'unknown')) return UNKNOWN_TYPE;
  return options.length > 1 ? { kind: 'either', options } : (options[0] ?? { kind: 'nothing' });
}

export function valueOf(of: Binding): Nominal {
  return { kind: 'instance', of, arguments: [] };
}

/** A value of a type. A variant's value is of its enum. */
export function instanceOf(type: Type): Type {
  switch (type.kind) {
    case 'type': {
      const owner = type.of.kind === 'variant' ? type.of.scope.container : undefined;
      return { ...type, kind: 'instance', of: owner ?? type.of };
    }
    case 'tuple':
      return { kind: 'tuple', parts: type.parts.map(instanceOf) };
    case 'either':
      return anyOf(type.options.map(instanceOf));
    case 'module':
      return UNKNOWN_TYPE;
    default:
      return type;
  }
}

export function typeParametersOf(binding: Binding): readonly Binding[] {
  binding.shape();
  return binding.typeParameters;
}

export function substitutionFor(binding: Binding, typeArguments: readonly Type[]): Map<Binding, Type> {
  const parameters = typeParametersOf(binding);
  return new Map(
    typeArguments.flatMap((type, index) => {
      const parameter = parameters[index];
      return parameter && type.kind !== 'unknown' ? [[parameter, type]] : [];
    }),
  );
}

/** A type parameter that is not given becomes unknown. */
export function substitute(type: Type, given: Substitution): Type {
  const all = (types: readonly Type[]): Type[] => types.map((one) => substitute(one, given));
  switch (type.kind) {
    case 'type':
    case 'instance': {
      const isParameter = type.of.kind === 'type-parameter';
      const other = isParameter || type.isSelf ? given.get(type.of) : undefined;
      if (other) return isNominal(other) && type.kind === 'type' ? { ...other, kind: 'type' } : other;
      return isParameter ? UNKNOWN_TYPE : { ...type, arguments: all(type.arguments) };
    }
    case 'tuple':
      return { kind: 'tuple', parts: all(type.parts) };
    case 'either':
      return anyOf(all(type.options));
    case 'function': {
      const overloads = type.overloads.map((one) => ({
        ...one,
        substitution: new Map([...given, ...one.substitution]),
      }));
      return { kind: 'function', overloads };
    }
    default:
      return type;
  }
}

/** The type parameters that a type mentions. */
export function parametersIn(type: Type): Binding[] {
  if (isNominal(type)) return type.of.kind === 'type-parameter' ? [type.of] : type.arguments.flatMap(parametersIn);
  if (type.kind === 'tuple') return type.parts.flatMap(parametersIn);
  return type.kind === 'either' ? type.options.flatMap(parametersIn) : [];
}

/** Learns what the type parameters in `pattern` stand for, from a type that fits it. */
export function unify(pattern: Type, actual: Type, into: Map<Binding, Type>): void {
  const pairwise = (patterns: readonly Type[], actuals: readonly Type[]): void =>
    patterns.forEach((one, index) => unify(one, actuals[index] ?? UNKNOWN_TYPE, into));
  if (actual.kind === 'unknown' || actual.kind === 'nothing') return;
  if (pattern.kind === 'tuple' && actual.kind === 'tuple') pairwise(pattern.parts, actual.parts);
  if (!isNominal(pattern)) return;
  if (pattern.of.kind === 'type-parameter' && !into.has(pattern.of)) into.set(pattern.of, actual);
  else if (isNominal(actual) && actual.of === pattern.of) pairwise(pattern.arguments, actual.arguments);
}

export function definitionOf({ name, nameAt, scope }: Binding): Definition {
  return { name, file: scope.file.path, at: nameAt };
}

/** The module that is one scope. */
export function moduleOfScope(name: string, scope: Scope, child?: Module['child']): Module {
  const definition = { name, file: scope.file.path, at: scope.container?.nameAt ?? 0 };
  return { name, definition, child, scopes: () => [scope], names: () => [...scope.bindings.keys()] };
}
