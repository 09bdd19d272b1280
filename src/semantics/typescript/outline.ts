import { ts } from 'ts-morph';
import { cached } from '../../base/collections';
import { textCache } from '../../base/text-cache';
import type { Span } from '../../base/text-edit';
import type { Declaration, Import, Outline, Outliner } from '../outline';
import { outlineAfterEdit, placeOf } from '../untouched';
import {
  CACHED_CHARACTERS,
  keyOf,
  lastName,
  parse,
  parseAnew,
  requiredBy,
  spanOf,
  syntaxErrors,
  unwrapped,
} from './syntax';

const TEST_KINDS = new Map<string, Declaration['kind']>([
  ['describe', 'module'],
  ['suite', 'module'],
  ['it', 'test'],
  ['test', 'test'],
]);
const TEST_MODIFIERS = /^(?:only|skip|todo|each|for|concurrent|sequential|serial|parallel|fails|failing|skipIf|runIf)$/;

interface Place {
  readonly file: ts.SourceFile;
  readonly owner?: string;
  /** Inside a function or an expression, where values are not listed. */
  readonly isLocal: boolean;
}

const outlines = textCache<string, Outline>({ maxSize: CACHED_CHARACTERS, sizeCalculation: (_, key) => key.length });

export const outline: Outliner = (path, text) =>
  cached(outlines, `${path}\0${text}`, () =>
    outlineAfterEdit(path, text, (untouched) => outlineAround(path, text, untouched) ?? outlineOf(parse(path, text))),
  );

/** Parses the text with the bodies of these declarations blanked. Undefined where one of them is no longer found. */
function outlineAround(path: string, text: string, untouched: readonly Declaration[]): Outline | undefined {
  const waiting = new Map<string, Declaration>();
  let hollow = '';
  for (const one of untouched) {
    if (!one.body || one.body.start < hollow.length) continue;
    hollow += text.slice(hollow.length, one.body.start) + ' '.repeat(one.body.end - one.body.start);
    waiting.set(placeOf(one), one);
  }
  if (!waiting.size) return undefined;
  const filled = (declarations: readonly Declaration[]): Declaration[] =>
    declarations.map((one) => {
      const same = waiting.get(placeOf(one));
      if (same?.kind !== one.kind || same.body?.end !== one.body?.end)
        return { ...one, children: filled(one.children) };
      waiting.delete(placeOf(one));
      return { ...one, children: same.children };
    });
  const found = outlineOf(parseAnew(path, hollow + text.slice(hollow.length)));
  const declarations = filled(found.declarations);
  return waiting.size ? undefined : { ...found, declarations };
}

function outlineOf(file: ts.SourceFile): Outline {
  const imports = new Map(file.statements.map((statement) => [statement, importOf(statement, file)]));
  return {
    declarations: file.statements.flatMap((statement) =>
      imports.get(statement) ? [] : declarationsOf(statement, { file, isLocal: false }),
    ),
    imports: [...imports.values()].filter((found) => found !== undefined),
    preamble: preambleOf(file),
    errors: syntaxErrors(file),
  };
}

function preambleOf(file: ts.SourceFile): Span[] {
  const shebang = ts.getShebang(file.text);
  const spans: Span[] = shebang ? [{ start: 0, end: shebang.length }] : [];
  for (const statement of file.statements) {
    if (!ts.isExpressionStatement(statement) || !ts.isStringLiteral(statement.expression)) break;
    spans.push(spanOf(statement, file));
  }
  return spans;
}

function importOf(statement: ts.Statement, file: ts.SourceFile): Import | undefined {
  const modules = specifiersOf(statement)
    .filter((node) => node !== undefined && ts.isStringLiteralLike(node))
    .map((node) => ({ start: node.getStart(file) + 1, end: node.end - 1, specifier: node.text }));
  return modules.length ? { ...spanOf(statement, file), modules } : undefined;
}

function specifiersOf(statement: ts.Statement): (ts.Expression | undefined)[] {
  if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) return [statement.moduleSpecifier];
  if (ts.isImportEqualsDeclaration(statement) && ts.isExternalModuleReference(statement.moduleReference))
    return [statement.moduleReference.expression];
  if (ts.isExpressionStatement(statement)) return [requiredBy(statement.expression)];
  if (!ts.isVariableStatement(statement)) return [];
  return statement.declarationList.declarations.map(
    ({ initializer }) =>
      initializer && requiredBy(ts.isPropertyAccessExpression(initializer) ? initializer.expression : initializer),
  );
}

