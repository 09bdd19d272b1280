import { isDistinctive } from '../../base/identifiers';
import { declaredIn } from '../../codebase/declared';
import { wordOffsets } from '../../codebase/lexical';
import { isTestCode } from '../../codebase/project/tests';
import type { Block } from '../blocks';
import type { Context } from '../context';
import type { FileState } from '../work';

/** The files whose new lines call a name. */
export function callsOf({ worked }: Context, name: string): FileState[] {
  return worked.filter((file) => {
    if (!file.after?.text.includes(`${name}(`)) return false;
    const heads = new Set(declaredIn(file.after).map(({ nameAt }) => nameAt));
    return file
      .addedLines()
      .some(({ text, at }) =>
        wordOffsets(text, name).some((own) => text[own + name.length] === '(' && !heads.has(at + own)),
      );
  });
}

/** Whether the plan's code, tests aside, calls a function from outside it. */
export function isCalledInPlan(blocks: readonly Block[], name: string): boolean {
  if (!isDistinctive(name)) return false;
  return blocks.some(({ code, file, hasTests }) => {
    if (!file || hasTests || isTestCode(file.path) || !code.text.includes(`${name}(`)) return false;
    const own = declaredIn(code).filter((declared) => declared.name === name);
    return wordOffsets(code.bare(), name).some(
      (at) => code.text[at + name.length] === '(' && !own.some(({ start, end }) => start <= at && at < end),
    );
  });
}
