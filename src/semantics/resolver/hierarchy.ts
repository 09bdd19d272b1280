/** A type's members: its own, those that other blocks and files add, and those of its bases. */
import { unique, uniqueBy } from '../../base/collections';
import type { Binding, Scope, Term } from './forms';
import type { Resolver, Wanted } from './language';
import { declaredIn, fitting, isLibrary, mayHide } from './scopes';
import {
  instanceOf,
  isNominal,
  type Nominal,
  optionsOf,
  type Substitution,
  substitute,
  substitutionFor,
  type Type,
  unify,
} from './types';

export interface Hit {
  readonly binding: Binding;
  readonly substitution: Substitution;
}

export interface Walk {
  readonly hits: Hit[];
  /** It met something that may have members which it cannot see. */
  isOpen: boolean;
  /** The first type of the project that it met, which for a wrapper is the one inside. */
  subject?: Nominal;
  /** It met a base that it cannot see into before it found anything. */
  metOutsideFirst?: boolean;
}

/** Bases of bases, or wrappers in wrappers, past this depth are taken as unknown. */
const MAX_DEPTH = 24;
const ANY_MEMBER: Wanted = { kind: 'member', name: '' };

/** Looks for one member, where a declaration hides those of its bases, or with none wanted, for all. */
export function walkMembers(resolver: Resolver, start: Nominal, wanted: Wanted | undefined, isThorough: boolean): Walk {
  const walk: Walk = { hits: [], isOpen: false };
  const seen = new Set<Binding>();

  function visit(type: Type, self: Nominal | undefined, depth: number): void {
    const isOutside =
      !isNominal(type) || (isLibrary(resolver, type.of) && !resolver.language.library.closed.has(type.of.name));
    if (isOutside && depth > 0 && !walk.hits.length) walk.metOutsideFirst = true;
    if (!isNominal(type) || depth > MAX_DEPTH) {
      walk.isOpen = true;
      return;
    }
    const isOwn = !isLibrary(resolver, type.of);
    if (isOwn && seen.has(type.of)) return;
    seen.add(type.of);
    const { closed, complete, isDynamic } = resolver.language.library;
    const { name } = type.of;
    if (isOwn || complete?.has(name)) walk.subject ??= type;
    if (!isOwn && (!closed.has(name) || isDynamic?.(name, wanted ?? ANY_MEMBER))) walk.isOpen = true;
    const receiver = self ?? { ...type, kind: 'instance', isSuper: false };
    const parts = partsOf(resolver, type, wanted?.name, isThorough).map((binding) => ({
      binding,
      substitution: substitutionIn(resolver, binding, type).set(type.of, receiver),
    }));
    const before = walk.hits.length;
    for (const { binding, substitution } of type.isSuper ? [] : parts) {
      const { members, isOpen } = binding.shape();
      if (isOpen || members?.isOpen || (wanted && isDoubtful(binding, members, wanted.name))) walk.isOpen = true;
      for (const member of binding.owner ? [binding] : membersIn(resolver, members, wanted))
        walk.hits.push({ binding: member, substitution });
    }
    const isMethod = walk.hits[before]?.binding.kind === 'function';
    if (wanted && walk.hits.length > before && !(isMethod && resolver.language.inheritsOverloads)) return;
    for (const { binding, substitution } of parts) {
      const { bases = [], interfaces = [], delegates = [] } = binding.shape();
      const typesOf = (terms: readonly Term[]): Type[] =>
        terms.flatMap((term) => optionsOf(substitute(instanceOf(resolver.typeOf(term)), substitution)));
      for (const term of bases)
        for (const base of typesOf([term]))
          if (isNominal(base) || !interfaces.includes(term)) visit(base, receiver, depth + 1);
      for (const target of typesOf(delegates)) if (target.kind !== 'function') visit(target, undefined, depth + 1);
    }
  }

  visit(start, undefined, 0);
  return walk;
}

/** Each member once, the nearest of its name. */
export function allMembers(resolver: Resolver, type: Nominal): { members: Binding[]; isOpen: boolean } {
  const { hits, isOpen } = walkMembers(resolver, type, undefined, true);
  const bindings = hits.map(({ binding }) => binding).filter((binding) => !isLibrary(resolver, binding));
  return { members: uniqueBy(bindings, ({ name }) => name), isOpen };
}

/** A type's declaration, and what adds to it: extensions, and members that stand outside it. */
function partsOf(resolver: Resolver, { of }: Nominal, member: string | undefined, isThorough: boolean): Binding[] {
  if (of.kind !== 'type' || !of.name) return [of];
  const others = isLibrary(resolver, of) ? [] : (resolver.modules.extensionFiles?.(of, member, isThorough) ?? []);
  const files = unique([of.scope.file, ...others.flatMap((path) => resolver.file(path) ?? [])]);
  // An extension in a module inside a file is known once that module has been read.
  for (const file of isThorough ? files : [])
    declaredIn(
      file.declarations.filter(
        ({ kind, start, end }) => kind === 'module' && file.text.slice(start, end).includes(of.name),
      ),
    );
  const extensions = files
    .flatMap((file) => file.extensions)
    .filter(({ name, owner }) => (owner ? owner === of.name && (member ?? name) === name : name === of.name))
    .filter((extension) =>
      optionsOf(extendedBy(resolver, extension)).some((target) =>
        isNominal(target) ? target.of === of : target.kind === 'unknown',
      ),
    );
  return [of, ...extensions];
}

export function extendedBy(resolver: Resolver, extension: Binding): Type {
  return instanceOf(resolver.typeOf(extension.shape().extended ?? { kind: 'unknown' }));
}

function substitutionIn(resolver: Resolver, part: Binding, type: Nominal): Map<Binding, Type> {
  const given = substitutionFor(type.of, type.arguments);
  if (part !== type.of) unify(extendedBy(resolver, part), type, given);
  return given;
}

function membersIn(resolver: Resolver, members: Scope | undefined, wanted: Wanted | undefined): Binding[] {
  if (!members) return [];
  const assigns = resolver.language.assigns?.(wanted?.name ?? '\\w+');
  for (const method of assigns ? (members.container?.children ?? []) : [])
    if (method.kind === 'function' && assigns?.test(members.file.text.slice(method.start, method.end)))
      method.shape().run?.();
  if (!wanted) return [...members.bindings.values(), ...(members.assigned?.values() ?? [])].flat();
  const named = [members.bindings, members.assigned].flatMap((names) => names?.get(wanted.name) ?? []);
  return fitting(resolver, named, wanted);
}

/** A syntax error may have cut members off the declaration that it touches. */
function isDoubtful({ scope, start, end }: Binding, members: Scope | undefined, name: string): boolean {
  const { errors, text } = scope.file;
  if (members && mayHide(members, name)) return true;
  return errors.some(
    (error) =>
      text.slice(error.start, error.end).includes(name) ||
      (error.start <= end &&
        start <= error.end &&
        text
          .slice(start)
          .split(/[^\w.>:$]+/)
          .includes(name)),
  );
}

/** The types that a type or an extension names as its bases. */
export function basesOf(resolver: Resolver, binding: Binding): Type[] {
  return (binding.shape().bases ?? []).flatMap((base) => optionsOf(instanceOf(resolver.typeOf(base))));
}
