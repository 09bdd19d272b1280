/** What each term and declaration means. */
import { destructure, expectedOf, resultOfCall } from './calls';
import type { Binding, Term } from './forms';
import { isFound, type Resolver, typeFound } from './language';
import {
  anyOf,
  instanceOf,
  moduleOfScope,
  NO_SUBSTITUTION,
  optionsOf,
  substitute,
  substitutionFor,
  type Type,
  typeParametersOf,
  UNKNOWN_TYPE,
  valueOf,
} from './types';

export function inferTerm(resolver: Resolver, term: Term): Type {
  const all = (terms: readonly Term[]): Type[] => terms.map((one) => resolver.typeOf(one));
  switch (term.kind) {
    case 'unknown':
    case 'nothing':
    case 'primitive':
      return term;
    case 'name':
    case 'member':
    case 'injected':
      return typeFound(resolver.lookUp(term));
    case 'module':
      return resolver.modules.resolve(term) ?? UNKNOWN_TYPE;
    case 'call':
      return resultOfCall(resolver, term);
    case 'record':
    case 'instance':
      return instanceOf(resolver.typeOf(term.type));
    case 'declared':
      return resolver.meaningOf(term.binding);
    case 'generic':
      return applied(resolver, term.base, all(term.arguments).map(instanceOf));
    case 'library':
      return anyOf(resolver.library.scope.bindings.get(term.name)?.map((one) => resolver.meaningOf(one)) ?? []);
    case 'self':
      return { kind: 'type', of: term.type, arguments: typeParametersOf(term.type).map(valueOf), isSelf: true };
    case 'super':
      return { ...valueOf(term.type), isSelf: true, isSuper: true };
    case 'tuple':
      return { kind: 'tuple', parts: all(term.parts) };
    case 'either':
      return anyOf(all(term.options));
    case 'destructured':
      return destructure(resolver, resolver.typeOf(term.type), term.field, () => resolver.typeOf(term.subject));
    case 'expected':
      return expectedOf(resolver, term.lambda, term.index);
  }
}

export function inferBinding(resolver: Resolver, binding: Binding): Type {
  if (binding.kind === 'function') return { kind: 'function', overloads: [{ binding, substitution: NO_SUBSTITUTION }] };
  if (binding.kind === 'type' || binding.kind === 'variant' || binding.kind === 'type-parameter')
    return { kind: 'type', of: binding, arguments: [] };
  const { type, value, members } = binding.shape();
  if (binding.kind === 'module') {
    const own: Type = members ? { kind: 'module', module: moduleOfScope(binding.name, members) } : UNKNOWN_TYPE;
    return resolver.modules.moduleOf?.(binding) ?? own;
  }
  if (type) return binding.kind === 'alias' ? resolver.typeOf(type) : instanceOf(resolver.typeOf(type));
  return value ? resolver.typeOf(value) : UNKNOWN_TYPE;
}

export function inferResult(resolver: Resolver, binding: Binding): Type {
  const { type, run } = binding.shape();
  if (type) return instanceOf(resolver.typeOf(type));
  const returned = run ? resolver.typeOf(run()) : UNKNOWN_TYPE;
  // A function that returns nothing is often there to be overridden.
  return returned.kind === 'nothing' ? UNKNOWN_TYPE : returned;
}

/** The declarations that a term names, through any imports. */
export function originsOf(resolver: Resolver, term: Term | undefined, seen = new Set<Binding>()): Binding[] {
  if (term?.kind !== 'name' && term?.kind !== 'member' && term?.kind !== 'injected') return [];
  const lookup = resolver.lookUp(term);
  return (isFound(lookup) ? lookup.bindings : []).flatMap((binding) => {
    if (binding.kind !== 'import') return [binding];
    return seen.has(binding) ? [] : originsOf(resolver, binding.shape().value, seen.add(binding));
  });
}

function applied(resolver: Resolver, base: Term, typeArguments: readonly Type[]): Type {
  const type = resolver.typeOf(base);
  const alias = originsOf(resolver, base).find(({ kind }) => kind === 'alias');
  if (alias) return substitute(type, substitutionFor(alias, typeArguments));
  return anyOf(
    optionsOf(type).map((option): Type => {
      if (option.kind === 'type') return { ...option, arguments: typeArguments };
      if (option.kind !== 'function') return option.kind === 'external' ? option : UNKNOWN_TYPE;
      const overloads = option.overloads.map((one) => ({
        ...one,
        substitution: new Map([...one.substitution, ...substitutionFor(one.binding, typeArguments)]),
      }));
      return { kind: 'function', overloads };
    }),
  );
}
