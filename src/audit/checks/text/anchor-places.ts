import { escapeRegExp } from '../../../base/words';
import { type Code, endOfBlock, lineAt, lineBefore, memberDeclaration, wordOffsets } from '../../../codebase/lexical';
import type { LinesReference } from '../../../plan/reference';

/** "After `total()`" may cite its closing bracket, or the blank line below. */
const CLOSING_LINES = 2;
/** Many types have these members, so the name alone does not tell whose it is. */
const COMMON_CALL = /^\w+::(?:new|default|from)\b/;
const IMPL = /^\s*impl\b/;
const COMMENT = /^(?:\/[/*]|#|--|<!--)/;

/** It names a sort of file, and no piece of code. */
const EXTENSION = /^\.[a-z\d]{2,4}$/;

export function nameIn(anchor: string): string {
  return /^(?:[\w$]+ )*(?:[\w$]*(?:\.|::|#))*([\w$]+)(?:$|[(<])/.exec(anchor)?.[1] ?? '';
}

/** Where an anchor stands: by the name that it ends in, or else as it is written. */
export function offsetsOf(code: Code, anchor: string): number[] {
  const name = nameIn(anchor);
  if (anchor.length < 4 || EXTENSION.test(anchor)) return [];
  if (name && IMPL.test(anchor))
    return wordOffsets(code.text, name).filter((at) => IMPL.test(lineBefore(code.text, at)));
  const call = COMMON_CALL.exec(anchor)?.[0];
  const offsets =
    call && code.text.includes(call)
      ? [...occurrencesOf(code, call), ...memberOffsets(code, call)]
      : name
        ? wordOffsets(code.text, name)
        : occurrencesOf(code, anchor);
  return offsets.slice(0, 200);
}

export function declarationAmong(code: Code, anchor: string): number | undefined {
  const at = code.declarationOf(nameIn(anchor));
  const isNarrowed = COMMON_CALL.test(anchor) || IMPL.test(anchor);
  return at !== undefined && (!isNarrowed || offsetsOf(code, anchor).includes(at)) ? at : undefined;
}

/** Where it stands as code. A comment that speaks of it does not tell where it is. */
export function placesOf(code: Code, anchor: string): number[] {
  const offsets = offsetsOf(code, anchor);
  return !code.language || COMMENT.test(anchor)
    ? offsets
    : offsets.filter((at) => code.uncommented()[at] === code.text[at]);
}

function occurrencesOf({ text }: Code, written: string): number[] {
  return Array.from(text.matchAll(new RegExp(escapeRegExp(written), 'g')), ({ index }) => index);
}

function memberOffsets(code: Code, path: string): number[] {
  const [type = '', member = ''] = path.split('::');
  const at = memberDeclaration(code, type, member);
  return at === undefined ? [] : [at];
}

/** A line may point at a use of any name in its sentence, or anywhere inside the block that the first of them opens. */
export function standsNear(
  code: Code,
  { anchors, from, to, approximate }: LinesReference,
  slack: number,
  inserted: number,
): boolean {
  const pastBlock = approximate ? slack : CLOSING_LINES;
  return anchors.some((anchor, index) =>
    offsetsOf(code, anchor).some((offset) => {
      const line = lineAt(code.text, offset);
      const last = index ? line : lineAt(code.text, endOfAnchor(code, anchor, offset)) + pastBlock;
      return line <= to + slack && from - inserted <= Math.max(line + slack, last);
    }),
  );
}

/** An element ends at its closing tag and a document's section at the next heading, however they are indented. */
function endOfAnchor(code: Code, anchor: string, offset: number): number {
  const tag = /^<([\w-]+)/.exec(anchor)?.[1];
  const closing = tag ? code.text.indexOf(`</${tag}>`, offset) : -1;
  if (closing >= 0) return closing;
  const marks = code.language ? undefined : /^#{2,6}(?= )/.exec(lineBefore(code.text, offset))?.[0];
  if (!marks) return endOfBlock(code.uncommented(), offset);
  const next = code.text.slice(offset).search(new RegExp(`\\n#{2,${marks.length}} `));
  return next < 0 ? code.text.length : offset + next;
}
