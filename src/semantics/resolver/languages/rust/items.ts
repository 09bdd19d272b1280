import type { Span } from '../../../../base/text-edit';
import { type Binding, library, type Parameter, type Shape, type Term, tuple, UNKNOWN } from '../../forms';
import { inside, type Node } from '../../node';
import { type Reader, type Rule, type Rules, word } from '../../reader';
import { bindPattern } from './patterns';

/** Derives and attributes that add no member beyond those which the library gives every type. */
const PLAIN_DERIVES = new Set(
  'Debug Clone Copy Default PartialEq Eq PartialOrd Ord Hash Serialize Deserialize Error Display JsonSchema'.split(' '),
);
const PLAIN_ATTRIBUTE =
  /^#\[(?:derive|cfg|cfg_attr|allow|expect|warn|deny|doc|repr|serde|error|must_use|non_exhaustive|deprecated|schemars|(?:\w+::)?async_trait)\b/;

function attributesOf(node: Node): Node[] {
  return node.previous?.type === 'attribute_item' ? [...attributesOf(node.previous), node.previous] : [];
}

function isConditional(node: Node): boolean {
  return attributesOf(node).some(({ text }) => text.startsWith('#[cfg('));
}

function isMadeByMacro(node: Node): boolean {
  return attributesOf(node).some(({ text }) => {
    const derives = /\bderive\(([^)]*)/.exec(text)?.[1]?.match(/\w+(?=\s*(?:,|$))/g) ?? [];
    return !PLAIN_ATTRIBUTE.test(text) || derives.some((name) => !PLAIN_DERIVES.has(name));
  });
}

/** A rule for an item, which is declared with its attributes, type parameters and braces. */
function item(kind: Binding['kind'], describe: (node: Node, inner: Reader, binding: Binding) => Shape): Rule {
  return (node, reader) => {
    const attributes = attributesOf(node);
    const whole = { start: attributes[0]?.start ?? node.start, end: node.end };
    const name = kind === 'extension' ? lastTypeName(node.child('type')) : node.child('name');
    reader.declare(kind, name, whole, (inner, binding) => {
      bindTypeParameters(node, inner);
      const marks = [...attributes, ...node.all('visibility_modifier')].map(({ text }) => text);
      return { marks, bodySpan: bracesOf(node), ...describe(node, inner, binding) };
    });
  };
}

function bracesOf(node: Node): Span | undefined {
  const body = node.child('body') ?? node.child('value')?.child('body');
  return body?.text.startsWith('{') ? inside(body) : undefined;
}

function lastTypeName(type: Node | undefined): Node | undefined {
  const inner = type?.child('name') ?? type?.child('type') ?? type?.child('trait');
  return inner ? lastTypeName(inner) : type;
}

export const itemRules: Rules = {
  'struct_item union_item': item('type', (node, inner, binding) => ({
    ...fieldsOf(node, withSelf(inner, binding)),
    isOpen: isMadeByMacro(node),
    isRecord: node.type === 'struct_item',
  })),
  enum_item: item('type', (node, inner, binding) => ({
    members: membersOf(node, withSelf(inner, binding)).scope,
    isOpen: isMadeByMacro(node),
  })),
  enum_variant: item('variant', (node, inner) => ({
    ...fieldsOf(node, inner),
    isRecord: true,
    isOptional: isConditional(node),
  })),
  field_declaration: item('value', (node, inner) => ({
    type: inner.read(node.child('type')),
    isOptional: isConditional(node),
  })),
  trait_item: item('type', (node, inner, binding) => ({
    members: membersOf(node, withSelf(inner, binding)).scope,
    bases: boundsOf(node.child('bounds'), inner),
    isOpen: /\bSelf\s*:(?!:|\s*Sized)/.test(node.text),
    isAbstract: true,
  })),
  impl_item: item('extension', implShape),
  'function_item function_signature_item': item('function', functionShape),
  'const_item static_item': item('value', (node, inner) => ({
    type: inner.read(node.child('type')),
    value: inner.readIfAny(node.child('value')),
    isAbstract: !node.child('value'),
  })),
  type_item: item('alias', (node, inner) => ({ type: inner.read(node.child('type')) })),
  associated_type: item('alias', (node) => ({ isAbstract: !isConditional(node) })),
  mod_item: item('module', (node, inner) => {
    const body = node.child('body');
    const members = inner.nested('module');
    members.readAll(body?.children);
    return { members: body && members.scope };
  }),
  macro_definition(node, reader) {
    reader.scope.opaque.push(node);
    // Macros have names of their own, and are in no scope of values.
    reader.nested().declare('function', node.child('name'), node, () => ({}));
  },
};

