import { ts } from 'ts-morph';
import type { Declaration, Exports, Outline } from '../outline';

export function parseTypeScript(path: string, text: string): ts.SourceFile {
  return ts.createSourceFile(path, text, {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  });
}

export function outlineTypeScript(path: string, text: string): Outline {
  const file = parseTypeScript(path, text);
  const declarations: Declaration[] = [];
  const lineAt = (offset: number): number => file.getLineAndCharacterOfPosition(offset).line + 1;

  function visit(node: ts.Node, owner: string | undefined): void {
    const declared = declare(node, owner);
    if (declared) declarations.push({ ...declared, line: lineAt(node.getStart(file)), endLine: lineAt(node.end) });
    const ownsMembers = declared && (declared.kind === 'type' || ts.isVariableDeclaration(node));
    ts.forEachChild(node, (child) => visit(child, ownsMembers ? declared.name : owner));
  }

  visit(file, undefined);
  return { declarations, exports: exportsOf(file) };
}

function declare(node: ts.Node, owner: string | undefined): Omit<Declaration, 'line' | 'endLine'> | undefined {
  if (
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
    ts.isPropertyAccessExpression(node.left)
  ) {
    const receiver = node.left.expression;
    return {
      name: node.left.name.text,
      kind: kindOf(node.right),
      owner: ts.isIdentifier(receiver) ? receiver.text : owner,
    };
  }
  const name = nameOf(node);
  if (!name) return undefined;
  if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) {
    const bases = node.heritageClauses?.flatMap((clause) =>
      clause.types.map(({ expression }) => (ts.isIdentifier(expression) ? expression.text : '?')),
    );
    return { name, kind: 'type', bases, open: node.members.some(ts.isIndexSignatureDeclaration) };
  }
  if (ts.isTypeAliasDeclaration(node)) return { name, kind: 'type', open: !ts.isTypeLiteralNode(node.type) };
  if (ts.isEnumDeclaration(node) || ts.isModuleDeclaration(node)) return { name, kind: 'type' };
  if (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isMethodSignature(node))
    return { name, kind: 'function', owner };
  if (ts.isVariableDeclaration(node)) return { name, kind: kindOf(node.initializer) };
  if (ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node))
    return { name, kind: kindOf(node.initializer), owner };
  const isMember =
    ts.isPropertySignature(node) ||
    ts.isAccessor(node) ||
    ts.isEnumMember(node) ||
    ts.isShorthandPropertyAssignment(node) ||
    (ts.isParameter(node) && Boolean(node.modifiers?.length));
  return isMember ? { name, kind: 'value', owner } : undefined;
}

function nameOf(node: ts.Node): string | undefined {
  const { name } = node as ts.NamedDeclaration;
  return name && (ts.isMemberName(name) || ts.isStringLiteral(name)) ? name.text.replace(/^#/, '') : undefined;
}

function kindOf(value: ts.Expression | undefined): Declaration['kind'] {
  return value && (ts.isArrowFunction(value) || ts.isFunctionExpression(value)) ? 'function' : 'value';
}

/** Undefined for CommonJS and `export =`, whose exports are only known at run time. */
function exportsOf(file: ts.SourceFile): Exports | undefined {
  if (!ts.isExternalModule(file)) return undefined;
  const names: string[] = [];
  const stars: string[] = [];
  for (const statement of file.statements) {
    const modifiers = (ts.canHaveModifiers(statement) && ts.getModifiers(statement)?.map(({ kind }) => kind)) || [];
    if (ts.isExportAssignment(statement) && statement.isExportEquals) return undefined;
    if (ts.isExportAssignment(statement) || modifiers.includes(ts.SyntaxKind.DefaultKeyword)) names.push('default');
    else if (ts.isExportDeclaration(statement)) {
      const { exportClause: clause, moduleSpecifier: from } = statement;
      if (clause) names.push(...(ts.isNamedExports(clause) ? clause.elements : [clause]).map(({ name }) => name.text));
      else if (from && ts.isStringLiteral(from)) stars.push(from.text);
    } else if (modifiers.includes(ts.SyntaxKind.ExportKeyword)) {
      names.push(
        ...(ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement]).flatMap(
          boundNames,
        ),
      );
    }
  }
  return { names, stars };
}

function boundNames(node: ts.Node): string[] {
  const { name } = node as ts.NamedDeclaration;
  if (name && (ts.isObjectBindingPattern(name) || ts.isArrayBindingPattern(name)))
    return name.elements.flatMap(boundNames);
  return [nameOf(node) ?? []].flat();
}
