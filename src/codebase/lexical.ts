import { cached, once } from '../base/collections';
import type { Language } from '../base/languages';
import { blank } from '../base/words';

/**
 * Code read without a parser: quick, and as good on a plan's fragments as on whole files.
 * Every form keeps the offsets of `text`.
 */
export interface Code {
  readonly text: string;
  readonly language: Language | undefined;
  /** Comments blanked. */
  uncommented(): string;
  /** Comments and the insides of strings blanked. */
  bare(): string;
  /** The offset at which a name is declared, or else undefined. */
  declarationOf(name: string): number | undefined;
  /** Where a name stands as a whole word outside comments. */
  offsetsOf(name: string): readonly number[];
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"`;
const SINGLE_QUOTED = String.raw`'(?:[^'\\\n]|\\.)*'`;
const CHARACTER = String.raw`'(?:[^'\\\n]|\\.{1,8}?)'`;
const SLASH_COMMENTS = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const REGULAR_EXPRESSION = String.raw`/(?<=[=(,:!&|?] ?/)(?:[^/\\\n[]|\\.|\[[^\]\n]{0,80}\]){1,300}/`;

/** For each language, a pattern for comments and one for strings. Python's docstrings count as comments. */
const SYNTAX: Readonly<Record<Language | 'other', readonly [string, string]>> = {
  typescript: [
    SLASH_COMMENTS,
    String.raw`${QUOTED}|${SINGLE_QUOTED}|\x60(?:[^\x60\\]|\\[^])*\x60|${REGULAR_EXPRESSION}`,
  ],
  python: [String.raw`#.*|(?:"""[^]*?"""|'''[^]*?''')`, `${QUOTED}|${SINGLE_QUOTED}`],
  go: [SLASH_COMMENTS, String.raw`${QUOTED}|${CHARACTER}|\x60[^\x60]*\x60`],
  rust: [SLASH_COMMENTS, String.raw`r#"[^]*?"#|"(?:[^"\\]|\\[^])*"|${CHARACTER}`],
  java: [SLASH_COMMENTS, `"""[^]*?"""|${QUOTED}|${CHARACTER}`],
  'c-sharp': [SLASH_COMMENTS, `"""[^]*?"""|${QUOTED}|${CHARACTER}`],
  cpp: [SLASH_COMMENTS, `${QUOTED}|${CHARACTER}`],
  ruby: [String.raw`#.*|\n=begin[^]*?\n=end`, `${QUOTED}|${SINGLE_QUOTED}`],
  php: [String.raw`${SLASH_COMMENTS}|#(?!\[).*`, `${QUOTED}|${SINGLE_QUOTED}`],
  other: [String.raw`(?<!\S)(?://|# |-- ).*|<!--[^]*?(?:-->|$)`, QUOTED],
};
const scanners = new Map<string, RegExp>();

const DECLARING_WORD =
  /\b(?:function\*?|class|def(?: self\.)?|func(?: \([^()]*\))?|fn|fun|interface|type|struct|enum|trait|union|record|module|mod|namespace|const|let(?: mut)?|var|val|static|define|macro_rules!|attr_\w+ :)[ \t*&$]*$/;
const USING_WORD =
  /(?:^|\W)(?:return|new|await|throw|throws|else|case|in|of|is|as|not|and|or|if|while|yield|go|defer|assert|extends|implements|instanceof|typeof|import|from|use|impl|for|dyn|mut|raise|with|match|default|do|range|echo|print|puts)[ \t]+$/;
const MODIFIERS =
  /^\s*(?:(?:export|async|static|public|private|protected|readonly|override|abstract|get|set|pub(?:\(\w+\))?)\s+)*[*#]?$/;
const LONGEST_PARAMETERS = 4000;
const LONGEST_ENUM = 4000;
const TYPED: ReadonlySet<Language | undefined> = new Set(['java', 'c-sharp', 'cpp']);

export function readCode(text: string, language: Language | undefined): Code {
  const [comments, strings] = SYNTAX[language ?? 'other'];
  const scanner = cached(scanners, language ?? '', () => new RegExp(`(${comments})|${strings}`, 'g'));
  const uncommented = once(() => text.replace(scanner, (found, comment) => (comment ? blank(found) : found)));
  const bare = once(() =>
    text.replace(scanner, (found, comment) => (comment ? blank(found) : `"${blank(found.slice(2))}"`)),
  );
  const offsets = new Map<string, readonly number[]>();
  const declarations = new Map<string, number | undefined>();
  const offsetsOf = (name: string): readonly number[] =>
    cached(offsets, name, () => (text.includes(name) ? wordOffsets(uncommented(), name) : []));
  const declarationOf = (name: string): number | undefined =>
    cached(declarations, name, () => {
      // The raw text is tried first, so that a file that only uses the name is never masked.
      const candidates = wordOffsets(text, name).filter((at) => isDeclaredAt(text, at, name, language));
      const real = candidates.filter((at) => bare().startsWith(name, at));
      return real.find((at) => DECLARING_WORD.test(lineBefore(text, at))) ?? real[0];
    });
  return { text, language, uncommented, bare, offsetsOf, declarationOf };
}

export function wordOffsets(text: string, word: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(word); at >= 0 && word; at = text.indexOf(word, at + word.length)) {
    if (!/\w/.test((text[at - 1] ?? '') + (text[at + word.length] ?? ''))) offsets.push(at);
  }
  return offsets;
}

export function lineBefore(text: string, at: number): string {
  const near = text.slice(Math.max(0, at - 160), at);
  return near.slice(near.lastIndexOf('\n') + 1);
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

function isDeclaredAt(text: string, at: number, name: string, language: Language | undefined): boolean {
  const before = lineBefore(text, at);
  const after = text.slice(at + name.length, at + name.length + 200);
  if (DECLARING_WORD.test(before))
    return !/^\s*import\b/.test(before) && !(language === 'typescript' && /^\s*[,}]/.test(after));
  if (TYPED.has(language) && /[\w>\]][ \t]+[*&]*$|\w::$/.test(before) && !/->\s*$/.test(before))
    return !USING_WORD.test(before) && /^\s*[(=;,){:]/.test(after);
  if (language === 'php' && /\b(?:public|protected|private|readonly) [\w ?|\\]*\$$/.test(before)) return true;
  if (/(?:this|self|exports)\.$/.test(before)) return /^(?:: [^=\n]+)? ?=[^=]/.test(after);
  if (/^\s*(?:case )?$/.test(before) && /^[ \t]*(?:[,;({=\n]|\/\/)/.test(after) && isInEnum(text, at)) return true;
  if (!MODIFIERS.test(before)) return false;
  if (/^[?!]?:(?!:)|^[ \t]*:?=[^=>]/.test(after) || (language === 'go' && /^[ \t]+[\w*[]/.test(after))) return true;
  const end = /^\??(?:<[^()]*>)?\(/.test(after) ? endOfParentheses(text, text.indexOf('(', at)) : undefined;
  return end !== undefined && (language === 'go' ? /^ [\w(*[]/ : /^ ?[:{]/).test(text.slice(end, end + 3));
}

/** Whether the nearest line above with less indentation opens an enum, or a group of Go's constants. */
function isInEnum(text: string, at: number): boolean {
  const lines = text.slice(Math.max(0, at - LONGEST_ENUM), at).split('\n');
  const indent = lines.pop()?.search(/\S|$/) ?? 0;
  const head = lines.findLast((line) => line.trim().length > 1 && line.search(/\S/) < indent);
  return /\benum \w|^const \($/.test(head ?? '');
}

/** Whether what `declarationOf` found may be no more than a literal's key, a keyword argument or an assignment. */
export function isOnlyKey({ text }: Code, at: number): boolean {
  const after = text.slice(at, at + 200).replace(/^\w+/, '');
  const isKeyed = /^[ \t]+$/.test(lineBefore(text, at)) && /^[?!]?:(?!:)|^[ \t]*:?=/.test(after);
  return isKeyed && !/^[^\n]*?[:=] ?(?:async )?(?:\(|function\b|lambda\b)/.test(after) && !isInEnum(text, at);
}

/** Where code declares a member directly under a line that names its type, or for Go, on such a line. */
export function memberDeclaration(code: Code, type: string, member: string): number | undefined {
  const heads = code
    .offsetsOf(type)
    .filter((at) =>
      /\b(?:class|interface|struct|enum|trait|type|impl(?:<.*>)?|impl.* for|module|func \(\w+) \*?$/.test(
        lineBefore(code.text, at),
      ),
    );
  const blocks = heads.map((start) => ({
    start,
    end: lineBefore(code.text, start).startsWith('func')
      ? start + type.length + 3
      : endOfBlock(code.uncommented(), start),
  }));
  return code
    .offsetsOf(member)
    .find(
      (at) =>
        blocks.some(({ start, end }) => start < at && at < end) && isDeclaredAt(code.text, at, member, code.language),
    );
}

/** The offset past the parenthesis that closes the one at `open`. */
function endOfParentheses(text: string, open: number): number | undefined {
  let depth = 0;
  for (let at = open; at < Math.min(text.length, open + LONGEST_PARAMETERS); at++) {
    depth += Number(text[at] === '(') - Number(text[at] === ')');
    if (!depth) return at + 1;
  }
  return undefined;
}

/** The offset at which the declaration at `at` ends, going by indentation. A line such as `}): Total {` goes on with it. */
export function endOfBlock(text: string, at: number): number {
  const indent = /^[ \t]*/.exec(lineBefore(text, at))?.[0].length ?? 0;
  const sibling = new RegExp(String.raw`\n[ \t]{0,${indent}}(?![\s){\]>]|\}[:)>].*[{(]$)`, 'gm');
  sibling.lastIndex = at;
  return sibling.exec(text)?.index ?? text.length;
}