function withSelf(reader: Reader, type: Binding): Reader {
  reader.imply('Self', { kind: 'self', type });
  return reader;
}

function membersOf(node: Node, reader: Reader): Reader {
  const members = reader.nested('members');
  members.readAll(node.child('body')?.children);
  return members;
}

function fieldsOf(node: Node, reader: Reader): Shape {
  const body = node.child('body');
  if (body?.type !== 'ordered_field_declaration_list') return { members: membersOf(node, reader).scope };
  const members = reader.nested('members');
  const parameters = body.fields('type').map((field, index): Parameter => {
    const type = reader.read(field);
    members.bind('variable', word(String(index), field), { type });
    return { name: field.text, type, isOptional: isConditional(field) };
  });
  return { members: members.scope, parameters };
}

export function boundsOf(bounds: Node | undefined, reader: Reader): Term[] {
  return reader.readAll(bounds?.children.filter(({ type }) => type !== 'lifetime' && type !== 'removed_trait_bound'));
}

function bindTypeParameters(node: Node, reader: Reader): void {
  const predicates = node.find('where_clause')?.children ?? [];
  for (const parameter of node.child('type_parameters')?.children ?? []) {
    const name = parameter.child('name');
    if (parameter.type === 'const_parameter') reader.bind('type-parameter', name, { isOpen: true });
    if (parameter.type !== 'type_parameter' || !name) continue;
    const own = [parameter, ...predicates.filter((one) => one.child('left')?.text === name.text)];
    const bounds = own.flatMap((one) => one.child('bounds') ?? []);
    // A method or an `impl` may ask more of it than its declaration does.
    const isOpen = node.type !== 'function_item';
    reader.bind('type-parameter', name, { bases: bounds.flatMap((one) => boundsOf(one, reader)), isOpen });
  }
}

function implShape(node: Node, reader: Reader, binding: Binding): Shape {
  const [type, trait] = [node.child('type'), node.child('trait')];
  const extended = reader.read(type);
  const bases = trait ? [reader.read(trait)] : [];
  const inner = reader.nested();
  inner.imply('Self', extended);
  const members = membersOf(node, inner).scope;
  if (trait && bases[0] && !node.find('!'))
    reader.conforms({ start: trait.start, end: type?.end ?? trait.end }, extended, bases[0], binding);
  const target = lastTypeName(trait)?.text === 'Deref' ? members.bindings.get('Target')?.[0] : undefined;
  return { extended, bases, members, delegates: target && [target.shape().type ?? UNKNOWN] };
}

function functionShape(node: Node, reader: Reader): Shape {
  const [list, body] = [node.child('parameters'), node.child('body')];
  const written = list?.children.filter(({ type }) => type !== 'attribute_item') ?? [];
  const [first] = written;
  const hasReceiver = first?.type === 'self_parameter' || first?.child('pattern')?.type === 'self';
  if (first && hasReceiver) {
    const type = reader.readIfAny(first.child('type')) ?? reader.quiet().name(word('Self', first), 'type');
    reader.bind('variable', word('self', first), { type });
  }
  const parameters = written.slice(hasReceiver ? 1 : 0).map((parameter): Parameter => {
    const type = reader.read(parameter.child('type'));
    bindPattern(parameter.child('pattern'), { kind: 'instance', type }, parameter.end, reader);
    const rest = parameter.type === 'parameter' ? undefined : 'positional';
    return { name: parameter.child('pattern')?.text ?? '_', type, rest, isOptional: isConditional(parameter) };
  });
  const result = reader.readIfAny(node.child('return_type')) ?? tuple([]);
  return {
    parameters,
    hasReceiver,
    type: node.find('function_modifiers')?.find('async') ? library('Future', result) : result,
    isAbstract: !body && !isConditional(node),
    run: reader.body(body, () => reader.read(body)),
    parameterSpan: list && inside(list),
  };
}
