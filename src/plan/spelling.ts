import type { Span } from '../base/text-edit';
import { unescaped } from './escapes';
import type { Block, Cell, Item, Quoting } from './item';
import { normalizePath } from './path-syntax';
import type { Plan } from './plan';
import { scanTokens } from './tokens';

const MARKDOWN_MARK = /[\\*[\]<]|(?<![\p{L}\p{N}_])_+|_+(?![\p{L}\p{N}_])/gu;
const ENDS_PLAIN_SCALAR = /:(?:\s|$)|\s#/;
const YAML_INDICATOR = /^[-?:,[\]{}#&*!|>'"%@`]/;

/**
 * The source text that says `value` in place of `at`, in the escaping of that place and the manner of what stands there.
 * A path is given with forward slashes. Undefined where the place cannot hold the value.
 */
export function spelledAt(plan: Plan, item: Item, at: Span, value: string): string | undefined {
  if (/\p{Cc}/u.test(value)) return undefined;
  const part = item.cells?.find(({ start, end }) => start <= at.start && at.end <= end) ?? item;
  const old = plan.text.slice(at.start, at.end);
  if (part.quoting) {
    const plain = withSlashesOf(unescaped(old, part.quoting).text, value);
    return inScalar(part.quoting, plain, old, { opens: at.start === part.start, closes: at.end === part.end });
  }
  if (item.shape === 'code') return withSlashesOf(old, value);
  const isPath = item.references.some(({ kind, start }) => kind === 'path' && start === at.start);
  const place = placeIn(part, at);
  // An `@` before a path asks an agent to read the file, and is no part of the path.
  const path = normalizePath(old.startsWith('@') ? value.slice(1) : value);
  if (isPath && place === 'link') {
    const address = value.replace(/[\s%#()<>'"]/g, percentEncoded);
    return readsAs(`[it](${address})`, path) ? address : undefined;
  }
  const plain = withSlashesOf(old, value);
  const inCodeSpan = !isPath || readsAs(`\`${plain}\``, path) ? plain : undefined;
  if (place === 'code') return inCodeSpan;
  const inProse = plan.form === 'markdown' ? inMarkdown(plain, old) : plain;
  // Prose does not show where a path with a space or a bracket ends.
  return !isPath || readsAs(unescaped(inProse).text, path) ? inProse : inCodeSpan && `\`${inCodeSpan}\``;
}

function placeIn(part: Block | Cell, at: Span): 'code' | 'link' | 'prose' {
  const { text, sourceOffset } = unescaped(part.text);
  const token = scanTokens(text).find(({ end }) => part.start + sourceOffset(end) > at.start);
  if (!token || part.start + sourceOffset(token.start) >= at.start) return 'prose';
  const before = part.text.slice(sourceOffset(token.start), at.start - part.start);
  if (before.startsWith('[') && before.endsWith('](')) return 'link';
  return /^\[?`/.test(before) ? 'code' : 'prose';
}

function readsAs(text: string, path: string): boolean {
  return scanTokens(text)[0]?.path?.path === path;
}

/** Backslashes where the old path has them, unless one would then read as an escape. */
function withSlashesOf(old: string, path: string): string {
  const backslashed = path.replaceAll('/', '\\');
  const isWindows = /\\[^_*[\]()-]/.test(old) && !old.includes('/');
  return isWindows && !/\\[^\p{L}\p{N}.]/u.test(backslashed) ? backslashed : path;
}

/** A Windows path that was written with single backslashes gets no escapes, which could not be told from them. */
function inMarkdown(text: string, old: string): string {
  if (text.includes('\\') && !old.includes('\\\\')) return text;
  const marks = old.includes('\\_') ? new RegExp(`_|${MARKDOWN_MARK.source}`, 'gu') : MARKDOWN_MARK;
  return text.replace(marks, (run) => run.replace(/./g, '\\$&'));
}

function percentEncoded(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');
}

function inScalar(
  quoting: Quoting,
  text: string,
  old: string,
  { opens, closes }: { opens: boolean; closes: boolean },
): string | undefined {
  if (quoting === 'block') return text;
  if (quoting === 'single') return text.replaceAll("'", "''");
  const quoted = JSON.stringify(text);
  if (quoting === 'double') return quoted.slice(1, -1).replaceAll('/', old.includes('\\/') ? '\\/' : '/');
  const needsQuotes =
    ENDS_PLAIN_SCALAR.test(text) ||
    text.startsWith('#') ||
    (opens && YAML_INDICATOR.test(text)) ||
    (quoting === 'flow' && /[,[\]{}]/.test(text));
  if (!needsQuotes) return text;
  return opens && closes ? quoted : undefined;
}
