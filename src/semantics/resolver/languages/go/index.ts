import type { LanguageSupport } from '../../language';
import { library } from './library';
import { goModules } from './modules';
import { sortOf } from './sorts';
import { rules } from './syntax';

export const support: LanguageSupport = {
  rules,
  library,
  declaresInside: /\btype\s+[\w(]/,
  functionHead: /^()func (?:.*(?<!struct |interface )|.*[(,]\n(?:\t.*\n)*?\).*)(?<= )\{/,
  isStructural: true,
  sortOf,
  modules: goModules,
};
