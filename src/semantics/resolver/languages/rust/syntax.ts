import { overlaps } from '../../../../base/text-edit';
import {
  type Argument,
  declared,
  either,
  generic,
  instance,
  library,
  NOTHING,
  type Parameter,
  primitive,
  type Role,
  type Term,
  tuple,
  UNKNOWN,
} from '../../forms';
import type { Node } from '../../node';
import { type Reader, type Rule, type Rules, skip, transparent, word } from '../../reader';
import { refuseAwaitInPlainFunction } from '../../refusals';
import { itemRules } from './items';
import { readMacro } from './macros';
import { bindPattern } from './patterns';
import { requireTrait } from './traits';

/** The compiler knows their attributes without a crate. */
const TOOLS = new Set(['clippy', 'diagnostic', 'miri', 'rust_analyzer', 'rustfmt']);
const ROOTS = new Set(['crate', 'self', 'super']);

const leaves: Rule = (node, reader) => {
  reader.readAll(node.children);
  return NOTHING;
};

export const rules: Rules = {
  ...itemRules,
  inner_attribute_item: (node, reader) => (reader.scope.parent ? undefined : reader.preamble(node)),
  attribute_item: readAttribute,
  'visibility_modifier lifetime label where_clause': skip,
  'string_literal raw_string_literal': ({ text }) => (/^[bc]/.test(text) ? undefined : primitive('string')),
  'integer_literal float_literal': () => primitive('number'),
  boolean_literal: () => primitive('boolean'),
  primitive_type: ({ text }) =>
    text === 'char' ? undefined : primitive(text === 'str' ? 'string' : text === 'bool' ? 'boolean' : 'number'),
  use_declaration(node, reader) {
    const argument = node.child('argument');
    if (!argument) return;
    readUse(argument, undefined, reader);
    reader.imports(node, [argument.type === 'scoped_use_list' ? (argument.child('path') ?? argument) : argument]);
  },
  extern_crate_declaration(node, reader) {
    const name = node.child('name');
    if (!name) return;
    reader.bind('import', node.child('alias') ?? name, { value: reader.module(name) });
    reader.imports(node, [name]);
  },
  macro_invocation: readMacro,

  'identifier self': (node, reader) => reader.name(node, 'value'),
  type_identifier: (node, reader) => (node.text === '_' ? undefined : reader.name(node, 'type')),
  scoped_identifier: (node, reader) => readPath(node, reader, 'value'),
  scoped_type_identifier: (node, reader) => readPath(node, reader, 'type'),
  'generic_type generic_type_with_turbofish generic_function'(node, reader) {
    const head = node.children[0];
    const written = node.child('type_arguments')?.children.filter(({ type }) => type !== 'lifetime');
    const base = node.type === 'generic_function' ? reader.read(head) : readPath(head, reader, 'type');
    return generic(base, reader.readAll(written));
  },
  'type_binding reference_type': (node, reader) => reader.read(node.child('type')),
  'dynamic_type abstract_type': (node, reader) => reader.read(node.child('trait')),
  bounded_type: (node, reader) => either(reader.readAll(node.children.filter(({ type }) => type !== 'lifetime'))),
  'tuple_type tuple_expression': (node, reader) => tuple(reader.readAll(node.children)),
  array_type: (node, reader) => library('Vec', reader.readAll(node.children)[0] ?? UNKNOWN),
  array_expression: (node, reader) => instance(library('Vec', reader.readAll(node.children)[0] ?? UNKNOWN)),
  function_type: (node, reader) =>
    declared(
      reader.declare('function', undefined, node, (inner) => ({
        parameters: node
          .child('parameters')
          ?.children.map((one) => ({
            name: one.text,
            type: inner.read(one.type === 'parameter' ? one.child('type') : one),
          })),
        type: inner.read(node.child('return_type')),
      })),
    ),

  'parenthesized_expression reference_expression else_clause unsafe_block': transparent,
  unary_expression(node, reader) {
    const operand = reader.read(node.children[0]);
    return node.find('*') ? operand : undefined;
  },
  // A unit struct or variant is its own value.
  field_expression: (node, reader) =>
    reader.member(instance(reader.read(node.child('value'))), node.child('field'), { role: 'value' }),
  call_expression(node, reader) {
    const [callee, list] = [reader.read(node.child('function')), node.child('arguments')];
    requireTrait(node.child('function')?.child('field'), reader);
    // `(a.b)()` calls a field, and `a.b()` a method.
    const target = node.child('function')?.type === 'parenthesized_expression' ? either([callee, NOTHING]) : callee;
    const given = list?.children.map((one): Argument => ({
      value: reader.read(one),
      spreads: isElided(one) ? 'always' : undefined,
    }));
    return list && reader.call(target, list, given ?? []);
  },
  struct_expression: readStruct,
  try_expression: (node, reader) => reader.implied(reader.read(node.children[0]), '__value'),
  await_expression(node, reader) {
    refuseAwaitInPlainFunction(node, /^(?:function_item|closure_expression|async_block)$/, reader);
    return reader.implied(reader.read(node.children[0]), '__awaited');
  },
  index_expression(node, reader) {
    const [operand = UNKNOWN] = reader.readAll(node.children);
    return node.children[1]?.type === 'range_expression' ? operand : reader.implied(operand, '__item');
  },
  type_cast_expression: (node, reader) => instance(reader.readAll(node.children)[1] ?? UNKNOWN),
  closure_expression: readClosure,

  block(node, outer) {
    const last = outer.nested().readAll(node.children).at(-1);
    return last ?? NOTHING;
  },
  expression_statement(node, reader) {
    const value = reader.read(node.children[0]);
    return node.find(';') ? NOTHING : value;
  },
  'break_expression continue_expression': leaves,
  return_expression(node, reader) {
    reader.returns(reader.read(node.children[0]));
    return NOTHING;
  },
  'let_declaration let_condition'(node, reader) {
    const [type, value] = [reader.readIfAny(node.child('type')), reader.read(node.child('value'))];
    reader.read(node.child('alternative'));
    bindPattern(node.child('pattern'), type ? instance(type) : value, node.end, reader);
  },
  'if_expression while_expression'(node, outer) {
    const reader = outer.nested();
    reader.read(node.child('condition'));
    const value = reader.read(node.child('consequence') ?? node.child('body'));
    return either([value, outer.read(node.child('alternative'))]);
  },
  for_expression(node, outer) {
    const reader = outer.nested();
    bindPattern(node.child('pattern'), outer.implied(outer.read(node.child('value')), '__element'), node.start, reader);
    reader.read(node.child('body'));
  },
  match_expression(node, outer) {
    const subject = outer.read(node.child('value'));
    const arms = node.child('body')?.all('match_arm') ?? [];
    checkCases(node, arms, outer);
    return either(
      arms.map((arm) => {
        const reader = outer.nested();
        bindPattern(arm.child('pattern'), subject, arm.start, reader);
        return reader.read(arm.child('value'));
      }),
    );
  },
};