function declarationsOf(node: ts.Node, place: Place): Declaration[] {
  if (ts.isVariableStatement(node)) {
    const { declarations } = node.declarationList;
    return declarations.flatMap((one) =>
      ts.isIdentifier(one.name)
        ? valueOf(declarations.length === 1 ? node : one, one.name, one.initializer, place)
        : [...boundNames(one.name, node, place), ...inside(one, place.file)],
    );
  }
  if (ts.isExpressionStatement(node)) return testOf(node, place) ?? assignedBy(node, place) ?? inside(node, place.file);
  if (ts.isExportAssignment(node)) return valueOf(node, undefined, node.expression, place);
  if (ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node) || ts.isEnumMember(node))
    return valueOf(node, node.name, node.initializer, place);
  if (ts.isPropertySignature(node)) return valueOf(node, node.name, node.type, place);
  if (ts.isShorthandPropertyAssignment(node)) return valueOf(node, node.name, undefined, place);
  if (ts.isConstructorDeclaration(node)) {
    const fields = node.parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, node));
    return [
      {
        ...headOf(node, undefined, place),
        name: 'constructor',
        nameAt: place.file.text.indexOf('constructor', node.modifiers?.end ?? node.getStart(place.file)),
        ...functionOf(node, place.file),
      },
      ...fields.flatMap((field) => valueOf(field, field.name, undefined, place)),
    ];
  }
  if (
    ts.isFunctionDeclaration(node) ||
    ts.isMethodDeclaration(node) ||
    ts.isMethodSignature(node) ||
    ts.isAccessor(node)
  )
    return [{ ...headOf(node, node.name, place), ...functionOf(node, place.file) }];
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node)) {
    const head = headOf(node, node.name, place);
    return [{ ...head, kind: 'type', bases: basesOf(node), ...membersOf(node, head.name, place.file) }];
  }
  if (ts.isTypeAliasDeclaration(node)) {
    const parts = ts.isIntersectionTypeNode(node.type) ? [...node.type.types] : [node.type];
    const literal = parts.findLast(ts.isTypeLiteralNode);
    const members = literal ? membersOf(literal, node.name.text, place.file) : { children: [] };
    return [{ ...headOf(node, node.name, place), kind: 'type', ...members }];
  }
  if (ts.isModuleDeclaration(node)) {
    const block = node.body && ts.isModuleBlock(node.body) ? node.body : undefined;
    const inner = block?.statements ?? (node.body ? [node.body] : []);
    const children = inner.flatMap((child) => declarationsOf(child, { file: place.file, isLocal: false }));
    return [
      {
        ...headOf(node, node.name, place),
        kind: 'module',
        body: block && withinBraces(block.statements, block, place.file),
        children,
      },
    ];
  }
  return inside(node, place.file);
}

/** The functions, types and tests anywhere in a node. */
function inside(node: ts.Node, file: ts.SourceFile): Declaration[] {
  const found: Declaration[] = [];
  ts.forEachChild(node, (child) => {
    if (!ts.isTypeNode(child)) found.push(...declarationsOf(child, { file, isLocal: true }));
  });
  return found;
}

/** What has no name is a default export. */
function headOf(
  node: ts.Node,
  name: ts.Node | undefined,
  { file, owner }: Place,
): Pick<Declaration, 'start' | 'end' | 'name' | 'nameAt' | 'owner'> {
  const { start, end } = spanOf(node, file);
  if (!name) return { start, end, name: 'default', nameAt: start, owner };
  return { start, end, name: keyOf(name) ?? name.getText(file), nameAt: name.getStart(file), owner };
}

function valueOf(
  node: ts.Node,
  name: ts.Node | undefined,
  given: ts.Expression | ts.TypeNode | undefined,
  place: Place,
): Declaration[] {
  const { file } = place;
  const head = headOf(node, name, place);
  const value = given && (ts.isTypeNode(given) ? given : unwrapped(given));
  if (value && ts.isFunctionLike(value)) return [{ ...head, ...functionOf(value, file) }];
  if (value && ts.isClassExpression(value))
    return [{ ...head, kind: 'type', bases: basesOf(value), ...membersOf(value, head.name, file) }];
  if (place.isLocal) return value ? inside(value, file) : [];
  const literal = value && literalIn(value);
  if (literal) return [{ ...head, kind: 'value', ...membersOf(literal, head.name, file) }];
  return [{ ...head, kind: 'value', children: value ? inside(value, file) : [] }];
}

