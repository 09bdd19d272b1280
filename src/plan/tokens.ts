import { unescape as percentDecoded } from 'node:querystring';
import type { Span } from '../base/text-edit';
import { looksLikePath, namesFile, normalizePath } from './path-syntax';

export interface LineSpan extends Span {
  readonly from: number;
  readonly to: number;
}

export interface SymbolName extends Span {
  readonly name: string;
  readonly owner?: string;
  readonly called: boolean;
  /** Written with types or a value, as a declaration is. */
  readonly spelledOut: boolean;
}

/** A stretch of prose that names code. Its span includes backticks or link marks; its parts' spans do not. */
export interface Token extends Span {
  readonly path?: Span & { readonly path: string };
  readonly symbol?: SymbolName;
  readonly lines?: readonly LineSpan[];
  readonly approximate?: boolean;
  /** The contents of a code span that is no path. */
  readonly code?: Span & { readonly text: string };
}

const RANGE = String.raw`L?\d{1,7}(?: ?[-–—~〜] ?L?\d{1,7})?`;
const RANGES = String.raw`${RANGE}(?:(?:, ?(?:and )?| and | ?[/&、] ?)~?${RANGE}(?!\d| ?(?:[a-z]{3,}s\b|%|x\b))){0,20}`;
const LETTER = String.raw`\u0300-\u036f\w\u00c0-\u024f`;
/** A folder such as Next.js's `(admin)`. */
const ROUTE_GROUP = String.raw`\([\w.-]{1,40}\)(?=/)`;
const SCANNER = new RegExp(
  [
    String.raw`(?<!\x60)(?<ticks>\x60{1,3})(?<code>[^\x60]{1,600})\k<ticks>`,
    String.raw`\[(?<label>[^[\]\n]{1,300})\]\((?<href>(?:[^()\s]|${ROUTE_GROUP}){1,500})\)`,
    String.raw`["“](?<quoted>[\w.-]{1,60}/[^"“”\x60\n]{0,100} [^"“”\x60\n]{0,100}\.\w{1,6})["”]`,
    String.raw`(?<url>\b[a-z]{2,10}://[^\s)>\x60]{1,2000})`,
    String.raw`(?:~ ?)?(?:\b(?:[Ll](?:ines?|íneas?|inhas?|ignes?)|Zeilen?)|[Сс]трок[аиеух]{0,2})\s{1,9}~?(?<prose>${RANGES})(?![\w%]|\.\d)`,
    String.raw`(?<![\w-])~?(?<short>(?=L\d\d|L\d[-–/]\d)${RANGES})(?!\w)`,
    String.raw`第 ?(?<chinese>${RANGES}) ?行|(?<!\d)(?<japanese>${RANGE}) ?(?:行目|행|번째 줄)`,
    String.raw`(?<![${LETTER}.@~/\\$<{*-])(?<bare>(?:[A-Z]:\\|[@~/.]{0,3})[${LETTER}](?:[${LETTER}@~$+-]|[./\\]+(?=[${LETTER}[{*<$.]|${ROUTE_GROUP})|(?<=/)(?:${ROUTE_GROUP}|\[[\w.#-]{1,40}\]|\{[\w,.-]{1,80}\}|<[\w-]{1,40}>|\*+)){0,300}/?)` +
      String.raw`(?<suffix>:${RANGES}|\(\))?`,
  ].join('|'),
  'g',
);
const LOCATED = new RegExp(
  String.raw`^(?<path>(?:[A-Za-z]:)?[^:#]*?)(?:(?::~?|#(?=L))(?<lines>${RANGES})(?::\d+)?\+?)?(?:(?:::?|#|(?<=\d) |(?<=\.[a-z]{1,4}) (?=[a-z]+[A-Z_]))(?<symbol>[A-Za-z_][\w.:]*(?:\(.*\))?))?$`,
);
/** After "branches 90, ", "lines 95" is a share. */
const COVERAGE = /\b(?:statements|branches|functions) \d+%?,(?: and)?\s+$/;
const COVERAGE_REACH = 30;
const COMMIT_SUBJECT = /^(?:feat|fix|docs|chore|refactor|test|perf|build|ci|style|revert)(?:\([\w,/ .-]+\))?!?: \w+ /;
/** Only a member of a class is declared with one of these. */
export const MEMBER_MODIFIER = /(?:@\w+\(\)|\b(?:private|protected|readonly)) (?:\w+ )*$/;
const SYMBOL =
  /^(?<keywords>(?:(?:@\w+\(\)|readonly|export|pub|async|static|public|private|protected|function|func|fn|def|class|interface|type|struct|enum|trait|const|new|await) )*)(?<chain>[A-Za-z_$][\w$]*(?:(?:\??\.|::|#|->)[A-Za-z_$][\w$]*)*)(?<rest>$|[(<[].*|\??: .*| ?[={] .*| [*[\]\w.]+$)/s;

/** Finds what names code in prose. Offsets count from the start of `text`. */
export function scanTokens(text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of text.matchAll(SCANNER)) {
    const {
      ticks,
      code,
      label,
      href,
      quoted,
      url,
      prose,
      short,
      chinese,
      japanese,
      bare,
      suffix = '',
    } = match.groups ?? {};
    const span = { start: match.index, end: match.index + match[0].length };
    const numbers = prose ?? short ?? chinese ?? japanese;
    if (bare) {
      const found = readBare(bare, suffix, span.start);
      if (found) tokens.push({ ...span, ...found });
    } else if (code && ticks)
      tokens.push({
        ...span,
        ...readCode(code.trim(), span.start + ticks.length + code.length - code.trimStart().length),
      });
    else if (quoted) tokens.push({ ...span, ...readLocated(quoted, span.start + 1) });
    else if (label && href) tokens.push({ ...span, ...readLink(label, href, span.start) });
    else if (numbers && !COVERAGE.test(text.slice(Math.max(0, span.start - COVERAGE_REACH), span.start)))
      tokens.push({
        ...span,
        lines: readLines(numbers, span.start + match[0].indexOf(numbers)),
        approximate: match[0].includes('~'),
      });
    else if (url) tokens.push(span);
  }
  return tokens;
}

type Parts = Omit<Token, keyof Span>;

function readBare(word: string, suffix: string, at: number): Parts | undefined {
  if (suffix === '()') return { symbol: readSymbol(word + suffix, at) };
  if (!/[./\\]/.test(word))
    return /^[A-Za-z][a-z]+[A-Z][a-z]|^[a-z]+_[a-z]/.test(word) && !suffix
      ? { symbol: readSymbol(word, at) }
      : undefined;
  const include = Number(/^@|^~[^/\\]/.test(word));
  const written = word.slice(include).replace(/\.+$/, '');
  const isPath =
    namesFile(normalizePath(written)) ||
    written.endsWith('/') ||
    /^(?:src|lib|app|apps|packages|pkg|cmd|internal)\//.test(written);
  return isPath ? readLocated(written + suffix, at + include) : undefined;
}

function readCode(text: string, at: number): Parts {
  const located = readLocated(
    text.includes('/') ? text.replace(/(?<=[/-])\n\s*/, (gap) => '\0'.repeat(gap.length)) : text,
    at,
  );
  return located ?? { symbol: readSymbol(text, at), code: { start: at, end: at + text.length, text } };
}

function readLink(label: string, href: string, at: number): Parts {
  const inner = scanTokens(label)[0];
  const shift = <Part extends Span>(part: Part): Part => ({
    ...part,
    start: part.start + at + 1,
    end: part.end + at + 1,
  });
  const target = /^[a-z]+:\/\/|^#|^mailto:/.test(href)
    ? undefined
    : readLocated(href.replace(/#(?!L\d).*/, ''), at + label.length + 3);
  const path = target?.path && { ...target.path, path: percentDecoded(target.path.path) };
  return path
    ? { path, lines: target.lines ?? inner?.lines?.map(shift), symbol: inner?.symbol && shift(inner.symbol) }
    : {};
}

/** A path with an optional line suffix and symbol, or an orphan suffix such as `:88`. A NUL stands for a wrapped line's gap. */
export function readLocated(text: string, at: number): Parts | undefined {
  const { path: written = '', lines, symbol } = LOCATED.exec(text)?.groups ?? {};
  const path = normalizePath(written.replaceAll('\0', '').replace(/^@(?=[.~]|[\w-]+\/.*\.\w+$)/, ''));
  const spans = lines ? readLines(lines, at + text.indexOf(lines, written.length)) : undefined;
  if (!written) return spans && !symbol && (spans[0]?.from ?? 0) < 3000 ? { lines: spans } : undefined;
  if (!looksLikePath(path) || ((lines || symbol) && !namesFile(path))) return undefined;
  return {
    path: { start: at, end: at + written.length, path },
    lines: spans,
    approximate: text.includes(':~'),
    symbol: symbol ? readSymbol(symbol, at + text.length - symbol.length) : undefined,
  };
}

export function readLines(text: string, at: number): LineSpan[] {
  return Array.from(text.matchAll(/(\d+)(?: ?[-–—~〜] ?L?(\d+))?/g), (match) => {
    const from = Number(match[1]);
    return {
      start: at + match.index,
      end: at + match.index + match[0].length,
      from,
      to: Math.max(from, Number(match[2] ?? from)),
    };
  }).filter(({ from }) => from > 0);
}

function readSymbol(text: string, at: number): SymbolName | undefined {
  const { keywords = '', chain, rest = '' } = SYMBOL.exec(text)?.groups ?? {};
  if (!chain || COMMIT_SUBJECT.test(text)) return undefined;
  const [name = '', owner] = chain.split(/\??\.|::|#|->/).reverse();
  if (
    rest.startsWith(' ') &&
    !owner &&
    !(MEMBER_MODIFIER.test(keywords) && rest.startsWith(' =')) &&
    !/[a-z][A-Z]|_/.test(name)
  )
    return undefined;
  const end = at + keywords.length + chain.length;
  const spelledOut =
    /^\??: |^ |^\(.*\).|^\([^)]*\w(?::| [\w*[])/s.test(rest) || (keywords !== '' && !/new|await/.test(keywords));
  return { start: end - name.length, end, name, owner, called: rest.startsWith('('), spelledOut };
}
