/** Class names and written types, in code and in docblocks. */
import { either, generic, library, NOTHING, type Term, UNKNOWN, type Word } from '../../forms';
import type { Node } from '../../node';
import { type Reader, word } from '../../reader';
import { selfType, superValue } from '../classes';

const EMPTY = /^(?:null|void|never|false)$/i;
const LISTS = /^(?:non-empty-)?(?:array|list|iterable)$/;
/** A type in a docblock: it may hold spaces only inside brackets, up to three deep. */
const BRACKETS = String.raw`[<{(](?:[^<>{}()]|[<{(](?:[^<>{}()]|[<{(][^<>{}()]*[>})])*[>})])*[>})]`;
export const DOC_TYPE = String.raw`(?:[^\s<{(*]|${BRACKETS})+`;

export function namespaceOf(text: string): string {
  return /^(?:<\?php)?[ \t]*namespace\s+([\w\\]+)\s*[;{]/m.exec(text)?.[1] ?? '';
}

/** A name without its `$`. */
export function withoutSigil(name: Word): Word {
  return name.text.startsWith('$') ? { text: name.text.slice(1), start: name.start + 1, end: name.end } : name;
}

/** A name with a backslash is a module, whose specifier is its full name. */
export function readClassName(name: Word, reader: Reader): Term {
  const { text } = name;
  if (/^(?:self|static|\$this)$/i.test(text)) return selfType(reader);
  if (text === 'parent') return superValue(reader);
  if (!text.includes('\\')) return reader.name(name, 'type');
  const [head = '', ...rest] = text.split('\\');
  const imported = reader.file.scope.bindings.get(head)?.[0]?.shape().value;
  const own = [namespaceOf(reader.file.text), head === 'namespace' ? '' : head];
  const prefix = !head ? [] : imported?.kind === 'module' ? [imported.specifier] : own;
  // A first name that is not imported may only lack its import.
  return (prefix === own ? reader.quiet() : reader).module(word([...prefix, ...rest].filter(Boolean).join('\\'), name));
}

/** The docblock just before a node. */
export function docOf(node: Node): Node | undefined {
  const siblings = node.parent?.tokens ?? [];
  const before = siblings[siblings.indexOf(node) - 1];
  return before?.type === 'comment' && before.text.startsWith('/**') ? before : undefined;
}

/** The type after a tag such as `@return`, or where a variable is given, after the tag that names it. */
export function docType(doc: Node | undefined, tag: string, reader: Reader, variable?: string): Term | undefined {
  if (!doc) return undefined;
  const tags = doc.text.matchAll(new RegExp(String.raw`@${tag}\s+(${DOC_TYPE})(?:\s+(\$\w+))?`, 'g'));
  const written = [...tags].find((match) => !variable || (match[2] ?? variable) === variable)?.[1];
  return written ? readDocType(written, doc, reader) : undefined;
}

/** Nothing in a docblock is checked, since PHP does not. */
export function readDocType(text: string, doc: Node, reader: Reader): Term {
  const options = splitOutside(text.replace(/^\?/, ''), '|&');
  if (options.length > 1) return either(options.map((option) => readDocType(option, doc, reader)));
  const [only = ''] = options;
  if (only.endsWith('[]')) return library('__list', readDocType(only.slice(0, -2), doc, reader));
  const [, name = '', inner] = /^([\w\\$-]+)(?:<([^]*)>)?$/.exec(only) ?? [];
  const given = inner ? splitOutside(inner, ',').map((one) => readDocType(one, doc, reader)) : [];
  if (EMPTY.test(name)) return NOTHING;
  if (LISTS.test(name)) return library('__list', given.at(-1) ?? UNKNOWN);
  if (!/^(?:[A-Z\\]|self$|static$|\$this$)/.test(name)) return UNKNOWN;
  const type = readClassName(word(name, doc), reader.quiet());
  return given.length ? generic(type, given) : type;
}

function splitOutside(text: string, separators: string): string[] {
  const parts = text.match(new RegExp(`(?:[^<{(${separators}]|${BRACKETS})+`, 'g')) ?? [];
  return parts.map((part) => part.trim());
}

/** A docblock counts where the code's own type says little. */
export function typeOrDoc(written: Node | undefined, documented: () => Term | undefined, reader: Reader): Term {
  const type = reader.read(written);
  const saysLittle = !written || /^\??(?:array|iterable|mixed|object|\w*Collection)$/.test(written.text);
  return (saysLittle && documented()) || type;
}

export function primitiveType({ text }: Node): Term {
  return EMPTY.test(text) ? NOTHING : UNKNOWN;
}
