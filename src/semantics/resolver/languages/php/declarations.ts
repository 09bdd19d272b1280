import { type Binding, declared, library, type Parameter, type Shape, type Term, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import { type Reader, type Rules, word } from '../../reader';
import { ANY_PARAMETERS, bracketed, selfType } from '../classes';
import { DOC_TYPE, docOf, docType, readClassName, readDocType, typeOrDoc, withoutSigil } from './names';

const DOC_PROPERTY = new RegExp(String.raw`@property(?:-read|-write)?\s+(?:(${DOC_TYPE})\s+)?\$(\w+)`, 'dg');
const DOC_METHOD = new RegExp(String.raw`@method\s+(?:static\s+)?(?:(${DOC_TYPE})\s+)?(\w+)\s*\(`, 'dg');
const FACADE = /\bgetFacadeAccessor\(\)[^{]*\{\s*return ([\w\\]+)::class;/;
const TEST = /^(it|test|describe)\s*\(\s*['"]/;

export const declarationRules: Rules = {
  'class_declaration interface_declaration trait_declaration enum_declaration'(node, reader) {
    reader.declare('type', node.child('name'), node, (inner, binding) => typeShape(node, inner, binding));
  },
  'function_definition method_declaration'(node, reader) {
    reader.declare('function', node.child('name'), node, (inner) => functionShape(node, inner));
  },
  property_declaration(node, reader) {
    const type = reader.defer(node, () => {
      reader.read(node.child('attributes'));
      return typeOrDoc(node.child('type'), () => docType(docOf(node), 'var', reader), reader);
    });
    for (const element of node.all('property_element')) {
      const name = element.child('name');
      reader.declare('value', name && withoutSigil(name), node, (inner) => ({
        type: type(),
        bodySpan: readValue(element.child('default_value'), inner),
      }));
    }
  },
  const_declaration(node, reader) {
    for (const { children } of node.all('const_element'))
      reader.declare('value', children[0], node, (inner) => ({ bodySpan: readValue(children[1], inner) }));
  },
  enum_case(node, reader) {
    reader.declare('value', node.child('name'), node, (inner) => {
      inner.read(node.child('value'));
      return { type: selfType(inner) };
    });
  },
};

/** Gives the inside of an array. */
function readValue(value: Node | undefined, reader: Reader): Shape['bodySpan'] {
  reader.read(value);
  return value?.text.startsWith('[') ? { start: value.start + 1, end: value.end - 1 } : undefined;
}

function bindTemplates(doc: Node | undefined, reader: Reader): void {
  for (const [, name = ''] of doc?.text.matchAll(/@(?:\w+-)?template\S*\s+(\w+)/g) ?? [])
    if (doc) reader.bind('type-parameter', word(name, doc), { isOpen: true });
}

export function typeShape(node: Node, reader: Reader, binding: Binding): Shape {
  const [body, doc] = [node.child('body'), docOf(node)];
  reader.read(node.child('attributes'));
  bindTemplates(doc, reader);
  const named = (lists: readonly Node[]): { name: Node; type: Term }[] =>
    lists
      .flatMap((list) => list.all('name', 'qualified_name'))
      .map((name) => ({ name, type: readClassName(name, reader) }));
  const uses = body?.all('use_declaration') ?? [];
  const interfaces = named(node.all('class_interface_clause'));
  const bases = [...named(uses), ...named(node.all('base_clause')), ...interfaces];
  const members = reader.nested('members');
  members.readAll(body?.children.filter((member) => !uses.includes(member)));
  members.scope.opaque.push(...uses.flatMap((use) => use.all('use_list')));
  declarePromoted(body, members);
  // A Laravel facade has the methods of the class behind it, whatever its docblock lists.
  const behind = FACADE.exec(body?.text ?? '')?.[1];
  if (doc && !behind) declareDocumented(doc, members);
  const isTrait = node.type === 'trait_declaration';
  const isAbstract = isTrait || node.type === 'interface_declaration' || node.find('abstract_modifier') !== undefined;
  if (!isAbstract) for (const { name, type } of bases) reader.conforms(name, declared(binding), type);
  const implied: Term[] = node.type === 'enum_declaration' ? [library('UnitEnum')] : [];
  if (behind) implied.unshift(readClassName(word(behind, node), reader.quiet()));
  return {
    bases: [...bases.map(({ type }) => type), ...implied],
    interfaces: isAbstract ? [] : interfaces.map(({ type }) => type),
    members: members.scope,
    isAbstract,
    isOpen: /@mixin\b/.test(doc?.text ?? ''),
    marks: [node.type.replace(/_.*/, ''), node.child('attributes')?.text ?? ''],
    bodySpan: bracketed(body),
  };
}

function declarePromoted(body: Node | undefined, members: Reader): void {
  const constructor = body?.all('method_declaration').find((method) => method.child('name')?.text === '__construct');
  for (const parameter of constructor?.child('parameters')?.all('property_promotion_parameter') ?? []) {
    const name = variableOf(parameter);
    const documented = (): Term | undefined => docType(constructor && docOf(constructor), 'param', members, name?.text);
    const type = typeOrDoc(parameter.child('type'), documented, members.quiet());
    if (name) members.generate('value', withoutSigil(name), { type });
  }
}

function declareDocumented(doc: Node, members: Reader): void {
  for (const [kind, pattern] of [['value', DOC_PROPERTY] as const, ['function', DOC_METHOD] as const])
    for (const { 1: written, 2: name = '', indices } of doc.text.matchAll(pattern)) {
      const start = doc.start + (indices?.[2]?.[0] ?? 0);
      const type = written ? readDocType(written, doc, members) : UNKNOWN;
      members.generate(kind, { text: name, start, end: start + name.length }, { type });
    }
}

function variableOf(parameter: Node): Node | undefined {
  const name = parameter.child('name');
  return name?.type === 'by_ref' ? name.children[0] : name;
}

export function functionShape(node: Node, reader: Reader): Shape {
  const [list, body, doc] = [node.child('parameters'), node.child('body'), docOf(node)];
  reader.read(node.child('attributes'));
  bindTemplates(doc, reader);
  const parameters = (list?.children ?? []).flatMap((parameter): Parameter[] => {
    const [name, fallback] = [variableOf(parameter), parameter.child('default_value')];
    const type = typeOrDoc(parameter.child('type'), () => docType(doc, 'param', reader, name?.text), reader);
    const isRest = parameter.type === 'variadic_parameter';
    reader.read(fallback);
    reader.bind('variable', name, { type: isRest ? library('__list', type) : type });
    return isRest ? [...ANY_PARAMETERS] : [{ name: name?.text.slice(1) ?? '', type, isOptional: Boolean(fallback) }];
  });
  return {
    parameters: /\bfunc_(?:get|num)_arg/.test(body?.text ?? '') ? [...parameters, ...ANY_PARAMETERS] : parameters,
    type: typeOrDoc(node.child('return_type'), () => docType(doc, 'return', reader), reader),
    isAbstract: !body,
    run: reader.body(body, () => reader.read(body)),
    parameterSpan: bracketed(list),
    bodySpan: bracketed(body),
  };
}

/** Declares a statement that is one of Pest's tests or groups. False for any other. */
export function declareTest(statement: Node, reader: Reader): boolean {
  const keyword = TEST.exec(statement.text)?.[1];
  let call = statement.children[0];
  while (keyword && call?.child('object')) call = call.child('object');
  const [title, closure] = call?.child('arguments')?.children.map(({ children }) => children[0]) ?? [];
  if (!keyword || !title || reader.scope.container?.kind === 'function') return false;
  const name = { text: title.text.slice(1, -1), start: title.start + 1, end: title.end - 1 };
  const body = closure?.child('body');
  reader.declare(keyword === 'describe' ? 'module' : 'test', name, statement, (inner) => {
    if (keyword === 'describe') inner.read(body);
    else inner.defer(statement, () => inner.readAll(statement.children));
    return { bodySpan: body?.type === 'compound_statement' ? bracketed(body) : undefined };
  });
  return true;
}
