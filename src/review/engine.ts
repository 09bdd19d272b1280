import { groupBy, unique } from '../base/collections';
import { plural } from '../base/words';
import type { ReviewContext } from './context';
import { keyOf } from './critics';
import { likelyCalls, panelFor } from './forecast';
import { readReviewInput, type ReviewInput } from './input';
import type { Issue, Revision, Round, Run } from './record';
import { builtInIssues, review, reviewersDocuments } from './reviewer';
import { applyRevision, offerRevision } from './revision';
import { ROLES } from './roles';
import { isBuiltIn, issuesOf, keepText, noUsage, openIssues, raise, setFate, textAt, tidy } from './run';
import { outcomeOf } from './stop-rule';
import type { Outcome, RoleId } from './terms';
import { noticeUndo } from './undo';
import { proposeRevision } from './updater';
import { verifyDoubts } from './verifier';
import { budgetSentence } from './wording';

/** Plays rounds until the flow's stop rule ends them. It takes up a saved run at the step where that stopped. */
export async function playRounds(context: ReviewContext): Promise<Outcome> {
  const { run } = context;
  const panel = panelFor(run, await context.plan.read());
  if (run.leg.cap) await announce(context, panel);
  for (;;) {
    context.signal?.throwIfAborted();
    await noticeUndo(context);
    const text = await context.plan.read();
    const unfinished = run.rounds.find(({ done }) => !done);
    if (unfinished && !unfinished.reports.length) unfinished.text = keepText(run, text);
    const outcome = unfinished ? undefined : outcomeOf(run, text);
    if (outcome) {
      reopenDisputes(run);
      Object.assign(run, { outcome, stage: 'decision' });
      await context.save();
      return outcome;
    }
    // A plan that cannot be audited fails here, before the record has a round for it.
    const input = await readReviewInput(context, unfinished ? textAt(run, unfinished.text) : text);
    const round = unfinished ?? {
      number: run.rounds.length + 1,
      text: keepText(run, text),
      reviewers: panel,
      reports: [],
      done: false,
      usage: noUsage(),
    };
    if (!unfinished) run.rounds.push(round);
    await playRound(context, round, input);
  }
}

async function announce(context: ReviewContext, panel: readonly RoleId[]): Promise<void> {
  const { run } = context;
  if (run.backend && context.model()) run.backend.likelyCalls = likelyCalls(run, panel);
  context.say?.(budgetSentence(run));
  await context.save();
}

async function playRound(context: ReviewContext, round: Round, input: ReviewInput): Promise<void> {
  const { run } = context;
  let since = Date.now();
  const save = (): Promise<void> => {
    for (const usage of [run.usage, round.usage]) usage.milliseconds += Date.now() - since;
    since = Date.now();
    if (context.hasFailed()) round.failed = true;
    return context.save();
  };
  await save();

  if (round.approved === undefined) {
    const awaited = round.reviewers.filter((reviewer) => !round.reports.some((report) => report.reviewer === reviewer));
    const activity = context.model()
      ? `Round ${round.number}: ${plural(awaited.length, 'reviewer')} at work`
      : 'Checking the plan';
    const results = await context.during(activity, async () => {
      const documents = await reviewersDocuments(context, input, round.reviewers);
      return Promise.allSettled(
        awaited.map(async (reviewer) => {
          const { report, raised } = await review(context, input, reviewer, round.reviewers, documents);
          round.reports.push(report);
          for (const issue of raised) raise(run, round.number, issue);
          await save();
        }),
      );
    });
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    combine(run, round);
    await save();
  }
  await verifyDoubts(context);
  if (!round.approved && run.leg.edits) {
    if (!round.revision) {
      const activity = context.model() ? `Round ${round.number}: revising the plan` : 'Trying the certain fixes';
      round.revision = await context.during(activity, () => proposeRevision(context, round, input));
      await save();
    }
    await verifyDoubts(context);
    const askedAt = Date.now();
    const answer = await offerRevision(context, round, round.revision);
    // The time that a person takes is not the round's.
    since += Date.now() - askedAt;
    if (answer.declined) round.revision = await proposeRevision(context, round, input, answer.declined);
    const { revision } = round;
    await context.inTurn(() => applyRevision(context, round, revision, answer.isAgreed));
    if (revision.state === 'applied' && isBuiltIn(run, round)) await checkRevised(context, round, revision);
  }
  round.done = true;
  await save();
}

