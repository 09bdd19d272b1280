/** Syntax that the languages with classes have in common. */
import type { Span } from '../../../base/text-edit';
import { declared, either, instance, type Parameter, type Term, typeAround, UNKNOWN } from '../forms';
import { inside, type Node } from '../node';
import type { Reader, Rule } from '../reader';

/** The parameters of a function that takes whatever it is given. */
export const ANY_PARAMETERS: readonly Parameter[] = [
  { name: 'arguments', rest: 'positional' },
  { name: 'options', rest: 'named' },
];

/** Inside a node's brackets or braces, where it has them. */
export function bracketed(node: Node | undefined): Span | undefined {
  return node && /^[({]/.test(node.text) ? inside(node) : undefined;
}

/** The type that the code stands in. */
export function selfType({ scope }: Reader): Term {
  const type = typeAround(scope);
  return type ? { kind: 'self', type } : UNKNOWN;
}

export function thisValue(reader: Reader): Term {
  return instance(selfType(reader));
}

export function superValue({ scope }: Reader): Term {
  const type = typeAround(scope);
  return type ? { kind: 'super', type } : UNKNOWN;
}

/** `a ? b : c`. */
export const conditional: Rule = (node, reader) => either(reader.readAll(node.children).slice(-2));

/** Reads the children that fill none of these fields. */
export function readExcept(node: Node, reader: Reader, ...fields: string[]): undefined {
  reader.readAll(node.children.filter(({ field }) => !fields.includes(field ?? '')));
}

export interface LambdaParameter {
  readonly name: Node | undefined;
  readonly type?: Node;
}

/** A parameter with no type of its own takes it from the function that the lambda is passed to. */
export function readLambda(node: Node, written: readonly LambdaParameter[], reader: Reader): Term {
  return declared(
    reader.declare('function', undefined, node, (inner, lambda) => {
      for (const [index, { name, type }] of written.entries())
        inner.bind(
          'variable',
          name,
          type ? { type: inner.read(type) } : { value: { kind: 'expected', lambda, index } },
        );
      return { run: inner.body(node, () => inner.read(node.child('body') ?? node.children.at(-1))) };
    }),
  );
}
