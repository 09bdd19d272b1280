import type * as vscode from 'vscode';
import * as z from 'zod';
import { validationSchema } from '../../validate/result';
import { validateViewSchema } from '../../validate/view';
import { recentIn } from '../recent';

const MOST_PLANS = 10;

export const givenSchema = z.object({
  request: z.string().optional(),
  requestFile: z.string().optional(),
  context: z.array(z.string()).optional(),
});

const setupSchema = givenSchema.extend({
  /** The answer to "What was asked for?", where it was one of the choices. */
  pickedRequest: z.string().optional(),
  typedRequest: z.string().optional(),
  answers: validationSchema.shape.answers.optional(),
  /** The digest of the plan that `answers` were given for. */
  answered: z.string().optional(),
});

const keptSchema = z.object({
  setup: setupSchema,
  /** The request that was typed last, also where it led to no result. */
  typed: z.string().optional(),
  result: validateViewSchema.optional(),
});

/** What "Run again" repeats. */
export type Setup = z.infer<typeof setupSchema>;
export type Kept = z.infer<typeof keptSchema>;

/** Each plan's request, answers and last result, by its path. They outlast a reload, and a run that is stopped. */
export interface KeptRuns {
  of(plan: string): Kept;
  change(plan: string, part: Partial<Kept>): void;
}

export function keptRuns(storage: vscode.Memento): KeptRuns {
  const plans = recentIn(storage, 'validate.plans', MOST_PLANS);
  const of = (plan: string): Kept => keptSchema.safeParse(plans.get(plan)).data ?? { setup: {} };
  return { of, change: (plan, part) => plans.set(plan, { ...of(plan), ...part }) };
}
