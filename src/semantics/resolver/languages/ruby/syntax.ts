import { type Argument, either, instance, type Term, UNKNOWN } from '../../forms';
import { inside, type Node } from '../../node';
import { nothing, type Reader, type Rules, transparent, word } from '../../reader';
import { conditional, thisValue } from '../classes';
import { declarationRules, declareTest, parametersOf } from './declarations';

const SPREADS = new Set(['splat_argument', 'hash_splat_argument', 'forward_argument']);
/** Calls that run a block with another `self`, or as the body of a class. */
const REBINDS = /_(?:eval|exec)$|^(?:new|define)$/;

/** No bare name is a fault: a gem, a mixin or a DSL may give any. */
export const rules: Rules = {
  ...declarationRules,
  identifier: (node, reader) => reader.quiet().name(node),
  constant: (node, reader) => reader.name(node, 'type'),
  scope_resolution(node, reader) {
    const [outer, name] = [node.child('scope'), node.child('name')];
    if (outer) return reader.member(reader.read(outer), name, { isPath: true });
    return name && reader.at(reader.file.scope).name(name, 'type');
  },
  nil: nothing,
  self: (_, reader) => thisValue(reader),
  parenthesized_statements: transparent,
  conditional,
  call: readCall,
  'block do_block lambda'(node, outer) {
    const reader = outer.nested();
    parametersOf(node.child('parameters'), reader);
    reader.read(node.child('body'));
  },
  'assignment operator_assignment'(node, reader) {
    const [left, value] = [node.child('left'), reader.read(node.child('right'))];
    if (left?.type === 'constant') reader.declare('value', left, node, () => ({ value }));
    else bindTarget(left, node.type === 'assignment' ? value : either([value, UNKNOWN]), reader);
    return value;
  },
  'exception_variable for'(node, reader) {
    bindTarget(node.children[0], UNKNOWN, reader);
    reader.readAll(node.children.slice(1));
  },
};

function bindTarget(target: Node | undefined, value: Term, reader: Reader): void {
  if (target?.type === 'call') reader.read(target.child('receiver'));
  else if (target?.type === 'element_reference') reader.read(target);
  else if (target?.type === 'identifier') {
    // A block sets the variable of the code around it.
    let { scope } = reader;
    while (scope.parent && scope.parent.container === scope.container && !scope.bindings.has(target.text))
      scope = scope.parent;
    reader.at(scope).bind('variable', target, { value }, target.end);
  } else for (const part of target?.children ?? []) bindTarget(part, UNKNOWN, reader);
}

function readCall(node: Node, reader: Reader): Term | undefined {
  const [receiver, method, list, block] = ['receiver', 'method', 'arguments', 'block'].map((field) =>
    node.child(field),
  );
  if (declareTest(node, reader) || readRequire(node, reader)) return undefined;
  const owner = reader.readIfAny(receiver);
  const given = (list?.children ?? [])
    .filter(({ type }) => type !== 'block_argument')
    .map((one) => argumentOf(one, reader));
  if (!REBINDS.test(method?.text ?? '')) reader.read(block);
  if (method?.type !== 'identifier') return undefined;
  if (owner && method.text === 'new') {
    reader.call(owner, list ?? node, given);
    return instance(owner);
  }
  // A block may run with another `self`, which has other methods of the same names.
  if (!owner && isInBlock(node)) return undefined;
  reader.call(owner ? reader.member(owner, method) : reader.quiet().name(method), list ?? method, given);
  return undefined;
}

function isInBlock({ parent }: Node): boolean {
  return (
    parent !== undefined &&
    (/^(?:do_)?block$/.test(parent.type) || (!parent.type.endsWith('method') && isInBlock(parent)))
  );
}

function argumentOf(node: Node, reader: Reader): Argument {
  const key = node.type === 'pair' ? node.child('key') : undefined;
  if (key?.type === 'hash_key_symbol') return { name: key, value: reader.read(node.child('value')) };
  return { value: reader.read(node), spreads: key || SPREADS.has(node.type) ? 'always' : undefined };
}

/** The specifier of `require_relative` begins with a dot. */
function readRequire(node: Node, reader: Reader): boolean {
  const [method, path] = [node.child('method')?.text ?? '', node.child('arguments')?.children[0]];
  if (!/^require(?:_relative)?$/.test(method) || node.child('receiver') || path?.type !== 'string') return false;
  if (path.find('interpolation')) return false;
  const written = word(path.text.slice(1, -1), inside(path));
  const isBare = method === 'require_relative' && !written.text.startsWith('.');
  if (method === 'require_relative' || !written.text.startsWith('.'))
    reader.module(isBare ? word(`./${written.text}`, written) : written);
  reader.imports(node, [written]);
  return true;
}
