import { ts } from 'ts-morph';
import { once } from '../../../base/collections';
import type { Definition } from '../../semantics';
import { originOf } from '../project/program';
import { hasSyntaxError, isJavaScript, keyOf } from '../syntax';
import { isAmbiguous, isNarrowedByUnknown } from '../types/doubts';
import { cannotFit, primitiveOf, requiredOf } from '../types/fit';
import { alternativesOf, isDuplicate, isOpen, isUnknown } from '../types/open-types';
import { addedByOf, type Context, describeType, namesOf, problemAt, type Suspicion, typeText } from './context';

/** What takes a value: a function, a component or a typed variable. */
export interface Taker {
  /** Where its problems are shown. */
  readonly at: ts.Node;
  readonly name: string;
  readonly definition?: Definition;
  /** The parameter or field that the value goes to. */
  readonly slot?: string;
}

/** An object literal, or the attributes of a JSX element. */
export interface Literal {
  readonly fields: readonly { readonly key: ts.Node; readonly name: string; readonly value?: ts.Expression }[];
  readonly spreads: readonly ts.Expression[];
  /** Fields that it has without writing them. */
  readonly implied?: readonly string[];
  readonly hasComputedKey?: boolean;
}

/** Every way in which a value surely does not fit a type, so that mending one reveals no other. */
export function valueProblems(context: Context, value: ts.Expression, wanted: ts.Type, taker: Taker): Suspicion[] {
  const { checker } = context;
  const targets = alternativesOf(wanted);
  if (!targets.length || targets.some(isUnknown) || ts.isFunctionLike(value) || ts.isSpreadElement(value)) return [];
  if (ts.isParenthesizedExpression(value)) return valueProblems(context, value.expression, wanted, taker);
  if (ts.isConditionalExpression(value))
    return [value.whenTrue, value.whenFalse].flatMap((branch) => valueProblems(context, branch, wanted, taker));

  const objects = targets.filter((target) => !primitiveOf(target));
  if (ts.isObjectLiteralExpression(value) && objects.length)
    return hasSyntaxError(value) ? [] : literalProblems(context, literalOf(value), wanted, taker);
  if (ts.isArrayLiteralExpression(value) && objects.length) {
    const [only, other] = objects;
    const element = only && !other && checker.isArrayType(only) ? only.getNumberIndexType() : undefined;
    return element ? value.elements.flatMap((one) => valueProblems(context, one, element, taker)) : [];
  }
  if (isJavaScript(value) && !ts.isLiteralExpression(value)) return [];
  const given = ts.isStringLiteralLike(value)
    ? checker.getStringLiteralType(value.text)
    : checker.getTypeAtLocation(value);
  // An async function may return a promise of its result.
  if (!cannotFit(context, isAsyncResult(value) ? (checker.getAwaitedType(given) ?? given) : given, wanted)) return [];
  return isAmbiguous(context, value) || isNarrowedByUnknown(context, value)
    ? []
    : [wrongType(context, given, wanted, taker)];
}

function isAsyncResult({ parent }: ts.Node): boolean {
  if (ts.isConditionalExpression(parent) || ts.isParenthesizedExpression(parent)) return isAsyncResult(parent);
  const fn = ts.isReturnStatement(parent) ? ts.findAncestor(parent, ts.isFunctionLike) : parent;
  return fn !== undefined && ts.isFunctionLike(fn) && isAsync(fn);
}

export function isAsync(fn: ts.SignatureDeclaration): boolean {
  return (ts.getCombinedModifierFlags(fn) & ts.ModifierFlags.Async) !== 0;
}

export function wrongType({ checker }: Context, given: ts.Type, wanted: ts.Type, taker: Taker): Suspicion {
  const names = literalsOf(wanted);
  const takes = typeText(checker, checker.getNonNullableType(wanted));
  return problemAt(taker.at, {
    kind: 'wrong-type',
    name: taker.name,
    definition: taker.definition,
    names: names.length ? names : undefined,
    detail: `takes ${takes}${taker.slot ? ` for ${taker.slot}` : ''}, and is given ${typeText(checker, given)}`,
  });
}

export function literalsOf(type: ts.Type): string[] {
  return alternativesOf(type).flatMap((one) => (one.isStringLiteral() ? [one.value] : []));
}

function literalOf({ properties }: ts.ObjectLiteralExpression): Literal {
  return {
    fields: properties.flatMap((property) => {
      const name = keyOf(property.name);
      if (!property.name || name === undefined) return [];
      const shorthand = ts.isShorthandPropertyAssignment(property) ? property.name : undefined;
      return [
        { key: property.name, name, value: ts.isPropertyAssignment(property) ? property.initializer : shorthand },
      ];
    }),
    spreads: properties.filter(ts.isSpreadAssignment).map(({ expression }) => expression),
    hasComputedKey: properties.some(({ name }) => name && ts.isComputedPropertyName(name)),
  };
}

