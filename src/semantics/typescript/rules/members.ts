import { ts } from 'ts-morph';
import { definitionOf, originOf, targetOf } from '../project/program';
import { isJavaScript, keyOf, lastName, requiredBy } from '../syntax';
import { isAmbiguous, isNarrowedByUnknown } from '../types/doubts';
import { alternativesOf, isOpen, isOpenModule, isUnknown } from '../types/open-types';
import { addedByOf, type Context, describeType, namesOf, problemAt, type Suspicion } from './context';

/** The language's types that no platform adds to. */
const CLOSED_BUILT_IN = /^(?:(?:Readonly)?(?:Array|Map|Set)|Promise|String|Number|Boolean|Date|RegExp)$/;
const SPY = /^(?:(?:vi|jest)\.spyOn|spyOn|sinon\.(?:stub|spy)|(?:\w+\.)?mock\.method)$/;
const MOCK_MEMBER = /^(?:mock|getMock|withImplementation)/;
const MOCKED = /^(?:vi|jest)\.mocked$/;

/** `a.b`, `const { b } = a`, `A.B` and `A['b']` as types, and `spyOn(a, 'b')`. */
export function memberProblems(context: Context, node: ts.Node): Suspicion[] {
  const { checker } = context;
  if (ts.isPropertyAccessExpression(node)) return lookUp(context, node.expression, node.name);
  if (ts.isQualifiedName(node))
    return ts.findAncestor(node, (one) => (ts.isQualifiedName(one) ? false : ts.isTypeQueryNode(one) || 'quit'))
      ? lookUp(context, node.left, node.right)
      : lookUpInNamespace(context, node.left, node.right);
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
    const holder = node.parent.parent;
    const value = ts.isVariableDeclaration(holder) && !holder.type ? holder.initializer : undefined;
    if (value && requiredBy(value)) return [];
    // With a default, a literal's type takes the member from the pattern.
    return lookUp(context, value && !node.initializer ? value : node.parent, node.propertyName ?? node.name);
  }
  if (
    ts.isIndexedAccessTypeNode(node) &&
    ts.isLiteralTypeNode(node.indexType) &&
    ts.isStringLiteral(node.indexType.literal)
  )
    return lookUp(context, node.objectType, node.indexType.literal, checker.getTypeFromTypeNode(node.objectType));
  if (!ts.isCallExpression(node)) return [];
  const [object, name] = node.arguments;
  const isSpy = object && name && ts.isStringLiteralLike(name) && SPY.test(node.expression.getText());
  return isSpy ? lookUp(context, object, name) : [];
}

function lookUp(context: Context, receiver: ts.Node, nameNode: ts.Node, given?: ts.Type): Suspicion[] {
  const { checker } = context;
  const name = keyOf(nameNode);
  if (!name) return [];
  if (isInTypeHeritage(receiver)) return lookUpInNamespace(context, receiver, nameNode);
  const whole = given ?? checker.getTypeAtLocation(MOCK_MEMBER.test(name) ? receiver : withoutMock(receiver));
  const types = alternativesOf(whole).flatMap((one) =>
    alternativesOf(isUnknown(one) ? one : checker.getApparentType(one)),
  );
  for (const type of types) {
    const member = name.startsWith('#')
      ? checker.getPropertiesOfType(type).find((one) => one.name === name)
      : checker.getPropertyOfType(type, name);
    if (!member) continue;
    context.resolved(nameNode, member);
    return [];
  }
  if (types.some((one) => one.getStringIndexType())) return [];
  if (!types.length || types.some(isUnknown) || isAmbiguous(context, receiver))
    return [problemAt(nameNode, { kind: 'unresolved-member', name })];

  const type = checker.getNonNullableType(whole);
  const described = describeType(checker, type.isTypeParameter() ? checker.getApparentType(type) : type);
  const isLoose = isJavaScript(receiver) || types.some((one) => one.getSymbol()?.declarations?.some(isJavaScript));
  const isCertain =
    !isOpen(context, whole) &&
    !types.some((one) => isExtensible(context, one)) &&
    !isNarrowedByUnknown(context, receiver) &&
    (!isLoose || (types.every(isFixedInJavaScript) && !isProbed(nameNode)));
  return [
    problemAt(nameNode, {
      kind: isCertain ? 'unknown-member' : 'unresolved-member',
      name,
      owner: described.name,
      definition: described.definition,
      names: namesOf(types.flatMap((one) => checker.getPropertiesOfType(one))),
      addedBy: isLoose ? (receiver.kind === ts.SyntaxKind.ThisKeyword ? 'subclass' : 'assignment') : addedByOf(type),
    }),
  ];
}

