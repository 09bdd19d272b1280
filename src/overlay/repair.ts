import type { Language } from '../base/languages';
import { blank } from '../base/words';
import { readCode } from '../codebase/lexical';

/** A fragment made fit for a parser. It keeps every offset. */
export interface Repaired {
  readonly text: string;
  /** With comments and the insides of strings blanked. */
  readonly bare: string;
  /** Where the author left code out, by `...` or in a comment such as "existing fields". */
  readonly elisions: readonly number[];
}

const SAYS_ELIDED =
  /\.{3}|…|\b(?:existing|unchanged|omitted|elided|rest of|remaining|as before|as today|same as|keep|stays?|other (?:fields|methods|members|props|args)|etc)\b/i;
/** Not a spread, a range or a variadic parameter: nothing that it could apply to stands beside it. */
const ELLIPSIS =
  /(?=[.…])(?<=(?:^|[,({[=:]|=>)[ \t]*)(?:\.{3}|…)(?:[ \t]*(?:existing|rest|other)[ \t]+[a-z ]+(?:\.{3}|…)?)?(?=[ \t]*(?:$|[,;)}]|\](?!\w)))[ \t]*[,;]?/gm;
/** In `tuple[int, ...]` and `Callable[..., int]` the dots are Python's own. */
const IN_ANNOTATION = /\b(?:[Tt]uple\[.*, ?|Callable\[)$/;
/** As in `let exit = /* run the loop *\/;`. */
const COMMENT_AS_VALUE = /\/\*(?:(?!\*\/).)*\*\/(?=[ \t]*[;,])/g;
const BRACKETS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

export function repair(written: string, language: Language): Repaired {
  const code = readCode(written, language);
  const elisions: number[] = [];
  let [text, bare] = [written, code.bare()];
  for (const { 0: line, index } of written.matchAll(/^.+/gm)) {
    const comment = line.slice(
      code
        .uncommented()
        .slice(index, index + line.length)
        .trimEnd().length,
    );
    const inner = /\/\*.*?\*\//.exec(line);
    if (SAYS_ELIDED.test(comment) && /^\s*(?:\/\/|#|\/\*)(?![/*])/.test(comment))
      elisions.push(index + line.length - comment.trimStart().length);
    else if (
      inner &&
      /[({[,]\s*$/.test(line.slice(0, inner.index)) &&
      /^\s*[)}\],]/.test(line.slice(inner.index + inner[0].length))
    )
      elisions.push(index + inner.index);
  }
  for (const { 0: mark, index } of bare.matchAll(ELLIPSIS)) {
    const before = bare.slice(Math.max(0, index - 40), index);
    if (language === 'python' && IN_ANNOTATION.test(before)) continue;
    const filler = fillerFor(mark, before, language);
    elisions.push(index);
    [text, bare] = [overwritten(text, index, filler), overwritten(bare, index, filler)];
  }
  for (const { 0: comment, index } of written.matchAll(COMMENT_AS_VALUE)) {
    if (bare[index] !== ' ' || !/[=:]\s*$/.test(bare.slice(Math.max(0, index - 40), index))) continue;
    const filler = (language === 'php' ? '$_' : '_').padEnd(comment.length);
    [text, bare] = [overwritten(text, index, filler), overwritten(bare, index, filler)];
  }
  return { text, bare, elisions: elisions.sort((a, b) => a - b) };
}

/** Where a value is due, something must stand in its place. */
function fillerFor(mark: string, before: string, language: Language): string {
  const isValue = /(?:[=:]|=>)[ \t]*$/.test(before) || (language === 'python' && /(?:^|\n)[ \t]*$/.test(before));
  if (!isValue) return blank(mark);
  if (language === 'python' && mark.startsWith('...')) return '...'.padEnd(mark.length - 1) + separatorOf(mark);
  return (language === 'php' ? '$_' : '_').padEnd(mark.length - 1).slice(0, mark.length - 1) + separatorOf(mark);
}

function separatorOf(mark: string): string {
  return /[,;]$/.exec(mark)?.[0] ?? (mark === '...' ? '' : ' ');
}

function overwritten(text: string, at: number, part: string): string {
  return text.slice(0, at) + part + text.slice(at + part.length);
}

/** The brackets that bare code leaves open, as the text that closes them, and the offsets of those that close nothing. */
export function unbalanced(bare: string): { closers: string; strays: number[] } {
  const open: string[] = [];
  const strays: number[] = [];
  for (const { 0: mark, index } of bare.matchAll(/[()[\]{}]/g)) {
    const closer = BRACKETS[mark];
    if (closer) open.push(closer);
    else if (open.length) open.pop();
    else strays.push(index);
  }
  return { closers: open.reverse().join(''), strays };
}

/** The offset past the first bracket at or after `from` and all that it holds. */
export function endOfBrackets(bare: string, from: number): number {
  let depth = 0;
  for (let at = from; at < bare.length; at++) {
    const mark = bare[at] ?? '';
    if (mark in BRACKETS) depth++;
    else if (')]}'.includes(mark) && --depth <= 0) return at + 1;
  }
  return bare.length;
}
