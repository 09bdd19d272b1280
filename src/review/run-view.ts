import { join } from 'node:path';
import { unique } from '../base/collections';
import { plural } from '../base/words';
import type { Approval } from './approval';
import type { Issue, Revision, Round, Run } from './record';
import { diffOf } from './revision';
import { ROLES } from './roles';
import { isBuiltIn, isChecksOnly, issuesOf, openIssues, settledBetweenRounds, tidy } from './run';
import { handOffPrompt } from './spar/gate';
import { APPROVALS_NEEDED, approvalStreak, isPassed } from './stop-rule';
import { BUILT_IN, SELF } from './terms';
import { undoableRound } from './undo';
import type { IssueView, ReviewView, RoundView } from './view';
import { budgetSentence, isReviewed, outcomeSentence, resultOf, roundName, tallyOf, usageSentence } from './wording';

/** What only the host knows. */
export interface Circumstances {
  /** The plan as it now reads. */
  readonly text: string;
  readonly live: boolean;
  readonly activity?: string;
  readonly activityMs?: number;
  readonly approval?: Approval;
}

const MOST_ISSUES_SHOWN = 200;

const REVISION_STATES: Readonly<Record<Revision['state'], string | undefined>> = {
  proposed: 'Proposed',
  applied: 'Revised',
  none: undefined,
  withheld: 'Proposed but not applied',
  declined: 'Declined, as proposed',
  undone: 'Undone, after it was revised',
};

export function viewOf(run: Run, now: Circumstances): ReviewView {
  const lines = now.text.split('\n');
  const lineNow = ({ line, quote }: Issue): number | undefined => {
    if (!line || !quote || tidy(run, lines[line - 1] ?? '', 300) === quote) return line;
    return lines.findIndex((own) => own.trim() === quote) + 1 || Math.min(line, lines.length);
  };
  const issueView = (issue: Issue): IssueView => ({
    id: issue.id,
    key: issue.key,
    category: issue.category,
    summary: issue.summary,
    description: issue.description,
    action: issue.action,
    fate: issue.fate,
    line: lineNow(issue),
    note: issue.fate === 'dismissed' ? undefined : issue.note,
    canSettle: issue.source !== 'critic',
    ruling: issue.ruling
      ? `${issue.ruling.verdict}, by ${issue.ruling.by}: ${issue.ruling.reason}`
      : issue.doubt && `Waits for the claim verifier. ${issue.doubt.reason}`,
  });
  const open = openIssues(run);
  const hasRecord = run.rounds.some(({ done }) => done);
  return {
    flow: run.flow,
    title: run.plan.title,
    root: run.root,
    planPath: run.plan.path ?? '',
    live: now.live,
    stage: run.stage,
    ...headlineOf(run, now),
    activity: now.activity,
    activityMs: now.activityMs,
    isReportOnly: !run.leg.edits,
    notices: run.notices,
    status: run.spar?.status,
    answers:
      run.spar?.answers.map(({ prompt, answer }) => ({ prompt: tidy(run, prompt), answer: tidy(run, answer) })) ?? [],
    open: open.slice(0, MOST_ISSUES_SHOWN).map(issueView),
    moreOpen: Math.max(0, open.length - MOST_ISSUES_SHOWN),
    settled: settledBetweenRounds(run).map(issueView),
    rounds: run.rounds.map((round) => roundView(run, round, issueView)),
    usage: usageSentence(run.usage),
    budget: run.stage === 'rounds' && run.backend && !isChecksOnly(run) ? budgetSentence(run) : undefined,
    recordPath: hasRecord ? (run.spar?.logPath ?? join(run.root, run.folder ?? '', 'review.md')) : undefined,
    handOff: run.stage === 'ended' && now.approval?.state === 'approved' ? handOffPrompt(run) : undefined,
  };
}

