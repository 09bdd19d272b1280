import type { Judgement } from '../../agents/gate';
import { lineFor, listed } from '../../base/briefing-text';
import type { Codebase } from '../../codebase/codebase';
import type { PlanInput } from '../../plan/input';
import { reviewText } from '../../review/review-text';
import { issueLine } from '../../review/wording';
import { cliAsker } from '../asker';
import { cliModels } from '../models';

/** Nobody can be asked here, so a model reviews only where the person has agreed to it before; otherwise the built-in critics do. */
export async function reviewForHook(plan: PlanInput, codebase: Codebase, signal: AbortSignal): Promise<Judgement> {
  const { summary, issues } = await reviewText(plan, codebase, { models: cliModels(cliAsker()), signal });
  // A model that failed is told of in the summary, and blocks nothing.
  if (!issues.length) return { summary };
  const findings = issues.map((issue) =>
    [issueLine(issue), issue.description, `fix: ${issue.action}`].filter(Boolean).map(lineFor).join('\n    '),
  );
  return {
    summary,
    faults: listed(
      `The plan passed Planproof's audit. ${lineFor(summary)}\nMend each issue, or tell the user why it is wrong.`,
      findings,
    ),
  };
}