/** Against a union, the problems with the member that the literal comes nearest to. */
export function literalProblems(context: Context, literal: Literal, wanted: ts.Type, taker: Taker): Suspicion[] {
  const { checker } = context;
  const all = alternativesOf(wanted).filter((one) => !primitiveOf(one));
  if (all.some((one) => isUnknown(one) || one.flags & ts.TypeFlags.Instantiable)) return [];
  const shapes = all.filter((one) => !isBuiltIn(one) && !one.getCallSignatures().length);
  const tags = literal.fields.filter(
    ({ value }) => value && (ts.isStringLiteralLike(value) || ts.isPropertyAccessExpression(value)),
  );
  const fitsTag = (shape: ts.Type, { name, value }: Literal['fields'][number]): boolean => {
    const type = fieldType(checker, shape, name);
    return !type || !value || !valueProblems(context, value, type, taker).length;
  };
  const tagged = shapes.length > 1 ? shapes.filter((shape) => tags.every((tag) => fitsTag(shape, tag))) : shapes;
  const wrongTag = tagged.length ? undefined : tags.find((tag) => shapes.every((shape) => !fitsTag(shape, tag)));
  if (wrongTag?.value && shapes.length) {
    const types = shapes.flatMap((shape) => fieldType(checker, shape, wrongTag.name) ?? []);
    const names = [...new Set(types.flatMap(literalsOf))];
    const { name, definition } = describeType(checker, checker.getNonNullableType(wanted));
    const detail = `has no ${wrongTag.name} ${wrongTag.value.getText()}`;
    return [problemAt(wrongTag.key, { kind: 'wrong-type', name, definition, names, detail })];
  }
  const candidates = tagged.length ? tagged : shapes;
  const attempts = candidates.map((shape) =>
    shapeProblems(context, literal, { shape, siblings: candidates, whole: wanted }, taker),
  );
  return attempts.sort((a, b) => a.length - b.length)[0] ?? [];
}

function isBuiltIn(type: ts.Type): boolean {
  const symbol = type.getSymbol();
  return (
    !!symbol &&
    !!(symbol.flags & ts.SymbolFlags.Interface) &&
    !!symbol.declarations?.some((one) => originOf(one) === 'language')
  );
}

function fieldType(checker: ts.TypeChecker, shape: ts.Type, name: string): ts.Type | undefined {
  const member = checker.getPropertyOfType(shape, name);
  return member ? checker.getTypeOfSymbol(member) : shape.getStringIndexType();
}

/** One member of a type, among the members that the literal's tags allow. */
interface Target {
  readonly shape: ts.Type;
  readonly siblings: readonly ts.Type[];
  readonly whole: ts.Type;
}

function shapeProblems(
  context: Context,
  literal: Literal,
  { shape, siblings, whole }: Target,
  taker: Taker,
): Suspicion[] {
  const { checker } = context;
  const described = once(() =>
    describeType(checker, shape.isIntersection() && !shape.aliasSymbol ? checker.getNonNullableType(whole) : shape),
  );
  const members = checker.getPropertiesOfType(shape);
  const declarations = (shape.aliasSymbol ?? shape.getSymbol())?.declarations ?? [];
  // A default value in JavaScript shows some of a parameter's fields, not all.
  if (
    declarations.some(isJavaScript) ||
    members.some((member) => member.declarations?.some((one) => isJavaScript(one) || ts.isBindingElement(one)))
  )
    return [];
  const takesAny = (type: ts.Type): boolean =>
    isOpen(context, type) || !checker.getPropertiesOfType(type).length || type.getNumberIndexType() !== undefined;

  const problems = literal.fields.flatMap(({ key, name, value }): Suspicion[] => {
    const member = checker.getPropertyOfType(shape, name);
    if (member) context.resolved(key, member);
    const type = fieldType(checker, shape, name);
    if (type)
      return value
        ? valueProblems(context, value, type, {
            at: key,
            name: taker.name,
            definition: described().definition ?? taker.definition,
            slot: name,
          })
        : [];
    if (
      literal.implied?.includes(name) ||
      siblings.some((one) => takesAny(one) || checker.getPropertyOfType(one, name))
    )
      return [];
    const { name: owner, definition } = described();
    return [
      problemAt(key, {
        kind: 'unknown-field',
        name,
        owner,
        definition: definition ?? taker.definition,
        names: namesOf(members),
        addedBy: addedByOf(shape),
      }),
    ];
  });

  const written = new Set([...literal.fields.map(({ name }) => name), ...(literal.implied ?? [])]);
  const unwritten = requiredOf(context, shape).filter(({ name }) => !written.has(name) && !(name in Object.prototype));
  if (!unwritten.length || literal.hasComputedKey || declarations.some(isDuplicate)) return problems;
  const spreads = literal.spreads.flatMap((spread) => alternativesOf(checker.getTypeAtLocation(spread)));
  if (spreads.some((spread) => isOpen(context, spread))) return problems;
  const lacking = unwritten.filter(({ name }) => !spreads.some((spread) => checker.getPropertyOfType(spread, name)));
  if (!lacking.length) return problems;
  const { name, definition } = described();
  return [
    ...problems,
    problemAt(taker.at, {
      kind: 'missing-field',
      name,
      definition: definition ?? taker.definition,
      names: namesOf(lacking),
    }),
  ];
}