/** Only where every arm names variants by their paths. Any other pattern may catch the rest. */
function checkCases({ start, end }: Node, arms: readonly Node[], reader: Reader): void {
  const pathsIn = (pattern: Node | undefined): (Node | undefined)[] =>
    pattern?.type === 'or_pattern' ? pattern.children.flatMap(pathsIn) : [pattern?.child('type') ?? pattern];
  const variants = arms
    .flatMap((arm) => pathsIn(arm.child('pattern')?.children[0]))
    .map((path) => (path?.type.startsWith('scoped_') ? reader.quiet().read(path) : UNKNOWN));
  const hasError = reader.file.errors.some((error) => overlaps(error, { start, end }));
  if (!hasError && variants.every((one) => one.kind === 'member')) reader.use({ kind: 'cases', variants, start, end });
}

/** A conditional argument, or `..` for those that a plan leaves out. */
function isElided(argument: Node): boolean {
  return argument.type === 'attribute_item' || /^\.\.\.?$/.test(argument.text);
}

/** Only the crates that an attribute or its derives name by path. */
function readAttribute({ text, start }: Node, reader: Reader): undefined {
  const heads = text.startsWith('#[derive(') ? /(?<=[(,]\s*)[a-z]\w*(?=::)/g : /(?<=^#\[)[a-z]\w*(?=::)/g;
  for (const { 0: name, index } of text.matchAll(heads))
    if (!TOOLS.has(name)) reader.name(word(name, { start: start + index, end: start + index + name.length }), 'type');
}

function readPath(node: Node | undefined, reader: Reader, role: Role | undefined, isImport = false): Term {
  if (!node) return UNKNOWN;
  if (ROOTS.has(node.type) || node.child('name')?.type === 'super') return reader.module(node);
  if (node.type === 'identifier' || node.type === 'type_identifier') return reader.name(node, role ?? 'type', isImport);
  if (!node.type.startsWith('scoped_')) return reader.read(node);
  const [path, name] = [node.child('path'), node.child('name')];
  if (!path) return name ? reader.module(name) : UNKNOWN;
  return reader.member(readPath(path, reader, 'type', isImport), name, { role, isImport, isPath: true });
}

/** `prefix` is the path before the braces that the node stands in. */
function readUse(node: Node, prefix: { term: Term; name: Node } | undefined, reader: Reader): void {
  const pathOf = (path: Node | undefined, role?: Role): Term => {
    if (!prefix) return readPath(path, reader, role, true);
    if (!path || path.type === 'self') return prefix.term;
    const head = path.type === 'scoped_identifier' ? pathOf(path.child('path'), 'type') : prefix.term;
    return reader.member(head, path.child('name') ?? path, { role, isImport: true, isPath: true });
  };
  const path = node.type === 'scoped_identifier' ? node : (node.child('path') ?? node);
  const name = path.type === 'self' && prefix ? prefix.name : (path.child('name') ?? path);
  if (node.type === 'use_wildcard') reader.scope.wildcards.push(pathOf(node.children[0], 'type'));
  else if (node.type === 'use_list') for (const part of node.children) readUse(part, prefix, reader);
  else if (node.type === 'scoped_use_list') {
    const inner = node.child('path') ? { term: pathOf(path, 'type'), name } : prefix;
    for (const part of node.child('list')?.children ?? []) readUse(part, inner, reader);
  } else {
    const alias = node.child('alias') ?? name;
    reader.bind('import', alias, { value: pathOf(path) });
    // A module, a function and a macro may share a name, and so may a trait and its derive.
    const [first, ...others] = reader.scope.bindings.get(alias.text) ?? [];
    if (first && /^[A-Z]/.test(alias.text) && !/#\[cfg\(.*\s+(?:pub )?use /.test(reader.file.text))
      reader.claims(others.at(-1));
  }
}

function readStruct(node: Node, reader: Reader): Term | undefined {
  const [type, body] = [reader.read(node.child('name')), node.child('body')];
  if (!body) return undefined;
  const fields = body.all('field_initializer', 'shorthand_field_initializer').map((field): Argument => {
    const value = field.children.at(-1);
    return { name: field.child('field') ?? value, value: reader.read(value) };
  });
  const base = body.find('base_field_initializer');
  reader.read(base);
  return reader.record(type, body, fields, !base);
}

function readClosure(node: Node, reader: Reader): Term {
  return declared(
    reader.declare('function', undefined, node, (inner, lambda) => {
      const written = node.child('parameters')?.tokens.filter((token) => token.isCode || token.type === '_') ?? [];
      const parameters = written.map((one, index): Parameter => {
        const type = one.type === 'parameter' ? inner.read(one.child('type')) : undefined;
        const value: Term = type ? instance(type) : { kind: 'expected', lambda, index };
        bindPattern(type ? one.child('pattern') : one, value, one.end, inner);
        return { name: one.text, type };
      });
      const type = inner.readIfAny(node.child('return_type'));
      return { parameters, type, run: inner.body(node, () => inner.read(node.child('body'))) };
    }),
  );
}
