import { extensionOf } from '../base/languages';
import type { Span } from '../base/text-edit';
import { readCode, wordOffsets } from '../codebase/lexical';
import type { Declaration } from '../semantics/outline';
import { wordsOf } from './hosts';
import { indentationAt, join, reindented, splice } from './mapped-text';
import type { FileText, WorkFile } from './work-file';
import { DIALECTS } from './wrappers';

const INDENT = '    ';
const MOST_TRIES = 3;
const COMPONENTS = /^(?:vue|svelte|astro)$/;

const point = (at: number): Span => ({ start: at, end: at });

/** Code that starts at the margin, moved to an indentation. Its first line gets none. */
export function indented(code: FileText, indentation: string): FileText {
  return reindented(code, { start: 0, end: code.text.length }, indentation);
}

export function joinLines(parts: readonly FileText[], separator = '\n'): FileText {
  return join(...parts.flatMap((part, index) => (index ? [separator, part] : [part])));
}

/** Code inside a template such as `fn f() {\n%\n}`. */
export function wrapped(template: string, code: FileText): FileText {
  const [before = '', after = ''] = template.split('%');
  return join(before, indented(code, /[ \t]*$/.exec(before)?.[0] ?? ''), after);
}

export function addImports(file: WorkFile, code: FileText): boolean {
  const { imports, preamble, declarations } = file.outline();
  const last = [...preamble, ...imports].sort((a, b) => a.end - b.end).at(-1);
  const at = last?.end ?? (COMPONENTS.test(extensionOf(file.path)) ? declarations[0]?.start : 0) ?? 0;
  return file.tryEach([splice(file.content, point(at), ...(last ? ['\n', code] : [code, '\n']))]);
}

export function addAtTopLevel(file: WorkFile, code: FileText): boolean {
  const { imports, declarations } = file.outline();
  // The top level of a C# file is inside the braces of its namespace.
  const [only, another] = file.language === 'c-sharp' ? declarations : [];
  if (only?.kind === 'module' && !another && !/^\s*namespace /m.test(code.text)) return addMembers(file, only, [code]);
  const ends = COMPONENTS.test(extensionOf(file.path)) ? [...imports, ...declarations].map(({ end }) => end) : [];
  const at = ends.length ? Math.max(...ends) : file.content.text.length;
  return file.tryEach([splice(file.content, point(at), '\n', code, '\n')]);
}

function innerIndentation(text: string, { start, body }: Declaration): string {
  const first = body ? body.start + text.slice(body.start, body.end).search(/\S/) : -1;
  const isOnOwnLine = body && first >= body.start && text.slice(start, first).includes('\n');
  return isOnOwnLine ? indentationAt(text, first) : indentationAt(text, start) + INDENT;
}

function endOfBody(text: string, { body, end }: Declaration): number {
  return body ? body.start + text.slice(body.start, body.end).trimEnd().length : end;
}

/** Members go last. Where they need commas between them, they go first, which takes no comma after the old ones. */
export function addMembers(file: WorkFile, type: Declaration, members: readonly FileText[]): boolean {
  const { text } = file.content;
  const indentation = innerIndentation(text, type);
  const lines = (ending: string): (FileText | string)[] =>
    members.flatMap((member) => [`\n${indentation}`, indented(member, indentation), ending]);
  const end = point(endOfBody(text, type));
  return file.tryEach([
    splice(file.content, end, ...lines(''), text[end.start] === '}' ? '\n' : ''),
    splice(file.content, point(type.body?.start ?? type.end), ...lines(',')),
    splice(file.content, end, ...lines(';')),
  ]);
}

/** Statements go where all the locals that they use have been declared, in a block of their own. */
export function addStatements(file: WorkFile, host: Declaration, code: FileText): boolean {
  const { text } = file.content;
  const indentation = innerIndentation(text, host);
  const end = endOfBody(text, host);
  if (DIALECTS[file.language].isIndented)
    return file.tryEach([splice(file.content, point(end), `\n${indentation}`, indented(code, indentation))]);
  const block = join(`\n${indentation}{\n${indentation}`, indented(code, indentation), `\n${indentation}}\n`);
  return file.tryEach(
    (function* versions(): Generator<FileText> {
      for (const at of placesAfterLocals(file, host, code.text)) yield splice(file.content, point(at), block);
      yield splice(file.content, point(end), block);
      yield splice(file.content, point(end), ';', block);
    })(),
  );
}

/** The ends of the first statements after the point at which the host has said every value that the code reads from. */
function placesAfterLocals({ content, language }: WorkFile, { start, body }: Declaration, code: string): number[] {
  if (!body) return [];
  const bare = readCode(content.text.slice(start, body.end), language).bare();
  const own = readCode(code, language);
  const roots = wordsOf(own.bare().replace(/(?:\.|->|::)\s*\w+|\b\w+(?!\w|\??\.|->)/g, ' '));
  const firsts = [...roots]
    .filter((root) => own.declarationOf(root) === undefined)
    .flatMap(
      (root) =>
        wordOffsets(bare, root).find(
          (at) => bare[at - 1] !== '.' && !/^\??\.|^->/.test(bare.slice(at + root.length, at + root.length + 2)),
        ) ?? [],
    );
  const from = Math.max(0, ...firsts);
  if (from < body.start - start) return [];
  const ending = language === 'go' ? /(?:\) \{|[\w)}])[ \t]*$/gm : /(?:;|\) \{|=> \{)[ \t]*$/gm;
  return Array.from(
    bare.slice(from).matchAll(ending),
    ({ 0: mark, index }) => start + from + index + mark.length,
  ).slice(0, MOST_TRIES);
}
