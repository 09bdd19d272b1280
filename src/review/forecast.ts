import { plural } from '../base/words';
import type { Run } from './record';
import { consensusPanel, ROLES } from './roles';
import { legRounds } from './run';
import { APPROVALS_NEEDED } from './stop-rule';
import type { RoleId } from './terms';

export const INTERVIEW_FORECAST =
  'Likely 1 or 2 model calls for each question. Its words go into the draft and CONTEXT.md as you answer.';

/** A series of rounds keeps the reviewers of its first. */
export function panelFor(run: Run, text: string): RoleId[] {
  return legRounds(run)[0]?.reviewers ?? (run.flow === 'spar' ? ['spar'] : consensusPanel({ text }));
}

/** The calls of the rounds that are left, where one revision settles the issues and whoever may read more code does. */
export function likelyCalls(run: Run, panel: readonly RoleId[]): number {
  const done = run.stage === 'rounds' ? legRounds(run).filter((round) => round.done).length : 0;
  const revisions = run.leg.edits ? 1 : 0;
  const rounds = Math.min(run.leg.cap - done, APPROVALS_NEEDED[run.flow] + revisions);
  const perRound = panel.length + panel.filter((role) => ROLES[role].readsCode).length;
  return rounds > 0 ? rounds * perRound + revisions : 0;
}

/** What a person should know before a model's rounds begin. */
export function roundsForecast({ leg }: Run, calls: number): string {
  const revisions = leg.edits
    ? 'Revisions of the plan will be offered, and saved only if you accept them.'
    : 'It only reports: the plan stays as it is.';
  return `Likely about ${plural(calls, 'model call')}, in at most ${plural(leg.cap, 'round')}. ${revisions}`;
}
