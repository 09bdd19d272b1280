import type { Binding } from '../../forms';
import type { LanguageSupport, Wanted } from '../../language';
import { library } from './library';
import { javaModules } from './modules';
import { sortOf } from './sorts';
import { rules } from './syntax';

/** Methods, variables and types have separate names. */
function fits(binding: Binding, { name, role }: Wanted): boolean {
  const { kind } = binding;
  if (!role || name === 'this' || name === 'super') return true;
  if (kind === 'import') return role !== 'call' || binding.shape().marks?.includes('static') === true;
  if (role === 'call') return kind === 'function';
  return role === 'type' ? kind === 'type' || kind === 'type-parameter' : kind !== 'function';
}

export const support: LanguageSupport = {
  rules,
  library,
  declaresInside: /\b(?:class|record|enum|interface)\s+[A-Z]/,
  functionHead: /^( +)(?:public|protected|private) (?![^(]*\b(?:class|record|enum|interface)\b)[^(){};=]*\([^{};]*\{/,
  membersInScope: 'methods',
  inheritsOverloads: true,
  hasFixedClasses: true,
  derives: (base) => new RegExp(`\\b(?:extends|implements)\\b[^{;]*\\b${base}\\b`),
  fits,
  sortOf,
  modules: javaModules,
};
