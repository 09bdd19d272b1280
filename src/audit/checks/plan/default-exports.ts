import { codeOf } from '../../../codebase/codebase';
import { isEdit } from '../../../plan/reference';
import type { Context } from '../../context/context';
import { fileOf, type Target } from '../../context/replay';
import { about, type Check, type Draft, inCode, judgeEach } from '../check';

/** After a path, or the list of paths that it is in: "(default)", "(defaults)", "(default export)". */
const SAID_TO_BE_DEFAULT = /^`(?:(?:,| \/| and) `[^`]+`)* \(default(?:s| exports?)?\)/;
const HAS_DEFAULT = /\bexport\s+default\b|\bexport\s*\{[^}]*\bdefault\b|\bexport\s*=|\bexports\b/;

/** A module that the plan says has a default export, and leaves as it is, has one. */
export const defaultExports: Check = {
  run: (context) => judgeEach(context.replay.targets, (target) => checkDefault(context, target)),
};

async function checkDefault({ codebase, replay }: Context, target: Target): Promise<Draft | undefined> {
  const { item, reference } = target;
  const file = fileOf(target);
  const said = file && SAID_TO_BE_DEFAULT.exec(item.text.slice(reference.end - item.start))?.[0];
  // Of anything but a component, "(default)" as often means the one that is chosen.
  if (!said || !(said.includes('export') ? /\.[jt]sx?$/ : /\.[jt]sx$/).test(file)) return undefined;
  if (item.done || reference.mention || replay.sameAs(target).some((other) => isEdit(other.reference)))
    return undefined;
  const code = await codeOf(codebase, file);
  if (!code || HAS_DEFAULT.test(code.text)) return undefined;
  return {
    ...about(target),
    code: 'assumption-disproved',
    classification: 'stale',
    summary: 'no default export',
    message: `The plan assumes that ${file} has a default export, but it has none.`,
    evidence: [inCode(file)],
  };
}
