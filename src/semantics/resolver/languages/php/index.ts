import type { Binding } from '../../forms';
import type { LanguageSupport, Wanted } from '../../language';
import { library } from './library';
import { phpModules } from './modules';
import { rules } from './syntax';

/** Functions, classes and values have separate names. An imported function has its path as a mark. */
function fits(binding: Binding, { role }: Wanted): boolean {
  const { kind } = binding;
  if (kind === 'test' || kind === 'module') return false;
  if (kind === 'import') return role === (binding.shape().marks?.length ? 'call' : 'type');
  if (role === 'call') return kind === 'function';
  return role === 'type' ? kind === 'type' || kind === 'type-parameter' : !role || kind !== 'function';
}

export const support: LanguageSupport = {
  rules,
  library,
  declaresInside: /\b(?:class|function)\s+\w/,
  hasDynamicVariables: true,
  constructorName: '__construct',
  assigns: (field) => new RegExp(`\\$this->${field}\\s*=[^=>]`),
  derives: (base) => new RegExp(`\\b(?:extends|implements)\\b[^{;]*\\b${base}\\b|^[ \\t]+use [^;]*\\b${base}\\b`, 'm'),
  fits,
  modules: phpModules,
};
