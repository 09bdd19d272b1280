/** Names, written types, calls and object creation. */
import { type Argument, generic, instance, type Role, type Term, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import type { Reader } from '../../reader';

/** A name, perhaps with type arguments, by itself or as a member of `owner`. */
export function readName(node: Node | undefined, role: Role, reader: Reader, owner?: Term): Term {
  if (!node || (!owner && /^(?:_|dynamic|nint|nuint|var)$/.test(node.text))) return UNKNOWN;
  if (node.type !== 'generic_name') return owner ? reader.member(owner, node, { role }) : reader.name(node, role);
  const given = node.find('type_argument_list')?.children.map((one) => readTypeOf(one, reader)) ?? [];
  const base = readName(node.children[0], role, reader, owner);
  if (base.kind === 'name') base.isGeneric = true;
  return generic(base, given);
}

export function readTypeOf(node: Node | undefined, reader: Reader): Term {
  return node?.type === 'identifier' || node?.type === 'generic_name'
    ? readName(node, 'type', reader)
    : reader.read(node);
}

export function readCall(callee: Term, list: Node, reader: Reader): Term {
  const given = list.children.map((argument): Argument => ({
    name: argument.child('name'),
    value: reader.read(argument.children.at(-1)),
  }));
  return reader.call(callee, list, given);
}

/** A value whose type is written beside it, which is what `new()` makes. */
export function readValueOf(value: Node | undefined, type: Node | undefined, reader: Reader): Term {
  if (value?.type !== 'implicit_object_creation_expression') return reader.read(value);
  return readCreation(value, readTypeOf(type, reader.quiet()), reader);
}

export function readCreation(node: Node, type: Term, reader: Reader): Term {
  const [list, initializer] = [node.find('argument_list'), node.find('initializer_expression')];
  if (list) readCall(type, list, reader);
  else reader.call(type, node, []);
  if (initializer) reader.record(type, initializer, fieldsOf(initializer, reader), true);
  return instance(type);
}

function fieldsOf(initializer: Node, reader: Reader): Argument[] {
  return initializer.children.map((element): Argument => {
    const [left, right] = [element.child('left'), element.child('right')];
    if (element.type !== 'assignment_expression') return { value: reader.read(element) };
    const name = left?.type === 'identifier' ? left : undefined;
    if (right?.type === 'initializer_expression') fieldsOf(right, reader);
    return { name, value: right?.type === 'initializer_expression' ? UNKNOWN : reader.read(right) };
  });
}
