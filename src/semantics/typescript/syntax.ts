import { ts } from 'ts-morph';
import { cached } from '../../base/collections';
import { extensionOf } from '../../base/languages';
import { textCache } from '../../base/text-cache';
import type { Span } from '../../base/text-edit';
import { compiler, fileInternals } from './internals';
import { isComponent, scriptOf } from './scripts';

/** A syntax tree takes some thirty times the memory of its text. */
export const CACHED_CHARACTERS = 4_000_000;
/** The rest of a line, then any lines that are blank or comments, then part of one more. */
const ON_NEXT_LINE = /^.*\n(?:[ \t]*(?:\/\/.*)?\n)*.*$/;
const parsed = textCache<string, ts.SourceFile>({
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: (_, key) => key.length,
});

/** The same text gives the same tree, which every checker shares once it is bound. */
export function parse(path: string, text: string): ts.SourceFile {
  return cached(parsed, `${path}\0${text}`, () => parseAnew(path, text));
}

/** For a text that no checker will read. */
export function parseAnew(path: string, text: string): ts.SourceFile {
  const options = {
    languageVersion: ts.ScriptTarget.Latest,
    // Types in comments are often out of date, since nothing checks them.
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    setExternalModuleIndicator: markAsModule,
  };
  let file: ts.SourceFile;
  try {
    file = ts.createSourceFile(path, scriptOf(path, text), options, false, componentKind(path, text));
  } catch (error) {
    // The parser clears its state only when it finishes, and would misread the next file.
    ts.createSourceFile(path, '', options);
    throw error;
  }
  const globals = file.statements.filter(isGlobalBlock).map(({ name }) => name);
  // What a program would add to the file.
  return Object.assign(file, {
    path,
    resolvedPath: path,
    originalFileName: path,
    imports: [],
    moduleAugmentations: ts.isExternalModule(file) ? globals : [],
  });
}

/** Only a declaration file may declare globals, so that one script's names do not show up in another. */
function markAsModule(file: ts.SourceFile): void {
  fileInternals(file).externalModuleIndicator =
    compiler.isFileProbablyExternalModule(file) ?? (file.isDeclarationFile ? undefined : true);
}

function componentKind(path: string, text: string): ts.ScriptKind | undefined {
  if (!isComponent(path)) return undefined;
  const language = /<script\b[^>]*\blang=["']?(tsx?)/.exec(text)?.[1];
  if (language === 'tsx') return ts.ScriptKind.TSX;
  return language || extensionOf(path) === 'astro' ? ts.ScriptKind.TS : ts.ScriptKind.JS;
}

export function isGlobalBlock(node: ts.Node): node is ts.ModuleDeclaration {
  return ts.isModuleDeclaration(node) && (node.flags & ts.NodeFlags.GlobalAugmentation) !== 0;
}

export function syntaxErrors(file: ts.SourceFile): Span[] {
  return fileInternals(file)
    .parseDiagnostics.map(({ start, length }) => ({ start, end: start + length }))
    .sort((a, b) => a.start - b.start);
}

export function hasSyntaxError(node: ts.Node): boolean {
  return fileInternals(node.getSourceFile()).parseDiagnostics.some(
    ({ start }) => node.pos <= start && start <= node.end,
  );
}

/** Whether a comment such as `@ts-expect-error` tells the compiler to pass over this place. */
export function isExcused(file: ts.SourceFile, offset: number): boolean {
  const { commentDirectives = [], checkJsDirective } = fileInternals(file);
  if (checkJsDirective?.enabled === false) return true;
  return commentDirectives.some(
    ({ range }) => range.end <= offset && ON_NEXT_LINE.test(file.text.slice(range.end, offset)),
  );
}

export function isJavaScript(node: ts.Node): boolean {
  return (node.flags & ts.NodeFlags.JavaScriptFile) !== 0;
}

/** Whether any node in or below this one passes the test. */
export function contains(node: ts.Node, test: (node: ts.Node) => boolean): boolean {
  return test(node) || (ts.forEachChild(node, (child) => contains(child, test)) ?? false);
}

/** Visits, from the top, the nodes that touch a span. */
export function walk(node: ts.Node, spans: readonly Span[], visit: (node: ts.Node) => void): void {
  ts.forEachChild(node, (child) => {
    const near = spans.filter((span) => child.pos < span.end && span.start < child.end && child.getStart() < span.end);
    if (!near.length) return;
    visit(child);
    walk(child, near, visit);
  });
}

/** The `b` of `a.b`; any other node itself. */
export function lastName(node: ts.Node): ts.Node {
  if (ts.isPropertyAccessExpression(node)) return node.name;
  if (ts.isQualifiedName(node)) return node.right;
  if (ts.isTypeReferenceNode(node)) return lastName(node.typeName);
  return ts.isNonNullExpression(node) || ts.isExpressionWithTypeArguments(node) ? lastName(node.expression) : node;
}

/** A key or a member's name, unless it is computed. */
export function keyOf(name: ts.Node | undefined): string | undefined {
  return name && (ts.isMemberName(name) || ts.isLiteralExpression(name)) ? name.text : undefined;
}

export function spanOf(node: ts.Node, file?: ts.SourceFile): Span {
  return { start: node.getStart(file), end: node.end };
}

/** The expression inside brackets, `as`, `satisfies` and `!`. */
export function unwrapped(node: ts.Expression): ts.Expression {
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return isWrapper ? unwrapped(node.expression) : node;
}

/** The specifier of `require('…')`. */
export function requiredBy(node: ts.Node): ts.StringLiteralLike | undefined {
  if (!ts.isCallExpression(node) || !ts.isIdentifier(node.expression) || node.expression.text !== 'require')
    return undefined;
  const [specifier] = node.arguments;
  return specifier && ts.isStringLiteralLike(specifier) ? specifier : undefined;
}
