/** A block that the plan gives no file may have been put into the wrong one, and then fails there in several ways at once. */
import { cached, unique } from '../../base/collections';
import { codeOf } from '../../codebase/codebase';
import { isTestFile } from '../../codebase/file-tree';
import { trace } from '../../overlay/overlay';
import type { Edit } from '../../plan/edit';
import type { Problem } from '../../semantics/semantics';
import type { Case } from './case';

const LEAST_LACKING = 2;
const LACKS: ReadonlySet<Problem['kind']> = new Set(['unknown-name', 'missing-import']);

/** Whether the problem comes of the block's file, which is likely not the one that the plan means. */
export async function isMisplaced(one: Case): Promise<boolean> {
  const { context, run, problem } = one;
  const { kind, file, placement, definition } = problem;
  const isOfThisFile =
    definition?.file === file && trace(run.overlay, file, definition.at)?.placement === undefined && isBareCall(one);
  // The right file may have a function of its own under that name.
  if (isOfThisFile && !placement.isFileSure && othersOf(one).length) return true;
  if (isBareCall(one) && isOfOtherTest(one)) return true;
  if (!isOfThisFile && !LACKS.has(kind)) return false;
  // What no file has is lacking wherever the block goes.
  if (kind === 'unknown-name' && !(await context.names.filesWith(problem.name)).length) return false;
  const verdicts = context.remember('misplaced', () => new Map<Edit, Promise<boolean>>());
  return cached(verdicts, placement.edit, () => fitsOtherFile(one));
}

function isBareCall({ context, problem: { kind, at, name } }: Case): boolean {
  return (
    /^(?:argument-count|wrong-type)$/.test(kind) &&
    /^[a-z_]/.test(name) &&
    /[^.>:]/.test(context.plan.text[at.start - 1] ?? '')
  );
}

/** A helper that only another test has, and that this one does not import, is a namesake of the one that is meant. */
function isOfOtherTest({ run, problem: { file, name, definition } }: Case): boolean {
  return (
    isTestFile(definition?.file ?? '') &&
    run.problems.some((other) => other.kind === 'missing-import' && other.file === file && other.name === name)
  );
}

function othersOf({
  run,
  problem: {
    placement: { edit },
  },
}: Case): readonly string[] {
  return (edit.subject === 'code' ? run.overlay.outcomes.get(edit)?.choice?.others : undefined) ?? [];
}

/** Another file of its task has most of the names that this one lacks. */
async function fitsOtherFile(one: Case): Promise<boolean> {
  const { context, run, problem } = one;
  const {
    file,
    placement: { edit },
  } = problem;
  const others = othersOf(one);
  const lacking = unique(
    run.problems.filter((other) => other.placement.edit === edit && LACKS.has(other.kind)).map(({ name }) => name),
  );
  if (lacking.length < LEAST_LACKING || !others.length) return false;
  const [own, ...codes] = await Promise.all([file, ...others].map((path) => codeOf(context.codebase, path)));
  // What this file says somewhere is a local that the block's function could not see.
  const foreign = lacking.filter((name) => !own?.offsetsOf(name).length);
  return codes.some((code) => {
    const found = foreign.filter((name) => code?.offsetsOf(name).length).length;
    return found >= LEAST_LACKING && found > lacking.length / 2;
  });
}
