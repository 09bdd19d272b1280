import { either, generic, NOTHING, type Term, tuple, typeAround, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import type { Reader } from '../../reader';

/** They say something about the type in their first place, and have its members. */
const QUALIFIERS = new Set(['Optional', 'Annotated', 'ClassVar', 'Final', 'Required', 'NotRequired', 'Mapped']);

export function readAnnotation(node: Node | undefined, reader: Reader): Term {
  if (!node) return UNKNOWN;
  const all = (nodes: readonly Node[]): Term[] => nodes.map((one) => readAnnotation(one, reader));
  switch (node.type) {
    case 'type':
    case 'parenthesized_expression':
    case 'binary_operator':
    case 'union_type':
      return either(all(node.children));
    case 'member_type':
      return reader.member(readAnnotation(node.children[0], reader), node.children[1]);
    case 'string': {
      // A quoted type is never evaluated, so a name in it may well have no import.
      const content = node.find('string_content');
      return readAnnotation(content && reader.parsePart(content, '(', ')'), reader.quiet());
    }
    case 'generic_type':
    case 'subscript':
      return readSubscripted(node, reader);
    default: {
      const term = reader.read(node);
      const owner = /^(?:\w+\.)?Self$/.test(node.text) ? typeAround(reader.scope) : undefined;
      return owner ? { kind: 'self', type: owner } : term;
    }
  }
}

function readSubscripted(node: Node, reader: Reader): Term {
  const [head, ...rest] = node.children;
  const written = node.find('type_parameter')?.children ?? rest;
  const base = reader.read(head);
  const name = head?.text.replace(/.*\./, '') ?? '';
  if (name === 'Literal') return either([UNKNOWN, ...reader.readAll(written)]);
  const parts = written.map((one, index) =>
    name === 'Annotated' && index > 0 ? reader.read(one) : readAnnotation(one, reader),
  );
  if (QUALIFIERS.has(name)) return parts[0] ?? NOTHING;
  if (name === 'Union') return either(parts);
  if (name.toLowerCase() === 'tuple' && written.at(-1)?.text !== '...') return tuple(parts);
  return name.toLowerCase() === 'type' ? UNKNOWN : generic(base, parts);
}
