import type { Span } from '../base/text-edit';
import { wordOffsets } from '../codebase/lexical';
import type { CodeEdit } from '../plan/edit';
import type { Declaration } from '../semantics/outline';
import { addMembers } from './insert';
import { indentationAt, join, slice, splice, withoutSource } from './mapped-text';
import type { Piece, Wrapped } from './pieces';
import type { FileText, Placement, WorkFile } from './work-file';
import { DIALECTS } from './wrappers';

export type Declared = Extract<Piece, { declaration: Declaration }>;

/** One fragment on its way into one file. */
export interface Placing {
  readonly file: WorkFile;
  readonly edit: CodeEdit;
  /** A part of the fragment, as text for the file. */
  take(source: Wrapped, span: Span, scope: Placement['scope'], indentation?: string): FileText;
  isElided(source: Wrapped, span: Span): boolean;
  /** Notes a part that found no true place. */
  stray(source: Wrapped, span: Span): void;
}

/** Lays a declaration over the one of the same name. An elision keeps what is there. False where the two are overloads. */
export function redeclare(placing: Placing, old: Declaration, piece: Declared): boolean {
  const { file, take, isElided } = placing;
  const { source, declaration } = piece;
  if (isOverload(placing, old, piece)) return false;
  const isFunction = /^(?:function|test)$/.test(old.kind);
  if (!isFunction && old.body && declaration.body && !isShownWhole(placing, old, piece))
    return merge(placing, old, piece);
  const indentation = indentationAt(file.content.text, old.start);
  if (isFunction && old.body && (!declaration.body || isElided(source, declaration)))
    return mergeFunction(placing, old, piece);
  if (isElided(source, declaration)) placing.stray(source, declaration);
  else if (!file.tryEach([splice(file.content, old, take(source, declaration, 'exact', indentation))]))
    placing.stray(source, declaration);
  return true;
}

function parametersOf(text: string, { parameters }: Declaration): string {
  return parameters ? text.slice(parameters.start, parameters.end).replace(/\s+/g, '') : '';
}

/** Where a language allows it, a function with other parameters is a second one, unless the step replaces or changes the first. */
function isOverload({ file, edit }: Placing, old: Declaration, { source, declaration }: Declared): boolean {
  const allows = DIALECTS[file.language].isAllMembers || file.language === 'cpp';
  if (
    !allows ||
    old.kind !== 'function' ||
    parametersOf(file.content.text, old) === parametersOf(source.text, declaration)
  )
    return false;
  const namesakes = file.content.text.match(
    new RegExp(String.raw`(?:public|private|protected)\b[^;=(]*\b${old.name}\(`, 'g'),
  );
  return edit.kind !== 'replace' || (namesakes?.length ?? 0) > 1;
}

/** Plans often show only a type's new members. It is all there only where the step replaces it and most old members stand in it. */
function isShownWhole({ edit, isElided }: Placing, old: Declaration, { source, declaration }: Declared): boolean {
  const shown = new Set(declaration.children.map(({ name }) => name));
  const kept = old.children.filter(({ name }) => shown.has(name));
  const isComplete =
    kept.length === old.children.length || (edit.kind === 'replace' && kept.length > old.children.length / 2);
  return old.kind !== 'module' && old.children.length > 0 && isComplete && !isElided(source, declaration);
}

