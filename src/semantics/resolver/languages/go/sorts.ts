import type { Resolver, Sort } from '../../language';
import { isLibrary } from '../../scopes';
import { instanceOf, type Type } from '../../types';

const STRUCTS =
  /^(?:time\.Time|testing\.[TB]|database\/sql\.(?:DB|Tx|Null[A-Z]\w+)|net\/http\.(?:Request|Response|Client)|log\/slog\.Logger|bytes\.Buffer)$/;
const BUILT_IN: Readonly<Record<string, Sort>> = {
  string: { kind: 'string', name: 'string' },
  bool: { kind: 'boolean', name: 'bool' },
  error: { kind: 'interface', name: 'error' },
  __slice: { kind: 'list', name: 'a slice' },
  __map: { kind: 'map', name: 'a map' },
};
/** Types that are defined by each other past this depth are taken as unknown. */
const MAX_DEPTH = 8;

/** A pointer counts as what it points to, and a defined type as what lies under it, which a constant may fit. */
export function sortOf(resolver: Resolver, type: Type, depth = 0): Sort | undefined {
  if (type.kind === 'external') return standardSort(type.path.join('.'));
  if (type.kind !== 'instance' || type.of.kind !== 'type' || depth > MAX_DEPTH) return undefined;
  const { name } = type.of;
  if (isLibrary(resolver, type.of))
    return /^(?:u?int|float|byte|rune)/.test(name) ? { kind: 'number', name } : BUILT_IN[name];
  const { isRecord, isAbstract, delegates: [under] = [] } = type.of.shape();
  if (isRecord || isAbstract) return name ? { kind: isRecord ? 'named' : 'interface', name, of: type.of } : undefined;
  const sort = under && sortOf(resolver, instanceOf(resolver.typeOf(under)), depth + 1);
  return sort && { ...sort, name };
}

function standardSort(path: string): Sort | undefined {
  const name = path.replace(/.*\//, '');
  if (path === 'time.Duration') return { kind: 'number', name };
  if (path === 'context.Context') return { kind: 'interface', name };
  return STRUCTS.test(path) ? { kind: 'named', name } : undefined;
}
