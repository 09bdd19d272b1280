import { ts } from 'ts-morph';
import { fileInternals } from '../internals';
import { originOf } from '../project/program';
import { isComponent } from '../scripts';
import { contains, hasSyntaxError, keyOf } from '../syntax';
import { type Context, namesOf, problemAt, type Suspicion } from './context';

const ANY_MEANING = ts.SymbolFlags.Value | ts.SymbolFlags.Type | ts.SymbolFlags.Namespace | ts.SymbolFlags.Alias;
const ALWAYS_THERE = new Set(['', 'this', 'undefined', 'arguments', 'const', 'await', 'yield', 'intrinsic']);

/** An identifier that is looked up in scope, as opposed to one that declares something or names a member. */
export function isReference(node: ts.Node): node is ts.Identifier {
  if (!ts.isIdentifier(node) || ALWAYS_THERE.has(node.text)) return false;
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isExportSpecifier(parent))
    return !parent.parent.parent.moduleSpecifier && (parent.propertyName ?? parent.name) === node;
  if (ts.isJsxOpeningLikeElement(parent)) return !/^[a-z]/.test(node.text);
  if (ts.isJsxClosingElement(parent) || ts.isJsxNamespacedName(parent) || ts.isTypePredicateNode(parent)) return false;
  if (
    ts.isQualifiedName(parent) &&
    ts.findAncestor(parent, (one) => (ts.isQualifiedName(one) ? false : ts.isImportTypeNode(one) || 'quit'))
  )
    return false;
  const roles = parent as Partial<Record<'name' | 'propertyName' | 'label' | 'qualifier', ts.Node>>;
  if ([roles.name, roles.propertyName, roles.label, roles.qualifier].includes(node)) return false;
  return !(ts.isQualifiedName(parent) && parent.right === node);
}

export function symbolNamed(checker: ts.TypeChecker, node: ts.Identifier): ts.Symbol | undefined {
  return checker.resolveName(node.text, node, ANY_MEANING, false);
}

export function nameProblems(context: Context, node: ts.Node): Suspicion[] {
  if (!isReference(node)) return [];
  const { checker, freeNames } = context;
  const name = node.text;
  const symbol = symbolNamed(checker, node);
  if (symbol && originOf(symbol.declarations?.[0] ?? node) !== 'language') {
    context.resolved(node, checker.getSymbolAtLocation(node) ?? symbol);
    if (ts.isShorthandPropertyAssignment(node.parent)) context.resolved(node, symbol);
    return [];
  }
  const source = freeNames.get(node.getSourceFile().fileName)?.get(name);
  if (!source || source.kind === 'global' || isMisread(node)) return [];
  if (source.kind === 'importable') {
    if (symbol) context.resolved(node, symbol);
    return [problemAt(node, { kind: 'missing-import', name, definition: source.definition })];
  }
  if (ts.isTypeOfExpression(node.parent) || isReactive(node)) return [];
  const inScope = checker
    .getSymbolsInScope(node, ANY_MEANING)
    .filter(({ declarations }) => declarations?.some((one) => originOf(one) === 'project'));
  return [problemAt(node, { kind: 'unknown-name', name, names: namesOf(inScope) })];
}

/** A syntax error makes names of other words, and can put a declaration into the wrong scope. */
function isMisread(node: ts.Identifier): boolean {
  const file = node.getSourceFile();
  if (!fileInternals(file).parseDiagnostics.length) return false;
  const declares = (one: ts.Node): boolean =>
    (ts.isVariableDeclaration(one) ||
      ts.isFunctionDeclaration(one) ||
      ts.isClassDeclaration(one) ||
      ts.isInterfaceDeclaration(one) ||
      ts.isTypeAliasDeclaration(one) ||
      ts.isParameter(one)) &&
    keyOf(one.name) === node.text;
  return hasSyntaxError(ts.findAncestor(node, ts.isStatement) ?? file) || contains(file, declares);
}

/** Svelte's `$store`, and what its `$: a = …` declares. */
function isReactive(node: ts.Identifier): boolean {
  const file = node.getSourceFile();
  if (!isComponent(file.fileName)) return false;
  const isName = (one: ts.Node): boolean => ts.isIdentifier(one) && one.text === node.text;
  const assigns = (one: ts.Node): boolean =>
    ts.isBinaryExpression(one) && one.operatorToken.kind === ts.SyntaxKind.EqualsToken && contains(one.left, isName);
  return (
    node.text.startsWith('$') || file.statements.some((one) => ts.isLabeledStatement(one) && contains(one, assigns))
  );
}
