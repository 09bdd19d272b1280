import { extensionOf } from '../../base/languages';
import type { Span } from '../../base/text-edit';

const COMPONENT_EXTENSIONS = new Set(['vue', 'svelte', 'astro']);
const COMMENT_OR_SCRIPT = /<!--[^]*?-->|<script\b((?:"[^"]*"|'[^']*'|[^>"'])*)(?<!\/)>([^]*?)<\/script\s*>/dgi;
const FRONT_MATTER = /^\s*---([^]*?)^---/dm;
const DATA_TYPE = /\btype=["']?(?!module|text\/(?:java|type)script)\w/i;

/** A Vue, Svelte or Astro file: markup with scripts in it. */
export function isComponent(path: string): boolean {
  return COMPONENT_EXTENSIONS.has(extensionOf(path));
}

/** The file's code. A component's markup becomes blanks, so every offset and line stays what it was. */
export function scriptOf(path: string, text: string): string {
  if (!isComponent(path)) return text;
  let code = '';
  for (const { start, end } of scriptSpans(path, text))
    code += blank(text.slice(code.length, start)) + text.slice(start, end);
  return code + blank(text.slice(code.length));
}

function scriptSpans(path: string, text: string): Span[] {
  const hasFrontMatter = extensionOf(path) === 'astro' && text.trimStart().startsWith('---');
  const frontMatter = hasFrontMatter ? FRONT_MATTER.exec(text)?.indices?.[1] : undefined;
  const scripts = [...text.matchAll(COMMENT_OR_SCRIPT)]
    .filter((match) => match.index >= (frontMatter?.[1] ?? 0) && !DATA_TYPE.test(match[1] ?? ''))
    .map((match) => match.indices?.[2]);
  return [frontMatter, ...scripts].flatMap((range) => (range ? [{ start: range[0], end: range[1] }] : []));
}

function blank(markup: string): string {
  return markup.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}
