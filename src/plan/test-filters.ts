import { type Argument, partOf, partsOf } from './shell';

/** A test filter, with the names that it selects. In a pattern, `*` stands for any text. */
export interface Filter {
  readonly argument: Argument;
  readonly patterns: readonly string[];
}

const MOST_ALTERNATIVES = 40;
/** A whole test's name, which the author expects to run. Looser words are a net, of which some may catch nothing. */
const WHOLE_NAME = /^\^?(?:Test[A-Z_]\w{3,}|test_\w{3,}|\w{3,}Test)\$?$/;

/** A regular expression as wildcards, so that a plan's expression is never run. Nothing where it needs more. */
export function regexFilters(argument: Argument): Filter[] {
  const alternatives = partsOf(argument, /[^|]+/g);
  const filters = alternatives.every(({ text }) => WHOLE_NAME.test(text)) ? alternatives : [argument];
  return filters.flatMap((filter) => {
    const patterns = filter.value ? expanded(filter.value).map(asWildcard) : [];
    const name = /^\^?(\w+)\$?$/.exec(filter.text)?.[1];
    return patterns.length && patterns.every((pattern) => !/[[\](){}+?\\^$]/.test(pattern))
      ? { argument: name ? partOf(filter, name) : filter, patterns }
      : [];
  });
}

/** The words of pytest's `-k`. Nothing where it leaves tests out. */
export function keywordFilters(argument: Argument): Filter[] {
  if (!argument.value || !/^[\w ]+$/.test(argument.value) || /\bnot\b/.test(argument.value)) return [];
  const words = partsOf(argument, /\b(?!(?:and|or)\b)\w+/g);
  const isEachMeant = !/\bor\b/.test(argument.value) || words.every(({ text }) => WHOLE_NAME.test(text));
  return isEachMeant
    ? words.map((word) => ({ argument: word, patterns: [`*${word.text}*`] }))
    : [{ argument, patterns: words.map(({ text }) => `*${text}*`) }];
}

/** `A(b|c)|D` gives `Ab`, `Ac` and `D`. */
function expanded(expression: string): string[] {
  const group = /\((?:\?:)?([^()]*)\)(?![*+?{])/.exec(expression);
  if (!group) return expression.split('|');
  const choices = (group[1] ?? '').split('|');
  if (expression.split('|').length > MOST_ALTERNATIVES || expression.split('(').length > 3) return [];
  const [before, after] = [expression.slice(0, group.index), expression.slice(group.index + group[0].length)];
  return choices.flatMap((choice) => expanded(before + choice + after));
}

function asWildcard(alternative: string): string {
  return `*${alternative}*`.replace(/^\*\^|\$\*$/g, '').replace(/\\?\.[*+]?/g, '*');
}
