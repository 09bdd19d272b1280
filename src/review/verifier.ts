import * as z from 'zod';
import { citationSchema } from '../models/citation';
import type { ReviewContext } from './context';
import { checkCitations } from './citations';
import type { Issue, PlainIssue } from './record';
import { openIssues, setFate, tidy } from './run';
import { SELF } from './terms';
import { issueLine } from './wording';

type Ruling = Omit<NonNullable<PlainIssue['ruling']>, 'order'>;

const replySchema = z.object({
  rulings: z.array(
    z.object({
      issue: z.string().describe('Its id.'),
      verdict: z.enum(['CLAIM_VALID', 'CLAIM_INVALID', 'INCONCLUSIVE']),
      reason: z.string().min(1).describe('One sentence.'),
      citations: z.array(citationSchema).max(20).optional().describe('What you saw that decides it.'),
    }),
  ),
});

const INSTRUCTIONS = [
  'You are the claim verifier of a plan review. Each issue below is in doubt, for the reason given with it.',
  'Check its claim against the plan and the code. Answer CLAIM_INVALID only where the claim is false or rests on something that is not there.',
  'A true claim with a wrong citation is CLAIM_VALID. Where you cannot tell, answer INCONCLUSIVE.',
].join('\n');

export function describeIssue(issue: Issue): string {
  return [issueLine(issue), issue.description, issue.action && `Proposed fix: ${issue.action}`]
    .filter(Boolean)
    .join('\n');
}

/** Rules on every open issue that is in doubt, in one conversation. Only a CLAIM_INVALID dismisses one. */
export function verifyDoubts(context: ReviewContext): Promise<void> {
  return context.inTurn(async () => {
    const { run } = context;
    const doubted = openIssues(run).filter((issue) => issue.doubt && !issue.ruling);
    if (!doubted.length) return;
    const text = await context.plan.read();
    const answer = await context.during(`Verifying ${doubted.map(({ id }) => id).join(', ')}`, () =>
      context.consult({
        instructions: INSTRUCTIONS,
        documents: [
          { label: 'The plan', text, numbered: true },
          {
            label: 'Issues in doubt',
            text: doubted
              .map((issue) => `${describeIssue(issue)}\nIn doubt because: ${issue.doubt?.reason}`)
              .join('\n\n'),
          },
        ],
        schema: replySchema,
      }),
    );
    for (const issue of doubted) {
      const given = answer.reply?.rulings.find((ruling) => ruling.issue === issue.id);
      const ruling = answer.reply && given ? await checked(context, text, given, answer.by) : byLookUp(issue);
      issue.ruling = {
        ...ruling,
        reason: tidy(run, ruling.reason),
        order: 1 + Math.max(0, ...run.issues.map((other) => other.ruling?.order ?? 0)),
      };
      if (ruling.verdict === 'CLAIM_INVALID') setFate(run, issue, 'dismissed', ruling.reason);
    }
    await context.save();
  });
}

async function checked(
  context: ReviewContext,
  text: string,
  given: z.infer<typeof replySchema>['rulings'][number],
  by: string,
): Promise<Ruling> {
  const { failures } = await checkCitations(context, text, given.citations ?? []);
  if (!failures.length) return { verdict: given.verdict, by, reason: given.reason };
  return {
    verdict: 'INCONCLUSIVE',
    by,
    reason: `The verifier's own evidence failed its look-up. ${failures.join(' ')}`,
  };
}

function byLookUp({ source, doubt }: Issue): Ruling {
  if (doubt?.groundless)
    return { verdict: 'CLAIM_INVALID', by: SELF, reason: `What it rests on is not there. ${doubt.reason}` };
  if (source === 'critic')
    return {
      verdict: 'CLAIM_VALID',
      by: SELF,
      reason: 'A built-in check finds it in the plan, and no model weighed the challenge.',
    };
  return { verdict: 'INCONCLUSIVE', by: SELF, reason: 'A look-up cannot decide it, and no model ruled on it.' };
}
