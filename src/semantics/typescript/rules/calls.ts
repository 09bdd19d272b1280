import { ts } from 'ts-morph';
import { leastArguments } from '../internals';
import { definitionOf, originOf } from '../project/program';
import { contains, hasSyntaxError, isJavaScript, lastName } from '../syntax';
import { isAmbiguous } from '../types/doubts';
import { primitiveOf } from '../types/fit';
import { alternativesOf, isSketch, isUnknown } from '../types/open-types';
import { type Context, problemAt, type Suspicion, typeText } from './context';
import { type Literal, literalProblems, type Taker, valueProblems } from './values';

interface Arity {
  readonly least: number;
  readonly most: number;
}

/** A call, a `new`, and a JSX element, whose attributes are its component's argument. */
export function callProblems(context: Context, node: ts.Node): Suspicion[] {
  if (ts.isJsxOpeningLikeElement(node)) return hasSyntaxError(node) ? [] : elementProblems(context, node);
  if ((!ts.isCallExpression(node) && !ts.isNewExpression(node)) || node.expression.kind === ts.SyntaxKind.ImportKeyword)
    return [];
  const isConstruction = ts.isNewExpression(node) || node.expression.kind === ts.SyntaxKind.SuperKeyword;
  const signatures = signaturesOf(context, node.expression, isConstruction);
  const given = [...(node.arguments ?? [])];
  if (given.some(ts.isSpreadElement) || hasSyntaxError(node)) return [];
  if (!signatures.length) return uncallableProblems(context, node.expression);

  const at = lastName(node.expression);
  const takerOf = (signature: ts.Signature): Taker => {
    const definition = definitionOf(signature.declaration);
    return { at, name: ts.isMemberName(at) ? at.text : (definition?.name ?? at.getText()), definition };
  };
  const arities = signatures.map((signature) => arityOf(context, signature, given.length));
  const fitting = signatures.filter((_, index) => admits(arities[index], given.length));
  if (fitting.length) {
    const attempts = fitting.map((one) =>
      given.flatMap((value, index) => argumentProblems(context, one, value, index, takerOf(one))),
    );
    return attempts.sort((a, b) => a.length - b.length)[0] ?? [];
  }

  const [signature, overload] = signatures;
  if (!signature) return [];
  const taker = takerOf(signature);
  const detail = `takes ${arityText(arities)}, and is given ${given.length}`;
  const count = problemAt(at, { kind: 'argument-count', name: taker.name, definition: taker.definition, detail });
  if (overload) return [count];
  // An argument that would fit another place has only slipped, which the count says already.
  const misfits = given.flatMap((value, index) =>
    signature.parameters.every((_, place) => argumentProblems(context, signature, value, place, taker).length)
      ? argumentProblems(context, signature, value, index, taker)
      : [],
  );
  return [count, ...misfits];
}

/** A field or a getter that is called as a method. */
function uncallableProblems(context: Context, callee: ts.Expression): Suspicion[] {
  if (!ts.isPropertyAccessExpression(callee)) return [];
  const { checker } = context;
  const type = checker.getTypeAtLocation(callee);
  const types = alternativesOf(type);
  if (!types.length || !types.every((one) => primitiveOf(one) ?? checker.isArrayType(one))) return [];
  const declaration = checker.getSymbolAtLocation(callee.name)?.valueDeclaration;
  if (!declaration || isJavaScript(declaration) || isAmbiguous(context, callee)) return [];
  const detail = `is no function, but of type ${typeText(checker, type)}`;
  return [
    problemAt(callee.name, {
      kind: 'wrong-type',
      name: callee.name.text,
      definition: definitionOf(declaration),
      detail,
    }),
  ];
}

function signaturesOf(context: Context, callee: ts.Expression, isConstruction: boolean): readonly ts.Signature[] {
  const { checker } = context;
  const [type, other] = alternativesOf(checker.getTypeAtLocation(callee));
  if (!type || other || isUnknown(type)) return [];
  const signatures = isConstruction ? type.getConstructSignatures() : type.getCallSignatures();
  if (!signatures.length || isAmbiguous(context, callee)) return [];
  if (signatures.some(({ declaration }) => declaration && hasSyntaxError(declaration))) return [];
  // A class whose base is unknown seems to have a constructor that takes nothing.
  if (isConstruction && signatures.some(({ declaration }) => !declaration) && hasUnknownBase(checker, type)) return [];
  if (signatures.some(({ declaration }) => declaration && isJavaScript(declaration)) && !isFixed(context, callee))
    return [];
  // Of two bodies for one function, the checker drops the later.
  const bodies =
    type
      .getSymbol()
      ?.declarations?.filter((one) => (ts.isFunctionDeclaration(one) || ts.isMethodDeclaration(one)) && one.body) ?? [];
  if (bodies.length < 2) return signatures;
  return bodies.flatMap((one) => checker.getSignatureFromDeclaration(one as ts.SignatureDeclaration) ?? []);
}

function hasUnknownBase(checker: ts.TypeChecker, type: ts.Type, seen = new Set<ts.Type>()): boolean {
  const declaration = type.getSymbol()?.valueDeclaration;
  if (
    !declaration ||
    !ts.isClassLike(declaration) ||
    seen.has(type) ||
    hasSyntaxError(declaration) ||
    isSketch(declaration)
  )
    return true;
  const base = declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
  return base !== undefined && hasUnknownBase(checker, checker.getTypeAtLocation(base.expression), seen.add(type));
}

