import { ts } from 'ts-morph';
import type { Definition, Problem } from '../../semantics';
import type { FreeNames } from '../name-source';
import { definitionOf, originOf, type Program } from '../project/program';
import { spanOf } from '../syntax';

/** A problem, and what may yet clear it once the codebase is searched for its name. */
export interface Suspicion extends Problem {
  /** Other code can add the member: by declaring it, as a plug-in of a package, or in JavaScript by assigning it or in a subclass. */
  readonly addedBy?: 'declaration' | 'plug-in' | 'assignment' | 'subclass';
}

export interface Context extends Program {
  readonly freeNames: FreeNames;
  /** Notes that a name in the code resolves to a symbol. */
  resolved(name: ts.Node, symbol: ts.Symbol): void;
}

export function problemAt(node: ts.Node, problem: Omit<Suspicion, 'file' | 'start' | 'end'>): Suspicion {
  const { start, end } = spanOf(node);
  const quote = ts.isStringLiteralLike(node) ? 1 : 0;
  return { ...problem, file: node.getSourceFile().fileName, start: start + quote, end: end - quote };
}

const LONGEST_TYPE_NAME = 80;

export function typeText(checker: ts.TypeChecker, type: ts.Type): string {
  const text = checker.typeToString(type);
  return text.length > LONGEST_TYPE_NAME ? `${text.slice(0, LONGEST_TYPE_NAME)}…` : text;
}

/** What to call a type, and where a reader finds it. `Partial<Cart>` and `Cart[]` are found at `Cart`. */
export function describeType(checker: ts.TypeChecker, type: ts.Type): { name: string; definition?: Definition } {
  const definition =
    definitionOf(type.aliasSymbol?.declarations?.[0]) ?? definitionOf(type.getSymbol()?.declarations?.[0]);
  if (definition) return { name: definition.name, definition };
  const [inner] =
    type.aliasTypeArguments ?? (type.isUnionOrIntersection() ? type.types : typeArgumentsOf(checker, type));
  const declaration = (inner?.aliasSymbol ?? inner?.getSymbol())?.declarations?.[0];
  return { name: typeText(checker, type), definition: definitionOf(declaration) };
}

function typeArgumentsOf(checker: ts.TypeChecker, type: ts.Type): readonly ts.Type[] {
  const isReference =
    type.flags & ts.TypeFlags.Object && (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
  return isReference ? checker.getTypeArguments(type as ts.TypeReference) : [];
}

/** How code elsewhere could give this type a member that its declaration lacks. */
export function addedByOf(type: ts.Type): Suspicion['addedBy'] {
  const parts = type.isUnionOrIntersection() ? type.types : [type];
  const declarations = parts.flatMap((part) => part.getSymbol()?.declarations ?? []);
  const named = declarations.filter((one) => ts.isInterfaceDeclaration(one) || ts.isClassLike(one));
  return named.some((one) => originOf(one) === 'package') ? 'plug-in' : 'declaration';
}

/** The names that code can write after a dot. */
export function namesOf(symbols: readonly ts.Symbol[]): string[] {
  return [...new Set(symbols.map((symbol) => symbol.name))].filter(
    (name) => !/^__[@#]|^prototype$|^export=$/.test(name),
  );
}
