import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathWithin } from '../../base/paths';
import { shorten } from '../../base/words';
import { blocks, fields, inline, table } from '../../base/markdown';
import type { Issue, Revision, Round, Run } from '../record';
import { issuesOf, openIssues, settledBetweenRounds } from '../run';
import {
  type NamedReport,
  namedReports,
  outcomeSentence,
  statusOf,
  tallyOf,
  usageSentence,
  verdictOf,
} from '../wording';
import { kebab, rewriteFile } from '../workspace-file';

const IGNORE_ALL = '# Planproof keeps this review out of git. To commit a file of it, use `git add --force`.\n*';

const DECISIONS: Partial<Record<NonNullable<Run['decision']>, string>> = {
  proceed: 'Go ahead with the known issues',
  rework: 'Rework the plan',
};

/** `.agents/sessions/<yyyymmdd-HHmm-kebab-name>`, one that is not there yet. */
export function newSessionFolder(root: string, title: string, now = new Date()): string {
  const stamp = new Date(now.getTime() - now.getTimezoneOffset() * 60_000)
    .toISOString()
    .replace(/[-:]/g, '')
    .replace('T', '-')
    .slice(0, 13);
  const folder = `.agents/sessions/${stamp}-${kebab(title) || 'plan'}`;
  let count = 1;
  while (existsSync(join(root, count > 1 ? `${folder}-${count}` : folder))) count += 1;
  return count > 1 ? `${folder}-${count}` : folder;
}

/** Returns a function that brings the session's files up to date with the record, writing only those that changed. */
export function sessionWriter(): (run: Run) => Promise<void> {
  const written = new Map<string, string>();
  return async (run) => {
    if (!run.folder || !run.rounds.length) return;
    for (const [name, text] of Object.entries(sessionFiles(run))) {
      if (written.get(name) !== text) await rewriteFile(join(run.root, run.folder, name), run.root, () => `${text}\n`);
      written.set(name, text);
    }
  };
}

/** Only the files that hold something. */
export function sessionFiles(run: Run): Record<string, string> {
  const perRound = run.rounds.flatMap((round): [string, string][] => {
    const folder = `rounds/${String(round.number).padStart(4, '0')}`;
    const reports = namedReports(run, round)
      .filter(({ report, issues }) => issues.length || report.notes.length)
      .map((named): [string, string] => [`${folder}/${named.id}-review.md`, reviewerReport(run, round, named)]);
    return round.done && round.revision && round.revision.state !== 'none'
      ? [...reports, [`${folder}/plan-updater-revision-report.md`, revisionReport(run, round, round.revision)]]
      : reports;
  });
  return {
    // First, so that git never sees the others.
    '.gitignore': IGNORE_ALL,
    ...Object.fromEntries(perRound),
    'review.md': combinedReport(run),
    ...(run.issues.some(({ fate }) => fate === 'dismissed') && { 'dismissed-issues.md': dismissedIssues(run) }),
  };
}

function planFile({ root, plan }: Run): string {
  return (plan.path && pathWithin(root, plan.path)) ?? plan.title;
}

function locationOf({ line, quote }: Issue): string {
  return line ? `Line ${line}${quote ? `: ${shorten(quote, 100)}` : ''}` : 'The whole plan';
}

function issueFields(issue: Issue): string {
  return fields({
    Category: issue.category,
    Description: issue.description || issue.summary,
    Location: locationOf(issue),
    'Recommended Action': issue.action,
  });
}

function orNone(headers: readonly string[], rows: readonly (readonly string[])[]): string {
  return rows.length ? table(headers, rows) : 'None.';
}

function reviewerReport(run: Run, round: Round, { name, report, issues }: NamedReport): string {
  return blocks(
    `# Review Report: ${name}`,
    fields({
      Reviewer: `${name} (${report.by})`,
      'Plan File': planFile(run),
      Round: round.number,
      'Review Date': report.at,
    }),
    '## Verdict',
    verdictOf(run.flow, report),
    '## Reason',
    inline(report.reason),
    '## Check Results',
    orNone(
      ['Category', 'Result', 'Details'],
      report.checks.map(({ category, found }) => [category, found ? 'FAIL' : 'PASS', `${found} raised`]),
    ),
    '## Issues',
    blocks(issues.flatMap((issue) => [`### ${issue.id} — ${inline(issue.summary)}`, issueFields(issue)])) || 'None.',
    '## Notes',
    report.notes.map((note) => `- ${inline(note)}`).join('\n') || 'None.',
  );
}

