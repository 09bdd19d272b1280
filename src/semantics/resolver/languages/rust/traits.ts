/** Methods that well-known crates add by a trait, which only work where that trait is in scope. */
import { wordOffsets } from '../../../../codebase/lexical';
import type { Node } from '../../node';
import type { Reader } from '../../reader';

interface Extension {
  /** What a file says where the method is this trait's. */
  readonly sign: RegExp;
  /** The rest of the call, from the method's name on. */
  readonly call: RegExp;
  /** Any of these brings the method. */
  readonly traits: readonly [string, ...string[]];
}

const EXTENSIONS: readonly Extension[] = [
  { sign: /\banyhow::/, call: /^(?:context\(\s*"|with_context\(\s*\|\|)/, traits: ['Context', 'ResultExt'] },
  { sign: /\bwhile let Some\(/, call: /^next\(\)\s*\.await\b/, traits: ['StreamExt', 'AsyncIterator'] },
];
const LONGEST_CALL = 60;

/** A glob may bring any trait, and a file that has a function of that name may mean its own. */
export function requireTrait(method: Node | undefined, reader: Reader): void {
  if (!method || !/^(?:context|with_context|next)$/.test(method.text)) return;
  const { text } = reader.file;
  const call = text.slice(method.start, method.start + LONGEST_CALL);
  const traits = EXTENSIONS.find((one) => one.call.test(call) && one.sign.test(text))?.traits;
  if (!traits || traits.some((name) => wordOffsets(text, name).length) || text.includes(`fn ${method.text}(`)) return;
  // An inner module's `super::*` brings only what its file has.
  if (/^(?:(?:pub )?use | +use (?!super::\*))[^;]*\*/m.test(text)) return;
  reader.refuses({ text: traits[0], start: method.start, end: method.end }, 'missing-import', `gives ${method.text}`);
}
