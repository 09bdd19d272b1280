import type { Span } from '../../../../base/text-edit';
import { declared, instance, type Parameter, type Shape, type Term, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import { type Reader, type Rules, word } from '../../reader';
import { ANY_PARAMETERS, bracketed } from '../classes';

const TEST_MACRO = /^(?:TYPED_)?TEST(?:_[FP])?$/;

export const declarationRules: Rules = {
  namespace_definition(node, reader) {
    const [name, body] = [node.child('name'), node.child('body')];
    if (!name || node.find('inline')) return void reader.readAll(body?.children);
    const declare = ([first, ...rest]: readonly Node[], outer: Reader): void =>
      void outer.declare('module', first, node, (inner) => {
        const members = inner.nested('module');
        if (rest.length) declare(rest, members);
        else members.readAll(body?.children);
        return { members: members.scope, bodySpan: bracketed(body) };
      });
    declare(leavesOf(name), reader);
  },
  template_declaration(node, reader) {
    reader.readAll(node.children.filter(({ field, type }) => field !== 'parameters' && type !== 'requires_clause'));
  },
  'class_specifier struct_specifier union_specifier enum_specifier': readSpecifier,
  alias_declaration(node, reader) {
    reader.declare('alias', node.child('name'), wholeOf(node), (inner) => {
      bindTemplateParameters(node, inner);
      return { type: inner.read(node.child('type')) };
    });
  },
  type_definition(node, reader) {
    const written = node.child('type');
    const names = node.fields('declarator');
    const [only] = names;
    if (written?.child('body') && !written.child('name') && only?.type === 'type_identifier' && names.length === 1)
      return void declareType(written, only, node, reader);
    const type = reader.read(written);
    for (const declarator of names)
      reader.declare('alias', nameIn(declarator), node, () => ({ type: functionIn(declarator) ? UNKNOWN : type }));
  },
  'declaration field_declaration': readDeclaration,
  function_definition(node, reader) {
    const declarator = node.child('declarator');
    const signature = declarator && functionIn(declarator);
    if (signature) declareFunction(node, signature, reader);
    // A macro before a class's name makes it parse as a function.
    else reader.scope.opaque.push(node);
  },
  'preproc_def preproc_function_def'(node, reader) {
    const kind = node.type === 'preproc_def' ? 'value' : 'function';
    const whole = { start: node.start, end: node.start + node.text.trimEnd().length };
    reader.declare(kind, node.child('name'), whole, () => ({ marks: ['macro'] }));
  },
};

function leavesOf(node: Node): Node[] {
  return node.children.length ? node.children.flatMap(leavesOf) : [node];
}

/** With the `template` before it, and the semicolon after it. */
function wholeOf(node: Node): Span {
  if (node.parent?.type === 'template_declaration') return wholeOf(node.parent);
  const siblings = node.parent?.tokens ?? [];
  const next = siblings[siblings.indexOf(node) + 1];
  return next?.type === ';' ? { start: node.start, end: next.end } : node;
}

function innerOf(declarator: Node): Node | undefined {
  const isWrapper = /^(?:reference|parenthesized|variadic|attributed)_declarator$/.test(declarator.type);
  return declarator.child('declarator') ?? (isWrapper ? declarator.children[0] : undefined);
}

export function nameIn(declarator: Node | undefined): Node | undefined {
  const inner = declarator && innerOf(declarator);
  return inner ? nameIn(inner) : declarator;
}

function functionIn(declarator: Node): Node | undefined {
  const inner = innerOf(declarator);
  return declarator.type === 'function_declarator' ? declarator : inner && functionIn(inner);
}

function bindTemplateParameters(node: Node, reader: Reader): void {
  if (node.parent?.type !== 'template_declaration') return;
  for (const parameter of node.parent.child('parameters')?.children ?? []) {
    const name = parameter.child('name') ?? nameIn(parameter.child('declarator')) ?? parameter.find('type_identifier');
    reader.bind('type-parameter', name, { isOpen: true });
  }
  bindTemplateParameters(node.parent, reader);
}

function readSpecifier(node: Node, reader: Reader): Term {
  const name = node.child('name');
  if (!node.child('body')) return reader.read(name);
  const plain = name?.type === 'type_identifier' ? name : (name?.child('name') ?? name);
  return declareType(node, plain, wholeOf(node), reader);
}

function declareType(node: Node, name: Node | undefined, whole: Span, reader: Reader): Term {
  const body = node.child('body');
  const enumerators = body?.all('enumerator') ?? [];
  if (!node.find('class', 'struct')) for (const one of enumerators) reader.generate('value', one.child('name'), {});
  const binding = reader.declare('type', name, whole, (inner): Shape => {
    bindTemplateParameters(node, inner);
    const written = node.find('base_class_clause')?.children.filter(({ type }) => type !== 'access_specifier');
    const members = inner.nested('members');
    for (const one of enumerators) members.declare('value', one.child('name'), one, () => ({}));
    if (node.type !== 'enum_specifier') members.readAll(body?.children);
    // A macro, a `using` or an overloaded `->` may give members that are not written here, and so may a specialization.
    const isOpen =
      node.parent?.type === 'template_declaration' ||
      /^[ \t]*(?:#\s*(?:include|if)|using \w+::)|\boperator\s*(?:->|\*\s*\(\))/m.test(body?.text ?? '') ||
      (node.type === 'enum_specifier' ? /\w\(/ : /^[ \t]*[A-Z_][A-Z\d_]{2,}[ \t]*(?:[(;]|$)/m).test(body?.text ?? '');
    return {
      bases: inner.readAll(written),
      members: members.scope,
      isOpen,
      isRecord: !isOpen && !written,
      parameters: ANY_PARAMETERS,
      bodySpan: bracketed(body),
    };
  });
  return declared(binding);
}

function readDeclaration(node: Node, reader: Reader): undefined {
  const [written, declarators] = [node.child('type'), node.fields('declarator')];
  const isLocal = reader.scope.kind === 'block';
  // The members of a struct or union without a name are those of the type around it.
  if (!declarators.length && written?.child('body') && !written.child('name') && written.type !== 'enum_specifier')
    return void reader.readAll(written.child('body')?.children);
  // A nested class that is only announced here is defined elsewhere.
  if (!declarators.length && reader.scope.kind === 'members' && written && !written.child('body'))
    return void reader.scope.opaque.push(written);
  const isAuto = written?.type === 'placeholder_type_specifier';
  const type = isAuto ? undefined : reader.read(written);
  for (const declarator of declarators) {
    const [signature, name] = [functionIn(declarator), nameIn(declarator)];
    const initial = declarator.child('value') ?? node.child('value');
    if (signature && signature.child('declarator') === name && !isLocal) declareFunction(node, signature, reader);
    else if (name?.type === 'structured_binding_declarator')
      for (const part of name.children) reader.bind('variable', part, {}, part.end);
    else {
      const shape = (): Shape => ({
        type: signature ? UNKNOWN : type,
        value: readInitial(initial, type, declarator, reader),
      });
      if (isLocal) reader.bind('variable', name, shape(), name?.end);
      else reader.declare('value', name, wholeOf(node), shape);
    }
  }
}

function readInitial(value: Node | undefined, type: Term | undefined, declarator: Node, reader: Reader): Term {
  const isPlain = declarator.child('declarator')?.type === 'identifier';
  return value?.type === 'initializer_list' && type && isPlain ? readLiteral(value, type, reader) : reader.read(value);
}

export function readLiteral(list: Node, type: Term, reader: Reader): Term {
  const fields = list.children.map((element) => ({
    name: element.child('designator')?.find('field_identifier'),
    value: reader.read(element.type === 'initializer_pair' ? element.child('value') : element),
  }));
  reader.record(type, list, fields);
  return instance(type);
}

function declareFunction(node: Node, signature: Node, reader: Reader): void {
  const [list, body] = [signature.child('parameters'), node.child('body')];
  const path: Node[] = [];
  let name = signature.child('declarator');
  for (; name?.type === 'qualified_identifier'; name = name.child('name')) path.push(...name.fields('scope'));
  const title = TEST_MACRO.test(name?.text ?? '') ? list?.children.map(({ text }) => text).join('.') : undefined;
  const owner = path.at(-1);
  const describe = (inner: Reader): Shape => {
    bindTemplateParameters(node, inner);
    const [head, ...rest] = path.map((part) => part.child('name') ?? part);
    const extended =
      head && rest.reduce((outer, part) => reader.quiet().member(outer, part), reader.quiet().name(head, 'type'));
    const own = extended ? inner.nested() : inner;
    if (extended) {
      inner.scope.wildcards.push(extended);
      inner.imply('this', instance(extended));
    }
    // A test's body is a method of a fixture that is not known.
    if (title) inner.scope.isOpen = true;
    return {
      extended,
      parameters: title ? undefined : parametersOf(list, own),
      type:
        node.child('type')?.type === 'placeholder_type_specifier' ? UNKNOWN : inner.quiet().read(node.child('type')),
      isAbstract: node.child('default_value')?.text === '0' || node.find('pure_virtual_clause') !== undefined,
      run: own.body(body, () => own.read(body)),
      parameterSpan: bracketed(list),
      bodySpan: bracketed(body),
    };
  };
  const named = title && list ? word(title, list) : (name?.child('name') ?? name);
  reader.declare(title ? 'test' : 'function', named, wholeOf(node), describe, {
    owner: (owner?.child('name') ?? owner)?.text,
  });
}

export function parametersOf(list: Node | undefined, reader: Reader): Parameter[] | undefined {
  // In C, empty brackets say nothing of the parameters.
  if (!list || (!list.children.length && reader.file.path.endsWith('.c'))) return undefined;
  const parameters = list.children
    .filter(({ text }) => text !== 'void')
    .map((parameter): Parameter => {
      const declarator = parameter.child('declarator');
      const [name, type] = [nameIn(declarator), reader.read(parameter.child('type'))];
      reader.bind('variable', name, { type: declarator && functionIn(declarator) ? UNKNOWN : type });
      const rest = parameter.type.startsWith('variadic') ? 'positional' : undefined;
      return {
        name: declarator ? (name?.text ?? '') : parameter.text,
        type,
        rest,
        isOptional: parameter.type.startsWith('optional'),
      };
    });
  if (list.find('ERROR')) return undefined;
  return list.find('...') ? [...parameters, ...ANY_PARAMETERS] : parameters;
}
