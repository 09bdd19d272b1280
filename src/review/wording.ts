import { plural } from '../base/words';
import type { Issue, ReviewReport, Round, Run, RunUsage } from './record';
import { issuesOf, legRounds, openIssues, reviewedBy, textAt } from './run';
import { APPROVALS_NEEDED } from './stop-rule';
import { SELF } from './terms';

export function verdictOf(flow: Run['flow'], { approves }: Pick<ReviewReport, 'approves'>): string {
  if (flow === 'spar') return approves ? 'APPROVED' : 'REVISE';
  return approves ? 'APPROVE' : 'REQUEST_CHANGES';
}

export function statusOf(flow: Run['flow'], { approved, failed }: Round): string {
  if (approved === undefined) return 'IN_PROGRESS';
  if (failed) return 'INCOMPLETE';
  if (flow === 'spar') return verdictOf(flow, { approves: approved });
  return approved ? 'ALL_APPROVE' : 'HAS_CHANGES';
}

export function reviewerNames(rounds: readonly Round[]): string {
  return reviewedBy(rounds)
    .map((name) => (name === SELF ? `${SELF} (built-in critics)` : name))
    .join(' and ');
}

/** Whether the plan, as it now reads, is what the last round saw. */
export function isReviewed(run: Run, text: string): boolean {
  const last = legRounds(run).at(-1);
  return last !== undefined && textAt(run, last.text) === text;
}

/** How the rounds ended and who really reviewed. `text` is the plan as it now reads. */
export function outcomeSentence(run: Run, text?: string): string {
  const rounds = legRounds(run);
  const open = openIssues(run).length;
  const needed = APPROVALS_NEEDED[run.flow];
  const deadlock = run.flow === 'spar' ? 'Deadlock' : 'No consensus';
  const changed = run.outcome && rounds.length > 0 && text !== undefined && !isReviewed(run, text);
  const ending = {
    approved:
      needed === 1
        ? `${changed ? 'An earlier text was approved' : 'The reviewer approved'} in round ${rounds.at(-1)?.number}.`
        : `Consensus: every reviewer approved ${needed} rounds in a row.`,
    clean: `Every reviewer approved in ${plural(rounds.length, 'round')}; a consensus takes ${needed}.`,
    stalled: `${deadlock}: the same issues came back on an unchanged plan.`,
    capped: `${deadlock}: the cap of ${plural(run.leg.cap, 'round')} was reached.`,
    failed: `The review is incomplete: the model failed in round ${rounds.at(-1)?.number}.`,
    declined: `${deadlock}: the model's revision was not accepted.`,
    skipped: 'No review round was run.',
    running: `The review has not ended: ${rounds.filter(({ done }) => done).length} of at most ${plural(run.leg.cap, 'round')} done.`,
  }[run.outcome ?? 'running'];
  return [
    ending,
    changed ? 'The plan has changed since the last round, and no reviewer has seen that.' : '',
    open ? `${plural(open, 'issue')} ${open === 1 ? 'is' : 'are'} open.` : '',
    reviewerNames(rounds) && `Reviewed by ${reviewerNames(rounds)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function budgetSentence({ backend, leg, usage }: Run): string {
  const rounds = `Up to ${plural(leg.cap, 'round')}`;
  if (!backend || backend.name === SELF) return `${rounds} by the built-in critics, with no model call.`;
  return `${rounds} by ${backend.name}: at most ${plural(Math.max(0, backend.maxCalls - usage.calls), usage.calls ? 'more model call' : 'model call')}.`;
}

export function usageSentence({ calls, inputTokens, outputTokens, milliseconds }: RunUsage): string {
  const tokens = calls
    ? `, ${inputTokens.toLocaleString('en')} tokens in and ${outputTokens.toLocaleString('en')} out`
    : '';
  return `${plural(calls, 'model call')}${tokens}, ${(milliseconds / 1000).toFixed(1)} s`;
}

export function issueLine({ id, line, summary }: Issue): string {
  return `${id}${line ? ` (line ${line})` : ''}: ${summary}`;
}

function openIssueLines(run: Run): string[] {
  return openIssues(run)
    .flatMap((issue) => [
      issueLine(issue),
      issue.action && `  Fix: ${issue.action}`,
      issue.note ? `  ${issue.note}` : '',
    ])
    .filter(Boolean);
}

export function tallyOf(run: Run, round: Round): string {
  const raised = issuesOf(run, round);
  const dismissed = raised.filter(({ fate }) => fate === 'dismissed').length;
  return `${raised.length} raised, ${raised.length - dismissed} accepted, ${dismissed} dismissed`;
}

/** What the person should have in view when they decide. */
export function standing(run: Run, text: string): string {
  return [outcomeSentence(run, text), ...run.notices, ...openIssueLines(run)].join('\n');
}
