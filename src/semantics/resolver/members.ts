/** Looks a member up on anything that has members: a value, a type or a module. */
import { once } from '../../base/collections';
import type { Binding, Scope } from './forms';
import { type Hit, walkMembers } from './hierarchy';
import { found, isFound, type Lookup, NOT_KNOWN, type Resolver, type Wanted } from './language';
import { fitting, foundAmong, isLibrary, mayHide } from './scopes';
import { anyOf, type Module, type Nominal, optionsOf, substitute, type Type, UNKNOWN_TYPE, valueOf } from './types';

export function lookUpMember(resolver: Resolver, owner: Type, wanted: Wanted, seen = new Set<Scope>()): Lookup {
  switch (owner.kind) {
    case 'type':
    case 'instance':
      return inType(resolver, owner, wanted);
    case 'module':
      return inModule(resolver, owner.module, wanted, seen);
    case 'external':
      return found(resolver.external([...owner.path, wanted.name]));
    case 'function':
      return found(UNKNOWN_TYPE);
    case 'tuple': {
      const part = owner.parts[Number(wanted.name)];
      return found(part ?? (wanted.name === '__element' ? anyOf(owner.parts) : UNKNOWN_TYPE));
    }
    case 'either':
      return merged(owner.options.map((option) => lookUpMember(resolver, option, wanted, seen)));
    default:
      return NOT_KNOWN;
  }
}

/** Found where any is found, and absent only where all are. */
export function merged(lookups: readonly Lookup[]): Lookup {
  const hits = lookups.filter(isFound);
  if (hits.length < 2) return hits[0] ?? lookups.find(({ status }) => status !== 'absent') ?? lookups[0] ?? NOT_KNOWN;
  const type = once(() => anyOf(hits.map((hit) => hit.type())));
  return { status: 'found', bindings: hits.flatMap(({ bindings }) => bindings), type };
}

function inType(resolver: Resolver, type: Nominal, wanted: Wanted): Lookup {
  let walk = walkMembers(resolver, type, wanted, false);
  let { hits } = walk;
  if (!hits.length) hits = inRoot(resolver, type, wanted);
  // What syntax implies is only ever in the library, or beside the type.
  const isImplied = /^(?:__[a-z]+|\d+)$/.test(wanted.name);
  if (!hits.length && walk.subject && !isImplied) ({ hits } = walk = walkMembers(resolver, type, wanted, true));
  if (hits.length) {
    const bindings = hits.map(({ binding }) => binding);
    if (walk.metOutsideFirst && resolver.language.ordersBases && bindings.some((one) => !isLibrary(resolver, one)))
      return found(UNKNOWN_TYPE, bindings);
    const typed = hits.filter(({ binding }) => binding.kind === 'value' && binding.shape().type);
    const meaning = once(() => anyOf((typed.length ? typed : hits).map((hit) => typeOfHit(resolver, hit, type))));
    return { status: 'found', bindings, type: meaning };
  }
  const owner = walk.subject;
  // The functions of a wrapper itself, as in `Arc::downgrade`, are not those of what it holds.
  if (!owner || isImplied || (type.kind === 'type' && isLibrary(resolver, type.of))) return found(UNKNOWN_TYPE);
  return { status: walk.isOpen || resolver.modules.mayHave?.(owner, wanted) ? 'open' : 'absent', owner };
}

function inRoot(resolver: Resolver, type: Nominal, wanted: Wanted): Hit[] {
  const [root] = resolver.library.scope.bindings.get(resolver.language.library.root ?? '') ?? [];
  if (!root) return [];
  const substitution = new Map<Binding, Type>([[root, { ...type, kind: 'instance' }]]);
  return walkMembers(resolver, valueOf(root), wanted, false).hits.map(({ binding }) => ({ binding, substitution }));
}

function typeOfHit(resolver: Resolver, { binding, substitution }: Hit, owner: Nominal): Type {
  if (binding.kind === 'variant') return { kind: 'type', of: binding, arguments: owner.arguments };
  const { hasReceiver, isProperty } = binding.shape();
  if (binding.kind !== 'function') return substitute(resolver.meaningOf(binding), substitution);
  if (isProperty) return owner.kind === 'type' ? UNKNOWN_TYPE : substitute(resolver.resultOf(binding), substitution);
  const takesReceiver = owner.kind === 'type' && hasReceiver;
  return { kind: 'function', overloads: [{ binding, substitution, takesReceiver }] };
}

export function inModule(resolver: Resolver, module: Module, wanted: Wanted, seen = new Set<Scope>()): Lookup {
  const scopes = module.scopes(wanted.name).filter((scope) => !seen.has(scope));
  for (const scope of scopes) seen.add(scope);
  const bindings = scopes
    .flatMap((scope) => fitting(resolver, scope.bindings.get(wanted.name), wanted))
    // An import does not find itself, as `from . import a` would in a package's own file.
    .filter((binding) => binding.kind !== 'import' || !isOwnChild(resolver, binding, module, wanted))
    .filter((binding) => binding.kind !== 'import' || module.exportsImports !== false);
  const child = bindings.some(({ kind }) => kind === 'module') ? undefined : module.child?.(wanted.name);
  if (bindings.length || child)
    return { status: 'found', ...foundAmong(resolver, bindings, ...(child ? [child] : [])) };
  const passedOn = module.exportsImports === false ? [] : scopes;
  const wild = merged([{ status: 'absent' }, ...passedOn.map((scope) => inWildcards(resolver, scope, wanted, seen))]);
  if (isFound(wild)) return wild;
  const isOpen = module.isOpen || wild.status !== 'absent' || scopes.some((scope) => mayHide(scope, wanted.name));
  return { status: isOpen ? 'open' : 'absent', owner: module };
}

function isOwnChild(resolver: Resolver, imported: Binding, module: Module, wanted: Wanted): boolean {
  const { value } = imported.shape();
  if (value === wanted) return true;
  if (value?.kind !== 'member' || value.name !== wanted.name || !module.child?.(wanted.name)) return false;
  const source = resolver.typeOf(value.object);
  return source.kind === 'module' && source.module.definition?.file === imported.scope.file.path;
}

/** Among what a scope imports whole. Open where one of those is not the project's. */
export function inWildcards(resolver: Resolver, scope: Scope, wanted: Wanted, seen = new Set<Scope>()): Lookup {
  const asMember: Wanted = { kind: 'member', name: wanted.name, role: wanted.role, isPath: true };
  const lookups = scope.wildcards
    .filter((term) => !resolver.isBusy(term))
    .flatMap((term) => optionsOf(resolver.typeOf(term)))
    .map((source): Lookup => {
      if (source.kind === 'module') return inModule(resolver, source.module, asMember, seen);
      if (source.kind !== 'type' || isLibrary(resolver, source.of)) return { status: 'open' };
      const { hits } = walkMembers(resolver, source, asMember, false);
      const bindings = hits.map(({ binding }) => binding);
      return hits.length ? { status: 'found', ...foundAmong(resolver, bindings) } : { status: 'absent' };
    });
  // Where one module declares the name, another that imports it only leads back here.
  const declaring = lookups.filter((one) => isFound(one) && one.bindings.some(({ kind }) => kind !== 'import'));
  return merged([{ status: 'absent' }, ...(declaring.length ? declaring : lookups)]);
}
