import { cached } from '../base/collections';
import type { Language } from '../base/languages';
import { textCache } from '../base/text-cache';
import type { Span } from '../base/text-edit';
import { blank } from '../base/words';
import { lineBefore, readCode } from '../codebase/lexical';
import { allDeclarations, type Declaration, type Outline, type Outliner } from '../semantics/outline';
import { indentationAt, join, mapped, type MappedText, reindented, slice } from './mapped-text';
import { repair, type Repaired, unbalanced } from './repair';
import { DIALECTS, SYNTHETIC, type Wrapper } from './wrappers';

/** A fragment inside a wrapper. Its sourced offsets count from the fragment's start. */
export type Wrapped = MappedText<'fragment'>;

interface Part extends Span {
  /** What its span, and its declaration's, are offsets into. */
  readonly source: Wrapped;
}

export type Piece = Part &
  (
    | { readonly role: 'preamble' | 'import' | 'statements' }
    | { readonly role: 'entries'; readonly statement: string }
    | { readonly role: 'declaration' | 'member'; readonly declaration: Declaration }
  );

/** A fragment, cut into the parts that are placed one by one. */
export interface Pieces extends Repaired {
  readonly pieces: readonly Piece[];
  /** All of it, where it parses as a file. */
  readonly whole?: Wrapped;
  /** The parts that no wrapper makes code of. */
  readonly unparsed: readonly Span[];
}

interface Reader {
  readonly language: Language;
  readonly outline: (text: string) => Outline;
}

