import { languageOf } from '../../base/languages';
import { positionAt } from '../../base/text-edit';
import { shorten } from '../../base/words';
import { textOf } from '../../codebase/codebase';
import { lineAt, readCode } from '../../codebase/lexical';
import { type Overlay, trace } from '../../overlay/overlay';
import { endOfBrackets } from '../../overlay/repair';
import type { Plan } from '../../plan/plan';
import type { Definition } from '../../semantics/semantics';
import { inCode } from '../checks/check';
import type { Evidence } from '../report';

const LONGEST_HEAD = 240;

/** Where a reader can open a declaration of the overlay: in today's code, or in the plan. */
export async function evidenceOf(plan: Plan, overlay: Overlay, { file, at }: Definition): Promise<Evidence[]> {
  const origin = trace(overlay, file, at);
  if (origin?.placement) {
    const { line } = positionAt(plan.lineStarts, origin.offset);
    return [{ kind: 'plan', line, text: plan.text.slice(plan.lineStarts[line - 1], plan.lineStarts[line]) }];
  }
  const today = await textOf(overlay.before, file);
  return today === undefined ? [] : [inCode(file, origin ? lineAt(today, origin.offset) : 1)];
}

/** A function's name and parameters, as they are declared. Undefined for what has none. */
export async function signatureOf({ after }: Overlay, { file, at }: Definition): Promise<string | undefined> {
  const code = readCode((await textOf(after, file))?.slice(at, at + 2000) ?? '', languageOf(file));
  const opening = /^[\w$]+\??\s*(?:=\s*(?:async\s*)?)?(?:<[^()]*>|\[[^()]*\])?\(/.exec(code.bare())?.[0];
  const head = opening && code.uncommented().slice(0, endOfBrackets(code.bare(), opening.length - 1));
  return head && shorten(head, LONGEST_HEAD).replace(/\( /g, '(').replace(/,? \)/g, ')');
}
