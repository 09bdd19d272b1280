import { posix, win32 } from 'node:path';
import { extensionOf, isProse, languageOf } from '../base/languages';
import { shorten } from '../base/words';

const CODE_SPAN = /``(?:[^`]|`(?!`)){1,2000}``|`[^`]+`/g;
const OTHER_EXTENSIONS = new Set(
  'json jsonc yml yaml toml ini lock xml sql prisma proto graphql gql vue svelte astro css scss less html erb sh tf gradle csproj kt swift dart ex'.split(
    ' ',
  ),
);
const LONGEST_PATH = 400;

/** Untrusted text on one line, with nothing in it that moves a cursor or reorders what is shown. */
export function flatten(text: string, length = Infinity): string {
  return shorten(text.replace(/\p{Cc}/gu, ' ').replace(/\p{Cf}/gu, ''), length);
}

/** A cell or label without the marks that people put around it. */
export function unmarked(text: string): string {
  return flatten(text.replace(/[*`]/g, '').replace(/(?<![\p{L}\p{N}_])_{1,3}|_{1,3}(?![\p{L}\p{N}_])/gu, ''));
}

export interface CodeSpan {
  readonly code: string;
  readonly end: number;
}

export function codeSpans(text: string): CodeSpan[] {
  return Array.from(text.matchAll(CODE_SPAN), ({ 0: span, index }) => ({
    code: span.replace(/^``?|``?$/g, '').trim(),
    end: index + span.length,
  }));
}

/** The author's own words: each code span stands as one neutral word. */
export function proseOf(text: string): string {
  return text.replace(CODE_SPAN, 'CODE').replaceAll('*', '');
}

export function leavesWorkspace(path: string): boolean {
  return win32.isAbsolute(path) || /^(?:~|[a-z]:|\.\.(?:\/|$))/i.test(path);
}

/** What could be a path in this text, in order, with forward slashes and without line numbers. */
export function pathWords(text: string): string[] {
  return text
    .split(/[\s`*"'<>,;|]+|\]\(/)
    .filter((word) => word.length <= LONGEST_PATH && !word.includes('://'))
    .map(asPath)
    .filter(Boolean);
}

export function asPath(word: string): string {
  const path = word
    .replace(/^\((?![^)]*\)\/)|^\[(?![^\]]*\][/.])/, '')
    .replace(/(?::|#)L?\d.*$|#.*$|::.*$/, '')
    .replace(/(?<=[^.])[.:!?)\]]{1,4}$/, '');
  return path && posix.normalize(path.replaceAll('\\', '/'));
}

export function looksLikeFile(path: string): boolean {
  if (/(?:^|\/)(?:Dockerfile|Makefile)$/.test(path)) return true;
  return (
    /[^./]\.\w+$/.test(path) &&
    (isProse(path) || languageOf(path) !== undefined || OTHER_EXTENSIONS.has(extensionOf(path)))
  );
}

/** The files and folders that a task names. A command's arguments, URLs and names such as Node.js are not among them. */
export function pathsIn(task: string): string[] {
  const withoutCommands = task.replace(CODE_SPAN, (span) => (/\s/.test(span) ? ' ' : span));
  return pathWords(withoutCommands).filter((path) =>
    looksLikeFile(path) ? !/^[A-Z][a-z]+\.js$/.test(path) : /^[\w.][\w./-]*\/$/.test(path),
  );
}

/** Template text that nobody filled in. */
export function isPlaceholder(text: string): boolean {
  return (
    /\b(?:TBD|TODO|FIXME|XXX)\b|\?\?\?/.test(text) ||
    /^(?:<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\}|[\s.…_?—-]*|n\/a|none|tbd|todo|placeholder)\.?$/i.test(text.trim())
  );
}

const FILLER = new Set(
  (
    'a an the this that it its to as is be in into of for by with and then on per see above below later same ' +
    'fix fixes fixed do done handle address resolve implement ' +
    'change update amend add append need needs needed required requires new more extra too large big fold folded replan re plan planning owner owned unit ' +
    'current phase phases s spec finding findings issue row task work please now first user confirmed'
  ).split(' '),
);

/** Words that only route a finding or point elsewhere, such as "too large to fold" or "fix it", name no work. */
export function namesNoWork(text: string): boolean {
  return isPlaceholder(text) || !workWords(text).length;
}

/** The words, in lower case, that say something of the work. */
export function workWords(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .replace(/(?<!\S)`?\/(?:plan|review|execute|fold)-\S+(?: \d\S*)?/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !FILLER.has(word) && !/^[fp]?\d+$/.test(word));
}
