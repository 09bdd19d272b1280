import { type Argument, declared, either, instance, type Term, typeAround, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import { nothing, type Reader, type Rule, type Rules, skip, transparent, word } from '../../reader';
import { conditional, readExcept, thisValue } from '../classes';
import { declarationRules, declareTest, functionShape, typeShape } from './declarations';
import { idiomOf } from './laravel';
import { docOf, docType, primitiveType, readClassName, withoutSigil } from './names';

const CLASS_NAMES = new Set(['name', 'qualified_name', 'relative_name', 'relative_scope']);
/** Calls that run a closure with another object as its `$this`. */
const REBINDS = /^(?:macro|bind|bindTo|call)$/;

const className: Rule = (node, reader) => readClass(node.children[0], reader);

export const rules: Rules = {
  ...declarationRules,
  php_tag: (node, reader) => (reader.file.preamble.length ? undefined : reader.preamble(node)),
  declare_statement: (node, reader) => reader.preamble(node),
  namespace_definition: (node, reader) =>
    node.child('body') ? void reader.read(node.child('body')) : reader.preamble(node),
  namespace_use_declaration: readUse,
  // A bare name here is a constant, which any extension of PHP may define.
  'name qualified_name string nowdoc text text_interpolation': skip,
  attribute(node, reader) {
    readClass(node.children[0], reader);
    reader.read(node.child('parameters'));
  },

  named_type: (node, reader) =>
    /^(?:mixed|object|never|iterable|callable)$/i.test(node.text) ? undefined : className(node, reader),
  primitive_type: primitiveType,
  'optional_type parenthesized_expression clone_expression': transparent,
  'union_type intersection_type type_list': (node, reader) => either(reader.readAll(node.children)),

  null: nothing,
  // `extract`, `include` and arguments by reference make variables, so one that is not set is no fault.
  variable_name: (node, reader) =>
    node.text === '$this' && !isRebound(node) ? thisValue(reader) : reader.quiet().name(node, 'value'),
  'member_access_expression nullsafe_member_access_expression': (node, reader) =>
    readMember(reader.read(node.child('object')), node.child('name'), reader),
  scoped_property_access_expression(node, reader) {
    const [owner, name] = [readClass(node.child('scope'), reader), node.child('name')];
    return name?.type === 'variable_name' ? reader.member(owner, withoutSigil(name), { role: 'value' }) : undefined;
  },
  class_constant_access_expression(node, reader) {
    const [owner, name] = [readClass(node.children[0], reader), node.children[1]];
    return name?.text === 'class' ? owner : readMember(owner, name, reader, true);
  },
  'member_call_expression nullsafe_member_call_expression': (node, reader) =>
    readCall(node, readMember(reader.read(node.child('object')), node.child('name'), reader), reader),
  scoped_call_expression: (node, reader) =>
    readCall(node, readMember(readClass(node.child('scope'), reader), node.child('name'), reader, true), reader),
  function_call_expression(node, reader) {
    const target = node.child('function');
    if (target?.type !== 'name') reader.read(target);
    return readCall(node, target?.type === 'name' ? reader.name(target) : UNKNOWN, reader);
  },
  object_creation_expression: readCreation,
  subscript_expression: (node, reader) => reader.implied(reader.readAll(node.children)[0] ?? UNKNOWN, '__element'),
  conditional_expression: conditional,
  throw_expression(node, reader) {
    reader.readAll(node.children);
    return nothing(node, reader);
  },
  binary_expression(node, reader) {
    const [left, right] = [node.child('left'), node.child('right')];
    const value = reader.read(left);
    if (node.find('instanceof')) return bindTarget(left, instance(readClass(right, reader)), node.end, reader, true);
    const other = reader.read(right);
    return node.find('??') ? either([value, other]) : undefined;
  },
  'anonymous_function arrow_function': (node, reader) =>
    declared(reader.declare('function', undefined, node, (inner) => functionShape(node, inner))),

  expression_statement(node, reader) {
    if (!declareTest(node, reader)) reader.readAll(node.children);
  },
  'assignment_expression reference_assignment_expression augmented_assignment_expression'(node, reader) {
    const [left, value] = [node.child('left'), reader.read(node.child('right'))];
    const documented = docType(node.parent && docOf(node.parent), 'var', reader, left?.text);
    bindTarget(left, documented ? instance(documented) : value, node.end, reader);
    return value;
  },
  foreach_statement(node, reader) {
    const [subject, target, ...body] = node.children;
    const element = reader.implied(reader.read(subject), '__element');
    const [key, value] = target?.type === 'pair' ? target.children : [undefined, target];
    bindTarget(key, UNKNOWN, node.start, reader);
    bindTarget(value, element, target?.start ?? node.start, reader);
    reader.readAll(body);
  },
  catch_clause(node, reader) {
    bindTarget(node.child('name'), instance(reader.read(node.child('type'))), node.start, reader);
    readExcept(node, reader, 'name', 'type');
  },
};

function readClass(node: Node | undefined, reader: Reader): Term {
  return node && CLASS_NAMES.has(node.type) ? readClassName(node, reader) : reader.read(node);
}

function readMember(owner: Term, name: Node | undefined, reader: Reader, isPath = false): Term {
  if (name?.type === 'name') return reader.member(owner, name, { role: 'value', isPath });
  reader.read(name);
  return UNKNOWN;
}

function isRebound(node: Node | undefined): boolean {
  if (!node || node.type === 'method_declaration') return false;
  const isClosure = node.type === 'anonymous_function' || node.type === 'arrow_function';
  const call = node.parent?.type === 'argument' ? node.parent.parent?.parent : node.parent?.parent;
  return (isClosure && REBINDS.test(call?.child('name')?.text ?? '')) || isRebound(node.parent);
}

function argumentsOf(list: Node | undefined, reader: Reader): Argument[] {
  return (list?.children ?? []).map((argument): Argument => {
    const value = argument.children.at(-1);
    const spreads = argument.type === 'variadic_placeholder' || value?.type === 'variadic_unpacking';
    return { name: argument.child('name'), value: reader.read(value), spreads: spreads ? 'always' : undefined };
  });
}

function readCall(node: Node, callee: Term, reader: Reader): Term | undefined {
  const list = node.child('arguments');
  if (!list) return undefined;
  const given = argumentsOf(list, reader);
  const result = reader.call(callee, list, given);
  return list.find('variadic_placeholder') ? undefined : (idiomOf(node, given[0]?.value, reader) ?? result);
}

function readCreation(node: Node, reader: Reader): Term {
  const anonymous = node.find('anonymous_class');
  const list = (anonymous ?? node).find('arguments');
  const type = anonymous
    ? declared(reader.declare('type', undefined, anonymous, (inner, binding) => typeShape(anonymous, inner, binding)))
    : readClass(node.children[0], reader);
  reader.call(type, list ?? node, argumentsOf(list, reader));
  return instance(type);
}

/** From the offset `from`, a target may also hold this value. `isRead` where the target has been read already. */
function bindTarget(target: Node | undefined, value: Term, from: number, reader: Reader, isRead = false): undefined {
  if (!target) return;
  if (target.type === 'variable_name') return reader.bind('variable', target, { value }, from);
  if (isRead) return;
  if (target.type === 'list_literal' || target.type === 'by_ref') {
    for (const part of target.children) bindTarget(part, UNKNOWN, from, reader);
    return;
  }
  const [name, members] = [target.child('name'), typeAround(reader.scope)?.children[0]?.scope];
  const isOwnField = target.child('object')?.text === '$this' && name?.type === 'name';
  if (isOwnField && members && !members.bindings.has(name.text)) reader.assign(members, name, {});
  reader.read(target);
}

function readUse(node: Node, reader: Reader): undefined {
  const group = node.child('body');
  const prefix = group ? `${node.find('namespace_name')?.text ?? ''}\\` : '';
  const modules = (group ?? node).all('namespace_use_clause').flatMap((clause) => {
    const [path] = clause.children;
    if (!path) return [];
    const specifier = word((prefix + path.text).replace(/^\\/, ''), path);
    const isClass = !clause.find('function', 'const') && !node.find('function', 'const');
    // A function is found by its name alone, since no file is named after it.
    const value = isClass ? reader.module(specifier) : undefined;
    const name = clause.child('alias') ?? (path.type === 'name' ? path : path.children.at(-1));
    reader.bind('import', name, { value, marks: isClass ? [] : [specifier.text] });
    if (isClass && name) reader.claims(reader.scope.bindings.get(name.text)?.at(-1));
    return [specifier];
  });
  reader.imports(node, modules);
}
