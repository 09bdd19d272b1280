import type { Round, Run } from './record';
import { hasSeen, isBuiltIn, legRounds, openIssues, textAt } from './run';
import { type Outcome, SELF } from './terms';

/** The two stop rules: how many approving rounds in a row end a run. */
export const APPROVALS_NEEDED: Readonly<Record<Run['flow'], number>> = { spar: 1, consensus: 3 };

/** Whether the rounds ended well and left nothing open. */
export function isPassed(run: Run): boolean {
  return (
    (run.outcome === 'approved' || run.outcome === 'clean' || run.outcome === 'checked') && !openIssues(run).length
  );
}

/** An approval counts only where a model gave it, and only for the text that was reviewed. */
export function approvalStreak(run: Run, text: string): number {
  const rounds = legRounds(run).filter(({ done }) => done);
  const counts = (round: Round): boolean =>
    Boolean(round.approved) && round.reports.every(({ judged }) => judged) && textAt(run, round.text) === text;
  return rounds.length - 1 - rounds.findLastIndex((round) => !counts(round));
}

/** How the series of rounds has ended, given the plan as it now reads; undefined where another round is due. */
export function outcomeOf(run: Run, text: string): Outcome | undefined {
  const rounds = legRounds(run);
  if (!run.leg.cap && !rounds.length) return 'skipped';
  const [before, last] = [rounds.at(-2), rounds.at(-1)];
  if (last?.failed) return 'failed';
  // The built-in checks say the same each time, so another pass is due only where the plan was edited during this one.
  if (last && isBuiltIn(run, last) && run.backend?.name === SELF) {
    if (hasSeen(run, last, text)) return 'checked';
    return rounds.length < run.leg.cap ? undefined : 'capped';
  }
  if (last?.revision?.state === 'declined') return 'declined';
  const open = openIssues(run);
  const streak = open.some(({ source }) => source === 'person') ? 0 : approvalStreak(run, text);
  if (streak >= APPROVALS_NEEDED[run.flow]) return 'approved';

  const repeats =
    before &&
    last &&
    !before.approved &&
    !last.approved &&
    before.signature === last.signature &&
    before.text === last.text;
  if (repeats && textAt(run, last.text) === text && open.every((issue) => issue.round <= last.number)) return 'stalled';
  if (rounds.length < run.leg.cap) return undefined;
  return streak === rounds.length && !open.length ? 'clean' : 'capped';
}
