// What TypeScript has and does not declare. Its version is locked, and the tests of this folder use each of these.
import { ts } from 'ts-morph';

interface Compiler {
  createTypeChecker(host: object): ts.TypeChecker;
  bindSourceFile(file: ts.SourceFile, options: ts.CompilerOptions): void;
  isFileProbablyExternalModule(file: ts.SourceFile): ts.Node | undefined;
  getTouchingPropertyName(file: ts.SourceFile, offset: number): ts.Node;
}

interface FileInternals {
  readonly parseDiagnostics: readonly ts.DiagnosticWithLocation[];
  readonly bindDiagnostics: readonly ts.DiagnosticWithLocation[];
  readonly commentDirectives?: readonly { readonly range: ts.TextRange }[];
  readonly checkJsDirective?: { readonly enabled: boolean };
  readonly symbol?: ts.Symbol;
  readonly commonJsModuleIndicator?: ts.Node;
  /** `true` where the file is taken for a module though it has no import or export. */
  externalModuleIndicator?: ts.Node | true;
}

interface TypeInternals {
  /** For a mapped type, the type that it maps. */
  readonly modifiersType?: ts.Type;
  /** For a union, what it was written as. */
  readonly origin?: ts.Type;
}

export const compiler = ts as unknown as Compiler;
export const fileInternals = (file: ts.SourceFile): FileInternals => file as unknown as FileInternals;
export const typeInternals = (type: ts.Type): TypeInternals => type as TypeInternals;

export function leastArguments(signature: ts.Signature): number {
  return (signature as unknown as { minArgumentCount: number }).minArgumentCount;
}
