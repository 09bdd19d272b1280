import type { Block } from './item';

const CODE_SPAN = /`([^`]{1,600})`/g;
const KEYWORD = /\b(?:fn|def|func|function|class|struct|enum|trait|interface|const|let)\s+([A-Za-z_]\w*)/g;
const BRACES = /^(?:\w+ )*[A-Z]\w*(?:<.*?>)? \{(.*)\}/s;
const FIELD = /(?:^|[,;{]|\bpub)\s*([A-Za-z_]\w*)\??(?=:(?!:)|\()/g;

/** The names that code in a plan's sentences declares within a type: "`Policy { fn allows(&self); limit: u32 }`". */
export function declaredInSpans(blocks: readonly Block[]): Set<string> {
  const spans = blocks.flatMap(({ shape, text }) => (shape === 'code' ? [] : [...text.matchAll(CODE_SPAN)]));
  return new Set(
    spans.flatMap(([, span = '']) => {
      const members = BRACES.exec(span)?.[1] ?? '';
      return [...members.matchAll(KEYWORD), ...members.matchAll(FIELD)].map(([, name = '']) => name);
    }),
  );
}
