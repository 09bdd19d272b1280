import { cached } from '../base/collections';
import type { Language } from '../base/languages';
import type { Span } from '../base/text-edit';
import { type Code, endOfBlock, lineBefore } from './lexical';

/** A declaration as the text shows it, from the start of its line. No parser is needed, so a fragment reads as well as a file. */
export interface Declared extends Span {
  /** For a test that a call declares, its title. */
  readonly name: string;
  readonly nameAt: number;
  readonly kind: 'function' | 'test' | 'type' | 'field' | 'value';
  /** Inside its braces, or its indented statements. */
  readonly body?: Span;
  /** The innermost declaration around it. */
  readonly parent?: Declared;
}

type Found = Omit<Declared, 'parent'>;

const MODIFIERS = String.raw`(?:(?:export|default|declare|pub(?:\([\w ]+\))?|public|private|protected|internal|static|final|abstract|sealed|partial|readonly|override|async|unsafe|const)[ \t]+)*`;
const opening = (rest: string): RegExp => new RegExp(String.raw`^[ \t]*${MODIFIERS}${rest}`, 'gm');

const KEYWORD_FUNCTION = opening(String.raw`(?:function\*?|def|fn|func(?: *\([^()]*\))?) +&?(?:self\.)?(\w+)`);
const ARROW_FUNCTION = opening(
  String.raw`(?:const|let) +(\w+)(?=(?::[^=\n]+)? = (?:async )?(?:<[^()\n]*>)?(?:\(|function\b|\w+ =>))`,
);
const METHOD = opening(String.raw`(?:[gs]et |\*|#)?(\w+)(?=\??(?:<[^()\n]*>)?\()`);
const TYPED_METHOD = opening(String.raw`(?:<[^()\n]*> )?[\w.:]+(?:<[^()\n=]*>)?[[\]?*&]* +[*&]*(?:\w+::)*(\w+)(?=\()`);
const TYPE = opening(String.raw`(?:class|interface|struct|enum|trait|record|type) +(\w+)(?![\w,])`);
const VALUE =
  /^(?:export +const|pub(?:\(\w+\))? +(?:const|static)) +(?!fn\b|enum\b)(\w+)|^(?:(?:const|var|static) +)?(_?[A-Z][A-Z\d]*_[A-Z\d_]+)(?=(?::[^=\n]+)? *=[^=])/gm;
