import { either, instance, library, type Term, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import { nothing, type Reader, type Rule, type Rules, scoped, skip, transparent, word } from '../../reader';
import { conditional, readExcept, readLambda, superValue, thisValue } from '../classes';
import { readCall, readCreation, readName, readTypeOf, readValueOf } from './calls';
import { declarationRules } from './declarations';

/** Anything that may declare a variable by its `type` and `name`. */
const typed: Rule = (node, reader) => {
  const type = readTypeOf(node.child('type'), reader);
  readExcept(node, reader, 'type', 'name');
  reader.bind('variable', node.child('name'), { type }, node.start);
};
const last: Rule = (node, reader) => reader.read(node.children.at(-1));

export const rules: Rules = {
  ...declarationRules,
  file_scoped_namespace_declaration: (node, reader) => reader.preamble(node),
  using_directive: readUsing,
  'preproc_if preproc_elif': (node, reader) => readExcept(node, reader, 'condition'),
  'attribute_list global_attribute query_expression goto_statement string_literal alias_qualified_name': skip,
  'extern_alias_directive preproc_pragma preproc_region preproc_endregion preproc_define preproc_undef': skip,
  'labeled_statement subpattern with_initializer argument arrow_expression_clause': last,

  'identifier generic_name': (node, reader) => readName(node, 'value', reader),
  qualified_name: (node, reader) =>
    readName(node.child('name'), 'type', reader, readTypeOf(node.child('qualifier'), reader)),
  'nullable_type ref_type scoped_type': (node, reader) => readTypeOf(node.child('type'), reader),
  array_type: (node, reader) => library('List', readTypeOf(node.child('type'), reader)),
  'tuple_element typeof_expression default_expression sizeof_expression type_pattern': (node, reader) =>
    void readTypeOf(node.child('type'), reader),

  null_literal: nothing,
  this: (_, reader) => thisValue(reader),
  base: (_, reader) => superValue(reader),
  member_access_expression: (node, reader) =>
    readName(node.child('name'), 'value', reader, reader.read(node.child('expression') ?? node.tokens[0])),
  conditional_access_expression(node, reader) {
    const [owner, binding] = [reader.read(node.child('condition')), node.children.at(-1)];
    if (binding?.type === 'member_binding_expression') return readName(binding.child('name'), 'value', reader, owner);
    return void reader.read(binding);
  },
  member_binding_expression: skip,
  invocation_expression(node, reader) {
    const [target, list] = [node.child('function'), node.child('arguments')];
    if (target?.text === 'nameof') return void reader.read(list);
    return list && readCall(reader.read(target), list, reader);
  },
  object_creation_expression: (node, reader) => readCreation(node, readTypeOf(node.child('type'), reader), reader),
  implicit_object_creation_expression: (node, reader) => readCreation(node, UNKNOWN, reader),
  anonymous_object_creation_expression(node, reader) {
    reader.readAll(node.tokens.filter((token, index) => token.isCode && node.tokens[index + 1]?.type !== '='));
  },
  with_expression(node, reader) {
    const [subject = UNKNOWN] = reader.readAll(node.children);
    for (const { children } of node.all('with_initializer')) reader.member(subject, children[0], { role: 'value' });
    return subject;
  },
  element_access_expression: (node, reader) => reader.implied(reader.readAll(node.children)[0] ?? UNKNOWN, '__item'),
  await_expression: (node, reader) => reader.implied(reader.read(node.children[0]), '__awaited'),
  cast_expression(node, reader) {
    reader.read(node.child('value'));
    return instance(readTypeOf(node.child('type'), reader));
  },
  as_expression(node, reader) {
    reader.read(node.child('left'));
    return instance(readTypeOf(node.child('right'), reader));
  },
  binary_expression(node, reader) {
    const operands = reader.readAll(node.children);
    return node.find('??') ? either(operands) : undefined;
  },
  'parenthesized_expression postfix_unary_expression': transparent,
  conditional_expression: conditional,
  'lambda_expression anonymous_method_expression'(node, reader) {
    const list = node.child('parameters');
    const written = list?.type === 'implicit_parameter' ? [list] : (list?.children ?? []);
    const parameters = written.map((one) => ({ name: one.child('name') ?? one, type: one.child('type') }));
    return readLambda(node, parameters, reader);
  },

  'block for_statement using_statement catch_clause switch_body switch_expression_arm fixed_statement': scoped,
  variable_declaration(node, reader) {
    const written = node.child('type');
    const type = written?.type === 'implicit_type' ? undefined : readTypeOf(written, reader);
    for (const declarator of node.all('variable_declarator')) {
      const [target, ...rest] = declarator.children;
      bindTarget(target, type, readValueOf(rest.at(-1), written, reader), reader);
    }
  },
  foreach_statement(node, outer) {
    const [reader, written] = [outer.nested(), node.child('type')];
    const type = written?.type === 'implicit_type' ? undefined : readTypeOf(written, reader);
    bindTarget(node.child('left'), type, outer.implied(outer.read(node.child('right')), '__element'), reader);
    reader.read(node.child('body'));
  },
  'declaration_expression declaration_pattern recursive_pattern catch_declaration var_pattern list_pattern': typed,
  'tuple_pattern parenthesized_variable_designation'(node, reader) {
    for (const part of node.children) bindTarget(part, undefined, UNKNOWN, reader);
  },
};

function bindTarget(target: Node | undefined, type: Term | undefined, value: Term, reader: Reader): void {
  if (target?.type === 'identifier') reader.bind('variable', target, { type, value }, target.end);
  else reader.read(target);
}

/** A namespace's names are imported through the specifier `Its.Name.*`, which holds the project's types alone. */
function readUsing(node: Node, reader: Reader): undefined {
  const [alias, path] = [node.child('name'), node.children.at(-1)];
  if (!path) return;
  const specifier = word(path.text.replace(/^global::/, ''), path);
  const value = /^[\w.]+$/.test(specifier.text) ? reader.module(specifier) : UNKNOWN;
  if (alias && alias !== path) reader.bind('import', alias, { value });
  else if (node.find('static')) reader.scope.wildcards.push(value);
  else reader.scope.wildcards.push(reader.quiet().module(word(`${specifier.text}.*`, path)));
  reader.imports(node, [specifier]);
}
