import type { Binding } from '../../forms';
import { type LanguageSupport, type Wanted, words } from '../../language';
import { cppModules } from './modules';
import { rules } from './syntax';

/** A constructor has its type's name, and is never what that name means. */
function fits({ kind, name, owner, scope }: Binding, { role }: Wanted): boolean {
  if (kind === 'test' || (kind === 'function' && name === (owner ?? scope.container?.name))) return false;
  return role !== 'type' || (kind !== 'function' && kind !== 'variable' && kind !== 'value');
}

export const support: LanguageSupport = {
  rules,
  library: { source: '', closed: words(''), isGlobal: () => false, nameOf: () => undefined, isStandard: () => true },
  declaresInside: /\b(?:class|struct)\s+\w+\s*[{:]/,
  membersInScope: 'methods',
  derives: (base) => new RegExp(`\\b(?:class|struct)\\b[^{;]*:[^{;]*\\b${base}\\b`),
  fits,
  modules: cppModules,
};
