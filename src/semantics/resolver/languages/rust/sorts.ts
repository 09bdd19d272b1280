import type { Resolver, Sort } from '../../language';
import { isLibrary } from '../../scopes';
import type { Type } from '../../types';

const STANDARD: Readonly<Record<string, Sort['kind']>> = { Option: 'optional', Vec: 'list', HashMap: 'map' };

/** A reference counts as what it refers to. A type that may dereference to another has no sort. */
export function sortOf(resolver: Resolver, type: Type): Sort | undefined {
  if (type.kind === 'external') return type.path.join() === 'String' ? { kind: 'string', name: 'String' } : undefined;
  if (type.kind !== 'instance' || type.of.kind !== 'type') return undefined;
  const { name, scope } = type.of;
  if (isLibrary(resolver, type.of)) return STANDARD[name] && { kind: STANDARD[name], name };
  const mayDereference = /\bDeref\b/.test(scope.file.text);
  return type.of.shape().isAbstract || mayDereference ? undefined : { kind: 'named', name, of: type.of };
}
