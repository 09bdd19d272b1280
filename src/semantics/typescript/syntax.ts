import { ts } from 'ts-morph';
import type { Span } from '../../base/text-edit';
import { isComponent, scriptOf } from './scripts';

export function parse(path: string, text: string): ts.SourceFile {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return ts.createSourceFile(path, scriptOf(path, text), options, false, componentKind(path, text));
}

function componentKind(path: string, text: string): ts.ScriptKind | undefined {
  if (!isComponent(path)) return undefined;
  return /<script\b[^>]*\blang=["']?[jt]sx/.test(text) ? ts.ScriptKind.TSX : ts.ScriptKind.TS;
}

export function syntaxErrors(file: ts.SourceFile): Span[] {
  // The public way to these needs a whole program.
  const { parseDiagnostics } = file as unknown as { parseDiagnostics: readonly ts.DiagnosticWithLocation[] };
  return parseDiagnostics
    .map(({ start, length }) => ({ start, end: start + length }))
    .sort((a, b) => a.start - b.start);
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
