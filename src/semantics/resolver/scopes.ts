import { once } from '../../base/collections';
import type { Binding, Scope } from './forms';
import type { Found, Resolver, Wanted } from './language';
import { anyOf, type Type } from './types';

export function fitting(resolver: Resolver, bindings: readonly Binding[] = [], wanted: Wanted): Binding[] {
  const { fits, hasSealedModules } = resolver.language;
  const all = bindings.filter((binding) => fits?.(binding, wanted) ?? true);
  // A Rust module cannot also import a type that it declares, so such a line is another file's, and changes no meaning.
  return hasSealedModules && all.some(({ kind }) => kind === 'type')
    ? all.filter(({ kind }) => kind !== 'import')
    : all;
}

export function foundAmong(resolver: Resolver, bindings: readonly Binding[], ...others: Type[]): Found {
  return { bindings, type: once(() => anyOf([...bindings.map((one) => resolver.meaningOf(one)), ...others])) };
}

/** Whether a scope may hold a name that it does not show: by a macro, or in code that could not be parsed. */
export function mayHide(scope: Scope, name: string): boolean {
  const { text } = scope.file;
  const holds = (part: string): boolean => part.includes(name) && part.split(/[^\w$]+/).includes(name);
  return scope.isOpen === true || scope.opaque.some(({ start, end }) => holds(text.slice(start, end)));
}

export function isLibrary(resolver: Resolver, binding: Binding): boolean {
  return binding.scope.file === resolver.library;
}

/** Every declaration outside function bodies, depth first. */
export function declaredIn(bindings: readonly Binding[]): Binding[] {
  return bindings.flatMap((binding) => {
    if (binding.kind === 'function' || binding.kind === 'value') return [binding];
    binding.shape();
    return [binding, ...declaredIn(binding.children)];
  });
}
