import type { Span } from '../../../../base/text-edit';
import {
  type Argument,
  declared,
  either,
  generic,
  instance,
  lastNameOf,
  library,
  primitive,
  type Shape,
  type Term,
  tuple,
  UNKNOWN,
} from '../../forms';
import { inside, type Node } from '../../node';
import { nothing, type Reader, type Rule, type Rules, scoped, transparent, word } from '../../reader';
import { declareFunction, declareType, signature, typeShape, wholeOf } from './declarations';
import { refuseUnused, refuseUnusedImport } from './refusals';

/** Calls from outside the project that are often passed alone, and are known to give one result. */
const SINGLE_RESULT =
  /^(?:context\.(?:Background|TODO)|\w+\.(?:Context|TempDir|String|Error)|time\.Now|fmt\.(?:Sprintf|Errorf)|errors\.New|filepath\.Join|string|len|make|new|u?int\d*)\(/;

/** Packages that are sure to be named after their path: standard ones, testify's, and those in a project's usual folders. */
const NAMED_BY_PATH = /^[a-z\d/]+$|\/(?:testify|internal|pkg)\/(?:\w+\/)*(?!v\d+$)[a-z\d]+$/;

const name: Rule = (node, reader) => (node.text === '_' ? undefined : reader.name(node));
const sliceType: Rule = (node, reader) => {
  reader.read(node.child('length'));
  return library('__slice', reader.read(node.child('element')));
};

export const rules: Rules = {
  package_clause: (node, reader) => reader.preamble(node),
  import_declaration: readImports,
  'type_spec type_alias': declareType,
  'var_spec const_spec': declareValues,
  'function_declaration method_declaration method_elem': declareFunction,
  'func_literal function_type': (node, reader) =>
    declared(reader.declare('function', undefined, node, (inner) => signature(node, inner))),
  'struct_type interface_type': (node, reader) =>
    declared(reader.declare('type', undefined, node, (inner) => typeShape(node, inner))),

  identifier: name,
  type_identifier: (node, reader) => (node.text === '_' ? undefined : reader.name(node, 'type')),
  package_identifier: (node, reader) => reader.name(node, 'type'),
  qualified_type: (node, reader) =>
    reader.member(reader.read(node.child('package')), node.child('name'), { role: 'type' }),
  generic_type: (node, reader) =>
    generic(reader.read(node.child('type')), reader.readAll(node.child('type_arguments')?.children)),
  'slice_type array_type implicit_length_array_type': sliceType,
  map_type: (node, reader) => library('__map', reader.read(node.child('key')), reader.read(node.child('value'))),
  channel_type: (node, reader) => library('__channel', reader.read(node.child('value'))),
  'type_elem type_constraint': (node, reader) => either(reader.readAll(node.children)),
  'pointer_type parenthesized_type parenthesized_expression literal_element variadic_argument': transparent,

  nil: nothing,
  'interpreted_string_literal raw_string_literal': () => primitive('string'),
  'int_literal float_literal rune_literal': () => primitive('number'),
  'true false': () => primitive('boolean'),
  binary_expression(node, reader) {
    const [left = UNKNOWN, right = UNKNOWN] = reader.readAll(node.children);
    if (node.find('==', '!=')) flow('compared', right, left, reader);
  },
  selector_expression: (node, reader) => reader.member(reader.read(node.child('operand')), node.child('field')),
  call_expression: readCall,
  composite_literal: (node, reader) => readLiteral(node.child('body'), reader.read(node.child('type')), reader),
  unary_expression(node, reader) {
    const operand = reader.read(node.child('operand'));
    return node.find('<-') ? reader.implied(operand, '__element') : operand;
  },
  index_expression(node, reader) {
    reader.read(node.child('index'));
    return reader.implied(reader.read(node.child('operand')), '__element');
  },
  slice_expression: (node, reader) => reader.readAll(node.children)[0],
  'type_assertion_expression type_conversion_expression'(node, reader) {
    reader.read(node.child('operand'));
    // `f[T](x)` parses as a conversion too.
    const type = reader.read(node.child('type'));
    return type.kind === 'generic' && node.child('type')?.type === 'generic_type' ? UNKNOWN : instance(type);
  },

  'block if_statement for_statement expression_switch_statement expression_case default_case communication_case':
    scoped,
  'short_var_declaration assignment_statement receive_statement'(node, reader) {
    const names = node.child('left')?.children ?? [];
    const right = node.child('right');
    const values = valuesFor(names, right?.type === 'expression_list' ? right.children : right ? [right] : [], reader);
    bindAll(node, names, values, reader);
  },
  send_statement(node, reader) {
    reader.read(node.child('channel'));
    valuesFor([node], node.fields('value'), reader);
  },
  return_statement(node, reader) {
    const values = reader.readAll(node.children[0]?.children);
    const { container } = reader.scope;
    if (!container?.name || !values[0] || node.children[0]?.type !== 'expression_list') return;
    const keyword = word(container.name, node.find('return') ?? node);
    reader.flows(keyword, 'returned', values.length > 1 ? tuple(values) : values[0], declared(container));
  },
  range_clause(node, reader) {
    const range = reader.read(node.child('right'));
    const values = [reader.implied(range, '__key'), reader.implied(range, '__element')];
    bindAll(node, node.child('left')?.children ?? [], values, reader);
  },
  type_switch_statement(node, outer) {
    const reader = outer.nested();
    reader.read(node.child('initializer'));
    const subject = reader.read(node.child('value'));
    for (const branch of node.all('type_case', 'default_case')) {
      const inner = reader.nested();
      const [type, ...others] = inner.readAll(branch.fields('type'));
      const value = type && !others.length ? instance(type) : subject;
      inner.bind('variable', node.child('alias')?.children[0], { value });
      inner.readAll(branch.children.filter((child) => child.field !== 'type'));
    }
  },
};

/** The name that a package most likely has: `yaml` for `gopkg.in/yaml.v3`, `chi` for `go-chi/chi/v5`. */
export function likelyPackageName(specifier: string): string {
  const last = specifier.replace(/[/.]v\d+$/, '').replace(/.*\//, '');
  return last.replace(/^go-|[-.]go$/, '').replaceAll('-', '');
}

function readImports(node: Node, reader: Reader): undefined {
  const modules = (node.find('import_spec_list') ?? node).all('import_spec').flatMap((spec) => {
    const [path, alias] = [spec.child('path'), spec.child('name')];
    if (!path) return [];
    const specifier = word(path.text.slice(1, -1), inside(path));
    const value = reader.module(specifier);
    if (alias?.type === 'dot') reader.scope.wildcards.push(value);
    else {
      const own = alias ?? word(likelyPackageName(specifier.text), specifier);
      reader.bind('import', own, { value });
      if (alias || NAMED_BY_PATH.test(specifier.text)) refuseUnusedImport(own, spec, reader);
    }
    return [specifier];
  });
  reader.imports(node, modules);
}

function declareValues(node: Node, reader: Reader): undefined {
  const names = node.fields('name');
  const written = node.child('value')?.children ?? [];
  const read = reader.defer(node, () => {
    const type = reader.readIfAny(node.child('type'));
    const values = valuesFor(names, written, reader);
    if (type && values[0] && written[0]) reader.conforms(written[0], values[0], type);
    return { type: type ?? (written.length ? undefined : repeatedType(node, reader)), values };
  });
  for (const [index, one] of names.entries()) {
    const shape = (): Shape => ({ type: read().type, value: read().values[index] });
    if (reader.scope.container) reader.bind('variable', one, shape(), node.end);
    else
      reader.claims(
        reader.declare('value', one, wholeOf(node), () => ({ ...shape(), bodySpan: bracesOf(written[index]) })),
      );
    if (reader.scope.container && node.type === 'var_spec') refuseUnused(one, reader);
  }
}

/** A constant with no value repeats the one before it. */
function repeatedType(spec: Node, reader: Reader): Term | undefined {
  let earlier = spec.previous;
  while (earlier && !earlier.child('value')) earlier = earlier.previous;
  return reader.quiet().readIfAny(earlier?.child('type'));
}

function bracesOf(value: Node | undefined): Span | undefined {
  const body = (value?.child('operand') ?? value)?.child('body');
  return body && inside(body);
}

function valuesFor(names: readonly Node[], written: readonly Node[], reader: Reader): Term[] {
  const values = reader.readAll(written);
  const [only] = values;
  if (values.length > 1 || only?.kind !== 'call' || written[0]?.type !== 'call_expression') return values;
  reader.use({ kind: 'unpacking', call: only, count: names.length, start: only.start, end: only.end });
  return names.length < 2 ? values : names.map((_, index) => reader.implied(only, index));
}

function bindAll(statement: Node, names: readonly Node[], values: readonly Term[], reader: Reader): void {
  for (const [index, one] of names.entries()) {
    if (statement.find(':=')) {
      reader.bind('variable', one, { value: values[index] }, statement.end);
      refuseUnused(one, reader);
    } else flow('assigned', values[index] ?? UNKNOWN, reader.read(one), reader);
  }
}

/** Only a field has a type that is certain: a variable that `:=` names again keeps the one that it had. */
function flow(how: 'assigned' | 'compared', value: Term, target: Term, reader: Reader): void {
  const field = target.kind === 'member' && target.end ? lastNameOf(target) : undefined;
  if (field) reader.flows(word(field.name, field), how, value, target);
}

function readCall(node: Node, reader: Reader): Term | undefined {
  const [target, list] = [node.child('function'), node.child('arguments')];
  if (!list) return undefined;
  const typeArguments = reader.readAll(node.child('type_arguments')?.children);
  const callee = reader.read(target);
  const given = list.children.map((argument): Argument => {
    const value = reader.read(argument);
    if (argument.type === 'variadic_argument') return { value, spreads: 'always' };
    if (argument.type === 'composite_literal') return { value, isPointer: false };
    if (argument.find('&') && argument.child('operand')?.type === 'composite_literal')
      return { value, isPointer: true };
    const maySpread = list.children.length === 1 && value.kind === 'call' && !SINGLE_RESULT.test(argument.text);
    return { value, spreads: maySpread ? 'tuple' : undefined };
  });
  if (['make', 'new', 'append'].includes(target?.text ?? '')) return instance(given[0]?.value ?? UNKNOWN);
  return reader.call(typeArguments.length ? generic(callee, typeArguments) : callee, list, given);
}

/** A bare key is a field's name, unless the type is written as a map or slice. Inner literals may leave their type out. */
function readLiteral(body: Node | undefined, type: Term, reader: Reader): Term | undefined {
  if (!body) return undefined;
  const isCollection = type.kind === 'generic' && type.base.kind === 'library';
  const readPart = (element: Node | undefined, part: string): Term => {
    const inner = element?.children[0];
    if (inner?.type !== 'literal_value') return reader.read(element);
    return readLiteral(inner, reader.implied(instance(type), part), reader) ?? UNKNOWN;
  };
  const fields = body.children.map((element): Argument => {
    if (element.type !== 'keyed_element') return { value: readPart(element, '__element') };
    const key = element.child('key');
    const isField = !isCollection && key?.children[0]?.type === 'identifier';
    if (!isField) readPart(key, '__key');
    return { name: isField ? key : undefined, value: readPart(element.child('value'), '__element') };
  });
  return reader.record(type, body, fields);
}