function merge(placing: Placing, old: Declaration, piece: Declared): boolean {
  const { source, declaration } = piece;
  const { file, take, isElided } = placing;
  // Each change leaves the start of the old declaration where it is, and moves all else.
  const current = (): Declaration => find(file.outline().declarations, old.start) ?? old;
  if (declaration.body && (old.kind === 'module' || !declaration.children.length)) {
    const start =
      declaration.body.start +
      Math.max(0, source.text.slice(declaration.body.start, declaration.body.end).search(/\S/));
    if (!addMembers(file, old, [take(source, { start, end: declaration.body.end }, 'loose')]))
      placing.stray(source, declaration);
    return mergeHead(placing, old, piece);
  }
  const fresh = declaration.children.filter((child) => {
    const member: Declared = { role: 'member', source, declaration: child, start: child.start, end: child.end };
    return !current().children.some((one) => one.name === child.name && redeclare(placing, one, member));
  });
  const members = fresh.map((child) => take(source, child, isElided(source, child) ? 'loose' : 'exact'));
  if (members.length && !addMembers(file, current(), members)) placing.stray(source, declaration);
  // A new field takes the place of one that the step says to replace.
  const gone = current().children.filter(
    ({ kind, name }) =>
      kind === 'value' && placing.edit.replaced.includes(name) && !wordOffsets(source.text, name).length,
  );
  if (fresh.some(({ kind }) => kind === 'value'))
    for (const { start, end } of gone.reverse())
      file.tryEach([end, end + 1].map((last) => splice(file.content, { start, end: last })));
  return mergeHead(placing, old, piece);
}

/** The new head counts where it says more than the old one, or gives the primary constructor other parameters. */
function mergeHead({ file, take, isElided }: Placing, old: Declaration, { source, declaration }: Declared): boolean {
  const isReshaped =
    declaration.parameters !== undefined &&
    !isElided(source, declaration.parameters) &&
    parametersOf(file.content.text, old) !== parametersOf(source.text, declaration);
  const gainsBase = declaration.bases?.some((base) => !old.bases?.includes(base));
  const gainsExport =
    source.text.startsWith('export ', declaration.start) && !file.content.text.startsWith('export ', old.start);
  if (old.body && declaration.body && (gainsBase || gainsExport || isReshaped)) {
    const head = take(
      source,
      { start: declaration.start, end: declaration.body.start },
      'exact',
      indentationAt(file.content.text, old.start),
    );
    file.tryEach([splice(file.content, { start: old.start, end: old.body.start }, head)]);
  }
  return true;
}

function find(declarations: readonly Declaration[], start: number): Declaration | undefined {
  const holder = declarations.find((one) => one.start <= start && start < one.end);
  return holder?.start === start ? holder : holder && find(holder.children, start);
}

/** The new head, the old body for its locals, and then the new lines. Today's body becomes glue, since any part of it may go. */
function mergeFunction(placing: Placing, old: Declaration, { source, declaration }: Declared): boolean {
  const { file, take, isElided } = placing;
  const { content } = file;
  const oldBody = old.body ?? old;
  const indentation = indentationAt(content.text, old.start);
  const keepsHead = !declaration.parameters || isElided(source, declaration.parameters);
  const { body, parameters } = declaration;
  const oldHead = slice(content, old.start, oldBody.start);
  const head = keepsHead
    ? oldHead
    : body
      ? take(source, { start: declaration.start, end: body.start }, 'exact', indentation)
      : old.parameters && parameters
        ? splice(
            oldHead,
            { start: old.parameters.start - old.start, end: old.parameters.end - old.start },
            take(source, parameters, 'exact'),
          )
        : oldHead;
  const lines = body && /\w/.test(source.text.slice(body.start, body.end)) ? body : undefined;
  const inner = indentationAt(content.text, oldBody.start);
  const kept = withoutSource(slice(content, oldBody.start, oldBody.end), 'file');
  const endings = !lines
    ? [join<never>()]
    : DIALECTS[file.language].isIndented
      ? [join(`\n${inner}`, take(source, lines, 'loose', inner))]
      : ['{', ';{'].map((opening) => join(opening, take(source, lines, 'loose'), '\n}'));
  // `def run(self): ...` has its body on the line of its head, where the old one cannot follow.
  const gap =
    DIALECTS[file.language].isIndented && /\n[ \t]*$/.test(oldHead.text) && !/\n[ \t]*$/.test(head.text)
      ? `\n${inner}`
      : '';
  const versions = endings.map((ending) =>
    splice(content, { start: old.start, end: oldBody.end }, join(head, gap), kept, ending),
  );
  if (!file.tryEach(versions)) placing.stray(source, declaration);
  return true;
}
