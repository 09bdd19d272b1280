import type { Span } from '../../../../base/text-edit';
import { library, type Parameter, type Shape, tuple, UNKNOWN } from '../../forms';
import { inside, type Node } from '../../node';
import type { Reader } from '../../reader';
import { refuseBareTest } from './refusals';

/** With its keyword, unless it is one of a group. */
export function wholeOf(spec: Node): Span {
  return spec.parent && !spec.parent.find('(') && spec.parent.type !== 'ERROR' ? spec.parent : spec;
}

export function declareType(node: Node, reader: Reader): undefined {
  const type = node.child('type');
  const isAlias = node.type === 'type_alias';
  const binding = reader.declare(isAlias ? 'alias' : 'type', node.child('name'), wholeOf(node), (inner) => {
    bindTypeParameters(node, inner);
    if (isAlias) return { type: inner.read(type) };
    if (type?.type === 'struct_type' || type?.type === 'interface_type') return typeShape(type, inner);
    return { delegates: [inner.read(type)] };
  });
  reader.claims(binding);
}

export function typeShape(node: Node, reader: Reader): Shape {
  const members = reader.nested('members');
  const list = node.find('field_declaration_list') ?? node;
  const bases = reader.readAll(list.all('type_elem'));
  members.readAll(list.all('method_elem'));
  for (const field of list.all('field_declaration')) {
    const [names, type] = [field.fields('name'), field.child('type')];
    const typeOf = reader.defer(field, () => reader.read(type));
    const embedded = names.length ? undefined : lastTypeName(type);
    if (embedded) bases.push(typeOf());
    for (const one of embedded ? [embedded] : names) members.declare('value', one, field, () => ({ type: typeOf() }));
  }
  const isRecord = node.type === 'struct_type';
  const bodySpan = inside({ start: list.find('{')?.start ?? list.start, end: list.end });
  return { members: members.scope, bases, isRecord, isAbstract: !isRecord, bodySpan };
}

function lastTypeName(type: Node | undefined): Node | undefined {
  if (!type || type.type === 'type_identifier') return type;
  return lastTypeName(type.child('name') ?? type.child('type') ?? type.children[0]);
}

function bindTypeParameters(node: Node, reader: Reader): void {
  for (const parameter of node.child('type_parameters')?.children ?? []) {
    const bases = [reader.read(parameter.child('type'))];
    for (const one of parameter.fields('name')) reader.bind('type-parameter', one, { bases });
  }
}

export function declareFunction(node: Node, reader: Reader): undefined {
  const receiver = node.child('receiver')?.children[0];
  const owner = lastTypeName(receiver?.child('type'))?.text;
  const describe = (inner: Reader): Shape => {
    bindTypeParameters(node, inner);
    if (!receiver) return { ...signature(node, inner), isAbstract: node.type === 'method_elem' };
    const type = receiver.child('type');
    const typeArguments = (type?.type === 'pointer_type' ? type.children[0] : type)?.child('type_arguments');
    for (const one of typeArguments?.children ?? []) inner.bind('type-parameter', one, { isOpen: true });
    const extended = inner.read(type);
    inner.bind('variable', receiver.child('name'), { type: extended }, node.child('body')?.start);
    return { ...signature(node, inner), extended, hasReceiver: true };
  };
  reader.claims(reader.declare('function', node.child('name'), node, describe, { owner }));
  refuseBareTest(node, reader);
}

export function signature(node: Node, reader: Reader): Shape {
  const [list, result, body] = [node.child('parameters'), node.child('result'), node.child('body')];
  const visibleFrom = body?.start ?? node.end;
  const parameters = parametersOf(list, reader, visibleFrom);
  const results =
    result?.type === 'parameter_list'
      ? parametersOf(result, reader, visibleFrom).map(({ type }) => type ?? UNKNOWN)
      : reader.readAll(result && [result]);
  return {
    parameters,
    type: results.length === 1 ? results[0] : tuple(results),
    run: reader.body(body, () => reader.read(body)),
    parameterSpan: list && inside(list),
    bodySpan: body && inside(body),
  };
}

function parametersOf(list: Node | undefined, reader: Reader, visibleFrom: number): Parameter[] {
  return (list?.children ?? []).flatMap((parameter): Parameter[] => {
    const type = reader.read(parameter.child('type'));
    const rest = parameter.type === 'parameter_declaration' ? undefined : 'positional';
    const names = parameter.fields('name');
    for (const one of names)
      reader.bind('variable', one, { type: rest ? library('__slice', type) : type }, visibleFrom);
    const isPointer = parameter.child('type')?.type === 'pointer_type';
    return (names.length ? names : [parameter]).map(({ text }) => ({ name: text, type, rest, isPointer }));
  });
}