function roundView(run: Run, round: Round, issueView: (issue: Issue) => IssueView): RoundView {
  const { revision } = round;
  const state = revision && REVISION_STATES[revision.state];
  return {
    number: round.number,
    name: roundName(run, round),
    status: resultOf(run, round),
    approved: round.approved && !round.failed,
    done: round.done,
    reviewers: reviewerViews(run, round),
    issues: issuesOf(run, round).slice(0, MOST_ISSUES_SHOWN).map(issueView),
    tally: tallyOf(run, round),
    diff: diffOf(run, round),
    revision: state && `${state} by ${revision.by === SELF ? 'the built-in checks' : revision.by}`,
    canUndo: round === undoableRound(run),
    usage: usageSentence(round.usage),
  };
}

/** A pass of the built-in checks has no reviewers to list. */
function reviewerViews(run: Run, round: Round): RoundView['reviewers'] {
  if (isBuiltIn(run, round)) return [];
  const { reports } = round;
  return unique([...round.reviewers, ...reports.map(({ reviewer }) => reviewer)]).map((reviewer) => {
    const report = reports.find((own) => own.reviewer === reviewer);
    return { name: ROLES[reviewer].name, by: report?.by, approves: report?.approves, reason: report?.reason };
  });
}

function headlineOf(
  run: Run,
  { text, live, approval }: Circumstances,
): Pick<ReviewView, 'headline' | 'tone' | 'summary'> {
  const summary = outcomeSentence(run, text);
  if (run.spar?.awaitsLock)
    return {
      headline: 'Not locked yet',
      tone: 'neutral',
      summary: 'The plan is reused as it stands, once you lock it.',
    };
  if (run.stage === 'interview') {
    return {
      headline: live ? 'Interview' : 'The interview is paused',
      tone: live ? 'info' : 'neutral',
      summary: 'Your answers go into the draft as you give them.',
    };
  }
  if (run.stage === 'rounds') {
    const streak = `${approvalStreak(run, text)} of the ${APPROVALS_NEEDED.consensus} approving rounds in a row that a consensus takes.`;
    if (!live)
      return {
        headline: 'The review was interrupted',
        tone: 'neutral',
        summary: `${summary} It goes on from where it stopped.`,
      };
    if (isChecksOnly(run)) return { headline: BUILT_IN, tone: 'info', summary: 'One pass, with no model.' };
    return {
      headline: `Round ${Math.max(run.leg.firstRound, run.rounds.length)}`,
      tone: 'info',
      summary: run.flow === 'spar' ? 'The locked plan is under review.' : streak,
    };
  }
  const isApproved = isPassed(run);
  if (run.outcome === 'failed' && run.stage === 'decision')
    return { headline: 'The model failed', tone: 'bad', summary };
  if (run.flow === 'consensus') {
    const decided = run.decision && (run.decision === 'proceed' ? 'Going ahead with known issues' : 'To be reworked');
    const [passed, failed] =
      run.outcome === 'approved' ? ['Consensus', 'Consensus, with open issues'] : ['No objection', 'No consensus'];
    const open = openIssues(run).length;
    const checked = `${BUILT_IN}: ${open ? plural(open, 'open issue') : 'no open issue'}`;
    const ending = isChecksOnly(run) ? checked : isApproved ? passed : failed;
    const isCurrent = isReviewed(run, text);
    const headline = decided ?? (isApproved && !isCurrent ? `${ending} on an earlier text` : ending);
    const rest = summary.startsWith(`${headline}: `)
      ? summary.slice(headline.length + 2).replace(/^./, (first) => first.toUpperCase())
      : summary;
    return { headline, tone: isApproved && isCurrent && !run.backend?.fellBack ? 'good' : 'warning', summary: rest };
  }
  if (run.stage === 'decision') return { headline: 'At the gate', tone: isApproved ? 'info' : 'warning', summary };
  if (approval?.state === 'approved') return { headline: 'Approved', tone: 'good', summary };
  if (approval?.state === 'void') return { headline: 'The approval is void', tone: 'bad', summary: approval.message };
  return { headline: 'Stopped, with no approval', tone: 'neutral', summary };
}
