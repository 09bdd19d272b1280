/** Looks a bare name up, from its scope outwards. */
import { unique } from '../../base/collections';
import { encloses } from '../../base/text-edit';
import { type Binding, type NameTerm, type Scope, scopesAround } from './forms';
import { extendedBy } from './hierarchy';
import { found, isFound, type Lookup, NOT_KNOWN, type Resolver } from './language';
import { inModule, inWildcards, lookUpMember, merged } from './members';
import { fitting, foundAmong, mayHide } from './scopes';
import { UNKNOWN_TYPE, valueOf } from './types';

export function lookUpName(resolver: Resolver, term: NameTerm): Lookup {
  const { language, modules } = resolver;
  let isOpen = false;
  for (const scope of visibleScopes(resolver, term.scope)) {
    const lookup = scope.kind === 'members' ? inMembers(resolver, scope, term) : inScope(resolver, scope, term);
    if (isFound(lookup)) return lookup;
    isOpen ||= lookup.status !== 'absent';
  }
  if (term.scope.file === resolver.library) return NOT_KNOWN;
  if (language.library.isGlobal(term.name)) return found(resolver.external([term.name]));
  const ambient = modules.ambient?.(term);
  if (ambient) return found(ambient);
  if (isOpen && !modules.isNeverHidden?.(term)) return NOT_KNOWN;
  const importable = modules.importable(term);
  if (importable) return { ...importable, status: 'unimported' };
  return term.isImport || language.mayBeOutside?.(term) ? found(resolver.external([term.name])) : { status: 'absent' };
}

export function namesInScope(resolver: Resolver, from: Scope): string[] {
  return unique(
    visibleScopes(resolver, from).flatMap((scope) => [
      ...(scope.kind === 'members' && resolver.language.membersInScope !== 'methods' ? [] : scope.bindings.keys()),
      ...(scope.kind === 'module' ? (resolver.modules.around?.(scope) ?? []) : []).flatMap((module) => module.names()),
      ...scope.wildcards
        .map((term) => resolver.typeOf(term))
        .flatMap((source) => (source.kind === 'module' ? source.module.names() : [])),
    ]),
  );
}

function visibleScopes(resolver: Resolver, from: Scope): Scope[] {
  const scopes = scopesAround(from);
  const module = scopes.findIndex(({ kind }) => kind === 'module');
  return resolver.language.hasSealedModules ? scopes.slice(0, module + 1) : scopes;
}

function inScope(resolver: Resolver, scope: Scope, term: NameTerm): Lookup {
  const named = fitting(resolver, scope.bindings.get(term.name), term).filter((one) => !isImportedBy(one, term));
  const visible = visibleAmong(resolver, named, term);
  if (visible.length) return { status: 'found', ...foundAmong(resolver, visible) };
  // Set later in the same function, as in a loop.
  if (named.length && resolver.language.hasDynamicVariables && isInBody(scope, term)) return found(UNKNOWN_TYPE);
  const around = scope.kind === 'module' ? (resolver.modules.around?.(scope) ?? []) : [];
  let isOpen = mayHide(scope, term.name);
  for (const module of around) {
    const lookup = inModule(resolver, module, term);
    if (isFound(lookup)) return lookup;
    isOpen ||= lookup.status === 'open';
  }
  return merged([{ status: isOpen ? 'open' : 'absent' }, inWildcards(resolver, scope, term, new Set([scope]))]);
}

/** The first name of `use a::a` is not the one that it imports. */
function isImportedBy(binding: Binding, term: NameTerm): boolean {
  if (binding.kind !== 'import' || !term.isImport) return false;
  let head = binding.shape().value;
  while (head?.kind === 'member') head = head.object;
  return head === term;
}

function visibleAmong(resolver: Resolver, named: readonly Binding[], term: NameTerm): readonly Binding[] {
  const earlier = named.filter(({ visibleFrom = 0 }) => visibleFrom <= term.start);
  if (resolver.language.hasDynamicVariables)
    return named[0]?.scope.container === term.scope.container ? earlier : named;
  const latest = earlier.findLast(({ kind }) => kind === 'variable');
  return latest ? [latest] : earlier;
}

function isInBody({ container }: Scope, term: NameTerm): boolean {
  const body = container?.kind === 'function' ? container.shape().bodySpan : undefined;
  return body !== undefined && encloses(body, term);
}

function inMembers(resolver: Resolver, scope: Scope, term: NameTerm): Lookup {
  const { container } = scope;
  if (resolver.language.membersInScope === 'methods' && container && scope.file !== resolver.library) {
    const self = container.kind === 'extension' ? extendedBy(resolver, container) : valueOf(container);
    return lookUpMember(resolver, self, term);
  }
  const between = scopesAround(term.scope);
  const isInMethod = between.slice(0, between.indexOf(scope)).some((inner) => isInBody(inner, term));
  const named = resolver.language.membersInScope === 'body' && !isInMethod ? scope.bindings.get(term.name) : undefined;
  const earlier = named?.filter(({ end }) => end <= term.start) ?? [];
  // There a method is still a plain function, which takes its receiver as an argument.
  if (earlier.some(({ kind }) => kind === 'function')) return found(UNKNOWN_TYPE, earlier);
  return earlier.length ? { status: 'found', ...foundAmong(resolver, earlier) } : { status: 'absent' };
}
