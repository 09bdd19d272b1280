import type { Binding } from '../../forms';
import type { LanguageSupport, Wanted } from '../../language';
import { implFiles, lacking, mayHave } from './impls';
import { library } from './library';
import { rustModules } from './modules';
import { sortOf } from './sorts';
import { rules } from './syntax';

export const support: LanguageSupport = {
  rules,
  library,
  declaresInside: /\b(?:fn|struct|enum|impl|trait)\s+[\w<]/,
  functionHead: /^( *)(?:pub\S* )?(?:const |async |unsafe )*fn [^{};]*\{/,
  hasSealedModules: true,
  fits,
  mayBeOutside: ({ name, end, scope }) => /^[a-z]/.test(name) && scope.file.text.startsWith('::', end),
  derives: (base) => new RegExp(`\\b(?:impl|trait)\\b[^{;]*\\b${base}\\b`),
  sortOf,
  lacking,
  modules: (resolver) => ({
    ...rustModules(resolver),
    extensionFiles: (type, member, isThorough) => (isThorough ? implFiles(resolver, type, member) : []),
    mayHave: (_, member) => mayHave(resolver, member),
  }),
};

/** Types and modules have names of their own; after a dot, so have fields and methods. */
function fits({ kind, name }: Binding, { kind: place, role, isPath }: Wanted): boolean {
  if (!role || kind === 'import' || name === 'Self') return true;
  if (place === 'member' && !isPath) return (role === 'call') === (kind === 'function') && kind !== 'variant';
  return role === 'type' ? kind !== 'variable' && kind !== 'value' && kind !== 'function' : kind !== 'module';
}
