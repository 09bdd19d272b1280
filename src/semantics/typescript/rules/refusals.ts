/** What the compiler refuses whatever the types are, or because the project's options tell it to. */
import { ts } from 'ts-morph';
import { wordOffsets } from '../../../codebase/lexical';
import { contains, hasSyntaxError, isJavaScript, lastName } from '../syntax';
import { isUnknown } from '../types/open-types';
import { type Context, problemAt, type Suspicion } from './context';

export function refusals(context: Context, node: ts.Node): Suspicion[] {
  if (ts.isAwaitExpression(node)) return awaitProblems(node);
  if (ts.isImportSpecifier(node)) return unusedImportProblems(context, node);
  return ts.isElementAccessExpression(node) ? uncheckedIndexProblems(context, node) : [];
}

function awaitProblems(node: ts.AwaitExpression): Suspicion[] {
  const around = ts.findAncestor(node, ts.isFunctionLike);
  if (!around || ts.getCombinedModifierFlags(around) & ts.ModifierFlags.Async || hasSyntaxError(around)) return [];
  const problem = problemAt(node, { kind: 'refused', name: 'await', detail: 'stands in a function that is not async' });
  const definition = { name: problem.name, file: problem.file, at: around.getStart() };
  return [{ ...problem, definition, end: problem.start + problem.name.length }];
}

function unusedImportProblems({ modules }: Context, node: ts.ImportSpecifier): Suspicion[] {
  const { name } = node;
  const { text, fileName } = node.getSourceFile();
  const statement = node.parent.parent.parent;
  const isUsed = wordOffsets(text, name.text).some((at) => at < statement.pos || at >= statement.end);
  if (isJavaScript(name) || name.text.startsWith('_') || isUsed) return [];
  const detail = 'is imported and not used, which noUnusedLocals refuses';
  return modules.optionsFor(fileName)?.noUnusedLocals
    ? [problemAt(name, { kind: 'unused', name: name.text, detail })]
    : [];
}

/** `lines[0].price`, where nothing has looked at `lines[0]` before. */
function uncheckedIndexProblems({ checker, modules }: Context, node: ts.ElementAccessExpression): Suspicion[] {
  const { parent, expression, argumentExpression } = node;
  if (!ts.isPropertyAccessExpression(parent) || parent.questionDotToken || isJavaScript(node)) return [];
  const file = node.getSourceFile();
  const options = modules.optionsFor(file.fileName);
  if (!options?.noUncheckedIndexedAccess || !(options.strictNullChecks ?? options.strict)) return [];
  const list = checker.getTypeAtLocation(expression);
  const element = checker.isArrayType(list) ? list.getNumberIndexType() : undefined;
  if (!element || isUnknown(element) || !ts.isNumericLiteral(argumentExpression)) return [];
  const mayNarrow = (other: ts.Node): boolean =>
    other.end <= node.pos &&
    ts.isElementAccessExpression(other) &&
    other.getText() === node.getText() &&
    !(ts.isPropertyAccessExpression(other.parent) && !other.parent.questionDotToken);
  if (contains(ts.findAncestor(node, ts.isFunctionLike) ?? file, mayNarrow)) return [];
  const at = lastName(expression);
  const detail = 'is indexed with no check for undefined, which noUncheckedIndexedAccess refuses';
  return ts.isMemberName(at) ? [problemAt(at, { kind: 'refused', name: at.text, detail })] : [];
}