function lookUpInNamespace(context: Context, left: ts.Node, right: ts.Node): Suspicion[] {
  const { checker } = context;
  const symbol = checker.getSymbolAtLocation(lastName(left));
  const namespace = symbol && targetOf(checker, symbol);
  const declaration = namespace?.declarations?.[0];
  if (!namespace || !declaration || !(namespace.flags & ts.SymbolFlags.Namespace)) return [];
  const name = right.getText();
  const exported = checker.getExportsOfModule(namespace);
  const member = exported.find((one) => one.name === name);
  if (member) context.resolved(right, member);
  if (member || originOf(declaration) !== 'project') return [];
  if (
    ts.isSourceFile(declaration)
      ? isOpenModule(context, declaration)
      : !ts.isEnumDeclaration(declaration) && declaration.getSourceFile().isDeclarationFile
  )
    return [];
  const definition = definitionOf(declaration);
  return [
    problemAt(right, { kind: 'unknown-member', name, owner: definition?.name, definition, names: namesOf(exported) }),
  ];
}

/** In `implements a.B`, and in an interface's `extends a.B`, `B` is a type though it is written as a value. */
function isInTypeHeritage(node: ts.Node): boolean {
  const holder = ts.findAncestor(node.parent, (one) => !ts.isPropertyAccessExpression(one));
  return holder !== undefined && ts.isExpressionWithTypeArguments(holder) && ts.isPartOfTypeNode(holder);
}

/** `vi.mocked(a)` has the members of `a`. */
function withoutMock(node: ts.Node): ts.Node {
  const isMocked =
    ts.isCallExpression(node) &&
    ts.isPropertyAccessExpression(node.expression) &&
    node.expression.name.text === 'mocked' &&
    MOCKED.test(node.expression.getText());
  return (isMocked && node.arguments[0]) || node;
}

/** Functions, `{}` and most of the language's objects get members from mocks, platforms and assignments. */
function isExtensible({ checker }: Context, type: ts.Type): boolean {
  if (type.isIntersection()) return type.getCallSignatures().length > 0;
  const symbol = type.getSymbol();
  if (type.getCallSignatures().length || symbol?.name === 'globalThis') return true;
  if (
    symbol &&
    symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class) &&
    symbol.declarations?.some((one) => originOf(one) === 'language')
  )
    return !CLOSED_BUILT_IN.test(symbol.name);
  return (
    !checker.getPropertiesOfType(type).length &&
    !(symbol && symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Module))
  );
}

/** JavaScript's inferred types are guesses, but for classes, modules, frozen or named tables, and what TypeScript declares. */
function isFixedInJavaScript(type: ts.Type): boolean {
  const declaration = type.getSymbol()?.declarations?.[0];
  if (!declaration || originOf(declaration) === 'language') return false;
  if (!isJavaScript(declaration) || ts.isClassLike(declaration) || ts.isSourceFile(declaration)) return true;
  return ts.isBinaryExpression(declaration.parent) && declaration.parent.left.getText() === 'module.exports';
}

/** JavaScript that sets a member, or asks whether it is there. */
function isProbed(name: ts.Node): boolean {
  const access = name.parent;
  if (ts.isBindingElement(access)) return access.initializer !== undefined;
  const use = access.parent;
  if (ts.isCallExpression(use) || ts.isPropertyAccessExpression(use)) return use.questionDotToken !== undefined;
  return (
    ts.isBinaryExpression(use) ||
    ts.isIfStatement(use) ||
    ts.isConditionalExpression(use) ||
    ts.isPrefixUnaryExpression(use) ||
    ts.isTypeOfExpression(use) ||
    ts.isDeleteExpression(use)
  );
}
