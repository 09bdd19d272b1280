import type { Binding } from '../../forms';
import type { LanguageSupport, Wanted } from '../../language';
import { typeParametersOf } from '../../types';
import { library } from './library';
import { cSharpModules } from './modules';
import { rules } from './syntax';

/** A constructor has its type's name, and is never what that name means. A namespace is found by the module rules. */
function fits(binding: Binding, { role, isGeneric }: Wanted): boolean {
  const { kind, name, scope } = binding;
  if (isGeneric && kind === 'type' && !typeParametersOf(binding).length) return false;
  if (kind === 'module' || (kind === 'function' && name === scope.container?.name)) return false;
  const isType = kind === 'type' || kind === 'type-parameter' || kind === 'import';
  return role === 'type' ? isType : role !== 'call' || !isType;
}

export const support: LanguageSupport = {
  rules,
  library,
  declaresInside: /^[ \t]*(?!return|await|new|else)[\w<>[\]?]+ \w+\([^()]*\)\s*(?:\{|=>)/m,
  membersInScope: 'methods',
  inheritsOverloads: true,
  derives: (base) => new RegExp(`\\b(?:class|struct|record|interface)\\b[^{;]*:[^{;]*\\b${base}\\b`),
  fits,
  modules: cSharpModules,
};
