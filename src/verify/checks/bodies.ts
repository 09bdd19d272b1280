import { marksOf } from '../../codebase/declared';
import type { GapCode } from '../gaps';
import { bodyOf, type Located } from '../located';

const NOTHING = String.raw`(?:null|nil|None|undefined|nullptr|default|Default::default\(\))`;
const CONSTANT = String.raw`(?:${NOTHING}|\w+::new\(\)|Ok\(\(\)\)|\[\]|\{\}|""|''|true|false|True|False|-?\d+|\.{3}|…)`;
const returning = (value: string): RegExp => new RegExp(String.raw`^(?:pass|(?:return)?(?:${value},?)*);?$`);
const RETURNS_NOTHING = returning(NOTHING);
const RETURNS_CONSTANT = returning(CONSTANT);
const GIVES_UP =
  /\b(?:todo|unimplemented)!|\b(?:throw|raise|panic)\b.{0,80}(?:not[ _]?(?:yet )?implemented|unimplemented|\bTODO\b)/i;
const ONLY_REFUSES = /^\s*throw new (?:UnsupportedOperation|NotSupported)Exception\([^;]*\);\s*$/;
const NOTE_TO_FINISH = /(?:\/\/|#|\/\*)[ \t]*(?:TODO|FIXME)\b(?![(:]? ?(?:#?\d|https?:))/;
const SKIP_MARK =
  /\bmark\.skip\b(?!if)|@(?:unittest\.)?skip\b(?!If|Unless)|@(?:Disabled|Ignore)\b(?!On|If)|#\[ignore\b|\bSkip ?=/;
const SKIP_CALL = /^\s*(?:t\.Skip\w*|pytest\.skip|self\.skipTest|\$this->markTest\w+|skip)\(/;
const SKIPPED_TITLE = /^\s*(?:x\w+|\w+\.(?:skip|todo|fixme))\b/;

/** What is wrong with a function or test that is there. What the plan shows, or what it had at the start, is no fault. */
export function faultOf(
  built: Located,
  planned: Located | undefined,
  earlier: Located | undefined,
): { result: GapCode; reason: string } | undefined {
  const isNew = (test: (one: Located) => boolean): boolean =>
    test(built) && !(planned && test(planned)) && !(earlier && test(earlier));
  const { kind, body } = built.declared;
  if (kind === 'test' && isNew(isSkipped)) return { result: 'test-skipped', reason: 'is skipped' };
  if (!body || (kind !== 'function' && kind !== 'test')) return undefined;
  if (isNew(givesUp)) return { result: 'function-unfinished', reason: 'only says that it is not implemented' };
  if (isNew(hasNoteToFinish)) return { result: 'function-unfinished', reason: 'has a TODO that the plan does not' };
  const shown = planned?.declared.body && squeezed(planned);
  if (shown && !RETURNS_CONSTANT.test(shown) && RETURNS_CONSTANT.test(squeezed(built)))
    return { result: 'function-hollow', reason: 'does nothing, where the plan gives it real code' };
  const isLeftOpen =
    shown === undefined || /^(?:\.{3}|…)$/.test(shown) || (planned !== undefined && !shown && hasComment(planned));
  return isLeftOpen && !earlier && RETURNS_NOTHING.test(squeezed(built)) && !hasComment(built)
    ? { result: 'function-hollow', reason: 'does nothing' }
    : undefined;
}

/** In a plan it stands for the code. In a file it tells why there is none. */
function hasComment(one: Located): boolean {
  const { body } = one.declared;
  return body !== undefined && one.code.text.slice(body.start, body.end) !== bodyOf(one);
}

function squeezed(one: Located): string {
  return bodyOf(one).replace(/\s+/g, '');
}

export function givesUp(one: Located): boolean {
  const { code, declared } = one;
  const body = bodyOf(one);
  const at = body.search(GIVES_UP);
  // In a string it is only text, and after other statements it refuses one case.
  const isCode = at >= 0 && code.bare()[(declared.body?.start ?? 0) + at] === body[at];
  const isFirst = !/[;{]|:\n/.test(body.slice(0, at)) || /todo/i.test(body.slice(at, at + 80));
  return (isCode && isFirst && !/abstract/.test(marksOf(code, declared))) || ONLY_REFUSES.test(body);
}

function hasNoteToFinish({ code, declared: { body } }: Located): boolean {
  const at = body ? code.text.slice(body.start, body.end).search(NOTE_TO_FINISH) : -1;
  return at >= 0 && code.uncommented()[(body?.start ?? 0) + at] === ' ';
}

function isSkipped(one: Located): boolean {
  const { code, declared } = one;
  return (
    SKIP_MARK.test(marksOf(code, declared)) ||
    SKIP_CALL.test(bodyOf(one)) ||
    SKIPPED_TITLE.test(code.text.slice(declared.start, declared.nameAt)) ||
    /^->(?:skip|todo)\(/.test(code.text.slice(declared.end, declared.end + 8))
  );
}