function responseRows(run: Run, { responses, state }: Revision, only?: 'fixed'): string[][] {
  return responses.flatMap(({ issue: id, fate, note }) => {
    const issue = run.issues.find((other) => other.id === id);
    const action = fate !== 'fixed' ? `Left open. ${note}` : state === 'undone' ? `Undone since. ${note}` : note;
    return issue && (!only || fate === only)
      ? [[id, issue.summary, action, issue.line ? `Line ${issue.line}` : 'The whole plan']]
      : [];
  });
}

function dismissedIn(run: Run, round: Round): string {
  const rows = issuesOf(run, round)
    .filter(({ fate }) => fate === 'dismissed')
    .map((issue) => [issue.id, issue.summary, issue.note ?? '']);
  return orNone(['Issue ID', 'Issue Summary', 'Reason for Dismissal'], rows);
}

function revisionReport(run: Run, round: Round, revision: Revision): string {
  const left = revision.responses.filter(({ fate }) => fate !== 'fixed');
  return blocks(
    '# Plan Revision Report',
    fields({ Updater: revision.by, 'Plan File': planFile(run), Round: round.number }),
    '## Applied Changes',
    orNone(['Issue ID', 'Issue Summary', 'Action Taken', 'Location in Plan'], responseRows(run, revision, 'fixed')),
    '## Excluded Issues (Dismissed)',
    dismissedIn(run, round),
    '## Summary',
    `${tallyOf(run, round)}. ${revision.responses.length - left.length} fixed, ${left.length} left open.`,
    left.map(({ issue, note }) => `- ${issue}: ${inline(note)}`).join('\n'),
  );
}

function combinedReport(run: Run): string {
  const summary = run.rounds.map((round) => [
    String(round.number),
    statusOf(run.flow, round),
    namedReports(run, round)
      .map(({ name, report }) => `${name} (${report.by})`)
      .join(', '),
    issuesOf(run, round)
      .map(({ id }) => id)
      .join(', ') || 'None',
  ]);
  const details = run.rounds.flatMap((round) => [
    `### Round ${round.number}`,
    `${tallyOf(run, round)}.`,
    ...namedReports(run, round).flatMap(({ name, report, issues }) => [
      `#### ${name} — ${verdictOf(run.flow, report)}`,
      inline(report.reason),
      issues.map(issueItem).join('\n'),
    ]),
    `#### Round ${round.number} Revisions`,
    orNone(
      ['Issue ID', 'Issue', 'Action Taken', 'Location'],
      round.done && round.revision ? responseRows(run, round.revision) : [],
    ),
    '#### Dismissed Issues',
    dismissedIn(run, round),
  ]);
  return blocks(
    '# Plan Review Report',
    fields({ 'Plan File': planFile(run), Started: run.startedAt }),
    '## Review Rounds Summary',
    table(['Round', 'Status', 'Reviewers', 'Key Issues'], summary),
    '## Detailed Reviews',
    details,
    '## Final Status',
    inline(outcomeSentence(run)),
    run.notices.map(inline),
    fields({ Decision: run.decision && DECISIONS[run.decision], Used: run.outcome && usageSentence(run.usage) }),
    [...openIssues(run), ...settledBetweenRounds(run)].map(issueItem).join('\n'),
  );
}

function issueItem({ id, line, summary, action, fate, note }: Issue): string {
  const words = [summary, action && `Fix: ${action}`, note && `— ${note}`].filter(Boolean).join(' ');
  return `- **${id}** (${line ? `line ${line}, ` : ''}${fate}): ${inline(words)}`;
}

/** In the order of dismissal, so that an entry never changes or moves. */
function dismissedIssues(run: Run): string {
  const issues = run.issues
    .filter(({ fate }) => fate === 'dismissed')
    .sort((a, b) => (a.ruling?.order ?? 0) - (b.ruling?.order ?? 0));
  const rows = issues.map((issue) => [issue.id, String(issue.round), issue.category, issue.summary, issue.note ?? '']);
  return blocks(
    '# Dismissed Issues',
    '## Summary',
    `**Total Dismissed**: ${issues.length}`,
    '## Dismissed Issues Table',
    table(['Issue ID', 'Round', 'Category', 'Issue Summary', 'Reason for Dismissal'], rows),
    '## Details',
    issues.flatMap((issue) => [
      `### ${issue.id} — ${inline(issue.summary)}`,
      `${issueFields(issue)}\n${fields({ 'In Doubt Because': issue.doubt?.reason, Verification: `CLAIM_INVALID (${issue.ruling?.by})`, Reason: issue.note })}`,
    ]),
  );
}
