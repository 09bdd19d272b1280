import type { Span } from '../../../../base/text-edit';
import { either, instance, library, NOTHING, type Term, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import type { Reader } from '../../reader';
import { bindPattern } from './patterns';

/** Macros whose arguments are expressions, some of them after `name =` or a sigil. */
const TAKES_EXPRESSIONS =
  /^(?:(?:debug_)?assert(?:_eq|_ne)?|vec|format|e?print(?:ln)?|write(?:ln)?|dbg|anyhow|bail|ensure|panic|todo|unimplemented|unreachable|trace|debug|info|warn|error|(?:try_)?join|params)$/;
const COMPARES = /^assert_(?:eq|ne)$/;
const TAKES_A_PATTERN = /^(?:assert_)?matches$/;
const NEVER_RETURNS = /^(?:bail|panic|todo|unimplemented|unreachable)$/;
/** Macros that declare names which are not written in the call. */
const GENERATES = /include|generate|bindgen|embed|proto/;

export function readMacro(node: Node, reader: Reader): Term | undefined {
  const name = node.child('macro')?.text.replace(/.*::/, '') ?? '';
  const tokens = node.find('token_tree');
  if (!tokens) return undefined;
  if (TAKES_A_PATTERN.test(name)) {
    const [subject, pattern] = argumentsOf(tokens);
    const value = subject ? readExpression(subject, reader) : UNKNOWN;
    const parsed = pattern && reader.parsePart(pattern, 'fn f(){match 0{', '=>0}}');
    bindPattern(parsed, value, tokens.start, reader.nested());
  } else if (TAKES_EXPRESSIONS.test(name)) {
    const values = argumentsOf(tokens).map((argument) => readExpression(argument, reader));
    const [value] = values;
    const { start } = node;
    if (value && COMPARES.test(name))
      reader.use({ kind: 'demand', name, value, trait: 'PartialEq', start, end: start + name.length });
    if (name === 'vec') return instance(library('Vec', either(values.slice(0, 1))));
    if (NEVER_RETURNS.test(name)) return NOTHING;
  } else if (reader.scope.kind !== 'block' || /^(?:block|expression_statement)$/.test(node.parent?.type ?? '')) {
    reader.scope.opaque.push(tokens);
    if (reader.scope.kind === 'members' || GENERATES.test(name)) reader.scope.isOpen = true;
  }
  return undefined;
}

function argumentsOf(tree: Node): Span[] {
  const groups: Node[][] = [[]];
  for (const token of tree.tokens.slice(1, -1)) {
    if (token.type === ',' || token.type === ';') groups.push([]);
    else if (token.isCode || !token.isNamed) groups.at(-1)?.push(token);
  }
  return groups.flatMap((group) => {
    const value = group.slice(group.findIndex(({ type }) => type === '=') + 1);
    const [first, last] = [value.find(({ type }) => type !== '%' && type !== '?'), value.at(-1)];
    return first && last && !(first === last && first.type.endsWith('_literal'))
      ? [{ start: first.start, end: last.end }]
      : [];
  });
}

function readExpression(span: Span, reader: Reader): Term {
  return reader.read(reader.parsePart(span, 'fn f(){(', ')}'));
}
