import { type Resolver, type Sort, words } from '../../language';
import { isLibrary } from '../../scopes';
import type { Type } from '../../types';

const NUMBERS = words('Byte Character Double Float Integer Long Short');
/** Standard classes that no other one of them derives from. */
const VALUES = words('BigDecimal Duration Instant LocalDate LocalDateTime OffsetDateTime Path URI UUID ZonedDateTime');

export function sortOf(resolver: Resolver, type: Type): Sort | undefined {
  if (type.kind === 'external') return standardSort(type.path);
  if (type.kind !== 'instance' || type.of.kind !== 'type') return undefined;
  const { name } = type.of;
  if (!isLibrary(resolver, type.of)) return name ? { kind: 'named', name, of: type.of } : undefined;
  return name === 'Optional' ? { kind: 'optional', name } : undefined;
}

function standardSort(path: readonly string[]): Sort | undefined {
  const name = path.at(-1) ?? '';
  if (path.length > 1) return path[0] === 'java' && VALUES.has(name) ? { kind: 'named', name } : undefined;
  if (name === 'String' || name === 'Boolean') return { kind: name === 'String' ? 'string' : 'boolean', name };
  return NUMBERS.has(name) ? { kind: 'number', name } : undefined;
}