/** A fragment with more paragraphs is parsed whole or not at all. */
const MOST_PARAGRAPHS = 60;
const IMPORT_LINE = /^\s*(?:import|from|use|using|require|#include|package)\b/;
/** As members, these would parse too, with the import as the use of a trait. */
const PHP_IMPORT_THEN_MEMBER = /^use \w+\\[^]*^(?:public|protected|private) /m;
const readings = textCache<string, Pieces>({
  max: 2000,
  maxSize: 8_000_000,
  sizeCalculation: ({ text }) => text.length + 1,
});

/** `extension` tells the dialect. One part with a syntax error does not cost the others. */
export function piecesOf(written: string, language: Language, extension: string, outliner: Outliner): Pieces {
  return cached(readings, `${extension} ${written}`, () => {
    const reader: Reader = { language, outline: (text) => outliner(`${SYNTHETIC}.${extension}`, text) };
    const repaired = repair(written, language);
    const elisions = [...repaired.elisions];
    const all = { start: 0, end: written.length };
    const read = (span: Span): ReturnType<typeof readSpan> => {
      const reading = readSpan(reader, repaired, span);
      if (reading?.isCutShort) elisions.push(span.end);
      return reading;
    };
    const paragraphs = paragraphsOf(repaired.bare, language);
    // Imports may be followed by members, or by statements that stand deeper: no one wrapper fits both.
    const isMixed =
      paragraphs.some(({ start }) => indentOf(repaired.bare, start) < indentOf(repaired.bare, 0)) ||
      startsDeeperAfterImports(repaired.bare, paragraphs) ||
      (language === 'php' && PHP_IMPORT_THEN_MEMBER.test(repaired.bare));
    const whole = isMixed ? undefined : read(all);
    if (whole) return { ...repaired, elisions, pieces: whole.pieces, whole: whole.file, unparsed: [] };
    const parts = paragraphs.length > 1 && paragraphs.length <= MOST_PARAGRAPHS ? paragraphs : [];
    const each = parts.map((span) => ({ span, reading: read(span) }));
    return {
      ...repaired,
      elisions,
      pieces: each.flatMap(({ reading }) => reading?.pieces ?? []),
      unparsed: parts.length ? each.filter(({ reading }) => !reading).map(({ span }) => span) : [all],
    };
  });
}

function indentOf(bare: string, from: number): number {
  return indentationAt(bare, from + Math.max(0, bare.slice(from).search(/\S/))).length;
}

function startsDeeperAfterImports(bare: string, paragraphs: readonly Span[]): boolean {
  const first = paragraphs.find(({ start, end }) => !IMPORT_LINE.test(bare.slice(start, end)));
  return first !== undefined && indentOf(bare, first.start) > indentOf(bare, 0);
}

/** Where a new construct may begin: outside all brackets, after a blank line, a comment or an import. */
function paragraphsOf(bare: string, language: Language): Span[] {
  const paragraphs: { start: number; end: number }[] = [];
  let [depth, isAfterGap, isImport, indent] = [0, true, false, 0];
  for (const { 0: line, index } of bare.matchAll(/^.*/gm)) {
    if (!line.trim()) {
      isAfterGap = true;
      continue;
    }
    const own = line.search(/\S/);
    const goesOn =
      DIALECTS[language].isIndented && (own > indent || /^\s*(?:end|else|elif|except|finally|rescue)\b/.test(line));
    const last = paragraphs.at(-1);
    if (!last || (depth === 0 && (isImport || (isAfterGap && !goesOn)))) {
      paragraphs.push({ start: index, end: index + line.length });
      [isImport, indent] = [IMPORT_LINE.test(line), own];
    } else last.end = index + line.length;
    const { closers, strays } = unbalanced(line);
    depth = Math.max(0, depth - strays.length) + closers.length;
    isAfterGap = false;
  }
  return paragraphs;
}

function readSpan(
  reader: Reader,
  { text, bare }: Repaired,
  span: Span,
): { pieces: Piece[]; file?: Wrapped; isCutShort: boolean } | undefined {
  const own = bare.slice(span.start, span.end);
  const { closers, strays } = unbalanced(own);
  const first = span.start + Math.max(0, own.search(/\S/));
  const balanced = strays.reduce(
    (rest, at) => rest.slice(0, span.start + at) + rest.slice(span.start + at).replace(/^.[,;]?/, blank),
    text,
  );
  const ending = closers ? `\n${closers}` : reader.language === 'python' && /:\s*$/.test(own) ? ' ...' : '';
  // A file may open with a docstring or a comment, which the mask hides.
  const start = indentationAt(bare, first)
    ? first
    : span.start + Math.max(0, text.slice(span.start, first + 1).search(/\S/));
  const code = join(reindented(mapped(balanced, 'fragment' as const), { start, end: span.end }, ''), ending);
  const uncommented = readCode(code.text, reader.language).uncommented();
  for (const wrapper of DIALECTS[reader.language].wrappers) {
    if (wrapper.when && uncommented.search(wrapper.when) < 0) continue;
    const [before = '', after = ''] = wrapper.around.split('%');
    const source = join(before, code, after);
    const outline = reader.outline(source.text);
    if (outline.errors.length) continue;
    const inner = { start: before.length, end: before.length + code.text.length };
    const pieces = cut(reader.language, wrapper, source, outline, inner);
    return { pieces, file: wrapper.form === 'file' ? source : undefined, isCutShort: Boolean(ending) };
  }
  return undefined;
}

function cut(language: Language, wrapper: Wrapper, source: Wrapped, outline: Outline, inner: Span): Piece[] {
  switch (wrapper.form) {
    case 'statements':
      return [{ role: 'statements', source, ...inner }];
    case 'entries':
      return [{ role: 'entries', statement: wrapper.statement ?? '%', source, ...inner }];
    case 'members': {
      const members = allDeclarations(outline.declarations).find(({ name }) => name === SYNTHETIC)?.children ?? [];
      return members.map((declaration) => ({ role: 'member', source, declaration, ...spanOnly(declaration) }));
    }
    case 'file':
      return topLevelPieces(language, source, outline, inner);
  }
}

function spanOnly({ start, end }: Span): Span {
  return { start, end };
}

/** What no import or declaration covers is statements. */
function topLevelPieces(language: Language, source: Wrapped, outline: Outline, inner: Span): Piece[] {
  const known: Piece[] = [
    ...outline.preamble.map((span): Piece => ({ role: 'preamble', source, ...spanOnly(span) })),
    ...outline.imports.map((span): Piece => ({ role: 'import', source, ...spanOnly(span) })),
    ...outline.declarations.map((declaration): Piece => ({
      role: 'declaration',
      source,
      declaration,
      ...spanOnly(declaration),
    })),
  ].sort((a, b) => a.start - b.start);
  const bare = readCode(source.text, language).bare();
  const pieces: Piece[] = [];
  let done = inner.start;
  const statementsUpTo = (end: number): void => {
    const gap = bare.slice(done, end);
    if (/\w/.test(gap))
      pieces.push({ role: 'statements', source, start: done + gap.search(/[^\s;]/), end: done + gap.trimEnd().length });
  };
  for (const piece of known) {
    // Several names of one statement may share its span.
    if (piece.start < done) continue;
    // What a statement declares inside its brackets stays in it.
    if (unbalanced(bare.slice(done, piece.start)).closers) continue;
    if (DIALECTS[language].isIndented && isPartOfStatement(bare, piece)) continue;
    statementsUpTo(piece.start);
    pieces.push(piece);
    done = piece.end;
  }
  statementsUpTo(inner.end);
  return pieces;
}

/** A variable that is set in a branch, or as one of several, is no piece of its own. */
function isPartOfStatement(bare: string, piece: Piece): boolean {
  const isValue = piece.role === 'declaration' && piece.declaration.kind === 'value';
  return isValue && (lineBefore(bare, piece.start) !== '' || /^ *[,=]/.test(bare.slice(piece.end, piece.end + 4)));
}

/** The part of the fragment that a span of a wrapped text covers. */
export function spanInFragment(source: Wrapped, { start, end }: Span): Span {
  const own = slice(source, start, end).segments.filter((segment) => segment.source);
  const last = own.at(-1);
  return { start: own[0]?.offset ?? 0, end: last ? last.offset + last.length : 0 };
}
