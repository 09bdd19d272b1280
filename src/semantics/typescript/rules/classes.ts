import { ts } from 'ts-morph';
import type { Definition, Members } from '../../semantics';
import { compiler } from '../internals';
import { definitionOf, type Program } from '../project/program';
import { hasSyntaxError, isJavaScript, lastName } from '../syntax';
import { requiredOf } from '../types/fit';
import { isOpen } from '../types/open-types';
import { type Context, describeType, namesOf, problemAt, type Suspicion } from './context';

const hasAbstract = (declaration: ts.Declaration): boolean =>
  (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Abstract) !== 0;

/** A class that lacks what its interfaces or its abstract base require. */
export function classProblems(context: Context, node: ts.Node): Suspicion[] {
  if (!ts.isClassLike(node) || !node.heritageClauses || isJavaScript(node) || hasSyntaxError(node)) return [];
  const { checker } = context;
  const own = instanceType(checker, node);
  return node.heritageClauses.flatMap(({ token, types }) =>
    types.flatMap((written) => {
      const base = checker.getTypeAtLocation(written);
      const lacking =
        token === ts.SyntaxKind.ImplementsKeyword
          ? requiredOf(context, base).filter(
              ({ name }) => !checker.getPropertyOfType(own, name) && !isOpen(context, own),
            )
          : checker
              .getPropertiesOfType(own)
              .filter(
                ({ declarations }) =>
                  !hasAbstract(node) && declarations?.every((one) => hasAbstract(one) && one.parent !== node),
              );
      if (!lacking.length) return [];
      const { definition } = describeType(checker, base);
      const name = lastName(written).getText();
      return [
        problemAt(node.name ?? lastName(written), {
          kind: 'unimplemented',
          name,
          owner: node.name?.text,
          definition,
          names: namesOf(lacking),
        }),
      ];
    }),
  );
}

function instanceType(checker: ts.TypeChecker, node: ts.ClassLikeDeclaration): ts.Type {
  const type = checker.getTypeAtLocation(node);
  const symbol = type.getSymbol();
  return symbol ? checker.getDeclaredTypeOfSymbol(symbol) : type;
}

/** The class, interface, alias or enum that is declared there. */
export function typeSymbolAt(program: Program, { file, at }: Definition): ts.Symbol | undefined {
  const source = program.load(file);
  const symbol = source && program.checker.getSymbolAtLocation(compiler.getTouchingPropertyName(source, at));
  const types = ts.SymbolFlags.Class | ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias | ts.SymbolFlags.Enum;
  return symbol && symbol.flags & types ? symbol : undefined;
}

export function membersOf(program: Program, symbol: ts.Symbol): Members {
  const { checker } = program;
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const instance =
    symbol.flags & ts.SymbolFlags.Enum
      ? []
      : (type.isUnion() ? type.types : [type]).flatMap((one) => checker.getPropertiesOfType(one));
  const statics =
    symbol.flags & ts.SymbolFlags.Value ? checker.getPropertiesOfType(checker.getTypeOfSymbol(symbol)) : [];
  const all = [...new Set([...instance, ...statics])].filter(({ flags }) => !(flags & ts.SymbolFlags.Prototype));
  const members = all.flatMap((member) => {
    const declaration = member.declarations?.[0];
    const definition = definitionOf(declaration);
    if (!declaration || !definition) return [];
    const isRequired =
      !(member.flags & ts.SymbolFlags.Optional) && (ts.isTypeElement(declaration) || hasAbstract(declaration));
    return [
      {
        ...definition,
        name: member.name,
        isAbstract: isRequired && (!ts.isClassLike(declaration.parent) || hasAbstract(declaration)),
      },
    ];
  });
  // What the language or a package declares has no definition to list.
  return { members, isOpen: members.length < all.length || isOpen(program, type) };
}

/** The classes and interfaces in a file that name one of these types as a base. */
export function heirsIn(
  { checker }: Program,
  file: ts.SourceFile,
  bases: ReadonlySet<ts.Symbol>,
): { symbol: ts.Symbol; concrete?: Definition }[] {
  const heirs: { symbol: ts.Symbol; concrete?: Definition }[] = [];
  const isBase = (written: ts.ExpressionWithTypeArguments): boolean => {
    const type = checker.getTypeAtLocation(written);
    return [type.aliasSymbol, type.getSymbol()].some((symbol) => symbol && bases.has(symbol));
  };
  const visit = (node: ts.Node): void => {
    if (
      (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) &&
      node.heritageClauses?.some(({ types }) => types.some(isBase))
    ) {
      const symbol = checker.getTypeAtLocation(node).getSymbol();
      if (symbol)
        heirs.push({ symbol, concrete: ts.isClassLike(node) && !hasAbstract(node) ? definitionOf(node) : undefined });
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return heirs;
}
