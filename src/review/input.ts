import { codeBudget, evidenceDocuments } from '../audit/deep/documents';
import type { ModelDocument } from '../models/model';
import { readPlan } from '../plan/read-plan';
import { type Background, readBackground } from './background';
import type { ReviewContext } from './context';
import type { Subject } from './critics/critic';
import { redactorOfRun } from './run';

/** One text of the plan, with all that is looked up about it. */
export type ReviewInput = Subject & Pick<Background, 'documents'>;

export async function readReviewInput(context: ReviewContext, text: string): Promise<ReviewInput> {
  const { path } = context.run.plan;
  const [report, { terms, documents }] = await Promise.all([context.audit(text), readBackground(context.codebase)]);
  return { plan: readPlan(text, path), path, report, terms, documents };
}

/** The code that the plan rests on, the audit's findings and what it could not look up. None where no model would read it. */
export async function evidenceFor(context: ReviewContext, { plan, report }: ReviewInput): Promise<ModelDocument[]> {
  const { run, codebase, signal } = context;
  const model = context.model();
  if (!model) return [];
  return evidenceDocuments({
    report,
    items: plan.items,
    codebase,
    redactor: redactorOfRun(run).with({ text: plan.text }),
    budget: codeBudget(plan.text.length, model),
    signal,
  });
}
