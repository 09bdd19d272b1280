import { isDistinctive } from '../../base/identifiers';
import { declaredIn } from '../../codebase/declared';
import { wordOffsets } from '../../codebase/lexical';
import { isTestCode } from '../../codebase/project/tests';
import type { Block } from '../blocks';

/** Whether the plan's code, tests aside, calls a function from outside it. */
export function isCalledInPlan(blocks: readonly Block[], name: string): boolean {
  if (!isDistinctive(name)) return false;
  return blocks.some(({ code, file, isBesideTests }) => {
    if (!file || isBesideTests || isTestCode(file.path) || !code.text.includes(`${name}(`)) return false;
    const own = declaredIn(code).filter((declared) => declared.name === name);
    return wordOffsets(code.bare(), name).some(
      (at) => code.text[at + name.length] === '(' && !own.some(({ start, end }) => start <= at && at < end),
    );
  });
}
