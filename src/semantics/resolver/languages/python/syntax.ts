import {
  type Argument,
  declared,
  either,
  instance,
  library,
  scopesAround,
  type Shape,
  type Term,
  tuple,
  typeAround,
  UNKNOWN,
} from '../../forms';
import { inside, type Node } from '../../node';
import { nothing, type Reader, type Rules, skip, transparent, word } from '../../reader';
import { refuseAwaitInPlainFunction } from '../../refusals';
import { readAnnotation } from './annotations';
import { declareClass, declareFunction, lambdaShape } from './definitions';
import { declareColumn, fieldShape } from './django';
import { readPatchTarget } from './test-syntax';

const SEQUENCES = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list', 'expression_list']);
const MAKES_GLOBALS = /^def __getattr__\b|\bglobals\(\)\s*(?:\[[^\]]*\]\s*=[^=]|\.update)|\bsys\.modules\[__name__\]/m;

export const rules: Rules = {
  module(node, reader) {
    const [first] = node.children;
    if (first?.type === 'expression_statement' && first.children[0]?.type === 'string') reader.preamble(first);
    reader.scope.isOpen = MAKES_GLOBALS.test(node.text);
    for (const { 0: text, index } of node.text.matchAll(/^[ \t]+global .*/gm))
      reader.scope.opaque.push({ start: node.start + index, end: node.start + index + text.length });
    reader.readAll(node.children);
  },
  future_import_statement: (node, reader) => reader.preamble(node),
  import_statement: readImport,
  import_from_statement: readImportFrom,
  class_definition: declareClass,
  function_definition: declareFunction,
  decorated_definition: (node, reader) => reader.read(node.child('definition')),
  lambda: (node, reader) =>
    declared(reader.declare('function', undefined, node, (inner, lambda) => lambdaShape(node, inner, lambda))),
  type_alias_statement(node, reader) {
    const name = /\w+/.exec(node.child('left')?.text ?? '')?.[0] ?? '';
    const start = node.child('left')?.start ?? node.start;
    reader.declare('alias', { text: name, start, end: start + name.length }, node, (inner) => ({
      type: readAnnotation(node.child('right'), inner.quiet()),
    }));
  },

  assignment: readAssignment,
  named_expression(node, reader) {
    const value = reader.read(node.child('value'));
    // Inside a comprehension, it binds in the scope around it.
    const around = scopesAround(reader.scope).findLast(({ container }) => container === reader.scope.container);
    bindTarget(node.child('name'), { value }, node.end, reader.at(around ?? reader.scope));
    return value;
  },
  'for_statement for_in_clause'(node, reader) {
    const right = node.child('right');
    const value = reader.implied(reader.read(right), '__element');
    bindTarget(node.child('left'), { value }, right?.end ?? node.start, reader);
    reader.readAll(node.children.filter(({ field }) => field !== 'left' && field !== 'right'));
  },
  as_pattern(node, reader) {
    const subject = reader.read(node.children[0]);
    const value = node.parent?.type === 'except_clause' ? instance(subject) : entered(subject, node, reader);
    bindTarget(node.child('alias')?.children[0], { value }, node.end, reader);
  },
  case_pattern: bindCase,
  'return_statement yield': (node, reader) =>
    node.children[0] ? reader.returns(reader.read(node.children[0])) : undefined,
  'global_statement nonlocal_statement'(node, reader) {
    for (const name of node.children) reader.bind('variable', name, {});
  },

  identifier: (node, reader) => reader.name(node),
  none: nothing,
  'string_content type_conversion': skip,
  type: readAnnotation,
  attribute: (node, reader) => reader.member(reader.read(node.child('object')), node.child('attribute')),
  call: readCall,
  keyword_argument: (node, reader) => reader.read(node.child('value')),
  parenthesized_expression: transparent,
  await(node, reader) {
    refuseAwaitInPlainFunction(node, /^(?:function_definition|lambda|generator_expression)$/, reader);
    return reader.implied(reader.read(node.children[0]), '__awaited');
  },
  subscript(node, reader) {
    const [value = UNKNOWN] = reader.readAll(node.children);
    const index = node.child('subscript');
    if (index?.type === 'slice') return value;
    return reader.implied(value, '__item');
  },
  binary_operator(node, reader) {
    const [left = UNKNOWN] = reader.readAll(node.children);
    return node.find('/') ? reader.quiet().call(reader.implied(left, '__truediv__'), node, []) : undefined;
  },
  boolean_operator: (node, reader) => either(reader.readAll(node.children)),
  conditional_expression: (node, reader) => either(reader.readAll(node.children).filter((_, index) => index !== 1)),
  'tuple expression_list'(node, reader) {
    const parts = reader.readAll(node.children);
    return node.find('list_splat') ? undefined : tuple(parts);
  },
  'list set': (node, reader) => instance(library('list', either(reader.readAll(node.children)))),
  'list_comprehension set_comprehension generator_expression dictionary_comprehension'(node, outer) {
    const reader = outer.nested();
    reader.readAll(node.children.filter(({ field }) => field !== 'body'));
    return instance(library('list', reader.read(node.child('body'))));
  },
};

function readImport(node: Node, reader: Reader): undefined {
  const modules = node.fields('name').map((one) => {
    const path = one.child('name') ?? one;
    const [alias, first] = [one.child('alias'), path.children[0]];
    const value = reader.module(path);
    if (alias) reader.bind('import', alias, { value });
    else if (first) reader.bind('import', first, { value: reader.quiet().module(first) });
    return path;
  });
  reader.imports(node, modules);
}

