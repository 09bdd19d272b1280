import { plural } from '../base/words';
import { roundsForecast } from './forecast';
import type { Issue, ReviewReport, Round, Run, RunUsage } from './record';
import { ROLES } from './roles';
import { hasSeen, isBuiltIn, isChecksOnly, issuesOf, legRounds, openIssues, reviewedBy, tidy } from './run';
import { APPROVALS_NEEDED } from './stop-rule';
import { BUILT_IN, SELF } from './terms';

export function verdictOf(flow: Run['flow'], { approves }: Pick<ReviewReport, 'approves'>): string {
  if (flow === 'spar') return approves ? 'APPROVED' : 'REVISE';
  return approves ? 'APPROVE' : 'REQUEST_CHANGES';
}

/** The word that the workflows' files have for a round. */
export function statusOf(flow: Run['flow'], { approved, failed }: Round): string {
  if (approved === undefined) return 'IN_PROGRESS';
  if (failed) return 'INCOMPLETE';
  if (flow === 'spar') return verdictOf(flow, { approves: approved });
  return approved ? 'ALL_APPROVE' : 'HAS_CHANGES';
}

/** A round's result as a person or a script is told it. The built-in checks do not vote. */
export function resultOf(run: Run, round: Round): string {
  if (round.approved === undefined || !isBuiltIn(run, round)) return statusOf(run.flow, round);
  return round.approved ? 'NO_ISSUES' : 'HAS_ISSUES';
}

export function roundName(run: Run, round: Round): string {
  return isBuiltIn(run, round) ? BUILT_IN : `Round ${round.number}`;
}

export function checksSentence(found: number): string {
  return `The built-in checks raise ${found ? plural(found, 'issue') : 'no issue'}.`;
}

/** A report under the name that it is shown by, with its issues. */
export interface NamedReport {
  /** For files and scripts. */
  readonly id: string;
  readonly name: string;
  readonly report: ReviewReport;
  readonly issues: readonly Issue[];
}

/** The built-in checks are shared out among the reviewers' seats. Where no model took those, they are one report. */
export function namedReports(run: Run, round: Round): NamedReport[] {
  const all = round.reports.map((report) => ({
    id: report.reviewer,
    name: ROLES[report.reviewer].name,
    report,
    issues: issuesOf(run, round).filter(({ reviewer }) => reviewer === report.reviewer),
  }));
  const seats = all.filter(({ report }) => report.reviewer !== 'person');
  if (!seats[0] || !isBuiltIn(run, round)) return all;
  const issues = seats.flatMap((seat) => seat.issues);
  const report = {
    ...seats[0].report,
    approves: seats.every((seat) => seat.report.approves),
    reason: tidy(run, checksSentence(issues.length)),
    checks: seats.flatMap((seat) => seat.report.checks),
  };
  return [{ id: 'built-in-checks', name: BUILT_IN, report, issues }, ...all.filter((named) => !seats.includes(named))];
}

export function reviewerNames(rounds: readonly Round[]): string {
  return reviewedBy(rounds)
    .map((name) => (name === SELF ? `${SELF} (built-in checks)` : name))
    .join(' and ');
}

/** Whether the plan, as it now reads, is what the last round saw. */
export function isReviewed(run: Run, text: string): boolean {
  const last = legRounds(run).at(-1);
  return last !== undefined && hasSeen(run, last, text);
}

/** How the rounds ended and who really reviewed. `text` is the plan as it now reads. */
export function outcomeSentence(run: Run, text?: string): string {
  const rounds = legRounds(run);
  const open = openIssues(run).length;
  const needed = APPROVALS_NEEDED[run.flow];
  const deadlock = run.flow === 'spar' ? 'Deadlock' : 'No consensus';
  const changed = run.outcome && rounds.length > 0 && text !== undefined && !isReviewed(run, text);
  const changedSentence = changed ? 'The plan has changed since the last round, and no reviewer has seen that.' : '';
  const openSentence = open ? `${plural(open, 'issue')} ${open === 1 ? 'is' : 'are'} open.` : '';
  const last = rounds.at(-1);
  if (last && run.outcome && isChecksOnly(run)) {
    const unchecked = changed ? 'The plan has changed since, and that is not checked.' : '';
    return [passSentence(run, last), unchecked, openSentence].filter(Boolean).join(' ');
  }
  if (!run.outcome && isChecksOnly(run)) return 'The pass of the built-in checks has not ended.';
  const ending = {
    checked: 'The built-in checks have made their pass.',
    approved:
      needed === 1
        ? `${changed ? 'An earlier text was approved' : 'The reviewer approved'} in round ${rounds.at(-1)?.number}.`
        : `Consensus: every reviewer approved ${needed} rounds in a row.`,
    clean: `Every reviewer approved in ${plural(rounds.length, 'round')}; a consensus takes ${needed}.`,
    stalled: `${deadlock}: the same issues came back on an unchanged plan.`,
    capped: `${deadlock}: the cap of ${plural(run.leg.cap, 'round')} was reached.`,
    failed: `The review is incomplete: the model failed in round ${rounds.at(-1)?.number}.`,
    declined: `${deadlock}: the revision was not accepted.`,
    skipped: 'No review round was run.',
    running: `The review has not ended: ${rounds.filter(({ done }) => done).length} of at most ${plural(run.leg.cap, 'round')} done.`,
  }[run.outcome ?? 'running'];
  return [ending, changedSentence, openSentence, reviewerNames(rounds) && `Reviewed by ${reviewerNames(rounds)}.`]
    .filter(Boolean)
    .join(' ');
}

function passSentence(run: Run, round: Round): string {
  const found = issuesOf(run, round).filter(({ source }) => source === 'critic');
  const fixed = found.filter(({ fate }) => fate === 'fixed').length;
  const result = `${found.length ? plural(found.length, 'issue') : 'no issue'}${fixed ? ` and fixed ${fixed}` : ''}`;
  return `One pass of the built-in checks, with no model, found ${result}.`;
}

/** What is said before the first round. */
export function budgetSentence(run: Run): string {
  const { backend } = run;
  if (!backend || backend.name === SELF) return 'One pass of the built-in checks, with no model call.';
  if (backend.likelyCalls === undefined) return `${backend.name} reviews.`;
  return `${backend.name} reviews. ${roundsForecast(run, backend.likelyCalls)}`;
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