/** The literal with braces that a value is, or is made from, as in `z.object({…}).strict()`. */
function literalIn(value: ts.Node): ts.ObjectLiteralExpression | ts.TypeLiteralNode | undefined {
  if (ts.isObjectLiteralExpression(value) || ts.isTypeLiteralNode(value)) return value;
  if (ts.isPropertyAccessExpression(value)) return literalIn(value.expression);
  if (!ts.isCallExpression(value)) return undefined;
  return literalIn(value.expression) ?? value.arguments.map(unwrapped).find(ts.isObjectLiteralExpression);
}

/** The names of a pattern share their statement's span. */
function boundNames(name: ts.BindingName, statement: ts.Node, place: Place): Declaration[] {
  if (ts.isIdentifier(name)) return valueOf(statement, name, undefined, place);
  return [...name.elements].flatMap((element) =>
    ts.isBindingElement(element) ? boundNames(element.name, statement, place) : [],
  );
}

/** CommonJS's `exports.a = …` and `module.exports = …`, and `Type.prototype.a = …`. */
function assignedBy(statement: ts.ExpressionStatement, place: Place): Declaration[] | undefined {
  const { expression } = statement;
  if (place.isLocal || !ts.isBinaryExpression(expression)) return undefined;
  const { left, operatorToken, right } = expression;
  if (operatorToken.kind !== ts.SyntaxKind.EqualsToken || !ts.isPropertyAccessExpression(left)) return undefined;
  const receiver = /^(?:module|(?:module\.)?exports|(\w+)\.prototype)$/.exec(left.expression.getText(place.file));
  return receiver ? valueOf(statement, left.name, right, { ...place, owner: receiver[1] }) : undefined;
}

function testOf(statement: ts.ExpressionStatement, { file }: Place): Declaration[] | undefined {
  const call = statement.expression;
  if (!ts.isCallExpression(call)) return undefined;
  const kind = testKindOf(call.expression);
  const [title] = call.arguments;
  if (!kind || !title) return undefined;
  const callback = call.arguments.find((argument) => ts.isArrowFunction(argument) || ts.isFunctionExpression(argument));
  const { body, children = [] } = callback ? functionOf(callback, file) : {};
  return [{ ...headOf(statement, title, { file, isLocal: true }), kind, body, children }];
}

function testKindOf(callee: ts.Expression): Declaration['kind'] | undefined {
  if (ts.isIdentifier(callee)) return TEST_KINDS.get(callee.text);
  if (ts.isCallExpression(callee)) return testKindOf(callee.expression);
  if (ts.isTaggedTemplateExpression(callee)) return testKindOf(callee.tag);
  if (!ts.isPropertyAccessExpression(callee)) return undefined;
  if (callee.name.text === 'describe') return 'module';
  return TEST_MODIFIERS.test(callee.name.text) ? testKindOf(callee.expression) : undefined;
}

function functionOf(
  node: ts.SignatureDeclaration,
  file: ts.SourceFile,
): Pick<Declaration, 'kind' | 'parameters' | 'body' | 'children'> {
  const body = 'body' in node ? node.body : undefined;
  return {
    kind: 'function',
    parameters: { start: node.parameters.pos, end: node.parameters.end },
    body: body && ts.isBlock(body) ? withinBraces(body.statements, body, file) : undefined,
    children: body ? inside(body, file) : [],
  };
}

function membersOf(
  node:
    | ts.ClassLikeDeclaration
    | ts.InterfaceDeclaration
    | ts.EnumDeclaration
    | ts.TypeLiteralNode
    | ts.ObjectLiteralExpression,
  owner: string,
  file: ts.SourceFile,
): Pick<Declaration, 'body' | 'children'> {
  const members: ts.NodeArray<ts.Node> = ts.isObjectLiteralExpression(node) ? node.properties : node.members;
  return {
    body: withinBraces(members, node, file),
    children: members.flatMap((member) => declarationsOf(member, { file, owner, isLocal: false })),
  };
}

function withinBraces(list: ts.NodeArray<ts.Node>, node: ts.Node, file: ts.SourceFile): Span {
  const isClosed = node.end > list.end && file.text[node.end - 1] === '}';
  return { start: list.pos, end: isClosed ? node.end - 1 : node.end };
}

function basesOf(node: ts.ClassLikeDeclaration | ts.InterfaceDeclaration | ts.EnumDeclaration): string[] {
  const clauses = ts.isEnumDeclaration(node) ? [] : (node.heritageClauses ?? []);
  return clauses
    .flatMap((clause) => clause.types)
    .map(lastName)
    .filter(ts.isIdentifier)
    .map((name) => name.text);
}
