/** Which types implement an interface, and what one of them lacks. */
import { unique } from '../../base/collections';
import { type Binding, lastNameOf, type Term } from './forms';
import { allMembers, basesOf, extendedBy, walkMembers } from './hierarchy';
import type { Resolver } from './language';
import { declaredIn } from './scopes';
import { isNominal, type Nominal, optionsOf, valueOf } from './types';

export function requiredOf(resolver: Resolver, type: Binding): Binding[] {
  return allMembers(resolver, valueOf(type)).members.filter(
    (member) => member.shape().isAbstract && member.kind !== 'type',
  );
}

/** The required members that a type is sure to lack. */
export function lackingIn(resolver: Resolver, type: Nominal, required: readonly Binding[]): Binding[] {
  return required.filter(({ name }) => {
    const { hits, isOpen } = walkMembers(resolver, type, { kind: 'member', name }, true);
    return !isOpen && !hits.some(({ binding }) => resolver.language.isStructural || !binding.shape().isAbstract);
  });
}

export function implementersOf(resolver: Resolver, type: Binding): Binding[] {
  const all = resolver.language.isStructural ? withMethodsOf(resolver, type) : subtypesOf(resolver, type);
  return all.filter((one) => one.kind === 'type' && !one.shape().isAbstract);
}

/** The types that name this one as a base, themselves or in an extension. */
export function directSubtypesOf(resolver: Resolver, base: Binding): Binding[] {
  const mentions = (binding: Binding): boolean =>
    (binding.kind === 'type' || binding.kind === 'extension') &&
    basesOf(resolver, binding).some((one) => isNominal(one) && one.of === base);
  return resolver
    .filesHolding(base.name)
    .filter((path) => resolver.language.derives?.(base.name).test(resolver.text(path)) ?? true)
    .flatMap((path) => declaredIn(resolver.file(path)?.declarations ?? []))
    .filter(mentions)
    .flatMap((binding) => (binding.kind === 'type' ? [binding] : typesExtendedBy(resolver, binding)));
}

export function subtypesOf(resolver: Resolver, base: Binding): Binding[] {
  const all = new Set(directSubtypesOf(resolver, base));
  for (const type of all) {
    // One search for all that are known so far.
    resolver.filesHolding(type.name, ...[...all].map(({ name }) => name));
    for (const subtype of directSubtypesOf(resolver, type)) all.add(subtype);
  }
  return [...all];
}

function typesExtendedBy(resolver: Resolver, extension: Binding): Binding[] {
  return optionsOf(extendedBy(resolver, extension))
    .filter(isNominal)
    .map(({ of }) => of)
    .filter(({ scope }) => scope.file !== resolver.library);
}

function withMethodsOf(resolver: Resolver, type: Binding): Binding[] {
  const required = requiredOf(resolver, type);
  const names = required.map(({ name }) => name);
  const [rarest] = names
    .map((name) => ({ name, files: resolver.filesHolding(name, ...names) }))
    .sort((a, b) => a.files.length - b.files.length);
  const candidates = (rarest?.files ?? [])
    .flatMap((path) => resolver.file(path)?.extensions ?? [])
    .filter(({ name }) => name === rarest?.name)
    .flatMap((method) => typesExtendedBy(resolver, method));
  const has = (candidate: Binding, method: Binding): boolean =>
    walkMembers(resolver, valueOf(candidate), { kind: 'member', name: method.name }, true).hits.some(({ binding }) =>
      isAlike(binding, method),
    );
  return unique(candidates).filter((candidate) => required.every((method) => has(candidate, method)));
}

/** Whether two methods name the same types for their parameters and results. */
function isAlike(a: Binding, b: Binding): boolean {
  const [first, second] = [a, b].map((method) => {
    const { parameters = [], type } = method.shape();
    const results = type?.kind === 'tuple' ? type.parts : [type];
    const name = (term: Term | undefined): string => (term && lastNameOf(term)?.name.replace(/^any$/, '')) ?? '';
    return `${parameters.map((one) => name(one.type)).join()} ${results.map(name).join()}`;
  });
  return a.kind === 'function' && first === second;
}