function readImportFrom(node: Node, reader: Reader): undefined {
  const path = node.child('module_name');
  if (!path) return;
  const module = reader.module(path);
  if (node.find('wildcard_import')) reader.scope.wildcards.push(module);
  for (const one of node.fields('name')) {
    const name = one.child('name') ?? one;
    reader.bind('import', one.child('alias') ?? name, { value: reader.member(module, name, { isImport: true }) });
  }
  reader.imports(node, [path]);
}

function readAssignment(node: Node, reader: Reader): Term | undefined {
  const [left, right, annotation] = [node.child('left'), node.child('right'), node.child('type')];
  const shape = (): Shape => ({
    type: annotation && readAnnotation(annotation, reader),
    value: reader.readIfAny(right),
  });
  if (reader.scope.kind === 'block' || left?.type !== 'identifier' || right?.type === 'assignment') {
    const read = shape();
    bindTarget(left, read, node.end, reader);
    return read.value;
  }
  if (reader.scope.kind === 'members') declareColumn(left, right, reader);
  reader.declare('value', left, node, () => ({
    ...asMember(node, shape(), reader),
    bodySpan: right?.type === 'dictionary' || right?.type === 'set' ? inside(right) : undefined,
  }));
  return undefined;
}

/** A class may make something else of what its body assigns: an enum's case, or a field of a Django model. */
function asMember(assignment: Node, shape: Shape, reader: Reader): Shape {
  const owner = reader.scope.kind === 'members' ? reader.scope.container : undefined;
  const bases = assignment.parent?.parent?.parent?.child('superclasses')?.text;
  if (!owner || !bases) return shape;
  if (/(?:Enum|Flag|Choices)\b/.test(bases) && !assignment.text.startsWith('_')) return { type: declared(owner) };
  return fieldShape(assignment.child('right'), shape.value ?? UNKNOWN, reader) ?? shape;
}

function bindTarget(target: Node | undefined, shape: Shape, from: number, reader: Reader): void {
  if (!target) return;
  if (target.type === 'identifier') {
    // A comprehension's variable is used before it is written.
    const isInComprehension =
      reader.scope.parent?.container === reader.scope.container && reader.scope.kind === 'block';
    if (reader.scope.kind !== 'block') reader.declare('value', target, target, () => shape);
    else reader.bind('variable', target, shape, isInComprehension ? undefined : from);
  } else if (SEQUENCES.has(target.type)) {
    const isExact = !target.find('list_splat_pattern', 'list_splat');
    for (const [index, part] of target.children.entries())
      bindTarget(part, { value: isExact ? reader.implied(shape.value ?? UNKNOWN, index) : UNKNOWN }, from, reader);
  } else if (target.type === 'attribute') {
    const [object, name] = [target.child('object'), target.child('attribute')];
    const members = /^(?:self|cls)$/.test(object?.text ?? '')
      ? scopesAround(reader.scope).find(({ kind }) => kind === 'members')
      : undefined;
    reader.read(object);
    if (members && name) reader.assign(members, name, shape);
  } else if (target.type === 'subscript') reader.read(target);
  else bindTarget(target.children[0], {}, from, reader);
}

function entered(manager: Term, node: Node, reader: Reader): Term {
  const isAsync = node.parent?.parent?.parent?.find('async') !== undefined;
  const callee = reader.implied(manager, isAsync ? '__aenter__' : '__enter__');
  const result = reader.quiet().call(callee, node, []);
  return isAsync ? reader.implied(result, '__awaited') : result;
}

/** In a pattern, a lone name captures, and a dotted one or a class is looked up. */
function bindCase(node: Node, reader: Reader): undefined {
  const [first, ...rest] = node.children;
  if (node.type === 'identifier') bindTarget(node, {}, node.end, reader);
  else if (node.type === 'dotted_name' && first && (rest.length || node.parent?.type === 'class_pattern'))
    rest.reduce((object, name) => reader.member(object, name), reader.name(first));
  else for (const child of node.type === 'keyword_pattern' ? rest : node.children) bindCase(child, reader);
}

function readCall(node: Node, reader: Reader): Term | undefined {
  const [target, list] = [node.child('function'), node.child('arguments')];
  if (!list) return undefined;
  const callee = reader.read(target);
  const written = list.type === 'argument_list' ? list.children : [list];
  const given = written.map((argument): Argument => ({
    value: reader.read(argument),
    name: argument.type === 'keyword_argument' ? argument.child('name') : undefined,
    spreads: /_splat$|^ellipsis$/.test(argument.type) ? 'always' : undefined,
  }));
  const owner = target?.text === 'super' && !given.length ? typeAround(reader.scope) : undefined;
  if (owner) return { kind: 'super', type: owner };
  if (/^(?:typing\.)?cast$/.test(target?.text ?? '')) return instance(readAnnotation(written[0], reader.quiet()));
  if (target?.text === 'isinstance') widen(written[0], instance(given[1]?.value ?? UNKNOWN), reader);
  if (target?.text === 'hasattr') widen(written[0], UNKNOWN, reader);
  readPatchTarget(node, given, reader);
  return reader.call(callee, list, given);
}

/** A test of a variable's type shows that it may be of that type too. */
function widen(subject: Node | undefined, value: Term, reader: Reader): void {
  if (subject && subject.text !== 'self' && reader.scope.bindings.has(subject.text) && reader.scope.kind === 'block')
    reader.bind('variable', word(subject.text, subject), { value }, subject.start);
}