/** No round follows a pass of the built-in checks, so the pass itself sees what its fixes have settled or uncovered. */
async function checkRevised(context: ReviewContext, round: Round, revision: Revision): Promise<void> {
  const { run } = context;
  const input = await readReviewInput(context, textAt(run, revision.text));
  const found = groupBy(builtInIssues(run, input, round.reviewers), ({ key }) => key);
  for (const issue of openIssues(run).filter(({ source }) => source === 'critic')) {
    if (!found.get(issue.key)?.shift())
      setFate(run, issue, 'resolved', 'The built-in checks no longer find it after the fixes.');
  }
  for (const issue of [...found.values()].flat()) raise(run, round.number, { ...issue, edit: undefined });
  revision.checked = true;
}

/** Settles what earlier rounds left open, and gives the round its verdict. */
function combine(run: Run, round: Round): void {
  for (const issue of openIssues(run).filter((open) => open.round < round.number || open.source === 'person')) {
    const note = whyGone(run, round, issue);
    if (note) setFate(run, issue, 'resolved', note);
  }
  const own = openIssues(run).filter(({ source }) => source === 'person');
  round.reports.sort((a, b) => round.reviewers.indexOf(a.reviewer) - round.reviewers.indexOf(b.reviewer));
  if (own.length) {
    const reason = tidy(run, `Open: ${own.map(({ id }) => id).join(', ')}.`);
    round.reports.push({
      reviewer: 'person',
      by: 'you',
      judged: false,
      approves: false,
      reason,
      checks: [],
      notes: [],
      at: new Date().toISOString(),
    });
  }
  round.approved = round.reports.every(({ approves }) => approves);
  // A model words the same objection differently each time, so what counts is who objects to which line.
  const points = [...issuesOf(run, round), ...own].map(({ source, reviewer, quote, key }) =>
    source === 'model' && quote ? `${reviewer} ${quote}` : key,
  );
  round.signature = keyOf(...unique(points).sort());
}

/** A reviewer's silence alone closes nothing: it takes a look-up, or an edit of the person's that the reviewer then approves. */
function whyGone(run: Run, round: Round, issue: Issue): string | undefined {
  if (issue.source === 'critic') return 'The built-in checks no longer find it.';
  if (issue.source === 'person') return undefined;
  const endText = ({ text, revision }: Round): number => (revision?.state === 'applied' ? revision.text : text);
  const edited = run.rounds
    .slice(issue.round - 1, round.number - 1)
    .some((earlier) => endText(earlier) !== run.rounds[earlier.number]?.text);
  const report = round.reports.find(({ reviewer }) => reviewer === issue.reviewer);
  if (!edited || !report?.judged || !report.approves) return undefined;
  return `You edited the plan, and ${ROLES[issue.reviewer].name} approves it in round ${round.number}.`;
}

/** Rejections that no model reviewer has seen since, at a deadlock or after a fallback, are the person's to decide. */
function reopenDisputes(run: Run): void {
  const lastJudged = run.rounds.findLastIndex(({ reports }) => reports.some(({ judged }) => judged));
  for (const { issue: id } of run.rounds
    .slice(Math.max(0, lastJudged))
    .flatMap(({ revision }) => revision?.responses ?? [])) {
    const issue = run.issues.find((other) => other.id === id);
    if (issue?.fate === 'rejected')
      setFate(run, issue, 'open', `The builder rejected it, and no reviewer has agreed: ${issue.note}`);
  }
}
