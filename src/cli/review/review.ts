import { join, resolve } from 'node:path';
import { causeOf, errorCode, PlanproofError } from '../../base/errors';
import { runConsensus } from '../../review/consensus/consensus';
import { planOf } from '../../review/open-context';
import { REVIEW_QUESTIONS } from '../../review/questions';
import { isPassed } from '../../review/stop-rule';
import { standing } from '../../review/wording';
import { cliAsker } from '../asker';
import type { ReviewFlags } from './flags';
import { displayName, print, say, withRun } from '../terminal';
import { actOnIssues, firstTime, readWords } from './inputs';
import { printRunJson, roundsTable, terminalHost, undoCommand } from './output';

export function reviewCommand(plan: string, words: readonly string[], flags: ReviewFlags): Promise<void> {
  const { settings, rest } = readWords(words, flags);
  if (rest.length || settings.grillRounds !== undefined) {
    throw new PlanproofError(
      'bad-option',
      `A review takes one plan, then rounds=N or review=MODE; "${rest[0] ?? 'grill_rounds'}" is neither.`,
    );
  }
  return withRun(async (options) => {
    const path = resolve(plan);
    const host = await terminalHost(
      cliAsker({
        [REVIEW_QUESTIONS.deadlock.id]: firstTime(flags.then),
        [REVIEW_QUESTIONS.revision.id]: flags.revisions,
        [REVIEW_QUESTIONS.fixes.id]: flags.revisions,
      }),
      flags,
      options,
    );
    if (flags.undo) return undoCommand('consensus', path, host);
    const run = await runConsensus(
      path,
      {
        ...settings,
        edits: flags.edit && undefined,
        restart: flags.restart,
        decideFirst: Boolean(flags.then),
        prepare: (context) => actOnIssues(context, flags),
      },
      host,
    ).catch((error: unknown) => {
      // With nobody to ask, open issues are a result like any other.
      const waiting = errorCode(error) === 'needs-answer' && host.run();
      if (!waiting) throw error;
      if (waiting.stage === 'rounds') say(causeOf(error));
      return waiting;
    });
    const report = join(run.root, run.folder ?? '', 'review.md');
    const text = await planOf(host, path).read();
    if (flags.format === 'json') printRunJson(run, text, { passed: isPassed(run), report });
    else
      print(
        [...roundsTable(run), '', standing({ ...run, notices: [] }, text), `Report: ${displayName(report)}`]
          .join('\n')
          .trimStart(),
      );
    const hasFailed = run.outcome === 'failed' && !run.decision;
    if (hasFailed) say('Run this again once the model answers, or with review=self for the built-in checks alone.');
    else if (run.stage === 'decision')
      say('Edit the plan and run this again, or decide with --then again|proceed|rework.');
    process.exitCode = hasFailed ? 2 : Number(!isPassed(run) && run.decision !== 'proceed');
  });
}
