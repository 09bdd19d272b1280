/** The parts of a function's head, by its text. */
import type { Language } from '../base/languages';
import type { Span } from '../base/text-edit';
import type { Declaration } from '../semantics/outline';

const BRACKETS = /[([{][^()[\]{}]*[)\]}]|<[^<>]*>/g;
const RESULT = /^(,?\s*\)\s*(?:->\s*)?)([^;{]*?)\s*(?:\bwhere\b|[;{]|\/\/|$)/;

/** Without what their types and defaults hold in brackets. */
export function parametersIn(text: string, { parameters }: Pick<Declaration, 'parameters'>): string[] {
  let flat = (parameters ? text.slice(parameters.start, parameters.end) : '').replace(/[-=]>|\/\/.*/g, '');
  for (let last = ''; last !== flat;) [last, flat] = [flat, flat.replace(BRACKETS, '')];
  return flat.split(',').flatMap((one) => one.trim() || []);
}

/** Where a function says what it returns, in the languages whose implementers must say the very same. */
export function resultSpan(text: string, language: Language, { parameters, end }: Declaration): Span | undefined {
  if (!parameters || (language !== 'go' && language !== 'rust')) return undefined;
  const [, lead, result = ''] = RESULT.exec(text.slice(parameters.end, end)) ?? [];
  if (lead === undefined) return undefined;
  return { start: parameters.end + lead.length, end: parameters.end + lead.length + result.length };
}

/** The same for two ways to write one result: without the paths of its types, and Go's names for its parts. */
export function resultOf(text: string, language: Language, declaration: Declaration): string {
  const span = resultSpan(text, language, declaration);
  return (span ? text.slice(span.start, span.end) : '')
    .replace(/\w+(?:\.|::)|(?<=[(,]\s*)\w+ (?=[\w*[])/g, '')
    .replace(/[\s(),]/g, '');
}

/** How many values a Go function returns. */
export function resultCount(text: string, declaration: Declaration): number {
  const span = resultSpan(text, 'go', declaration);
  if (!span || span.start === span.end) return 0;
  if (text[span.start] !== '(') return 1;
  const end = text.lastIndexOf(')', declaration.body?.start ?? declaration.end);
  return parametersIn(text, { parameters: { start: span.start + 1, end } }).length;
}
