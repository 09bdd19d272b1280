import * as z from 'zod';
import { citationSchema } from '../models/citation';
import type { ModelDocument } from '../models/model';
import type { ReviewContext } from './context';
import { checkCitations } from './citations';
import { criticize, criticsFor, keyOf, lineOf } from './critics';
import { FACT_CRITICS } from './critics/facts';
import { evidenceFor, type ReviewInput } from './input';
import type { Issue, ReviewReport, Run } from './record';
import { ROLES } from './roles';
import { type Raised, tidy } from './run';
import { type RoleId, SELF } from './terms';
import { checksSentence } from './wording';

/** One report and the issues that it raises. */
export interface Review {
  readonly report: ReviewReport;
  readonly raised: readonly Raised[];
}

const MOST_ISSUES_PER_CRITIC = 100;

const replySchema = z.object({
  verdict: z.enum(['APPROVE', 'REQUEST_CHANGES']),
  reason: z.string().describe('One sentence.'),
  issues: z
    .array(
      z.object({
        category: z.string().describe('Two or three words.'),
        summary: z.string().min(1).describe('One sentence: what is wrong.'),
        description: z.string().optional().describe('What would go wrong, and when.'),
        line: z.int().nullish().describe('The line of the plan that it is about.'),
        fix: z.string().describe('The fix, in one line.'),
        citations: z
          .array(citationSchema)
          .max(20)
          .optional()
          .describe('Every file, symbol or quote that the issue rests on.'),
      }),
    )
    .max(50)
    .default([]),
  notes: z.array(z.string()).max(20).optional().describe('Remarks that call for no change.'),
});

type Reply = z.infer<typeof replySchema>;

const INSTRUCTIONS = [
  'You review an implementation plan before anyone builds on it. You get the plan, excerpts of the code that it rests on, what look-ups have found, and last your role.',
  'Claim of the code only what you have seen, and cite it: every file, symbol and quote is looked up. What an excerpt leaves out may still be there.',
  'Raise an issue only where following the plan as written would give a wrong, unsafe or needlessly complex result, and give a one-line fix.',
  'Do not ask for more detail or more scope for its own sake. Put anything minor in notes.',
  'Do not repeat what has been found, nor a settled issue unless you have new evidence.',
  'APPROVE where you have no issue; REQUEST_CHANGES otherwise.',
].join('\n');

/** What the built-in critics of one reviewer raise, less what was dismissed. */
function raisedByCritics(
  run: Run,
  input: ReviewInput,
  reviewer: RoleId,
  panel: readonly RoleId[],
): { category: string; raised: readonly Raised[] }[] {
  return criticsFor(reviewer, panel).map((critic) => ({
    category: critic.category,
    raised: listed(criticize(input, reviewer, [critic]).filter((raised) => !dismissedAs(run, raised))),
  }));
}

export function builtInIssues(run: Run, input: ReviewInput, panel: readonly RoleId[]): Raised[] {
  return panel.flatMap((reviewer) => raisedByCritics(run, input, reviewer, panel).flatMap(({ raised }) => raised));
}

/** The built-in critics always speak, since facts are looked up. A model, where there is one, adds its judgement. */
export async function review(
  context: ReviewContext,
  input: ReviewInput,
  reviewer: RoleId,
  panel: readonly RoleId[],
  documents: readonly ModelDocument[],
): Promise<Review> {
  const { run } = context;
  const byCritic = raisedByCritics(run, input, reviewer, panel);
  const found = byCritic.flatMap(({ raised }) => raised);
  const checks = byCritic.map(({ category, raised }) => ({ category, found: raised.length }));
  const own = checksSentence(found.length);
  const base = { reviewer, checks, at: new Date().toISOString() };

  const request = {
    instructions: INSTRUCTIONS,
    documents,
    sharedDocuments: documents.length,
    task: taskOf(reviewer),
    toolTurns: ROLES[reviewer].readsCode ? 1 : 0,
    schema: replySchema,
  };
  const first = await context.consult(request, { mayAskAgain: true });
  const malformed = !first.reply && first.malformed;
  const answer = malformed ? await context.consult(request) : first;
  if (!answer.reply) {
    const isMissing = context.hasFailed();
    const reason = tidy(run, isMissing ? `The model gave no usable report. ${own}` : own);
    return {
      report: { ...base, by: SELF, judged: false, approves: !isMissing && !found.length, reason, notes: [] },
      raised: found,
    };
  }

  const opinions = await Promise.all(issuesIn(answer.reply).map((issue) => fromModel(context, input, reviewer, issue)));
  // In a consensus, a round in which a report had to be asked for again is not one of the three.
  const spoilt = malformed && run.flow === 'consensus';
  const reason = [
    tidy(run, answer.reply.reason),
    found.length ? own : '',
    spoilt ? 'Its first report was malformed, which counts as a request for changes.' : '',
  ];
  return {
    report: {
      ...base,
      by: answer.by,
      judged: true,
      approves: !spoilt && !found.length && !opinions.length,
      reason: tidy(run, reason.filter(Boolean).join(' '), 2000),
      checks: [...checks, { category: 'Judgement', found: opinions.length }],
      notes: answer.reply.notes?.map((note) => tidy(run, note)) ?? [],
    },
    raised: [...found, ...opinions],
  };
}

