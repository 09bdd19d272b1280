import { createPatch } from 'diff';
import type { Choice } from '../base/ask';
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

export interface RevisionAnswer {
  readonly isAgreed: boolean;
  /** Where the person agreed to some built-in fixes only: the issues of the others. */
  readonly declined?: ReadonlySet<string>;
}

/** Whether a revision may be saved. For what a model wrote, it fails with `needs-answer` where nobody can be asked. */
export async function offerRevision(context: ReviewContext, round: Round, revision: Revision): Promise<RevisionAnswer> {
  const { run } = context;
  if (revision.state !== 'proposed' || (await context.plan.read()) !== textAt(run, round.text))
    return { isAgreed: false };
  if (revision.by === SELF) return offerFixes(context, round, revision);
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
  return { isAgreed: answer === 'accept' };
}

/** Certain fixes are applied where nobody can be asked. */
async function offerFixes(context: ReviewContext, round: Round, revision: Revision): Promise<RevisionAnswer> {
  const { run, asker, signal } = context;
  const issues = run.issues.filter(({ id }) =>
    revision.responses.some(({ issue, fate }) => issue === id && fate === 'fixed'),
  );
  const ask = (
    prompt: string,
    detail: readonly string[],
    choices: readonly Choice[],
  ): Promise<string | undefined> | undefined =>
    asker
      ?.ask(
        {
          kind: REVIEW_QUESTIONS.fixes,
          prompt,
          detail: detail.join('\n'),
          choices,
          recommended: 'accept',
          door: 'two-way',
          flag: '--revisions accept|decline',
        },
        signal,
      )
      .catch((error: unknown) => {
        if (errorCode(error) === 'needs-answer') return 'accept';
        throw error;
      });
  const isOne = issues.length === 1;
  const answer = await ask(
    isOne ? 'Apply this built-in fix?' : `Apply these ${issues.length} built-in fixes?`,
    [...issues.map(({ id, action }) => `${id}: ${action}`), '', ...changedLines(run, round)],
    [
      { value: 'accept', label: isOne ? 'Apply it' : 'Apply them' },
      ...(isOne || context.model() ? [] : [{ value: 'pick', label: 'Choose one by one' }]),
      { value: 'decline', label: 'Keep my plan' },
    ],
  );
  if (answer !== 'pick') return { isAgreed: answer === 'accept' };
  const declined = new Set<string>();
  for (const { id, line, summary, action, quote = '' } of issues) {
    const own = await ask(
      `Apply the fix of ${id}?`,
      [summary, `Line ${line}: ${quote}`, `Fix: ${action}`],
      [
        { value: 'accept', label: 'Apply it' },
        { value: 'decline', label: 'Leave it' },
      ],
    );
    if (own === undefined) return { isAgreed: false };
    if (own === 'decline') declined.add(id);
  }
  return { isAgreed: true, declined };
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
