import type { Span } from '../../../../base/text-edit';
import { type Binding, instance, library, type Parameter, type Shape, type Term, UNKNOWN } from '../../forms';
import { inside, type Node } from '../../node';
import type { Reader } from '../../reader';
import { readAnnotation } from './annotations';
import { productOf } from './django';
import { injectedNames } from './test-syntax';

/** Decorators that leave a function's parameters and result as they are. Any other makes both unknown. */
const KEEPS_SIGNATURE =
  /^@(?:[\w.]+\.)?(?:staticmethod|classmethod|abstractmethod|override|overload|final|cache|lru_cache|atomic|(?:async)?contextmanager|deprecated|fixture|mark\.\w+)\b/;
const PROPERTY = /^@(?:[\w.]+\.)?(?:\w*property|setter|deleter)\b/;
const DATACLASS = /^@(?:dataclasses\.)?dataclass\b(?![^]*\binit\s*=\s*False)/;
const KEEPS_MEMBERS =
  /^@(?:[\w.]+\.)?(?:dataclass|final|total_ordering|unique|runtime_checkable|mark\.\w+|patch|override_settings|register)\b/;
const MAKES_MEMBERS =
  /\bdef __(?:getattr|getattribute|get|new)__\b|\bsetattr\(\s*(?:self|cls)\b|\bself\.__dict__\b|\bvars\(self\)/;
const CALLED_ON_THE_CLASS = new Set(['__new__', '__init_subclass__', '__class_getitem__']);

function decoratorsOf(node: Node): Node[] {
  return node.parent?.type === 'decorated_definition' ? node.parent.all('decorator') : [];
}

/** From its first decorator to its last statement. */
function wholeOf(node: Node): Span {
  return { start: decoratorsOf(node)[0]?.start ?? node.start, end: bodyOf(node)?.end ?? node.end };
}

function bodyOf(node: Node): Span | undefined {
  const body = node.child('body');
  return body && { start: body.start, end: body.end };
}

function bindTypeParameters(node: Node, reader: Reader): void {
  for (const parameter of node.child('type_parameters')?.children ?? []) {
    const text = /\w+/.exec(parameter.text)?.[0] ?? '';
    reader.bind('type-parameter', { text, start: parameter.start, end: parameter.end }, { isOpen: true });
  }
}

export function declareClass(node: Node, reader: Reader): undefined {
  const name = node.child('name');
  reader.declare('type', name, wholeOf(node), (inner, binding) => {
    const marks = decoratorsOf(node).map(({ text }) => text);
    reader.readAll(decoratorsOf(node));
    bindTypeParameters(node, inner);
    const written = node.child('superclasses')?.children ?? [];
    const keywords = written.filter(({ type }) => type === 'keyword_argument');
    const bases = written.filter((base) => !keywords.includes(base)).map((base) => readAnnotation(base, inner));
    inner.readAll(keywords);
    const members = inner.nested('members');
    members.read(node.child('body'));
    const isAbstract =
      written.some(({ text }) => /\b(?:ABC|ABCMeta|Protocol)\b/.test(text)) || node.text.includes('abstractmethod');
    if (name && !isAbstract && !/Base|Abstract|Mixin/.test(name.text))
      for (const base of bases) inner.conforms(name, { kind: 'self', type: binding }, base);
    const isOpen =
      MAKES_MEMBERS.test(node.text) ||
      marks.some((mark) => !KEEPS_MEMBERS.test(mark)) ||
      keywords.some(({ text }) => /^metaclass(?!.*ABCMeta)/.test(text));
    const dataclass = marks.find((mark) => DATACLASS.test(mark));
    const fields = dataclass ? fieldsOf(node, /\bkw_only\s*=\s*True/.test(dataclass)) : undefined;
    const type = productOf(node, members);
    return { members: members.scope, type, bases, marks, isOpen, isAbstract, fields, bodySpan: bodyOf(node) };
  });
}

function fieldsOf(dataclass: Node, areAllNamed: boolean): Parameter[] {
  let isNamed = areAllNamed;
  return (dataclass.child('body')?.all('expression_statement') ?? []).flatMap(({ children: [field] }): Parameter[] => {
    const [name, type, value] = ['left', 'type', 'right'].map((part) => field?.child(part)?.text);
    const options = /^(?:\w+\.)?[fF]ield\(/.test(value ?? '') ? value : undefined;
    isNamed ||= type?.endsWith('KW_ONLY') ?? false;
    if (!name || !type || /\b(?:ClassVar|KW_ONLY)\b/.test(type) || /\binit\s*=\s*False/.test(options ?? '')) return [];
    const only = isNamed || /\bkw_only\s*=\s*True/.test(options ?? '') ? 'named' : undefined;
    return [{ name, only, isOptional: options ? options.includes('default') : value !== undefined }];
  });
}

export function declareFunction(node: Node, reader: Reader): undefined {
  reader.declare('function', node.child('name'), wholeOf(node), (inner, binding) => {
    const marks = decoratorsOf(node).map(({ text }) => text);
    const has = (pattern: RegExp): boolean => marks.some((mark) => pattern.test(mark));
    reader.readAll(decoratorsOf(node));
    bindTypeParameters(node, inner);
    const owner = reader.scope.kind === 'members' && !has(/^@staticmethod/) ? reader.scope.container : undefined;
    const isOnClass = has(/^@class(?:method|property)/) || CALLED_ON_THE_CLASS.has(binding.name);
    const self: Term | undefined = owner && { kind: 'self', type: owner };
    const [list, body] = [node.child('parameters'), node.child('body')];
    const receiver = self && (isOnClass ? self : instance(self));
    const injected = injectedNames(node, binding, marks);
    const parameters = readParameters(list, inner, (name, index) => {
      if (index === 0 && receiver) return receiver;
      if (!injected(name.text, receiver ? index - 1 : index)) return undefined;
      return inner.use({ kind: 'injected', name: name.text, start: name.start, end: name.end, scope: inner.scope });
    });
    const isProperty = has(PROPERTY);
    const isKnown = marks.every((mark) => KEEPS_SIGNATURE.test(mark) || PROPERTY.test(mark));
    const isAbstract = has(/\babstractmethod\b/);
    const type = resultOf(node, inner, marks);
    return {
      parameters: isKnown ? parameters.slice(receiver && !parameters[0]?.rest ? 1 : 0) : undefined,
      type: isKnown ? type : UNKNOWN,
      hasReceiver: receiver !== undefined && !isOnClass,
      run: inner.body(body, () => void inner.read(body)),
      ...{ isProperty, isAbstract, marks, parameterSpan: list && inside(list), bodySpan: bodyOf(node) },
    };
  });
}

/** Undefined where the body must tell. */
function resultOf(node: Node, reader: Reader, marks: readonly string[]): Term | undefined {
  const written = node.child('return_type');
  const type = written && readAnnotation(written, reader);
  const yields = /\byield\b/.test(node.text);
  if (marks.some((mark) => /\bfixture\b/.test(mark)))
    return type && yields && type.kind === 'generic' ? type.arguments[0] : type;
  if (marks.some((mark) => mark.includes('contextmanager')))
    return library('__Context', type?.kind === 'generic' ? (type.arguments[0] ?? UNKNOWN) : UNKNOWN);
  if (yields) return type ?? UNKNOWN;
  return node.find('async') ? library('Awaitable', type ?? UNKNOWN) : type;
}

/** `given` tells what a parameter with no default holds, where something other than a caller fills it. */
export function readParameters(
  list: Node | undefined,
  reader: Reader,
  given: (name: Node, index: number) => Term | undefined,
): Parameter[] {
  let parameters: Parameter[] = [];
  let only: Parameter['only'];
  for (const node of list?.children ?? []) {
    if (node.type === 'positional_separator') parameters = parameters.map((one) => ({ ...one, only: 'positional' }));
    if (node.type === 'keyword_separator') only = 'named';
    if (node.type.endsWith('_separator')) continue;
    const head = node.type === 'identifier' || node.type.endsWith('_pattern') ? node : node.children[0];
    const name = head?.type === 'identifier' ? head : head?.children[0];
    const rest = head?.type === 'dictionary_splat_pattern' ? 'named' : head === name ? undefined : 'positional';
    const type = node.child('type') && readAnnotation(node.child('type'), reader);
    const isOptional = reader.readIfAny(node.child('value')) !== undefined;
    const value = name && !rest && !isOptional ? given(name, parameters.length) : undefined;
    // A parameter hides nothing from the annotations and defaults beside it.
    reader.bind('variable', name, rest ? {} : { type, value }, list?.parent?.child('body')?.start);
    parameters.push({ name: name?.text ?? '', type, isOptional, rest, only });
    if (rest) only = 'named';
  }
  return parameters;
}

export function lambdaShape(node: Node, reader: Reader, lambda: Binding): Shape {
  const parameters = readParameters(node.child('parameters'), reader, (_, index) => ({
    kind: 'expected',
    lambda,
    index,
  }));
  return { parameters, run: reader.body(node, () => reader.read(node.child('body'))) };
}
