import { type Binding, type Parameter, type Shape, type Term, UNKNOWN, type Word } from '../../forms';
import type { Node } from '../../node';
import { type Reader, type Rules, word } from '../../reader';
import { ANY_PARAMETERS, bracketed } from '../classes';

const MIXES_IN = /^(?:include|extend|prepend)$/;
/** Calls in a class's body that make no member which is not read here. */
const PLAIN_CALL = /^(?:include|extend|prepend|attr_\w+|private\w*|protected|public\w*|module_function|require\w*)$/;
const MAKES_MEMBERS =
  /\b(?:method_missing|const_missing|define_\w*method|(?:class|module|instance)_(?:eval|exec)|const_set|def self\.(?:included|extended|inherited))\b/;
const GROUP = /^(?:describe|context|feature|shared_examples\w*|shared_context)$/;
const TEST = /^(?:it|specify|example|scenario|test)$/;

export const declarationRules: Rules = {
  'class module'(node, reader) {
    const path = node.child('name');
    const outer = path?.child('scope');
    const describe = (inner: Reader, binding: Binding): Shape => ({
      ...typeShape(node, inner, binding),
      extended: outer && reader.read(outer),
    });
    reader.declare('type', path?.child('name') ?? path, node, describe, {
      owner: (outer?.child('name') ?? outer)?.text,
    });
  },
  singleton_class(node, reader) {
    if (reader.scope.kind === 'members') reader.readAll(node.child('body')?.children);
  },
  'method singleton_method'(node, reader) {
    const [list, body] = [node.child('parameters'), node.child('body')];
    // With `private` before it.
    const whole = node.parent?.type === 'argument_list' ? (node.parent.parent ?? node) : node;
    reader.declare('function', node.child('name'), whole, (inner) => ({
      parameters: parametersOf(list, inner),
      type: UNKNOWN,
      run: inner.body(body, () => inner.read(body)),
      parameterSpan: bracketed(list) ?? list,
      bodySpan: body,
    }));
  },
  alias: (node, reader) => reader.generate('function', symbolName(node.child('name')), {}),
};

function symbolName(symbol: Node | undefined): Word | undefined {
  return symbol?.text.startsWith(':')
    ? { text: symbol.text.slice(1), start: symbol.start + 1, end: symbol.end }
    : symbol;
}

function typeShape(node: Node, reader: Reader, binding: Binding): Shape {
  const body = node.child('body');
  const inSingleton = body?.all('singleton_class').flatMap((one) => one.child('body')?.children ?? []) ?? [];
  const statements = [...(body?.children ?? []), ...inSingleton];
  const calls = statements.filter(({ type }) => type === 'call');
  const argumentsTo = (pattern: RegExp): Node[] =>
    calls
      .filter((call) => pattern.test(call.child('method')?.text ?? ''))
      .flatMap((call) => call.child('arguments')?.children ?? []);
  const members = reader.nested('members');
  const mixins = argumentsTo(MIXES_IN).filter(({ type }) => type !== 'self');
  const bases: Term[] = [...members.quiet().readAll(mixins), ...reader.readAll(node.child('superclass')?.children)];
  members.readAll(body?.children);
  for (const symbol of argumentsTo(/^attr_/)) members.generate('function', symbolName(symbol), {});
  const isModule = node.type === 'module';
  const hasMacro = statements.some(
    (one) => /^(?:call|identifier)$/.test(one.type) && !PLAIN_CALL.test((one.child('method') ?? one).text),
  );
  return {
    bases,
    members: members.scope,
    isAbstract: isModule,
    isOpen: hasMacro || MAKES_MEMBERS.test(node.text),
    parameters: binding.children.some(({ name }) => name === 'new') ? ANY_PARAMETERS : undefined,
    bodySpan: body,
  };
}

export function parametersOf(list: Node | undefined, reader: Reader): Parameter[] {
  return (list?.children ?? []).flatMap((parameter): Parameter[] => {
    const variable = parameter.type === 'identifier' ? parameter : parameter.child('name');
    const [name, fallback] = [variable?.text ?? parameter.text, parameter.child('value')];
    reader.read(fallback);
    reader.bind('variable', variable, {});
    switch (parameter.type) {
      case 'splat_parameter':
        return [{ name, rest: 'positional' }];
      case 'hash_splat_parameter':
        return [{ name, rest: 'named' }];
      case 'forward_parameter':
        return [...ANY_PARAMETERS];
      case 'block_parameter':
      case 'hash_splat_nil':
        return [];
      case 'destructured_parameter':
        parametersOf(parameter, reader);
        return [{ name, only: 'positional' }];
      default:
        return [
          {
            name,
            isOptional: Boolean(fallback),
            only: parameter.type === 'keyword_parameter' ? 'named' : 'positional',
          },
        ];
    }
  });
}

/** Declares a call that is one of RSpec's or Minitest's tests or groups. False for any other. */
export function declareTest(call: Node, reader: Reader): boolean {
  const [keyword, title, block] = [
    call.child('method')?.text ?? '',
    call.child('arguments')?.children[0],
    call.child('block'),
  ];
  const isGroup = GROUP.test(keyword);
  if (!title || !block || (!isGroup && !TEST.test(keyword))) return false;
  if ((call.child('receiver')?.text ?? 'RSpec') !== 'RSpec' || reader.scope.container?.kind === 'function')
    return false;
  const name =
    title.type === 'string' ? word(title.text.slice(1, -1), { start: title.start + 1, end: title.end - 1 }) : title;
  reader.declare(isGroup ? 'module' : 'test', name, call, (inner) => {
    const subject = inner.read(title);
    if (isGroup && title.type !== 'string') inner.imply('described_class', subject);
    if (isGroup) inner.read(block);
    else inner.defer(block, () => inner.read(block));
    return { bodySpan: block.child('body') };
  });
  return true;
}