/** In JavaScript a parameter, a field or a `let` may hold another function than the one that it starts with. */
function isFixed({ checker }: Context, callee: ts.Expression): boolean {
  const declaration = checker.getSymbolAtLocation(lastName(callee))?.valueDeclaration;
  if (!declaration || ts.isFunctionDeclaration(declaration) || ts.isClassLike(declaration)) return true;
  if (ts.isMethodDeclaration(declaration)) return ts.isClassLike(declaration.parent);
  return ts.isVariableDeclaration(declaration) && (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) !== 0;
}

function arityOf({ checker }: Context, signature: ts.Signature, given: number): Arity {
  const { declaration, parameters } = signature;
  if (declaration && (originOf(declaration) === 'language' || ts.isJSDocSignature(declaration)))
    return { least: 0, most: Infinity };
  const hasRest = parameters.some(isRest);
  if (declaration && isJavaScript(declaration)) {
    // Only taking an argument apart fails without it.
    const least =
      declaration.parameters.findLastIndex(
        (one) => ts.isParameter(one) && !ts.isIdentifier(one.name) && !one.initializer && !one.dotDotDotToken,
      ) + 1;
    const readsAll = contains(declaration, (node) => ts.isIdentifier(node) && node.text === 'arguments');
    // A method may have an override that takes more.
    const takesMore = hasRest || readsAll || !parameters.length || ts.isMethodDeclaration(declaration);
    return { least, most: takesMore ? Infinity : parameters.length };
  }
  const mayBeVoid = (parameter: ts.Symbol): boolean => {
    const type = checker.getTypeOfSymbol(parameter);
    return (type.isUnion() ? type.types : [type]).some(
      ({ flags }) => flags & (ts.TypeFlags.Void | ts.TypeFlags.Conditional | ts.TypeFlags.IndexedAccess),
    );
  };
  const least =
    parameters.slice(0, leastArguments(signature)).findLastIndex((one, index) => index < given || !mayBeVoid(one)) + 1;
  return { least, most: hasRest ? Infinity : parameters.length };
}

function isRest({ valueDeclaration: declaration }: ts.Symbol): boolean {
  return !declaration || (ts.isParameter(declaration) && declaration.dotDotDotToken !== undefined);
}

function admits(arity: Arity | undefined, count: number): boolean {
  return arity !== undefined && arity.least <= count && count <= arity.most;
}

function arityText(arities: readonly Arity[]): string {
  const counts = arities.map(({ least, most }) => {
    if (most === Infinity) return `at least ${least}`;
    if (least === 0 && most > 0) return `at most ${most}`;
    return least === most ? `${least}` : `${least} to ${most}`;
  });
  const text = [...new Set(counts)].join(' or ');
  return `${text} ${/^\D*1$/.test(text) ? 'argument' : 'arguments'}`;
}

function argumentProblems(
  context: Context,
  signature: ts.Signature,
  value: ts.Expression,
  index: number,
  taker: Taker,
): Suspicion[] {
  const { checker } = context;
  const { declaration, parameters } = signature;
  if (!declaration || isJavaScript(declaration) || ts.isFunctionLike(value)) return [];
  // The language's own functions matter where they take a project's literal, as `lines.push({…})` does.
  if (originOf(declaration) === 'language' && (!ts.isObjectLiteralExpression(value) || isJavaScript(value))) return [];
  const parameter = parameters[Math.min(index, parameters.length - 1)];
  if (!parameter || (index >= parameters.length && !isRest(parameter))) return [];
  const type = checker.getTypeOfSymbol(parameter);
  const wanted = isRest(parameter) ? (checker.isArrayType(type) ? type.getNumberIndexType() : undefined) : type;
  const slot = parameter.name.startsWith('__') ? undefined : parameter.name;
  return wanted ? valueProblems(context, value, wanted, { ...taker, slot }) : [];
}

function elementProblems(context: Context, element: ts.JsxOpeningLikeElement): Suspicion[] {
  const { checker } = context;
  const { tagName, attributes } = element;
  if (ts.isJsxNamespacedName(tagName) || (ts.isIdentifier(tagName) && /^[a-z]/.test(tagName.text))) return [];
  const [signature, overload] = signaturesOf(context, tagName, false);
  const props = signature?.parameters[0];
  if (!signature?.declaration || !props || overload || isJavaScript(signature.declaration)) return [];
  if (signature.declaration.getSourceFile().text.includes('.defaultProps')) return [];

  const hasChildren = ts.isJsxOpeningElement(element) && element.parent.children.length > 0;
  const literal: Literal = {
    fields: attributes.properties.filter(ts.isJsxAttribute).flatMap(({ name, initializer }) => {
      const value = initializer && ts.isJsxExpression(initializer) ? initializer.expression : initializer;
      return ts.isIdentifier(name) && !name.text.includes('-') ? [{ key: name, name: name.text, value }] : [];
    }),
    spreads: attributes.properties.filter(ts.isJsxSpreadAttribute).map(({ expression }) => expression),
    implied: [
      ...['key', 'ref', 'css', ...(hasChildren ? ['children'] : [])],
      ...attributes.properties.flatMap(({ name }) => (name?.getText().includes('-') ? [name.getText()] : [])),
    ],
  };
  const at = lastName(tagName);
  const taker = { at, name: at.getText(), definition: definitionOf(signature.declaration) };
  return literalProblems(context, literal, checker.getTypeOfSymbol(props), taker);
}
