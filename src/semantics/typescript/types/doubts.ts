// Where the type that the checker gives an expression may not be the one that it has.
import { ts } from 'ts-morph';
import { type Program, targetOf } from '../project/program';
import { contains, lastName, unwrapped } from '../syntax';
import { isDuplicate, isUnknown } from './open-types';

/** A name that is declared twice, or a `this` that whoever calls the function decides. */
export function isAmbiguous(program: Program, node: ts.Node): boolean {
  const { checker } = program;
  if (
    ts.isPropertyAccessExpression(node) &&
    node.expression.kind !== ts.SyntaxKind.ThisKeyword &&
    isAmbiguous(program, node.expression)
  )
    return true;
  if (node.kind === ts.SyntaxKind.ThisKeyword) {
    const owner = ts.findAncestor(
      node,
      (one) => ts.isClassElement(one) || (ts.isFunctionLike(one) && !ts.isArrowFunction(one)),
    );
    return !owner || !ts.isClassLike(owner.parent);
  }
  const symbol = ts.isIdentifier(lastName(node)) ? checker.getSymbolAtLocation(lastName(node)) : undefined;
  return (symbol && targetOf(checker, symbol).declarations?.some(isDuplicate)) ?? false;
}

/** An `instanceof` or a guard that the checker cannot resolve may have narrowed the value to a type that has more. */
export function isNarrowedByUnknown({ checker }: Program, value: ts.Node): boolean {
  if (!ts.isIdentifier(value) && !ts.isPropertyAccessExpression(value)) return false;
  const text = value.getText();
  const isValue = (node: ts.Expression | undefined): boolean =>
    node !== undefined && unwrapped(node).getText() === text;
  const scope = ts.findAncestor(value, (one) => ts.isSourceFile(one.parent) || ts.isClassLike(one.parent));
  return (
    scope !== undefined &&
    contains(scope, (node) => {
      if (node.end > value.end) return false;
      if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword)
        return isValue(node.left) && isUnknown(checker.getTypeAtLocation(node.right));
      if (!ts.isCallExpression(node) || !/^(?:is|has|assert)(?![a-z])/.test(lastName(node.expression).getText()))
        return false;
      return node.arguments.some(isValue) && isUnknown(checker.getTypeAtLocation(node.expression));
    })
  );
}
