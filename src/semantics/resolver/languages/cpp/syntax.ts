import { type Argument, declared, generic, instance, type Term, typeAround, UNKNOWN } from '../../forms';
import { inside, type Node } from '../../node';
import { type Reader, type Rules, scoped, skip, transparent, word } from '../../reader';
import { bracketed, readExcept, thisValue } from '../classes';
import { declarationRules, nameIn, parametersOf, readLiteral } from './declarations';

const MACRO = /^[A-Z_][A-Z\d_]+$/;

export const rules: Rules = {
  ...declarationRules,
  preproc_include(node, reader) {
    const path = node.child('path');
    if (!path || !/^["<]/.test(path.text)) return;
    const specifier = word(path.text.slice(1, -1), inside(path));
    reader.module(specifier);
    reader.imports({ start: node.start, end: path.end }, [specifier]);
  },
  preproc_call: (node, reader) =>
    /^#\s*pragma\s+once/.test(node.text)
      ? reader.preamble({ start: node.start, end: node.start + node.text.trimEnd().length })
      : undefined,
  'preproc_if preproc_ifdef preproc_elif preproc_elifdef': (node, reader) =>
    readExcept(node, reader, 'condition', 'name'),
  using_declaration(node, reader) {
    const path = node.children.at(-1);
    if (node.find('namespace', 'enum')) reader.scope.wildcards.push(reader.quiet().read(path));
    else reader.bind('import', lastOf(path), {});
  },
  namespace_alias_definition: (node, reader) => reader.bind('import', node.child('name'), {}),
  'friend_declaration string_literal concatenated_string attribute_declaration attribute_specifier': skip,

  identifier: (node, reader) => reader.name(node, 'value'),
  'type_identifier namespace_identifier': (node, reader) => reader.name(node, 'type'),
  qualified_identifier: (node, reader) => readPath(node, undefined, reader),
  'template_type template_function': (node, reader) => withArguments(reader.read(node.child('name')), node, reader),
  type_descriptor: (node, reader) => reader.read(node.child('type')),

  this: (node, reader) => (typeAround(reader.scope) ? thisValue(reader) : reader.quiet().name(node)),
  field_expression(node, reader) {
    const [object, field] = [reader.read(node.child('argument')), node.child('field')];
    const name = field?.type === 'template_method' ? field.child('name') : field;
    if (name?.type !== 'field_identifier') return undefined;
    return reader.member(object, name, { role: 'value' });
  },
  call_expression(node, reader) {
    const [target, list] = [node.child('function'), node.child('arguments')];
    // A macro's arguments need not be code.
    if (!list || (MACRO.test(target?.text ?? '') && !/^(?:EXPECT|ASSERT|REQUIRE|CHECK)/.test(target?.text ?? '')))
      return undefined;
    const callee = reader.read(target);
    const given = list.children.map((one): Argument => ({
      value: reader.read(one),
      spreads: one.type === 'parameter_pack_expansion' || MACRO.test(one.text) ? 'always' : undefined,
    }));
    return reader.call(callee, list, given);
  },
  new_expression(node, reader) {
    reader.read(node.child('arguments'));
    return instance(reader.read(node.child('type')));
  },
  cast_expression(node, reader) {
    reader.read(node.child('value'));
    return instance(reader.read(node.child('type')));
  },
  compound_literal_expression(node, reader) {
    const list = node.child('value');
    return list && readLiteral(list, reader.read(node.child('type')), reader);
  },
  'parenthesized_expression pointer_expression': transparent,
  lambda_expression: (node, reader) =>
    declared(
      reader.declare('function', undefined, node, (inner) => {
        for (const capture of node.child('captures')?.all('lambda_capture_initializer') ?? [])
          inner.bind('variable', capture.child('left'), {});
        const body = node.child('body');
        const parameters = parametersOf(node.child('declarator')?.child('parameters'), inner);
        return { parameters, type: UNKNOWN, run: inner.body(body, () => inner.read(body)), bodySpan: bracketed(body) };
      }),
    ),

  'compound_statement for_statement if_statement while_statement switch_statement': scoped,
  catch_clause(node, outer) {
    const reader = outer.nested();
    parametersOf(node.child('parameters'), reader);
    reader.read(node.child('body'));
  },
  for_range_loop(node, outer) {
    const [reader, name] = [outer.nested(), nameIn(node.child('declarator'))];
    const element = outer.implied(outer.read(node.child('right')), '__element');
    const written = node.child('type');
    const type = written?.type === 'placeholder_type_specifier' ? undefined : reader.read(written);
    if (name?.type === 'identifier') reader.bind('variable', name, { type, value: element });
    else for (const part of name?.children ?? []) reader.bind('variable', part, {});
    reader.read(node.child('body'));
  },
};

function lastOf(path: Node | undefined): Node | undefined {
  return path?.type === 'qualified_identifier' ? lastOf(path.child('name')) : path;
}

function withArguments(base: Term, node: Node, reader: Reader): Term {
  const list = node.child('arguments');
  return list ? generic(base, reader.readAll(list.children)) : base;
}

/** The grammar nests a path to the right: `a::(b::c)`. */
function readPath(node: Node | undefined, owner: Term | undefined, reader: Reader): Term {
  if (!node) return UNKNOWN;
  if (node.type === 'qualified_identifier') {
    const outer = node.child('scope');
    if (!outer) return readPath(node.child('name'), undefined, reader.at(reader.file.scope));
    return readPath(node.child('name'), readPath(outer, owner, reader), reader);
  }
  if (!owner) return reader.read(node);
  const name = node.child('name') ?? node;
  return /^\w+$/.test(name.text) ? withArguments(reader.member(owner, name, { isPath: true }), node, reader) : UNKNOWN;
}
