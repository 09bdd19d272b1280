import { type Binding, declared, library, type Parameter, type Shape, type Term, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import { type Reader, type Rules, word } from '../../reader';
import { ANY_PARAMETERS, bracketed } from '../classes';

/** Annotations of Lombok and its like, which add members or constructors at compile time. */
const GENERATES =
  /@(?:lombok\.[\w.]+|Data|Getter|Setter|With|\w*Builder|\w+ArgsConstructor|Slf4j|X?Log\w*|CommonsLog|Delegate|FieldNameConstants|UtilityClass|StandardException)\b/;
const OBJECT_METHODS = new Set(['equals', 'hashCode', 'toString', 'clone']);
const IMPLIED_BASES: Readonly<Record<string, string>> = {
  enum_declaration: 'Enum',
  annotation_type_declaration: 'Annotation',
};

export const declarationRules: Rules = {
  'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration'(
    node,
    reader,
  ) {
    reader.declare('type', node.child('name'), node, (inner, binding) => typeShape(node, inner, binding));
  },
  'method_declaration constructor_declaration annotation_type_element_declaration'(node, reader) {
    reader.declare('function', node.child('name'), node, (inner) => methodShape(node, inner));
  },
  'compact_constructor_declaration static_initializer'(node, reader) {
    reader.defer(node, () => reader.read(node.find('block', 'constructor_body')));
  },
  'field_declaration constant_declaration'(node, reader) {
    const common = reader.defer(node, () => ({ marks: marksOf(node, reader), type: reader.read(node.child('type')) }));
    for (const declarator of node.fields('declarator')) {
      const value = declarator.child('value');
      if (value) reader.defer(value, () => reader.read(value));
      reader.declare('value', declarator.child('name'), node, () => ({
        ...common(),
        type: withDimensions(declarator, common().type),
        bodySpan: value?.type === 'array_initializer' ? bracketed(value) : undefined,
      }));
    }
  },
  enum_constant(node, reader) {
    const owner = reader.scope.container;
    const type = owner ? declared(owner) : UNKNOWN;
    reader.declare('value', node.child('name'), node, (inner) => {
      const [list, body] = [node.child('arguments'), node.child('body')];
      if (list) readCall(type, list, inner);
      if (body) anonymousClass(body, type, inner);
      return { type };
    });
  },
};

export function readCall(callee: Term, list: Node, reader: Reader): Term {
  const given = list.children.map((argument) => ({ value: reader.read(argument) }));
  return reader.call(callee, list, given);
}

/** `int a[]` is an array, whatever stands before it. */
export function withDimensions(declarator: Node, type: Term): Term {
  return declarator.child('dimensions') ? UNKNOWN : type;
}

export function anonymousClass(body: Node, base: Term, reader: Reader): Binding {
  return reader.declare('type', undefined, body, (inner) => ({ bases: [base], members: membersOf(body, inner).scope }));
}

function marksOf(node: Node, reader: Reader): string[] {
  const modifiers = node.find('modifiers');
  reader.read(modifiers);
  return modifiers?.tokens.map(({ text }) => text) ?? [];
}

function bindTypeParameters(node: Node, reader: Reader): void {
  for (const parameter of node.child('type_parameters')?.children ?? []) {
    const bases = reader.readAll(parameter.find('type_bound')?.children);
    reader.bind('type-parameter', parameter.find('type_identifier'), { bases });
  }
}

function membersOf(body: Node | undefined, reader: Reader): Reader {
  const members = reader.nested('members');
  members.readAll(body?.children);
  return members;
}

function typeShape(node: Node, reader: Reader, binding: Binding): Shape {
  const [body, components] = [node.child('body'), node.child('parameters')];
  const marks = marksOf(node, reader);
  bindTypeParameters(node, reader);
  const lists = node.all('super_interfaces', 'extends_interfaces').flatMap(({ children }) => children);
  const written = [node.child('superclass'), ...lists].flatMap((list) => list?.children ?? []);
  const bases = reader.readAll(written);
  reader.imply('this', declared(binding));
  reader.imply('super', (node.child('superclass') && bases[0]) ?? UNKNOWN);
  const members = membersOf(body, reader);
  const isInterface = /^(?:interface|annotation)/.test(node.type);
  const isAbstract = isInterface || marks.includes('abstract');
  const hasBodies = body?.all('enum_constant').some((constant) => constant.child('body'));
  if (!isAbstract && !hasBodies)
    for (const [index, name] of written.entries()) reader.conforms(name, declared(binding), bases[index] ?? UNKNOWN);
  const isOpen = GENERATES.test(node.text) && /\blombok\b/.test(reader.file.text);
  const isDefaulted = !isInterface && !members.scope.bindings.has(binding.name);
  const own = components ? componentsOf(components, members) : isDefaulted ? [] : undefined;
  const implied = IMPLIED_BASES[node.type];
  return {
    ...{ marks, isAbstract, isOpen, members: members.scope, bodySpan: bracketed(body) },
    bases: implied ? [...bases, library(implied, declared(binding))] : bases,
    parameters: isOpen ? ANY_PARAMETERS : own,
    delegates: isInterface ? onlyAbstractMethod(body, binding) : undefined,
  };
}

/** A lambda can stand for an interface with one such method. */
function onlyAbstractMethod(body: Node | undefined, { children }: Binding): Term[] {
  const [only, ...others] = body?.all('method_declaration').filter((method) => !method.child('body')) ?? [];
  return others.length ? [] : children.filter(({ start }) => start === only?.start).map(declared);
}

/** Each is a field, an accessor and a parameter of the constructor. */
function componentsOf(list: Node, members: Reader): Parameter[] {
  const parameters = parametersOf(list, members);
  for (const { name } of parameters) {
    const field = members.scope.bindings.get(name)?.at(-1);
    if (field) members.generate('function', word(name, field), { type: field.shape().type, parameters: [] });
  }
  return parameters;
}

function methodShape(node: Node, reader: Reader): Shape {
  const [list, body] = [node.child('parameters'), node.child('body')];
  const marks = marksOf(node, reader);
  bindTypeParameters(node, reader);
  reader.read(node.find('throws'));
  const isRequired = node.type === 'method_declaration' && !body && !marks.includes('native');
  return {
    marks,
    parameters: parametersOf(list, reader),
    type: withDimensions(node, reader.read(node.child('type'))),
    isAbstract: isRequired && !OBJECT_METHODS.has(node.child('name')?.text ?? ''),
    run: reader.body(body, () => reader.read(body)),
    parameterSpan: bracketed(list),
    bodySpan: bracketed(body),
  };
}

function parametersOf(list: Node | undefined, reader: Reader): Parameter[] {
  return (list?.all('formal_parameter', 'spread_parameter') ?? []).map((parameter): Parameter => {
    marksOf(parameter, reader);
    const rest = parameter.find('variable_declarator');
    const name = (rest ?? parameter).child('name');
    const type = withDimensions(parameter, reader.read(parameter.child('type') ?? rest?.previous));
    reader.bind('variable', name, { type: rest ? library('__array', type) : type });
    return { name: name?.text ?? '', type, rest: rest && 'positional' };
  });
}
