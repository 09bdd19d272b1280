import { cached } from '../../../../base/collections';
import { declared, either, generic, instance, library, primitive, type Role, type Term, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import { nothing, type Reader, type Rule, type Rules, scoped, skip, transparent, word } from '../../reader';
import { conditional, readLambda, superValue, thisValue } from '../classes';
import { anonymousClass, declarationRules, readCall, withDimensions } from './declarations';

/** A class with its package. In an expression, only a usual first name tells it from a chain of fields. */
const QUALIFIED_TYPE = /^(?:[a-z_]\w*\.)+[A-Z]\w*$/;
const QUALIFIED_VALUE = /^(?:javax?|jakarta|org|com|net|io|(?:\w+\.){2}\w+)\.(?:[a-z_]\w*\.)*[A-Z]\w*[a-z]\w*$/;

const variable: Rule = (node, reader) => {
  bindLocal(
    node,
    node.child('type'),
    reader.read(node.child('value') ?? (node.child('name') ? undefined : node.children[0])),
    reader,
  );
};

export const rules: Rules = {
  ...declarationRules,
  package_declaration: (node, reader) => reader.preamble(node),
  import_declaration: readImport,
  'module_declaration break_statement continue_statement': skip,
  labeled_statement: (node, reader) => void reader.readAll(node.children.slice(1)),
  'annotation marker_annotation'(node, reader) {
    readPath(node.child('name'), reader);
    reader.read(node.child('arguments'));
  },
  element_value_pair: (node, reader) => reader.read(node.child('value')),

  identifier: (node, reader) => readName(node, reader, 'value'),
  'type_identifier scoped_type_identifier scoped_identifier': readPath,
  generic_type: (node, reader) =>
    generic(reader.read(node.children[0]), reader.readAll(node.find('type_arguments')?.children)),
  wildcard: (node, reader) => (node.find('extends') ? reader.read(node.children.at(-1)) : undefined),
  array_type: (node, reader) => arrayOf(reader.read(node.child('element')), node),
  'annotated_type parenthesized_expression': transparent,
  catch_type: (node, reader) => either(reader.readAll(node.children)),

  null_literal: nothing,
  string_literal: () => primitive('string'),
  'integral_type floating_point_type decimal_integer_literal decimal_floating_point_literal': () => primitive('number'),
  'boolean_type true false': () => primitive('boolean'),
  this: (_, reader) => thisValue(reader),
  super: (_, reader) => superValue(reader),
  class_literal: (node, reader) => instance(library('Class', reader.read(node.children[0]))),
  field_access(node, reader) {
    if (QUALIFIED_VALUE.test(node.text) && QUALIFIED_TYPE.test(node.text)) return reader.module(node);
    const [object, field] = [reader.read(node.child('object')), node.child('field')];
    return field?.type === 'this' ? instance(object) : reader.member(object, field, { role: 'value' });
  },
  method_invocation(node, reader) {
    const [object, name, list] = [node.child('object'), node.child('name'), node.child('arguments')];
    if (!name || !list) return undefined;
    return readCall(object ? reader.member(reader.read(object), name) : reader.name(name), list, reader);
  },
  method_reference(node, reader) {
    const object = reader.read(node.children[0]);
    return node.find('new') ? undefined : reader.member(object, node.children.at(-1), { role: 'call' });
  },
  explicit_constructor_invocation(node, reader) {
    const [keyword, list] = [node.child('constructor'), node.child('arguments')];
    if (keyword && list) readCall(reader.quiet().name(keyword), list, reader);
  },
  object_creation_expression: readCreation,
  array_creation_expression(node, reader) {
    const [element = UNKNOWN] = reader.readAll(node.children);
    return instance(arrayOf(element, node));
  },
  array_access: (node, reader) => reader.implied(reader.readAll(node.children)[0] ?? UNKNOWN, '__element'),
  cast_expression(node, reader) {
    reader.read(node.child('value'));
    return instance(either(reader.readAll(node.fields('type'))));
  },
  ternary_expression: conditional,
  lambda_expression(node, reader) {
    const list = node.child('parameters');
    const written = (list?.type === 'identifier' ? [list] : (list?.children ?? [])).map((one) => ({
      name: (one.find('variable_declarator') ?? one).child('name') ?? one,
      type: declaredType(one.child('type')),
    }));
    return readLambda(node, written, reader);
  },

  'constructor_body for_statement catch_clause try_with_resources_statement': scoped,
  block(node, reader) {
    const read = (): unknown => reader.nested().readAll(node.children);
    if (reader.scope.kind === 'members') reader.defer(node, read);
    else read();
  },
  local_variable_declaration(node, reader) {
    reader.read(node.find('modifiers'));
    const type = reader.readIfAny(declaredType(node.child('type')));
    for (const declarator of node.fields('declarator')) {
      const [name, value] = [declarator.child('name'), reader.read(declarator.child('value'))];
      const own = type && withDimensions(declarator, type);
      reader.bind('variable', name, { type: own, value }, name?.end);
      if (name && own) reader.flows(name, 'assigned', value, own);
    }
  },
  return_statement(node, reader) {
    const [value, { container }] = [reader.readIfAny(node.children[0]), reader.scope];
    if (value && container?.name && container.kind === 'function')
      reader.flows(word(container.name, node.find('return') ?? node), 'returned', value, declared(container));
  },
  resource: variable,
  catch_formal_parameter: (node, reader) => bindLocal(node, node.find('catch_type'), UNKNOWN, reader),
  enhanced_for_statement(node, outer) {
    const reader = outer.nested();
    bindLocal(node, node.child('type'), outer.implied(outer.read(node.child('value')), '__element'), reader);
    reader.read(node.child('body'));
  },
  instanceof_expression(node, reader) {
    reader.readAll([node.child('left'), node.child('pattern')].filter((part) => part !== undefined));
    bindLocal(node, node.child('right'), UNKNOWN, reader);
  },
  'type_pattern record_pattern_component'(node, reader) {
    const name = node.children.at(-1);
    reader.bind('variable', name, { type: reader.readIfAny(declaredType(name?.previous)) }, node.end);
  },
  switch_expression: readSwitch,
};

function declaredType(type: Node | undefined): Node | undefined {
  return type?.text === 'var' ? undefined : type;
}

function bindLocal(node: Node, written: Node | undefined, value: Term, reader: Reader): undefined {
  const [name, type] = [node.child('name'), reader.readIfAny(declaredType(written))];
  reader.bind('variable', name, { type: type && withDimensions(node, type), value }, name?.end);
}

function arrayOf(element: Term, node: Node): Term {
  const depth = node.fields('dimensions').flatMap(({ tokens }) => tokens.filter(({ type }) => type === '[')).length;
  return Array.from({ length: depth }).reduce((inner: Term) => library('__array', inner), element);
}

const TYPE_NAME = /(?:class|interface|enum|record) [A-Z][\w$]*/g;
const typeNames = new WeakMap<object, readonly string[]>();

/** An imported class is looked up in the file's own scope, which spares parsing the bases of the classes around it. */
function readName(node: Node, reader: Reader, role: Role): Term {
  const { scope, text } = reader.file;
  const isImported =
    /^[A-Z]\w*[a-z]/.test(node.text) &&
    (node.text === 'String' || scope.bindings.get(node.text)?.[0]?.kind === 'import') &&
    !cached(typeNames, reader.file, () => text.match(TYPE_NAME) ?? []).some((head) => head.includes(` ${node.text}`));
  return (isImported ? reader.at(scope) : reader).name(node, role);
}

function readPath(node: Node | undefined, reader: Reader): Term {
  if (!node) return UNKNOWN;
  if (!node.type.startsWith('scoped_')) return readName(node, reader, 'type');
  if (QUALIFIED_TYPE.test(node.text)) return reader.module(node);
  const [head] = node.children;
  if (/^[a-z][a-z\d_.]*$/.test(head?.text ?? '')) return UNKNOWN;
  const owner = head?.type === 'identifier' ? readPath(head, reader) : reader.read(head);
  return reader.member(owner, node.children.at(-1), { role: 'type' });
}

/** The module is the path up to its first class. What follows are members of that. */
function readImport(node: Node, reader: Reader): undefined {
  const path = node.find('scoped_identifier', 'identifier');
  if (!path) return;
  const imported = (part: Node): Term => {
    const outer = part.child('scope');
    if (!outer || !/(?:^|\.)[A-Z]/.test(outer.text)) return reader.module(part);
    return reader.member(imported(outer), part.child('name'), { isImport: true });
  };
  const value = imported(path);
  const marks = node.find('static') ? ['static'] : [];
  if (node.find('asterisk')) reader.scope.wildcards.push(value);
  else reader.bind('import', path.child('name') ?? path, { value, marks });
  reader.imports(node, [word(path.text, path)]);
}

function readCreation(node: Node, reader: Reader): Term | undefined {
  const [written, list, body] = [node.child('type'), node.child('arguments'), node.find('class_body')];
  if (!list) return undefined;
  // `outer.new Inner()` names a member of another class.
  const outer = node.find('.') && reader.read(node.children[0]);
  const type = outer ? UNKNOWN : reader.read(written);
  readCall(type, list, reader);
  if (!body || !written) return instance(type);
  const made = declared(anonymousClass(body, type, reader));
  reader.conforms(written, made, type);
  return instance(made);
}

/** A bare label is a constant of the subject's enum, or else of the code around, which is not checked. */
function readSwitch(node: Node, outer: Reader): undefined {
  const subject = outer.read(node.child('condition'));
  const reader = outer.nested();
  for (const part of node.child('body')?.children.flatMap(({ children }) => children) ?? []) {
    if (part.type !== 'switch_label') reader.read(part);
    else
      for (const label of part.children)
        if (label.type === 'identifier') reader.member(subject, label, { role: 'value' });
        else reader.read(label);
  }
}
