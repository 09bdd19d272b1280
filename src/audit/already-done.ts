import { uniqueBy } from '../base/collections';
import { plural } from '../base/words';
import type { Draft } from './check';

export const STEP_DONE = 'step-done';
export const ALREADY_DONE = 'The step is already done.';
export const FILE_IS_NEW = 'file-is-new';

/**
 * Where most of the files that a plan creates or deletes show its work done, says so once,
 * in place of each finding that the work explains.
 */
export function foldFinishedWork(drafts: readonly Draft[]): readonly Draft[] {
  const filesWith = (code: string): Draft[] =>
    uniqueBy(
      drafts.filter((draft) => draft.code === code),
      ({ target }) => target,
    );
  const done = filesWith(STEP_DONE);
  const [first] = done.toSorted((a, b) => a.at.start - b.at.start);
  if (!first || done.length < 2 || done.length <= filesWith(FILE_IS_NEW).length) return drafts;
  const told: Draft = {
    ...first,
    code: 'plan-done',
    summary: 'already implemented',
    message: `The plan's work is in the code already: ${plural(done.length, 'file')} ${done.length === 1 ? 'shows' : 'show'} it.`,
    evidence: done.slice(0, 5).flatMap(({ evidence }) => evidence.slice(0, 1)),
  };
  return [
    told,
    ...drafts
      .filter((draft) => draft !== first)
      .map((draft): Draft =>
        draft.code === STEP_DONE || draft.explainedByWork
          ? { ...draft, code: 'done', classification: 'correct', summary: 'done', fix: undefined, rationale: undefined }
          : draft,
      ),
  ];
}
