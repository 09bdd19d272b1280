import type { Asker } from '../../base/ask';
import type { RunOptions } from '../../base/run';
import { openCodebase } from '../../codebase/codebase';
import type { ReviewHost } from '../../review/context';
import { reopenContext } from '../../review/open-context';
import type { Round, Run } from '../../review/record';
import { changedLines } from '../../review/revision';
import { isBuiltIn, issuesOf, openIssues, reviewedBy } from '../../review/run';
import { BUILT_IN } from '../../review/terms';
import { undoRevision } from '../../review/undo';
import { issueLine, namedReports, outcomeSentence, resultOf, reviewerNames, usageSentence } from '../../review/wording';
import type { RoundFlags } from './flags';
import { cliModels } from '../models';
import { rootFor } from '../root';
import { columns, print, printJson, say } from '../terminal';

/** A host that tells of each round on stderr as it happens. `run` gives the run as last saved. */
export async function terminalHost(
  asker: Asker,
  flags: RoundFlags,
  options: RunOptions,
): Promise<ReviewHost & { run(): Run | undefined }> {
  const told = new Set<Round>();
  let latest: Run | undefined;
  return {
    ...options,
    asker,
    say,
    // A log gets the rounds themselves, and has no use for what is under way.
    progress: process.stderr.isTTY ? options.progress : undefined,
    codebase: openCodebase(await rootFor(flags.root)),
    models: cliModels(asker, flags),
    run: () => latest,
    onChange({ run }) {
      const done = run.rounds.filter((round) => round.done);
      if (!latest) for (const round of done) told.add(round);
      latest = run;
      for (const round of done.filter((own) => !told.has(own))) {
        told.add(round);
        say(roundText(run, round));
      }
    },
  };
}

function roundText(run: Run, round: Round): string {
  const diff = round.revision?.state === 'applied' ? changedLines(run, round) : [];
  return [
    isBuiltIn(run, round)
      ? `${BUILT_IN}: ${resultOf(run, round)}`
      : `Round ${round.number}: ${resultOf(run, round)}, reviewed by ${reviewerNames([round])}`,
    ...namedReports(run, round)
      .filter(({ report, issues }) => !report.approves && !issues.length)
      .map(({ name, report }) => `  ${name}: ${report.reason}`),
    ...issuesOf(run, round).map(
      (issue) => `  ${issue.fate.padEnd(9)} ${issueLine(issue)}${issue.fate === 'open' ? '' : ` — ${issue.note}`}`,
    ),
    ...diff.map((line) => `    ${line}`),
  ].join('\n');
}

/** The table of a model's rounds and verdicts. */
export function roundsTable(run: Run): string[] {
  const rows = run.rounds
    .filter((round) => !isBuiltIn(run, round))
    .map((round) => {
      const fates = issuesOf(run, round).map(({ fate }) => fate);
      const count = (wanted: string): string => String(fates.filter((fate) => fate === wanted).length);
      const approving = `${round.reports.filter(({ approves }) => approves).length} of ${round.reports.length}`;
      const counts = [String(fates.length), count('fixed'), count('dismissed')];
      return [String(round.number), resultOf(run, round), approving, ...counts, reviewedBy([round]).join(', ')];
    });
  const table = columns([['Round', 'Verdict', 'Approve', 'Raised', 'Fixed', 'Dismissed', 'Reviewed by'], ...rows]);
  return rows.length ? [table, `Used: ${usageSentence(run.usage)}.`] : [];
}

/** `text` is the plan as it now reads. */
export function printRunJson(run: Run, text: string, more: object): void {
  printJson({
    version: 1,
    flow: run.flow,
    plan: run.plan.path,
    ...more,
    outcome: run.outcome,
    decision: run.decision,
    summary: outcomeSentence(run, text),
    reviewedBy: reviewedBy(run.rounds),
    notices: run.notices,
    usage: run.usage,
    open: openIssues(run).map(({ id }) => id),
    rounds: run.rounds.map((round) => ({
      number: round.number,
      status: resultOf(run, round),
      reports: namedReports(run, round).map(({ id, report }) => ({ ...report, reviewer: id })),
      usage: round.usage,
    })),
    issues: run.issues.map((issue) => ({ ...issue, key: undefined, edit: undefined })),
  });
}

export async function undoCommand(flow: Run['flow'], path: string, host: ReviewHost): Promise<void> {
  const round = await undoRevision(await reopenContext(flow, path, { ...host, onChange: undefined }));
  print(`Took back the revision of round ${round.number}. Its issues are open again.`);
}
