import { blocks, inline } from '../../base/markdown';
import type { Issue, Round, Run } from '../record';
import { issuesOf, legRounds, openIssues } from '../run';
import { issueLine, namedReports, outcomeSentence, statusOf } from '../wording';
import { appended, rewriteFile } from '../workspace-file';

/**
 * Appends what the log lacks of the current series of rounds. Each part is known by its first line, so a
 * resumed run repeats none and nothing that stands there is touched.
 */
export async function appendToLog(run: Run): Promise<void> {
  const { spar, leg } = run;
  const rounds = legRounds(run).filter(({ done }) => done);
  if (!spar || !rounds.length) return;
  const started = `started=${leg.startedAt}`;
  await rewriteFile(spar.logPath, run.root, (log) => {
    if (!log.includes(started)) {
      const title = `# Plan Review Log: ${inline(spar.slice)}`;
      const isSameSlice = log.split('\n').findLast((line) => line.startsWith('# ')) === title;
      log = appended(
        log,
        blocks(isSameSlice ? '' : title, `MAX_REVIEW_ROUNDS=${leg.cap} · review=${leg.mode} · ${started}`),
      );
    }
    const parts = [...rounds.map((round) => roundEntry(run, round)), ...(run.outcome ? [outcomeEntry(run)] : [])];
    const from = log.indexOf(started);
    return parts.reduce(
      (text, part) => (text.includes(`\n${part.split('\n', 1)[0]}\n`, from) ? text : appended(text, part)),
      log,
    );
  });
}

/** Only the log itself may open a line with a verdict. */
function paragraph(text: string): string {
  return inline(text).replace(/^VERDICT(?=:)/, '"VERDICT"');
}

function issueItem(issue: Issue): string {
  return `- ${inline(`${issueLine(issue)}${issue.action ? ` Fix: ${issue.action}` : ''}`)}`;
}

function roundEntry(run: Run, round: Round): string {
  const issues = issuesOf(run, round);
  const answers = [
    ...issues
      .filter(({ fate }) => fate === 'dismissed')
      .map(({ id, note }) => `${id} dismissed by the claim verifier: ${note}`),
    ...(round.revision?.responses ?? []).map(
      ({ issue, fate, note }) => `${issue} ${fate === 'open' ? 'left open' : fate}: ${note}`,
    ),
  ];
  return blocks(
    `## Round ${round.number} — Reviewer (${inline(round.reports[0]?.by ?? '')})`,
    namedReports(run, round).map(({ report: { reviewer, reason } }) =>
      paragraph(reviewer === 'person' ? `Raised by the person. ${reason}` : reason),
    ),
    issues.map(issueItem).join('\n'),
    `VERDICT: ${statusOf(run.flow, round)}`,
    round.approved
      ? []
      : [
          '### Builder response',
          answers.map((answer) => `- ${inline(answer)}`).join('\n') || 'There was nothing to answer.',
        ],
  );
}

function outcomeEntry(run: Run): string {
  return blocks(
    '## Outcome',
    inline(outcomeSentence(run)),
    run.notices.map(paragraph),
    openIssues(run).map(issueItem).join('\n'),
  );
}
