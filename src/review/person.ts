import { PlanproofError } from '../base/errors';
import type { ReviewContext } from './context';
import { keyOf } from './critics';
import type { Issue, Run } from './record';
import { keepText, openIssues, raise, setFate, tidy } from './run';
import { verifyDoubts } from './verifier';

/** A person's own issue. It holds back every round until the updater fixes it or the person marks it as settled. */
export async function raiseOwnIssue(context: ReviewContext, words: string, line?: number): Promise<Issue> {
  const { run } = context;
  if (!words.trim()) throw new PlanproofError('needs-text', 'Say what the issue is.');
  const text = await context.plan.read();
  // The words may repeat a secret of a text that no round has seen yet.
  keepText(run, text);
  const lines = text.replace(/\n$/, '').split('\n');
  const quote = line === undefined ? undefined : lines[line - 1]?.trim();
  if (line !== undefined && quote === undefined) {
    throw new PlanproofError('no-such-line', `The plan has no line ${line}; it ends at line ${lines.length}.`);
  }
  const key = keyOf('person', words, quote);
  const round = run.rounds.find(({ approved }) => approved === undefined)?.number ?? run.rounds.length + 1;
  const issue =
    openIssues(run).find((open) => open.key === key) ??
    raise(run, round, {
      reviewer: 'person',
      source: 'person',
      key,
      category: 'Your issue',
      summary: words,
      description: words.length > 300 ? words : '',
      action: '',
      line,
      quote,
    });
  // A review that was closed with a decision is taken up again, and not left behind with the issue in it.
  if (run.flow === 'consensus') run.decision = undefined;
  await context.save();
  return issue;
}

/** Sends an open issue to the claim verifier. */
export async function challengeIssue(context: ReviewContext, id: string, reason: string): Promise<Issue> {
  const issue = await context.inTurn(() =>
    Promise.resolve(
      Object.assign(openIssue(context.run, id), {
        doubt: { reason: tidy(context.run, `The person challenges it. ${reason}`), groundless: false },
        ruling: undefined,
      }),
    ),
  );
  await context.save();
  if (!context.isEngaged()) await context.engage();
  await verifyDoubts(context);
  return issue;
}

/** For what the person has dealt with. A built-in critic's issue is settled by the next round's look-up instead. */
export function settleIssue(context: ReviewContext, id: string): Promise<void> {
  return context.inTurn(() => {
    const issue = openIssue(context.run, id);
    if (issue.source === 'critic') {
      throw new PlanproofError(
        'looked-up',
        `${issue.id} was found by look-up. Edit the plan and run again, and it settles itself.`,
      );
    }
    setFate(context.run, issue, 'resolved', 'You marked it as settled.');
    return context.save();
  });
}

function openIssue(run: Run, id: string): Issue {
  const issue = run.issues.find((other) => other.id === id.toUpperCase());
  if (issue?.fate === 'open') return issue;
  const open =
    openIssues(run)
      .map((other) => other.id)
      .join(', ') || 'none';
  throw new PlanproofError(
    'no-such-issue',
    `${issue ? `${issue.id} is ${issue.fate}, not open` : `There is no issue ${id}`}. Open issues: ${open}.`,
  );
}
