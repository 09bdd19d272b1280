import type { LanguageSupport } from '../../language';
import { isOfDouble, mayHave } from './dynamic-members';
import { fixtureFinder } from './fixtures';
import { library } from './library';
import { importable, moduleFinder } from './modules';
import { rules } from './syntax';

export const support: LanguageSupport = {
  rules,
  library,
  declaresInside: /\b(?:def|class)\s/,
  membersInScope: 'body',
  hasDynamicVariables: true,
  ordersBases: true,
  constructorName: '__init__',
  assigns: (field) => new RegExp(`\\b(?:self|cls)\\.${field}\\b(?:\\s*[:,)]|\\s*=[^=]| in\\b)`),
  derives: (base) => new RegExp(`\\bclass\\s+\\w+[^:]*\\b${base}\\b`),
  modules(resolver) {
    const find = moduleFinder(resolver);
    return {
      resolve: ({ specifier, scope }) => find(specifier, scope.file.path),
      importable: (term) => importable(resolver, term),
      mayHave: (type, member) => mayHave(resolver, type, member.name),
      isOfDouble: (term) => isOfDouble(resolver, term),
      injected: fixtureFinder(resolver, find),
    };
  },
};
