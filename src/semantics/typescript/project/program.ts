import { ts } from 'ts-morph';
import { cached, once } from '../../../base/collections';
import type { Files } from '../../../codebase/codebase';
import type { Definition } from '../../semantics';
import { compiler } from '../internals';
import { keyOf, parse } from '../syntax';
import { isInstalled, type Modules } from './modules';
import { textIn } from './packages';
import { STAND_INS } from './stand-ins';
import { LANGUAGE_DECLARATIONS } from './standard-library';

/** A checker that reads a file only when a type leads to it. TypeScript's own program reads all that imports reach. */
export interface Program {
  readonly checker: ts.TypeChecker;
  readonly modules: Modules;
  /** Parsed and bound. */
  load(path: string): ts.SourceFile | undefined;
  /** The file that an import gives types from. */
  imported(specifier: string, importer: ts.SourceFile): ts.SourceFile | undefined;
}

/** Of installed declarations, one program reads this much. The types in the rest stay unknown. */
const INSTALLED_CHARACTERS = 1_000_000;
const INSTALLED_FILE_CHARACTERS = 400_000;
/** Their types are large, and set-up files add to them. */
const TEST_LIBRARY =
  /^(?:vitest|@vitest|jest|@jest|chai|sinon|@playwright|playwright|@testing-library|cypress)(?:\/|$)/;
const LANGUAGE_FILE = '/language.d.ts';

/** One set for every project, so that bound files can be shared. Strictness only sharpens types: it raises no problem. */
const OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  allowJs: true,
  allowImportingTsExtensions: true,
  allowUnreachableCode: true,
  experimentalDecorators: true,
  noEmit: true,
  noLib: true,
  types: [],
};

const language = once(() => bound(LANGUAGE_FILE, LANGUAGE_DECLARATIONS));

/** Answers the checker's questions about emitting and project references. */
const emptyProgram = once(() =>
  ts.createProgram([], OPTIONS, {
    getSourceFile: () => undefined,
    getDefaultLibFileName: () => LANGUAGE_FILE,
    writeFile: () => undefined,
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    fileExists: () => false,
    readFile: () => undefined,
  }),
);

export function bound(path: string, text: string): ts.SourceFile {
  const file = parse(path, text);
  compiler.bindSourceFile(file, OPTIONS);
  return file;
}

/** `globals` are the files whose global declarations count. In them, `/path` imports that file of the project. */
export function createProgram(files: Files, modules: Modules, globals: readonly ts.SourceFile[] = []): Program {
  const roots = [language(), ...globals];
  const loaded = new Map<string, ts.SourceFile | undefined>(roots.map((file) => [file.fileName, file]));
  let allowance = INSTALLED_CHARACTERS;

  function readInstalled(path: string): string | undefined {
    const text = allowance > 0 ? files.installed?.read(path) : undefined;
    if (text === undefined || text.length > INSTALLED_FILE_CHARACTERS) return undefined;
    allowance -= text.length;
    return text;
  }

  function load(path: string): ts.SourceFile | undefined {
    return cached(loaded, path, () => {
      const text = isInstalled(path) ? readInstalled(path) : textIn(files, path);
      return text === undefined ? undefined : bound(path, text);
    });
  }

  function imported(specifier: string, importer: ts.SourceFile): ts.SourceFile | undefined {
    if (importer.fileName.startsWith('/')) return load(specifier.slice(1));
    const resolution = modules.resolve(specifier, importer.fileName);
    if (resolution.kind === 'source') return load(resolution.path);
    return resolution.kind === 'package' && resolution.path && !TEST_LIBRARY.test(specifier)
      ? load(resolution.path)
      : undefined;
  }

  function standIn(specifier: string): ts.SourceFile | undefined {
    const text = STAND_INS.get(specifier);
    const path = `/${specifier.replace('node:', '')}.d.ts`;
    return text === undefined ? undefined : cached(loaded, path, () => bound(path, text));
  }

  const checker = compiler.createTypeChecker({
    ...emptyProgram(),
    getSourceFiles: () => roots,
    getSourceFile: load,
    getResolvedModule(importer: ts.SourceFile, specifier: string) {
      const file = imported(specifier, importer) ?? standIn(specifier);
      return { resolvedModule: file && { resolvedFileName: file.fileName, extension: ts.Extension.Ts } };
    },
  });
  return { checker, modules, load, imported };
}

export function originOf(node: ts.Node): 'project' | 'package' | 'language' {
  const { fileName } = node.getSourceFile();
  if (fileName.startsWith('/')) return 'language';
  return isInstalled(fileName) ? 'package' : 'project';
}

/** Undefined outside the project. What has no name of its own, such as a literal, goes by that of what holds it. */
export function definitionOf(declaration: ts.Node | undefined): Definition | undefined {
  if (!declaration || originOf(declaration) !== 'project') return undefined;
  const file = declaration.getSourceFile().fileName;
  if (ts.isSourceFile(declaration)) return { name: file, file, at: 0 };
  if (ts.isConstructorDeclaration(declaration))
    return { name: keyOf(declaration.parent.name) ?? 'constructor', file, at: declaration.getStart() };
  const name = ts.getNameOfDeclaration(declaration as ts.Declaration);
  const text = keyOf(name);
  if (name && text !== undefined) return { name: text, file, at: name.getStart() };
  return ts.isSourceFile(declaration.parent)
    ? { name: 'default', file, at: declaration.getStart() }
    : definitionOf(declaration.parent);
}

export function targetOf(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}
