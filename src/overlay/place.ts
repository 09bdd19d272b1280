import { groupBy } from '../base/collections';
import type { Span } from '../base/text-edit';
import { readCode } from '../codebase/lexical';
import type { CodeEdit, Fragment } from '../plan/edit';
import { allDeclarations, type Declaration } from '../semantics/outline';
import { hostFunction, hostGroup, hostType, wordsOf } from './hosts';
import { addAtTopLevel, addImports, addMembers, addStatements, joinLines, wrapped } from './insert';
import { reindented, withSource } from './mapped-text';
import { type Declared, type Placing, redeclare } from './redeclare';
import { type Piece, type Pieces, spanInFragment, type Wrapped } from './pieces';
import type { FileText, Placement, WorkFile } from './work-file';
import { DIALECTS } from './wrappers';

const TAKES_SELF = /^\s*(?:&\s*(?:'\w+ )?)?(?:mut )?(?:self|cls)\b/;
export const USES_SELF = /\b(?:this|self|Self)\b/;
const TOP_LEVEL_VALUE = /^(?:#\[[^]*?\]\s*)*(?:export|pub|static)\b|^(?:const |var )?_?[A-Z][A-Z\d_]+\b|^const [A-Z]/;
/** A line for a `const (…)` group reads as an assignment. */
const GO_CONSTANT = /^\w+ += (?:["`\d]|iota)/m;
const EXPORT_LIST = /^export (?:type )?\{[^}]*\};?$/;
const FROM_SUPER = /^use super::(?:\w+;|\{[^:]*$)/;
const TEST_ATTRIBUTE = /^(?:#\[[^\]]*\]\s*)*#\[(?:\w+::)?(?:test|rstest)\b/;

/**
 * Puts each piece of a fragment where it belongs in a file: over the declaration of the same name, in the type or function
 * that the step names, at the top level, or in a synthetic function. Gives the parts of the fragment that declare
 * something and found no true place.
 */
export function placePieces(file: WorkFile, edit: CodeEdit, code: Fragment, read: Pieces, isFileSure: boolean): Span[] {
  const strays: Span[] = [];
  const placing: Placing = {
    file,
    edit,
    take: (source, span, scope, indentation = '') =>
      withSource<Placement>(reindented(source, span, indentation), { edit, scope, isFileSure }, code.start),
    isElided(source, span) {
      const { start, end } = spanInFragment(source, { start: span.start - 1, end: span.end + 1 });
      return read.elisions.some((at) => start <= at && at <= end);
    },
    stray: (source, span) => void strays.push(spanInFragment(source, span)),
  };
  const byRole = groupBy(read.pieces, (piece) => roleOf(placing, piece, read.pieces));
  // A block that shows a function of the file anew shows the imports as they are to be, and may repeat those there are.
  const isRestated = declared(byRole.get('declaration')).some(
    ({ declaration }) => declaration.kind === 'function' && namesake(file, declaration, edit),
  );
  const imports = (byRole.get('import') ?? []).map((piece) =>
    placing.take(piece.source, piece, isRestated ? 'loose' : 'exact'),
  );
  const tests = imports.length ? rustTestModule(placing, read.pieces) : undefined;
  if (imports.length && !(tests && addMembers(file, tests, imports))) addImports(file, joinLines(imports));
  placeDeclarations(placing, declared(byRole.get('declaration')));
  placeMembers(placing, declared(byRole.get('member')));
  const isExported = (piece: Piece): boolean =>
    EXPORT_LIST.test(textOf(piece)) && addAtTopLevel(file, placing.take(piece.source, piece, 'exact'));
  const statements = (byRole.get('statements') ?? []).filter((piece) => !isExported(piece));
  placeStatements(placing, [...statements, ...(byRole.get('entries') ?? [])]);
  return strays;
}

/** The module for a block's Rust imports, where it has new tests, takes the file's own names from `super`, or is sent there. */
function rustTestModule({ file, edit }: Placing, pieces: readonly Piece[]): Declaration | undefined {
  if (file.language !== 'rust') return undefined;
  const texts = pieces.map(textOf);
  const group = hostGroup(file, edit, texts.join('\n'))?.declaration;
  const takesOwn = (text: string): boolean =>
    FROM_SUPER.test(text) && file.outline().declarations.some(({ name }) => wordsOf(text).has(name));
  const isSent =
    pieces.every(({ role }) => role === 'import') && group?.children.some(({ name }) => edit.anchors.includes(name));
  return isSent || texts.some((text) => TEST_ATTRIBUTE.test(text) || takesOwn(text)) ? group : undefined;
}

function declared(pieces: readonly Piece[] = []): Declared[] {
  return pieces.flatMap((piece) => ('declaration' in piece ? [piece] : []));
}

const textOf = ({ source, start, end }: Span & { source: Wrapped }): string => source.text.slice(start, end);

/** Many members and local variables also parse at the top level. What the file holds tells them apart. */
function roleOf({ file, edit }: Placing, piece: Piece, all: readonly Piece[]): Piece['role'] {
  if (piece.role !== 'declaration') return piece.role;
  const { name, kind, parameters, owner } = piece.declaration;
  const { declarations } = file.outline();
  // Java has no function outside a type. A type that is shown among methods is a nested one.
  const isAmongMethods = file.language === 'java' && declared(all).some((one) => one.declaration.kind === 'function');
  if (isAmongMethods && declarations.length && !declarations.some((one) => one.name === name)) return 'member';
  // A task that its framework binds takes `self` at the top level too.
  const isTopLevel = declarations.some(
    (one) =>
      one.name === name &&
      one.kind === 'function' &&
      one.parameters &&
      TAKES_SELF.test(file.content.text.slice(one.parameters.start, one.parameters.end)),
  );
  if (!isTopLevel && parameters && TAKES_SELF.test(piece.source.text.slice(parameters.start, parameters.end)))
    return 'member';
  if (owner || declarations.some((one) => one.name === name)) return 'declaration';
  const types = allDeclarations(declarations).filter((one) => one.kind === 'type' || one.kind === 'extension');
  const isInNamedType = types.some((type) => [type, ...type.children].some((one) => edit.anchors.includes(one.name)));
  if (kind === 'function') {
    const isStatic = /\bSelf\b|@staticmethod/.test(textOf(piece)) || (file.language === 'ruby' && types.length > 0);
    const isKnownMember =
      file.language === 'rust' && types.some((type) => type.children.some((one) => one.name === name));
    return (isStatic && /^(?:python|rust|ruby)$/.test(file.language)) || isKnownMember ? 'member' : 'declaration';
  }
  const hasStatements = all.some(({ role }) => role === 'statements');
  // Among statements, a type that only functions declare today is such a local type.
  if (kind === 'type' && hasStatements && file.language === 'go' && file.content.text.includes(`type ${name} `))
    return 'statements';
  if (kind !== 'value') return 'declaration';
  const namesFunction = allDeclarations(declarations).some(
    (one) => one.kind === 'function' && edit.anchors.includes(one.name),
  );
  const hasFreeFunction = all.some(
    (other) =>
      'declaration' in other &&
      other.declaration.kind === 'function' &&
      !/\b(?:self|cls)\b|@staticmethod/.test(textOf(other)),
  );
  if (
    file.language === 'python' &&
    isInNamedType &&
    !hasFreeFunction &&
    !hasStatements &&
    !namesFunction &&
    !USES_SELF.test(textOf(piece))
  )
    return 'member';
  const isAmongDeclarations = all.some((other) => 'declaration' in other && other.declaration.kind !== 'value');
  return TOP_LEVEL_VALUE.test(textOf(piece)) || isAmongDeclarations ? 'declaration' : 'statements';
}

function placeDeclarations(placing: Placing, pieces: readonly Declared[]): void {
  const { file, edit } = placing;
  const fresh = pieces.filter((piece) => {
    const old = namesake(file, piece.declaration, placing.edit);
    return !old || !redeclare(placing, old, piece);
  });
  const isTest = (piece: Declared): boolean =>
    file.language === 'rust' ? TEST_ATTRIBUTE.test(textOf(piece)) : /^(?:test|module)$/.test(piece.declaration.kind);
  const group = fresh.some(isTest) ? hostGroup(file, edit, fresh.map(textOf).join('\n')) : undefined;
  const isGrouped = (piece: Declared): boolean => Boolean(group) && (file.language === 'rust' || isTest(piece));
  const grouped = fresh.filter(isGrouped).map((piece) => takeDeclaration(placing, piece));
  const isNested = group && addMembers(file, group.declaration, grouped);
  const rest = fresh.filter((piece) => !isNested || !isGrouped(piece));
  if (
    rest.length &&
    !addAtTopLevel(
      file,
      joinLines(
        rest.map((piece) => takeDeclaration(placing, piece)),
        '\n\n',
      ),
    )
  )
    for (const piece of rest) placing.stray(piece.source, piece);
}

function takeDeclaration({ take, isElided }: Placing, piece: Declared, isPlaceSure = true): FileText {
  return take(piece.source, piece, isPlaceSure && !isElided(piece.source, piece) ? 'exact' : 'loose');
}

/** At the top level, or else inside a function or a group of tests where only one has the name. */
function namesake(
  file: WorkFile,
  { name, kind, owner, bases }: Declaration,
  { kind: verb, anchors }: CodeEdit,
): Declaration | undefined {
  const isSame = (one: Declaration): boolean =>
    one.name === name &&
    one.owner === owner &&
    (one.kind === 'extension') === (kind === 'extension') &&
    // A Rust module and a function may share a name.
    (one.kind === 'module') === (kind === 'module') &&
    (kind !== 'extension' || one.bases?.join() === bases?.join());
  const { declarations } = file.outline();
  const all = declarations.filter(isSame);
  if (all.length) return all.findLast(({ body }) => body) ?? all[0];
  // A nested type is shown without the type around it.
  const nested = allDeclarations(declarations).filter((one) =>
    isSame(kind === 'type' && one.kind === kind ? { ...one, owner } : one),
  );
  // "Add a field in `sample_cart`:" shows that function anew.
  const isShownAnew = verb !== 'insert' || kind === 'module' || (kind === 'function' && anchors.includes(name));
  return nested.length === 1 && isShownAnew ? nested[0] : undefined;
}

function placeMembers(placing: Placing, pieces: readonly Declared[]): void {
  const { file, edit } = placing;
  const bare = pieces.map(textOf).join('\n');
  const fresh = pieces.filter((piece) => {
    const old = hostType(file, edit, piece.declaration, bare)?.declaration.children.filter(
      ({ name }) => name === piece.declaration.name,
    );
    return !old?.some((one) => redeclare(placing, one, piece));
  });
  // Fields and methods may have different hosts, and each insertion moves what follows it.
  for (const same of groupBy(fresh, ({ declaration }) => declaration.kind === 'function').values()) {
    const [first] = same;
    const host = first && hostType(file, edit, first.declaration, bare);
    const isPlaced =
      host &&
      addMembers(
        file,
        host.declaration,
        same.map((piece) => takeDeclaration(placing, piece, host.isNamed)),
      );
    if (!isPlaced || !host.isNamed || namesInnerType(placing, host.declaration))
      for (const piece of same) placing.stray(piece.source, piece);
  }
}

/** "In `Config.Git`, add:" may mean the type that is written out in that field. */
function namesInnerType({ file, edit }: Placing, { children }: Declaration): boolean {
  return children.some(
    ({ kind, name, start, end }) =>
      kind === 'value' && name === edit.anchors[0] && /(?:\bstruct|:) \{/.test(file.content.text.slice(start, end)),
  );
}

function placeStatements(placing: Placing, pieces: readonly Piece[]): void {
  const { file, edit, take } = placing;
  const [first] = pieces;
  if (!first) return;
  const entries = pieces.filter(({ role }) => role === 'entries');
  const constants = file.language === 'go' ? pieces.filter((piece) => GO_CONSTANT.test(textOf(piece))) : [];
  for (const piece of [...entries, ...constants]) placing.stray(piece.source, piece);
  const codeIn = (scope: Placement['scope']): FileText =>
    joinLines(
      pieces.map((piece) =>
        wrapped(piece.role === 'entries' ? piece.statement : '%', take(piece.source, piece, scope)),
      ),
    );
  const bare = readCode(pieces.map(textOf).join('\n'), file.language).bare();
  const host = hostFunction(file, edit, bare);
  if (host && addStatements(file, host.declaration, codeIn(host.isNamed ? 'hosted' : 'loose'))) return;
  const { function: alone, method, isAllMembers } = DIALECTS[file.language];
  const standIn: Declaration = { ...first, name: '', nameAt: 0, kind: 'function', body: first, children: [] };
  const type = isAllMembers || USES_SELF.test(bare) ? hostType(file, edit, standIn, bare) : undefined;
  if (type && addMembers(file, type.declaration, [wrapped(method, codeIn('loose'))])) return;
  if (!addAtTopLevel(file, wrapped(alone, codeIn('loose'))))
    for (const piece of pieces) placing.stray(piece.source, piece);
}