/** A request for changes that lists none still has its reason. */
function issuesIn({ verdict, reason, issues }: Reply): Reply['issues'] {
  if (issues.length || verdict === 'APPROVE') return issues;
  return [
    {
      category: 'General',
      summary: reason.trim() || 'The reviewer asks for changes and names none.',
      fix: 'The reviewer gave no fix.',
    },
  ];
}

async function fromModel(
  context: ReviewContext,
  { plan }: ReviewInput,
  reviewer: RoleId,
  issue: Reply['issues'][number],
): Promise<Raised> {
  const { category, summary, description = '', fix } = issue;
  const cited = await checkCitations(context, plan.text, issue.citations ?? [], `${summary}\n${description}`);
  const line = [issue.line ?? undefined, cited.planLine].find((number) => lineOf(plan, number) !== undefined);
  const raised: Raised = {
    reviewer,
    source: 'model',
    key: keyOf(reviewer, summary),
    category,
    summary,
    action: fix,
    line,
    quote: lineOf(plan, line),
    description: [description, cited.places.length ? `See ${cited.places.join(', ')}.` : ''].filter(Boolean).join(' '),
  };
  if (cited.failures.length)
    return {
      ...raised,
      doubt: { reason: cited.failures.join(' '), groundless: !cited.places.length && !cited.planLine },
    };
  const earlier = dismissedAs(context.run, raised);
  return earlier
    ? { ...raised, doubt: { reason: `It was dismissed before, as ${earlier.id}.`, groundless: false } }
    : raised;
}

/** One issue stands for those past the limit, and later rounds list them as the first are settled. */
function listed(raised: readonly Raised[]): readonly Raised[] {
  const next = raised[MOST_ISSUES_PER_CRITIC];
  if (!next) return raised;
  const summary = `And ${raised.length - MOST_ISSUES_PER_CRITIC} more of this kind, from here on.`;
  const rest = {
    ...next,
    summary,
    description: '',
    action: 'Settle those above, and run again.',
    edit: undefined,
    key: keyOf(next.category, 'more'),
  };
  return [...raised.slice(0, MOST_ISSUES_PER_CRITIC), rest];
}

function dismissedAs(run: Run, { key, quote }: Raised): Issue | undefined {
  return run.issues.find(
    (issue) => issue.fate === 'dismissed' && issue.key === key && issue.quote === (quote && tidy(run, quote, 300)),
  );
}

function taskOf(reviewer: RoleId): string {
  const { name, brief, readsCode } = ROLES[reviewer];
  return [
    `Review the plan as its ${reviewer === 'spar' ? 'critic' : `${name} reviewer`}. Look at: ${brief}.`,
    readsCode
      ? 'Answer at once where the excerpts suffice. Read more only to settle a suspicion that they cannot, and ask for all of it together.'
      : 'Answer at once, from what you were given. Another reviewer reads the rest of the code.',
  ].join('\n');
}

/** What every reviewer of a round gets. Of earlier rounds it holds only what was dismissed; in a spar, also what the builder rejected. */
export async function reviewersDocuments(
  context: ReviewContext,
  input: ReviewInput,
  panel: readonly RoleId[],
): Promise<ModelDocument[]> {
  const { run } = context;
  if (!context.model()) return [];
  // The audit's own findings are part of the evidence.
  const found = builtInIssues(run, input, panel)
    .filter(({ category }) => !FACT_CRITICS.some((critic) => critic.category === category))
    .map(({ line, summary }) => `${line ? `Line ${line}: ` : ''}${summary}`);
  const settled = run.issues
    .filter(({ fate }) => fate === 'dismissed' || fate === 'rejected')
    .map(({ fate, summary, note }) => `${summary} (${fate}: ${note})`);
  return [
    ...input.documents,
    { label: 'The plan', text: input.plan.text, numbered: true },
    ...(await evidenceFor(context, input)),
    ...(found.length ? [{ label: 'What the built-in checks have found', text: found.join('\n') }] : []),
    ...(settled.length ? [{ label: 'Settled issues', text: settled.join('\n') }] : []),
  ];
}
