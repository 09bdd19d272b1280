import { ts } from 'ts-morph';
import { fileInternals } from '../internals';
import { definitionOf, originOf } from '../project/program';
import { isJavaScript, keyOf, requiredBy } from '../syntax';
import { isOpen, isOpenModule } from '../types/open-types';
import { type Context, namesOf, problemAt, type Suspicion } from './context';

const MODULE_CALL =
  /^(?:(?:vi|jest)\.(?:mock|doMock|unmock|doUnmock|importActual|importMock|requireActual|requireMock)|require\.resolve)$/;

/** A module that is named, and each name that is taken from one. */
export function importProblems(context: Context, node: ts.Node): Suspicion[] {
  if (ts.isStringLiteralLike(node)) return isSpecifier(node) ? moduleProblems(context, node) : [];
  if (ts.isImportSpecifier(node))
    return exportProblems(context, node.parent.parent.parent.moduleSpecifier, node.propertyName ?? node.name);
  if (ts.isExportSpecifier(node))
    return exportProblems(context, node.parent.parent.moduleSpecifier, node.propertyName ?? node.name);
  if (ts.isIdentifier(node) && ts.isImportClause(node.parent))
    return exportProblems(context, node.parent.parent.moduleSpecifier, node, 'default');
  if (!ts.isBindingElement(node) || !ts.isObjectBindingPattern(node.parent) || node.dotDotDotToken || node.initializer)
    return [];
  const { initializer } = node.parent.parent;
  return exportProblems(context, initializer && requiredBy(initializer), node.propertyName ?? node.name);
}

function isSpecifier(literal: ts.StringLiteralLike): boolean {
  const { parent } = literal;
  if (ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent) || ts.isExternalModuleReference(parent))
    return true;
  if (ts.isLiteralTypeNode(parent)) return ts.isImportTypeNode(parent.parent) && parent.parent.argument === parent;
  if (!ts.isCallExpression(parent) || parent.arguments[0] !== literal) return false;
  if (parent.expression.kind === ts.SyntaxKind.ImportKeyword || requiredBy(parent)) return true;
  const isVirtual = /\bvirtual\b/.test(parent.arguments[2]?.getText() ?? '');
  return !isVirtual && MODULE_CALL.test(parent.expression.getText());
}

function moduleProblems({ modules }: Context, literal: ts.StringLiteralLike): Suspicion[] {
  const resolution = modules.resolve(literal.text, literal.getSourceFile().fileName);
  if (resolution.kind === 'package') return [problemAt(literal, { kind: 'external-module', name: literal.text })];
  if (resolution.kind !== 'absent') return [];
  const detail = resolution.alias && `no config defines the alias ${resolution.alias}`;
  return [problemAt(literal, { kind: 'unknown-module', name: literal.text, detail })];
}

function exportProblems(
  context: Context,
  specifier: ts.Expression | undefined,
  nameNode: ts.Node,
  name = keyOf(nameNode),
): Suspicion[] {
  if (!specifier || !ts.isStringLiteralLike(specifier) || !name) return [];
  const { checker } = context;
  const file = context.imported(specifier.text, specifier.getSourceFile());
  const module = file && fileInternals(file).symbol;
  if (!file || !module) return [];

  const assigned = module.exports?.get(ts.InternalSymbolName.ExportEquals);
  const value = assigned && checker.getTypeOfSymbol(assigned);
  const symbol = checker.tryGetMemberInModuleExports(name, module) ?? (value && checker.getPropertyOfType(value, name));
  if (symbol) context.resolved(nameNode, symbol);
  if (symbol || isOpenModule(context, file)) return [];
  if (value && (originOf(file) === 'package' || isOpen(context, value))) return [];
  // A CommonJS module is its own default export, and a declaration file may describe one.
  const mayBeCommonJs = assigned || file.isDeclarationFile || fileInternals(file).commonJsModuleIndicator;
  if (name === 'default' && mayBeCommonJs) return [];
  return [
    problemAt(nameNode, {
      kind: 'not-exported',
      name: keyOf(nameNode) ?? name,
      owner: specifier.text,
      definition: definitionOf(file),
      names: namesOf([...checker.getExportsOfModule(module), ...(value ? checker.getPropertiesOfType(value) : [])]),
      detail: name === 'default' ? 'has no default export' : undefined,
      addedBy: isJavaScript(file) && mayBeCommonJs ? 'assignment' : 'declaration',
    }),
  ];
}
