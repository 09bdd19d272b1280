import { sha256 } from '../../base/sha256';
import type { Plan } from '../../plan/plan';
import type { Raised } from '../run';
import type { RoleId } from '../terms';
import { BOOKKEEPING_CRITICS } from './bookkeeping';
import { CONSISTENCY_CRITICS } from './consistency';
import type { Critic, Subject } from './critic';
import { FACT_CRITICS } from './facts';
import { GOAL_CRITICS } from './goal';
import { POLICY_CRITICS } from './policy';
import { CODE_CRITICS } from './proposed-code';

export const CRITICS: readonly Critic[] = [
  ...FACT_CRITICS,
  ...CONSISTENCY_CRITICS,
  ...BOOKKEEPING_CRITICS,
  ...POLICY_CRITICS,
  ...GOAL_CRITICS,
  ...CODE_CRITICS,
];

/** Every critic has exactly one speaker on a panel, so that no check depends on who was chosen. */
export function criticsFor(reviewer: RoleId, panel: readonly RoleId[]): Critic[] {
  return CRITICS.filter(({ role }) => (panel.includes(role) ? role : panel[0]) === reviewer);
}

export function lineOf(plan: Pick<Plan, 'text' | 'lineStarts'>, line: number | undefined): string | undefined {
  const start = plan.lineStarts[(line ?? 0) - 1];
  return start === undefined ? undefined : plan.text.slice(start, plan.lineStarts[line ?? 0]).trim();
}

/** A hash, since its parts are not redacted. */
export function keyOf(...parts: readonly (string | undefined)[]): string {
  return sha256(JSON.stringify(parts).toLowerCase()).slice(0, 16);
}

export function criticize(subject: Subject, reviewer: RoleId, critics: readonly Critic[]): Raised[] {
  return critics.flatMap(({ category, check }) =>
    check(subject).map(({ about, description = '', ...objection }): Raised => {
      const quote = lineOf(subject.plan, objection.line);
      return {
        ...objection,
        reviewer,
        source: 'critic',
        category,
        description,
        quote,
        key: keyOf(category, about ?? objection.summary),
      };
    }),
  );
}
