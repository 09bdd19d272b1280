import { PlanproofError } from '../../base/errors';
import { redactorFor } from '../../base/redact';
import { loadPlanFile } from '../../plan/input';
import { readBlocks } from '../../plan/read-plan';
import type { ReviewContext, ReviewHost } from '../context';
import { playRounds } from '../engine';
import { openRunStore } from '../journal';
import { lastRun, openContext, planOf } from '../open-context';
import { REVIEW_QUESTIONS } from '../questions';
import type { Run } from '../record';
import { beginLeg, type LegOptions, newRun, openIssues, resumeLeg } from '../run';
import { isPassed } from '../stop-rule';
import { DEFAULT_ROUNDS, SELF } from '../terms';
import { noticeUndo } from '../undo';
import { undoneIn } from '../undone';
import { standing } from '../wording';
import { newSessionFolder } from './files';

export interface ConsensusOptions extends Partial<LegOptions> {
  /** Leave an unfinished run behind. */
  readonly restart?: boolean;
  /** Where the last run waits for a decision, ask for it, and do not start with more rounds. */
  readonly decideFirst?: boolean;
  /** Runs before the first round, for the person's own issues. */
  readonly prepare?: (context: ReviewContext) => Promise<void>;
}

/** Reviews any plan: to consensus with a model, and in one pass of the built-in checks without. A run that was interrupted, or that still has open issues and no decision, goes on. */
export async function runConsensus(path: string, options: ConsensusOptions, host: ReviewHost): Promise<Run> {
  const file = await loadPlanFile(path);
  const { root } = host.codebase;
  const store = await openRunStore('consensus', file.path);
  const last = options.restart ? undefined : lastRun(store, host);
  const leg = {
    mode: options.mode ?? 'auto',
    rounds: options.rounds ?? DEFAULT_ROUNDS.consensus,
    edits: options.edits,
  };
  if (leg.mode === 'off' || leg.rounds === 0)
    throw new PlanproofError('bad-option', 'The review is switched off, so nothing was reviewed.');

  const title = redactorFor([file]).line(readBlocks(file.text, file.path).title);
  if (last) await noticeUndo({ run: last, plan: planOf(host, file.path) });
  const goesOn = last && (last.stage !== 'ended' || (!last.decision && openIssues(last).length > 0));
  const run = goesOn
    ? last
    : newRun({ flow: 'consensus', root, plan: { path: file.path, title, savedAt: file.savedAt.toISOString() } }, leg);
  if (last && !goesOn) run.undoneBefore = [...undoneIn(last)];
  run.folder ??= newSessionFolder(root, title);
  if (run.stage === 'rounds') resumeLeg(run, options);
  else if (!options.decideFirst || run.stage === 'ended') beginLeg(run, leg);

  const context = openContext(store, run, file.path, host);
  if (goesOn) await context.save();
  await options.prepare?.(context);
  for (let ranAgain = false; ; ranAgain = true) {
    if (run.stage === 'rounds') {
      await context.engage();
      await playRounds(context);
    }
    const choice = isPassed(run) ? 'passed' : await askWhatFollows(context, ranAgain, host);
    if (!choice) return run;
    if (choice === 'again') beginLeg(run, leg);
    else {
      Object.assign(run, { stage: 'ended', decision: choice === 'passed' ? undefined : choice });
      await context.save();
      return run;
    }
  }
}

/** Running again is recommended once, so that a preference cannot keep a review going for ever. Model calls cannot be taken back. */
async function askWhatFollows(
  { run, plan }: ReviewContext,
  ranAgain: boolean,
  { asker, signal }: ReviewHost,
): Promise<'again' | 'proceed' | 'rework' | undefined> {
  const hasFailed = run.outcome === 'failed';
  return asker.ask(
    {
      kind: REVIEW_QUESTIONS.deadlock,
      prompt: 'How do you want to go on?',
      detail: standing(run, await plan.read()),
      choices: [
        {
          value: 'again',
          label: hasFailed ? 'Try again' : 'Revise and run again',
          description: hasFailed
            ? 'Asks the model anew.'
            : 'Edit the plan first; the next round reads it as it then is.',
          suggests: { detail: 0.8, risk: 0.2 },
        },
        {
          value: 'proceed',
          label: 'Go ahead with known issues',
          description: 'They stay listed in review.md.',
          suggests: { risk: 0.8 },
        },
        {
          value: 'rework',
          label: 'Rework the plan',
          description: 'Ends this review without an approval.',
          suggests: { architecture: 0.8 },
        },
      ],
      recommended: ranAgain || hasFailed ? undefined : 'again',
      door: run.backend && run.backend.name !== SELF ? 'one-way' : 'two-way',
      flag: '--then again|proceed|rework',
    },
    signal,
  );
}
