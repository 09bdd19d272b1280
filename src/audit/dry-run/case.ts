import type { Problem } from '../../semantics/semantics';
import type { Context } from '../context/context';
import type { DryRun, Planned } from './dry-run';
import type { Unshown } from './unshown';

/** A problem in the plan's code, with what it takes to judge it. */
export interface Case {
  readonly context: Context;
  readonly run: DryRun;
  readonly unshown: Unshown;
  readonly problem: Planned<Problem>;
}

export function isCalled({ context, problem }: Case): boolean {
  return context.plan.text[problem.at.end] === '(';
}

/** What follows the name on its line of the plan. */
export function restOfLine({ context: { plan }, problem: { at } }: Case): string {
  return plan.text.slice(at.end, plan.text.indexOf('\n', at.end));
}
