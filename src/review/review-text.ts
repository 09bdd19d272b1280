import { auditPlan } from '../audit/audit';
import { phrase } from '../base/redact';
import { withNewlines } from '../base/text-file';
import type { RunOptions } from '../base/run';
import type { Codebase } from '../codebase/codebase';
import type { ModelSource } from '../models/model';
import type { PlanInput } from '../plan/input';
import { createContext } from './context';
import { playRounds } from './engine';
import type { PlanDocument } from './plan-document';
import type { Issue } from './record';
import { newRun, openIssues, reviewedBy } from './run';
import { isPassed } from './stop-rule';
import { outcomeSentence } from './wording';

export interface TextReview {
  readonly approved: boolean;
  /** The outcome, who reviewed and any fallback, in a few sentences. */
  readonly summary: string;
  readonly issues: readonly Issue[];
  readonly reviewedBy: readonly string[];
}

/**
 * One round of the consensus panel over a plan that an agent wrote. It asks nothing, writes nothing and ignores waivers.
 * Without `models`, the built-in critics review.
 */
export async function reviewText(
  input: PlanInput,
  codebase: Codebase,
  options: RunOptions & { readonly models?: ModelSource } = {},
): Promise<TextReview> {
  const { models = () => Promise.resolve({ reason: '' }), signal, progress } = options;
  const text = withNewlines(input.text.replace(/^\uFEFF/, ''));
  const leg = { mode: options.models ? 'auto' : 'self', rounds: 1, edits: false } as const;
  const run = newRun({ flow: 'consensus', root: codebase.root, plan: { path: input.path, title: phrase`` } }, leg);
  const plan: PlanDocument = {
    read: () => Promise.resolve(text),
    replace: () => Promise.reject(new Error('This review edits nothing.')),
  };
  const context = createContext({ run, save: () => Promise.resolve() }, plan, {
    codebase,
    models,
    signal,
    progress,
    audit: () => auditPlan({ ...input, text }, codebase, { signal, ignoreWaivers: true }),
  });
  await context.engage();
  await playRounds(context);
  const approved = isPassed(run);
  const summary =
    approved || run.outcome === 'failed' || run.outcome === 'checked'
      ? outcomeSentence(run)
      : `The review asks for changes. Reviewed by ${reviewedBy(run.rounds).join(' and ')}.`;
  return {
    approved,
    summary: [summary, ...run.notices].join(' '),
    issues: openIssues(run),
    reviewedBy: reviewedBy(run.rounds),
  };
}
