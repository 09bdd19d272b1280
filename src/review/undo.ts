import { applyPatch, structuredPatch } from 'diff';
import { PlanproofError } from '../base/errors';
import type { ReviewContext } from './context';
import type { Revision, Round, Run } from './record';
import { setFate, textAt } from './run';

const PATCH_TIME_MS = 2000;
const UNDONE_NOTE = 'You undid its fix.';

export function undoableRound(run: Run): Round | undefined {
  return run.rounds.findLast(({ revision, done }) => done && revision?.state === 'applied');
}

/** Takes back the latest revision and opens its issues again. Later edits to other lines stay. */
export function undoRevision(context: ReviewContext): Promise<Round> {
  return context.inTurn(async () => {
    const { run } = context;
    const round = undoableRound(run);
    if (!round?.revision) throw new PlanproofError('nothing-to-undo', 'No revision of this plan is left to undo.');
    const [before, after, now] = [textAt(run, round.text), textAt(run, round.revision.text), await context.plan.read()];
    const undone = now === after || now === before ? before : patched(now, after, before);
    if (undone === false) {
      throw new PlanproofError(
        'changed-meanwhile',
        `The lines that round ${round.number} revised were edited since, so the plan was left as it is.`,
      );
    }
    if (undone !== now) await context.plan.replace(now, undone);
    markUndone(run, round.revision);
    await context.save();
    return round;
  });
}

/**
 * Brings the run in line with a plan in which revisions were undone or redone by other means, such as the editor's Undo.
 * It saves nothing, so that merely looking at a run never takes it over from another process.
 */
export async function noticeUndo({ run, plan }: Pick<ReviewContext, 'run' | 'plan'>): Promise<void> {
  // Listed before the plan is read, so that a revision that lands meanwhile is not held against the text before it.
  const revised = run.rounds.flatMap(({ done, text, revision }) =>
    done && revision ? [{ revision, before: textAt(run, text), after: textAt(run, revision.text) }] : [],
  );
  const now = await plan.read().catch(() => undefined);
  if (now === undefined) return;
  const latest = revised.findLastIndex(({ revision }) => revision.state === 'applied');
  if (revised[latest]?.after === now) return;
  let isRolledBack = false;
  for (const [index, { revision, before, after }] of revised.entries()) {
    if (revision.state === 'applied') {
      isRolledBack ||= now === before;
      if (isRolledBack || readsAs(now, before, after)) markUndone(run, revision);
    } else if (revision.state === 'undone' && index > latest && readsAs(now, after, before)) markRedone(run, revision);
  }
}

/** Whether, wherever two versions of the plan differ, `text` reads as `version` and not as `other`. */
function readsAs(text: string, version: string, other: string): boolean {
  if (text === version || text === other) return text === version;
  return patched(text, version, other) !== false && patched(text, other, version) === false;
}

/** `text` with the change that leads from `from` to `to`; false where it does not fit. */
function patched(text: string, from: string, to: string): string | false {
  const patch = structuredPatch('', '', from, to, '', '', { context: 1, timeout: PATCH_TIME_MS });
  return patch ? applyPatch(text, patch) : false;
}

function markUndone(run: Run, revision: Revision): void {
  revision.state = 'undone';
  for (const response of revision.responses.filter(({ fate }) => fate === 'fixed')) {
    const issue = run.issues.find(({ id }) => id === response.issue);
    if (issue?.fate === 'fixed') setFate(run, issue, 'open', UNDONE_NOTE);
  }
}

function markRedone(run: Run, revision: Revision): void {
  revision.state = 'applied';
  for (const response of revision.responses.filter(({ fate }) => fate === 'fixed')) {
    const issue = run.issues.find(({ id }) => id === response.issue);
    if (issue?.fate === 'open' && issue.note === UNDONE_NOTE) setFate(run, issue, 'fixed', response.note);
  }
}
