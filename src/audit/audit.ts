import { PlanproofError } from '../base/errors';
import { redact } from '../base/redact';
import type { RunOptions } from '../base/run';
import { shorten } from '../base/words';
import type { Codebase } from '../codebase/codebase';
import type { PlanInput } from '../plan/input';
import { plainText } from '../plan/plan';
import { readPlan } from '../plan/read-plan';
import { decide } from './decision';
import type { Report } from './report';

export interface AuditOptions extends RunOptions {
  /** Set for an audit that an agent asks for, since the agent could write its own waivers. */
  readonly ignoreWaivers?: boolean;
}

/** Checks a plan against a codebase. It asks nothing and writes nothing. */
export async function auditPlan(input: PlanInput, codebase: Codebase, options: AuditOptions = {}): Promise<Report> {
  const plan = readPlan(input.text, input.path);
  if (!plan.items.length) throw new PlanproofError('plan-empty', 'The plan has no item to audit.');
  await codebase.tree();
  options.signal?.throwIfAborted();
  const items = plan.items.map((item) => ({
    line: item.line, endLine: item.endLine, shape: item.shape, kind: item.kind, text: shorten(redact(plainText(item)), 200), section: '', done: item.done, checked: false, mentions: [], findings: [],
  }));
  return { version: 1, root: codebase.root, plan: { title: plan.title, path: input.path, origin: input.origin, form: plan.form }, ...decide(items) };
}
