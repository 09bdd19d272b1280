import type * as vscode from 'vscode';
import * as z from 'zod';
import { type Answers, withoutAnswers } from '../../validate/answers';
import { validationSchema } from '../../validate/result';
import { validateViewSchema } from '../../validate/view';
import { recentIn } from '../recent';

const MOST_PLANS = 10;
const MOST_ANSWERS = 3000;

export const givenSchema = z.object({
  request: z.string().optional(),
  requestFile: z.string().optional(),
  context: z.array(z.string()).optional(),
});

const setupSchema = givenSchema.extend({
  /** The answer to "What was asked for?", where it was one of the choices or a picked file. */
  pickedRequest: z.string().optional(),
  typedRequest: z.string().optional(),
});

const keptSchema = z.object({
  setup: setupSchema,
  /** Also those whose question has changed since, which count again if the change is undone. */
  answers: validationSchema.shape.answers.optional(),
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
  /** Drops the answers to the questions with these keys, and then adds `answers`. */
  answer(plan: string, keys: readonly string[], answers?: Answers): void;
}

export function keptRuns(storage: vscode.Memento): KeptRuns {
  const plans = recentIn(storage, 'validate.plans', MOST_PLANS);
  const of = (plan: string): Kept => keptSchema.safeParse(plans.get(plan)).data ?? { setup: {} };
  const change: KeptRuns['change'] = (plan, part) => plans.set(plan, { ...of(plan), ...part });
  return {
    of,
    change,
    answer(plan, keys, answers) {
      const all = { ...withoutAnswers(of(plan).answers ?? {}, keys), ...answers };
      change(plan, { answers: Object.fromEntries(Object.entries(all).slice(-MOST_ANSWERS)) });
    },
  };
}
