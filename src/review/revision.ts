import { createPatch } from 'diff';
import { cached } from '../base/collections';
import { errorCode } from '../base/errors';
import type { ReviewContext } from './context';
import { REVIEW_QUESTIONS } from './questions';
import type { Issue, Revision, Round, Run } from './record';
import { redactorOfRun, setFate, textAt, tidy } from './run';
import { SELF } from './terms';

const DIFF_TIME_MS = 1000;
const diffs = new WeakMap<Revision, string>();

/** What the round's revision changes, as a redacted patch. */
export function diffOf(run: Run, { text, revision }: Round): string | undefined {
  if (!revision || revision.state === 'none') return undefined;
  const shown = (index: number): string => redactorOfRun(run).text(textAt(run, index));
  const options = { context: 1, timeout: DIFF_TIME_MS };
  return (
    cached(diffs, revision, () => createPatch('plan', shown(text), shown(revision.text), '', '', options) ?? '') ||
    undefined
  );
}

/** Only the lines that the round's revision takes out and puts in. */
export function changedLines(run: Run, round: Round): string[] {
  const lines = diffOf(run, round)?.split('\n') ?? [];
  return lines.slice(lines.findIndex((line) => line.startsWith('@@'))).filter((line) => /^[-+]/.test(line));
}

/** Whether a revision may be saved. Certain fixes need no yes; what a model wrote does. Fails with `needs-answer` where nobody can be asked. */
export async function offerRevision(context: ReviewContext, round: Round, revision: Revision): Promise<boolean> {
  const { run } = context;
  if (revision.by === SELF) return true;
  if (revision.state !== 'proposed' || (await context.plan.read()) !== textAt(run, round.text)) return false;
  const fixes = revision.responses.filter(({ fate }) => fate === 'fixed').map(({ issue, note }) => `${issue}: ${note}`);
  const answer = await context.asker?.ask(
    {
      kind: REVIEW_QUESTIONS.revision,
      prompt: `Save the revision that ${revision.by} proposes in round ${round.number}?`,
      detail: [...fixes, '', ...changedLines(run, round)].join('\n'),
      choices: [
        { value: 'accept', label: 'Save it', description: 'The next round reviews the revised plan.' },
        { value: 'decline', label: 'Keep my plan', description: 'Ends the rounds, with the issues open.' },
      ],
      door: 'two-way',
      flag: '--revisions accept|decline',
    },
    context.signal,
  );
  return answer === 'accept';
}

/** Writes the revision where it still fits and is agreed to, and gives each issue that it answers its fate. */
export async function applyRevision(
  context: ReviewContext,
  round: Round,
  revision: Revision,
  isAgreed: boolean,
): Promise<void> {
  const { run } = context;
  const issueOf = (id: string): Issue | undefined => run.issues.find((issue) => issue.id === id);
  const leaveOpen = (state: 'withheld' | 'declined', note: string): void => {
    revision.state = state;
    for (const response of revision.responses)
      if (response.fate === 'fixed') Object.assign(response, { fate: 'open', note: tidy(run, note) });
  };
  const edited = (): void => leaveOpen('withheld', 'The plan was edited meanwhile, so the revision was not applied.');
  if (revision.state === 'proposed') {
    const [before, after, now] = [textAt(run, round.text), textAt(run, revision.text), await context.plan.read()];
    const dropped = revision.responses.find(({ issue, fate }) => fate === 'fixed' && issueOf(issue)?.fate !== 'open');
    if (now === after) revision.state = 'applied';
    else if (dropped)
      leaveOpen('withheld', `The revision was not applied, since ${dropped.issue} was settled meanwhile.`);
    else if (now !== before) edited();
    else if (!isAgreed) leaveOpen('declined', 'You did not accept the revision.');
    else {
      context.signal?.throwIfAborted();
      try {
        await context.plan.replace(before, after);
        revision.state = 'applied';
      } catch (error) {
        if (errorCode(error) !== 'changed-meanwhile') throw error;
        edited();
      }
    }
  }
  for (const { issue: id, fate, note } of revision.responses) {
    const issue = issueOf(id);
    if (issue?.fate === 'open') setFate(run, issue, fate, note);
  }
}