const TITLED_TEST =
  /^[ \t]*x?(?:it|test|specify)(?:\.(?!describe|step|use|before|after|extend|set)\w+)*(?:\([^]{0,2000}?\)(?=\(\s*"))??[( ]\s*(?=")/gm;
const STATEMENT =
  /^[ \t]*(?:if|for|foreach|while|switch|catch|return|new|throw|else|await|function|super|with|using|yield|case|assert|record)\b/;
const TEST_NAME = /^(?:test(?:_|[A-Z])|(?:Test|Benchmark|Fuzz)[A-Z_])/;
const TEST_MARK = /@(?:Parameterized)?Test\b|#\[(?:[\w:]*test|Test)\b|\[(?:Fact|Theory|Test|TestMethod)\b/;
const MARKS_REACH = 4000;
const LONGEST_SIGNATURE = 600;
/** What stands before braces that are part of a type. */
const BEFORE_TYPE: Readonly<Record<string, RegExp>> = { typescript: /[:<|&,]\s*$/, go: /\b(?:interface|struct)$/ };

const NAMED_FIRST = opening(String.raw`(\w+)(?=[?!]?:(?!:)| *=[^=>]|,? *$)`);
const NAMED_LAST = opening(String.raw`(?:[\w.?|\\]+(?:<[^()\n=]*>)?[[\]?]* +)?\$?(\w+)(?= *(?:[=;,]|\{ *get))`);
const FIELDS: Readonly<Record<Language, RegExp | undefined>> = {
  typescript: NAMED_FIRST,
  python: NAMED_FIRST,
  rust: NAMED_FIRST,
  go: /^[ \t]*(\w+)(?=[ \t]+[\w*[]|\()/gm,
  java: NAMED_LAST,
  'c-sharp': NAMED_LAST,
  cpp: NAMED_LAST,
  php: NAMED_LAST,
  ruby: undefined,
};

const known = new WeakMap<Code, readonly Declared[]>();

/** The functions, tests, types, fields and shared values that code declares, in order. */
export function declaredIn(code: Code | undefined): readonly Declared[] {
  if (!code?.language) return [];
  const { language } = code;
  return cached(known, code, () => {
    const outer = [...functionsIn(code, language), ...titledTestsIn(code, language), ...typesIn(code)];
    const found = [...outer, ...outer.flatMap((type) => fieldsOf(code, language, type)), ...valuesIn(code)];
    const all: Declared[] = [];
    for (const one of found.sort((a, b) => a.start - b.start)) {
      let parent = all.at(-1);
      if (parent?.start === one.start) continue;
      while (parent && parent.end <= one.start) parent = parent.parent;
      all.push({ ...one, parent });
    }
    return all;
  });
}

/** The decorators, annotations or attributes above a declaration. */
export function marksOf(code: Code, { start }: Pick<Span, 'start'>): string {
  const text = code.uncommented();
  const depth = text.slice(start, start + LONGEST_SIGNATURE).search(/\S/);
  let first = start;
  for (let end = start - 1; end > 0 && start - end < MARKS_REACH;) {
    const from = text.lastIndexOf('\n', end - 1) + 1;
    const line = text.slice(from, end);
    if (/^\s*(?:@|#?\[)/.test(line) && line.search(/\S/) <= depth) first = from;
    // A mark's arguments may run over deeper lines, with comments among them.
    else if (!/^\s*(?:[)\]]+$)/.test(line) && code.text.slice(from, end).search(/\S/) <= depth) break;
    end = from - 1;
  }
  return text.slice(first, start);
}

function named(match: RegExpExecArray): Pick<Found, 'name' | 'nameAt' | 'start'> {
  const name = match.findLast(Boolean) ?? '';
  return { name, start: match.index, nameAt: match.index + match[0].length - name.length };
}

function functionsIn(code: Code, language: Language): Found[] {
  const bare = code.bare();
  const isTyped = language === 'java' || language === 'c-sharp' || language === 'cpp';
  const patterns = isTyped
    ? [TYPED_METHOD]
    : language === 'typescript'
      ? [KEYWORD_FUNCTION, ARROW_FUNCTION, METHOD]
      : [KEYWORD_FUNCTION];
  return patterns.flatMap((pattern) =>
    [...bare.matchAll(pattern)].flatMap((match): Found | [] => {
      const head = named(match);
      const from = head.nameAt + head.name.length;
      if ((pattern === METHOD || pattern === TYPED_METHOD) && STATEMENT.test(match[0])) return [];
      const extent =
        pattern === ARROW_FUNCTION ? arrowExtent(code, from) : functionExtent(code, from, pattern === METHOD);
      if (!extent) return [];
      const isTest = (language !== 'typescript' && TEST_NAME.test(head.name)) || TEST_MARK.test(marksOf(code, head));
      return { ...head, ...extent, kind: isTest ? 'test' : 'function' };
    }),
  );
}

type Extent = Pick<Found, 'end' | 'body'>;

/** With `mayBeCall`, only a body or a returned type shows that it is a declaration. */
function functionExtent(code: Code, from: number, mayBeCall: boolean): Extent | undefined {
  const bare = code.bare();
  if (code.language === 'ruby') return indentedExtent(code, from, bare.indexOf('\n', from));
  const open = bare.indexOf('(', from);
  if (open < 0 || bare.slice(from, open).includes('\n')) return undefined;
  const close = closingOf(bare, open) ?? bare.length;
  if (mayBeCall && !/^(?::| ?\{)/.test(bare.slice(close + 1, close + 3))) return undefined;
  return code.language === 'python'
    ? indentedExtent(code, from, bare.indexOf(':', close))
    : bracedExtent(code, from, close + 1);
}

function arrowExtent(code: Code, from: number): Extent | undefined {
  const bare = code.bare();
  const value = bare.indexOf(' = ', from) + 3;
  const open = /^(?:async )?(?:function ?)?(?:<[^()\n]*>)?\(/.exec(bare.slice(value, value + 100))?.[0].length;
  const after = open ? (closingOf(bare, value + open - 1) ?? bare.length) + 1 : bare.indexOf(' =>', value);
  const arrow = /^(?::[^=\n]+)? (?:=>\s*|(?=\{))/.exec(bare.slice(after, after + LONGEST_SIGNATURE))?.[0];
  if (!arrow) return undefined;
  const start = after + arrow.length;
  if (bare[start] === '{') return bracedExtent(code, from, start);
  const end = Math.max(start, endOfBlock(bare, from));
  return { end, body: { start, end } };
}

function indentedExtent(code: Code, nameEnd: number, colon: number): Extent {
  if (colon < 0) return { end: code.text.length };
  const end = Math.max(colon + 1, endOfBlock(code.bare(), nameEnd));
  // Comments at its end that stand no deeper than it belong to what follows.
  const indent = lineBefore(code.text, nameEnd).search(/\S/);
  const last = colon + code.bare().slice(colon, end).trimEnd().length;
  const after = new RegExp(String.raw`\n[ \t]{0,${Math.max(0, indent)}}#`).exec(code.text.slice(last, end));
  const own = after ? last + after.index : end;
  return { end: own, body: { start: colon + 1, end: own } };
}

/** The body is the first pair of braces that is no part of a type. */
function bracedExtent(code: Code, nameEnd: number, from: number): Extent {
  const bare = code.bare();
  for (let at = from; at < Math.min(bare.length, from + LONGEST_SIGNATURE); at++) {
    const mark = bare[at];
    if (mark === ';' || mark === '}') return { end: at + Number(mark === ';') };
    if (
      mark === '\n' &&
      !/^\s*(?:\{|where\b|throws\b|extends\b|implements\b|[|&>:])/.test(bare.slice(at, at + 80)) &&
      !/(?:[,<]|where)\s*$/.test(lineBefore(bare, at))
    )
      return { end: at };
    if (mark !== '{' && mark !== '(' && mark !== '[') continue;
    const close = closingOf(bare, at);
    const isType = BEFORE_TYPE[code.language ?? '']?.test(bare.slice(Math.max(from, at - 20), at));
    if (mark === '{' && !isType) {
      const end = close ?? endOfBlock(bare, nameEnd);
      return { end: Math.min(bare.length, end + 1), body: { start: at + 1, end: Math.max(at + 1, end) } };
    }
    at = close ?? bare.length;
  }
  return { end: Math.min(bare.length, from) };
}

/** The offset of the bracket that closes the one at `open`. */
function closingOf(bare: string, open: number): number | undefined {
  const opener = bare.charCodeAt(open);
  const closer = bare[open] === '(' ? opener + 1 : opener + 2;
  for (let at = open, depth = 0; at < bare.length; at++) {
    const mark = bare.charCodeAt(at);
    if (mark === opener) depth++;
    else if (mark === closer && --depth === 0) return at;
  }
  return undefined;
}

function titledTestsIn(code: Code, language: Language): Found[] {
  if (language !== 'typescript' && language !== 'php' && language !== 'ruby') return [];
  const bare = code.bare();
  return [...bare.matchAll(TITLED_TEST)].map(({ 0: head, index: start }) => {
    const nameAt = start + head.length + 1;
    const nameEnd = bare.indexOf('"', nameAt);
    const name = code.text.slice(nameAt, nameEnd).replace(/\\(.)/g, '$1');
    const close = language === 'ruby' ? undefined : closingOf(bare, bare.lastIndexOf('(', nameAt));
    const end = Math.max(nameEnd + 1, close ?? endOfBlock(bare, start + head.search(/\S/)));
    const brace = bare.slice(nameEnd, end).search(/(?:=>|\)(?:: \w+)?)\s*\{/);
    const body =
      brace < 0 ? { start: nameEnd + 1, end } : bracedExtent(code, nameAt, bare.indexOf('{', nameEnd + brace)).body;
    return { name, nameAt, start, end: Math.min(bare.length, end + 1), kind: 'test', body };
  });
}

function typesIn(code: Code): Found[] {
  const bare = code.bare();
  return [...bare.matchAll(TYPE)].map((match) => {
    const head = named(match);
    const from = head.nameAt + head.name.length;
    const isIndented = code.language === 'python' || code.language === 'ruby';
    const header = isIndented ? from + bare.slice(from, from + LONGEST_SIGNATURE).search(/:(?!:)|(?<![(,])\n/) : from;
    return {
      ...head,
      kind: 'type',
      ...(isIndented ? indentedExtent(code, from, header) : bracedExtent(code, from, from)),
    };
  });
}

/** They stand as deep as the first line of the type's body. */
function fieldsOf(code: Code, language: Language, { kind, body }: Found): Found[] {
  const pattern = FIELDS[language];
  if (kind !== 'type' || !body || !pattern) return [];
  const inner = code.bare().slice(body.start, body.end);
  const depth = /\n([ \t]*)\S/.exec(inner)?.[1]?.length;
  return [...inner.matchAll(pattern)]
    .filter((match) => match.index > 0 && match[0].search(/\S/) === depth && !/^(?:pass|use)\b/.test(match[0].trim()))
    .map((match) => {
      const { name, start, nameAt } = named(match);
      const end = Math.min(body.end, endOfBlock(code.bare(), body.start + nameAt));
      return { name, kind: 'field', start: body.start + start, nameAt: body.start + nameAt, end };
    });
}

function valuesIn(code: Code): Found[] {
  return [...code.bare().matchAll(VALUE)].map((match) => {
    const head = named(match);
    return { ...head, kind: 'value', end: endOfBlock(code.bare(), head.nameAt) };
  });
}
