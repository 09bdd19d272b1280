import { type Binding, declared, library, type Parameter, type Shape, type Term, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import type { Reader, Rules } from '../../reader';
import { ANY_PARAMETERS, bracketed } from '../classes';
import { readCall, readTypeOf, readValueOf } from './calls';

const OBJECT_METHODS = new Set(['Equals', 'GetHashCode', 'ToString']);

export const declarationRules: Rules = {
  namespace_declaration(node, reader) {
    reader.declare('module', node.child('name'), node, (inner) => {
      const members = inner.nested('module');
      members.readAll(node.child('body')?.children);
      return { members: members.scope, bodySpan: bracketed(node.child('body')) };
    });
  },
  'class_declaration struct_declaration interface_declaration record_declaration enum_declaration'(node, reader) {
    reader.declare('type', node.child('name'), node, (inner, binding) => typeShape(node, inner, binding));
  },
  delegate_declaration(node, reader) {
    reader.declare('type', node.child('name'), node, (inner) => {
      bindTypeParameters(node, inner);
      const signature = inner.declare('function', undefined, node, (own) => methodShape(node, own));
      return { delegates: [declared(signature)], isOpen: true, isOptional: true };
    });
  },
  'method_declaration constructor_declaration local_function_statement'(node, reader) {
    reader.declare('function', node.child('name'), node, (inner) => {
      bindTypeParameters(node, inner);
      return methodShape(node, inner);
    });
  },
  'operator_declaration conversion_operator_declaration destructor_declaration indexer_declaration'(node, reader) {
    reader.declare('function', undefined, node, (inner) => {
      readAccessors(node, inner);
      return methodShape(node, inner);
    });
  },
  'property_declaration event_declaration'(node, reader) {
    reader.declare('value', node.child('name'), node, (inner) => {
      const type = readTypeOf(node.child('type'), inner);
      readAccessors(node, inner, type);
      const hasCode = node.child('value') ?? node.child('accessors')?.children.find((one) => one.child('body'));
      return { ...fieldShape(node, inner), type, isAbstract: !hasCode && isRequired(node, inner) };
    });
  },
  'field_declaration event_field_declaration'(node, reader) {
    const declaration = node.find('variable_declaration');
    const type = reader.defer(node, () => readTypeOf(declaration?.child('type'), reader));
    for (const declarator of declaration?.all('variable_declarator') ?? []) {
      reader.defer(declarator, () => readValueOf(declarator.children[1], declaration?.child('type'), reader));
      reader.declare('value', declarator.child('name'), node, () => ({ ...fieldShape(node, reader), type: type() }));
    }
  },
  enum_member_declaration(node, reader) {
    const owner = reader.scope.container;
    reader.declare('value', node.child('name'), node, (inner) => {
      inner.read(node.child('value'));
      return { type: owner && declared(owner) };
    });
  },
};

function marksOf(node: Node): string[] {
  return node.all('modifier', 'attribute_list').map(({ text }) => text);
}

function fieldShape(node: Node, reader: Reader): Shape {
  const marks = marksOf(node);
  return { marks, isOptional: !marks.includes('required') || reader.file.text.includes('SetsRequiredMembers') };
}

/** Whether a member with no code must be provided by whoever implements its type. */
function isRequired(node: Node, reader: Reader): boolean {
  const marks = marksOf(node);
  const isInInterface = node.parent?.parent?.type === 'interface_declaration' && !marks.includes('static');
  return (isInInterface || marks.includes('abstract')) && !OBJECT_METHODS.has(reader.scope.container?.name ?? '');
}

function readAccessors(node: Node, outer: Reader, type?: Term): void {
  outer.defer(node, () => {
    const reader = outer.nested();
    for (const name of ['value', 'field']) reader.imply(name, { kind: 'instance', type: type ?? UNKNOWN });
    readValueOf(node.child('value'), node.child('type'), outer);
    for (const accessor of node.child('accessors')?.children ?? []) reader.read(accessor.child('body'));
  });
}

function bindTypeParameters(node: Node, reader: Reader): void {
  const clauses = node.all('type_parameter_constraints_clause');
  for (const parameter of node.find('type_parameter_list')?.children ?? []) {
    const name = parameter.child('name');
    const constraints = clauses.find(({ children }) => children[0]?.text === name?.text)?.children ?? [];
    const bases = reader.readAll(constraints.flatMap((one) => one.child('type') ?? []));
    // An override repeats none of its constraints.
    reader.bind('type-parameter', name, { bases, isOpen: !bases.length });
  }
}

function typeShape(node: Node, reader: Reader, binding: Binding): Shape {
  const [body, primary, marks] = [node.child('body'), node.find('parameter_list'), marksOf(node)];
  const isEnum = node.type === 'enum_declaration';
  bindTypeParameters(node, reader);
  const list = isEnum ? [] : (node.find('base_list')?.children ?? []);
  const written = list.filter(({ type }) => type !== 'argument_list').map((one) => one.child('type') ?? one);
  const bases = written.map((name) => readTypeOf(name, reader));
  const parameters = primary && parametersOf(primary, reader);
  reader.imply('this', declared(binding));
  reader.imply('base', bases[0] ?? UNKNOWN);
  const members = reader.nested('members');
  members.readAll(body?.children);
  const passed = list[0]?.find('argument_list') ?? list.find(({ type }) => type === 'argument_list');
  if (passed) readCall(bases[0] ?? UNKNOWN, passed, members);
  const isRecord = node.type === 'record_declaration';
  for (const [index, parameter] of isRecord ? (primary?.all('parameter') ?? []).entries() : [])
    members.generate('value', parameter.child('name'), { type: parameters?.[index]?.type, isOptional: true });
  const isAbstract = node.type === 'interface_declaration' || marks.includes('abstract');
  if (!isAbstract)
    for (const [index, name] of written.entries()) reader.conforms(name, declared(binding), bases[index] ?? UNKNOWN);
  const isStruct = node.find('struct') !== undefined;
  const constructors = members.scope.bindings.get(binding.name) ?? [];
  const isDefaulted = constructors.every((one) => one.shape().marks?.includes('static'));
  const own = isStruct
    ? (parameters ?? []).map((one) => ({ ...one, isOptional: true }))
    : (parameters ?? (isDefaulted ? [] : undefined));
  // A source generator or a designer may write another part.
  const isOpen = marks.includes('partial');
  return {
    ...{ marks, isAbstract, isOpen, members: members.scope, bodySpan: bracketed(body) },
    parameterSpan: bracketed(primary),
    ...{ isRecord: true, isOptional: true, parameters: isOpen ? ANY_PARAMETERS : own },
    bases: isEnum ? [library('Enum')] : isRecord ? [...bases, library('__record')] : bases,
  };
}

function methodShape(node: Node, reader: Reader): Shape {
  const [list, body] = [node.child('parameters'), node.child('body')];
  const initializer = node.find('constructor_initializer');
  const [keyword, passed] = [initializer?.find('this', 'base'), initializer?.find('argument_list')];
  const parameters = parametersOf(list, reader);
  if (keyword && passed) readCall(reader.quiet().name(keyword), passed, reader);
  const isExtension = list?.children[0]?.all('modifier').some(({ text }) => text === 'this');
  return {
    parameters,
    marks: [...marksOf(node), ...(isExtension ? ['this'] : [])],
    type: readTypeOf(node.child('returns') ?? node.child('type'), reader),
    isAbstract: !body && isRequired(node, reader),
    run: reader.body(body, () => reader.read(body)),
    parameterSpan: bracketed(list),
    bodySpan: bracketed(body),
  };
}

/** The grammar leaves the type and name of a `params` parameter loose in the list. */
function parametersOf(list: Node | undefined, reader: Reader): Parameter[] {
  return [...(list?.all('parameter') ?? []), ...(list?.child('name') ? [list] : [])].map((parameter): Parameter => {
    const [name, type] = [parameter.child('name'), readTypeOf(parameter.child('type'), reader)];
    reader.bind('variable', name, { type });
    const isRest = parameter === list || parameter.text.startsWith('params ');
    const isOptional = parameter.find('=') !== undefined || /^\[Optional\b/.test(parameter.text);
    return { name: name?.text ?? '', type, isOptional, rest: isRest ? 'positional' : undefined };
  });
}
