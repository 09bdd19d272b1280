// Which types are known in full. Only those can be said to lack a member.
import { ts } from 'ts-morph';
import { fileInternals, typeInternals } from '../internals';
import { originOf, type Program } from '../project/program';
import { hasSyntaxError, isJavaScript } from '../syntax';

const UNKNOWN = ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.Never | ts.TypeFlags.NonPrimitive;
const NOTHING = ts.TypeFlags.Null | ts.TypeFlags.Undefined | ts.TypeFlags.Void;
const DYNAMIC_EXPORTS = /\bexports\s*\[|\(\s*(?:module\.)?exports\s*[,)]|=\s*(?:module\.)?exports\b(?!\.)/;
const DYNAMIC_MEMBERS =
  /\b(?:assign|defineProperty|defineProperties|setPrototypeOf)\(\s*(?:this|\w+\.prototype)\b|\b(?:this|prototype)\[[^\]]+\]\s*=[^=]|\bnew Proxy\b/;

export function isUnknown(type: ts.Type): boolean {
  return (type.flags & UNKNOWN) !== 0;
}

/** A union's members, or the type itself, without `null` and `undefined`. */
export function alternativesOf(type: ts.Type): ts.Type[] {
  return (type.isUnion() ? type.types : [type]).filter((one) => !(one.flags & NOTHING));
}

/** Its name is declared twice in one scope, so the checker may have taken the wrong one. */
export function isDuplicate(declaration: ts.Declaration): boolean {
  const { bindDiagnostics } = fileInternals(declaration.getSourceFile());
  if (!bindDiagnostics.length || ts.findAncestor(declaration, ts.isImportDeclaration)) return false;
  const start = ts.getNameOfDeclaration(declaration)?.getStart();
  return bindDiagnostics.some((diagnostic) => diagnostic.start === start);
}

/** Whether a value of this type may have members that the checker does not list. */
export function isOpen(program: Program, type: ts.Type, seen = new Set<ts.Type>()): boolean {
  if (seen.has(type)) return false;
  seen.add(type);
  const { checker } = program;
  const open = (inner: ts.Type | undefined): boolean => inner !== undefined && isOpen(program, inner, seen);
  if (isUnknown(type) || type.aliasSymbol?.declarations?.some(isUnsound)) return true;
  if (type.flags & ts.TypeFlags.Instantiable) {
    const constraint = checker.getBaseConstraintOfType(type);
    return !constraint || constraint === type || open(constraint);
  }
  if (type.isUnionOrIntersection()) return type.types.some(open);
  if (!(type.flags & ts.TypeFlags.Object)) return false;

  const isKeyed = checker
    .getIndexInfosOfType(type)
    .some(({ keyType }) => !(keyType.flags & (ts.TypeFlags.Number | ts.TypeFlags.ESSymbol)));
  if (isKeyed) return true;
  if ((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped) {
    const { modifiersType: mapped } = typeInternals(type);
    const isGeneric = (inner: ts.Type): boolean => (inner.flags & ts.TypeFlags.Instantiable) !== 0;
    if (type.aliasTypeArguments?.some((one) => isGeneric(one) || isOpenUnion(program, one))) return true;
    return mapped !== undefined && !(mapped.flags & ts.TypeFlags.Unknown) && (isGeneric(mapped) || open(mapped));
  }
  // What `import()` gives is a copy of the module, with the module as its default.
  const copied = type.getSymbol()?.declarations ? undefined : type.getProperty('default');
  if (copied) return open(checker.getTypeOfSymbol(copied));
  return (type.getSymbol()?.declarations ?? []).some((declaration) => {
    if (originOf(declaration) === 'language') return ts.isSourceFile(declaration);
    if (ts.isSourceFile(declaration)) return isOpenModule(program, declaration);
    return isUnsound(declaration) || sourcesOf(declaration).some((node) => open(checker.getTypeAtLocation(node)));
  });
}

/** The keys of an open type, of which there may be more. */
export function isOpenUnion(program: Program, type: ts.Type): boolean {
  const { origin } = typeInternals(type);
  if (origin?.isIndexType()) return isOpen(program, origin.type);
  return type.aliasSymbol?.declarations?.some(isUnsound) ?? false;
}

/** A class whose methods have no bodies shows what it offers, and leaves out how it is made. */
export function isSketch(declaration: ts.Declaration): boolean {
  if (!ts.isClassLike(declaration) || declaration.getSourceFile().isDeclarationFile) return false;
  const isBodiless = (one: ts.MethodDeclaration): boolean =>
    !one.body && !one.questionToken && !(ts.getCombinedModifierFlags(one) & ts.ModifierFlags.Abstract);
  const methods = declaration.members.filter(ts.isMethodDeclaration);
  return methods.length > 0 && methods.every(isBodiless);
}

function isUnsound(declaration: ts.Declaration): boolean {
  if (hasSyntaxError(declaration) || isDuplicate(declaration)) return true;
  return (
    isJavaScript(declaration) && ts.isClassLike(declaration) && DYNAMIC_MEMBERS.test(declaration.getSourceFile().text)
  );
}

/** What a declaration takes further members from: its bases, spreads and computed keys. */
function sourcesOf(declaration: ts.Declaration): ts.Node[] {
  if (ts.isClassLike(declaration) || ts.isInterfaceDeclaration(declaration)) {
    const bases = declaration.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types ?? [];
    // A mixin's result has a type, but the class that it was given may have none.
    return bases.flatMap((base) => [base, ...(ts.isCallExpression(base.expression) ? base.expression.arguments : [])]);
  }
  if (ts.isObjectLiteralExpression(declaration))
    return declaration.properties.filter(ts.isSpreadAssignment).map(({ expression }) => expression);
  return ts.isBindingElement(declaration) ? [declaration.parent] : [];
}

/** Whether a module may export more than the checker lists. */
export function isOpenModule(program: Program, file: ts.SourceFile, seen = new Set<ts.SourceFile>()): boolean {
  if (seen.has(file)) return false;
  seen.add(file);
  const { symbol, commonJsModuleIndicator, externalModuleIndicator, parseDiagnostics } = fileInternals(file);
  // A file of nothing but comments stands for code that is to come.
  if (!symbol || !file.statements.length) return true;
  // After a bracket that is not closed, exports are read as part of what came before.
  if (
    parseDiagnostics.length &&
    (file.text.match(/^export\b/gm)?.length ?? 0) >
      file.statements.filter((one) => /^export\b/.test(one.getText())).length
  )
    return true;
  if (
    isJavaScript(file) &&
    externalModuleIndicator === true &&
    (!commonJsModuleIndicator || DYNAMIC_EXPORTS.test(file.text))
  )
    return true;
  return file.statements.some((statement) => {
    if (!ts.isExportDeclaration(statement) || statement.exportClause) return false;
    const from = statement.moduleSpecifier;
    const inner = from && ts.isStringLiteral(from) ? program.imported(from.text, file) : undefined;
    return (
      !inner ||
      fileInternals(inner).symbol?.exports?.has(ts.InternalSymbolName.ExportEquals) ||
      isOpenModule(program, inner, seen)
    );
  });
}
