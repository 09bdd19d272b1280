import { ts } from 'ts-morph';
import { isJavaScript, lastName } from '../syntax';
import { isAmbiguous } from '../types/doubts';
import { cannotFit } from '../types/fit';
import { type Context, describeType, type Suspicion } from './context';
import { isAsync, literalsOf, valueProblems, wrongType } from './values';

const COMPARISONS = new Set([ts.SyntaxKind.EqualsEqualsEqualsToken, ts.SyntaxKind.ExclamationEqualsEqualsToken]);

/** A value beside a type that is written down for it, and a string that is compared with a union. */
export function typedValueProblems(context: Context, node: ts.Node): Suspicion[] {
  if (isJavaScript(node)) return [];
  if (ts.isCaseClause(node)) return comparisonProblems(context, node.parent.parent.expression, node.expression);
  if (ts.isBinaryExpression(node) && COMPARISONS.has(node.operatorToken.kind))
    return comparisonProblems(context, node.left, node.right);
  const [value, type, at] = typedValueAt(context, node) ?? [];
  return value && type && at ? valueProblems(context, value, type, { at, ...describeType(context.checker, type) }) : [];
}

function typedValueAt(
  context: Context,
  node: ts.Node,
): [value?: ts.Expression, type?: ts.Type, shownAt?: ts.Node] | undefined {
  const { checker } = context;
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isParameter(node))
    return (
      node.type && node.initializer && [node.initializer, checker.getTypeFromTypeNode(node.type), lastName(node.type)]
    );
  if (ts.isSatisfiesExpression(node))
    return [node.expression, checker.getTypeFromTypeNode(node.type), lastName(node.type)];
  if (ts.isReturnStatement(node) && node.expression)
    return [node.expression, returnTypeOf(checker, ts.findAncestor(node, ts.isFunctionLike)), node.getFirstToken()];
  if (ts.isArrowFunction(node) && node.type && !ts.isBlock(node.body))
    return [node.body, returnTypeOf(checker, node), lastName(node.type)];
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return undefined;
  const declaration = checker.getSymbolAtLocation(lastName(node.left))?.valueDeclaration;
  const isTyped = declaration && !ts.isAccessor(declaration) && 'type' in declaration && declaration.type;
  if (!isTyped || isAmbiguous(context, node.left)) return undefined;
  return [node.right, checker.getTypeAtLocation(node.left), lastName(node.left)];
}

function returnTypeOf(checker: ts.TypeChecker, fn: ts.SignatureDeclaration | undefined): ts.Type | undefined {
  if (!fn?.type || ('asteriskToken' in fn && fn.asteriskToken)) return undefined;
  const type = checker.getTypeFromTypeNode(fn.type);
  return isAsync(fn) ? checker.getAwaitedType(type) : type;
}

function comparisonProblems(context: Context, subject: ts.Expression, value: ts.Expression): Suspicion[] {
  if (!ts.isStringLiteralLike(value) || ts.isTypeOfExpression(subject)) return [];
  const { checker } = context;
  const symbol = checker.getSymbolAtLocation(lastName(subject));
  // The declared type: what narrowing has ruled out is still a value of the union.
  const type = symbol && checker.getTypeOfSymbol(symbol);
  if (!type || literalsOf(type).length < 2 || isAmbiguous(context, subject)) return [];
  if (!cannotFit(context, checker.getStringLiteralType(value.text), type)) return [];
  const { name, definition } = describeType(checker, checker.getNonNullableType(type));
  return [
    wrongType(context, checker.getStringLiteralType(value.text), type, {
      at: value,
      name: definition ? name : symbol.name,
      definition,
    }),
  ];
}
