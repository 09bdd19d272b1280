import { uniqueBy } from '../../base/collections';
import { plural } from '../../base/words';
import type { FindingCode } from '../catalogue';
import type { Draft } from '../checks/check';
import type { Context } from '../context/context';

export const STEP_DONE = 'step-done';
export const ALREADY_DONE = 'The step is already done.';
export const FILE_IS_NEW = 'file-is-new';

/**
 * Where most of the files that a plan creates or deletes show its work done, says so once,
 * in place of each finding that the work explains.
 */
export function foldFinishedWork(drafts: readonly Draft[]): readonly Draft[] {
  const filesWith = (code: FindingCode): Draft[] =>
    uniqueBy(
      drafts.filter((draft) => draft.code === code),
      ({ target }) => target,
    );
  const done = filesWith(STEP_DONE);
  const [first] = done.toSorted((a, b) => a.at.start - b.at.start);
  if (!first || done.length < 2 || done.length <= filesWith(FILE_IS_NEW).length) return drafts;
  const shown = done.filter(({ rationale }) => rationale).length;
  const wording =
    shown > done.length / 2
      ? {
          summary: 'already implemented',
          message: `The plan's work is in the code already: ${plural(shown, 'file')} show it.`,
          rationale: ALREADY_DONE,
        }
      : {
          summary: 'may be implemented',
          message: `${plural(done.length, 'file')} that the plan creates exist already. Either its work is done, or it would overwrite them.`,
          rationale: undefined,
        };
  const told: Draft = {
    ...first,
    ...wording,
    code: 'plan-done',
    evidence: done.slice(0, 5).flatMap(({ evidence }) => evidence.slice(0, 1)),
  };
  return [
    told,
    ...drafts
      .filter((draft) => draft !== first)
      .map((draft): Draft => (draft.code === STEP_DONE || draft.explainedByWork ? asDone(draft) : draft)),
  ];
}

export function saysDone({ code }: { readonly code: string }): boolean {
  return /^(?:step|edit|plan)-done$/.test(code);
}

/** While work is under way, only the steps that remain are judged: what a built step said of the code no longer holds. */
export async function withoutBuiltSteps(context: Context, drafts: readonly Draft[]): Promise<readonly Draft[]> {
  // A new file that holds something else may be another's work.
  const isAlarm = (draft: Draft): boolean =>
    draft.classification !== 'correct' && !saysDone(draft) && draft.code !== 'file-exists';
  const mayBeUnderWay = drafts.some((draft) => saysDone(draft) || draft.code === 'done' || draft.explainedByWork);
  const baseline = mayBeUnderWay && drafts.some(isAlarm) ? await context.past.earliest() : undefined;
  if (!baseline) return drafts;
  const built = await (
    await import('../../verify/built-steps')
  ).builtItems(context, baseline.commit, context.past.isNewer);
  return drafts.map((draft) =>
    isAlarm(draft) && built.has(draft.item) ? { ...asDone(draft), message: ALREADY_DONE } : draft,
  );
}

function asDone(draft: Draft): Draft {
  return { ...draft, code: 'done', classification: 'correct', summary: 'done', fix: undefined, rationale: undefined };
}
