import { type LanguageSupport, words } from '../../language';
import { rubyModules } from './modules';
import { rules } from './syntax';

export const support: LanguageSupport = {
  rules,
  library: { source: '', closed: words(''), isGlobal: () => false, nameOf: () => undefined, isStandard: () => false },
  declaresInside: /\bdef\s/,
  membersInScope: 'methods',
  hasDynamicVariables: true,
  ordersBases: true,
  constructorName: 'initialize',
  derives: (base) => new RegExp(`(?:<|include|prepend|extend)\\s*[\\w:]*\\b${base}\\b`),
  modules: rubyModules,
};
