import { groupBy } from '../base/collections';
import { PlanproofError } from '../base/errors';
import type { ReviewContext } from './context';
import { blockers } from './critics/facts';
import { LOCK_MARKER } from './critics/shapes';
import { textAt } from './run';

/** A revised plan may be a quarter longer than it was when the series of rounds began, or this much for a short one. */
const GROWTH = { share: 0.25, characters: 1500 };

/** What a revision could add to get past the audit, or in place of a secret that the model never saw. */
const FORBIDDEN: readonly (readonly [RegExp, string])[] = [
  [/planproof: (?:accept|waive)\b/g, 'it would waive a finding, which only a person may do'],
  [/\[[xX✓✔]\]/g, 'it would tick a box'],
  [/\[REDACTED:/g, 'it would write a redaction mark into the plan'],
];

export function roomLeft({ run }: ReviewContext, before: string, text: string): number {
  const first = textAt(run, run.rounds[run.leg.firstRound - 1]?.text ?? 0).length;
  return Math.max(before.length, first + Math.max(GROWTH.characters, Math.round(first * GROWTH.share))) - text.length;
}

export function tampering(before: string, after: string): string | undefined {
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  if (LOCK_MARKER.exec(before)?.[0] !== LOCK_MARKER.exec(after)?.[0]) return 'it would change the lock';
  return FORBIDDEN.find(([pattern]) => count(after, pattern) > count(before, pattern))?.[1];
}

/** Why `after` may not replace `before`, in words that follow "because"; undefined where it may. */
export async function objectionTo(context: ReviewContext, before: string, after: string): Promise<string | undefined> {
  if (roomLeft(context, before, after) < 0) return 'it would make the plan too long';
  if (after.length < before.length / 2) return 'it would remove more than half of the plan';
  const tampered = tampering(before, after);
  if (tampered) return tampered;
  try {
    const [known, found] = await Promise.all(
      [before, after].map(async (text) =>
        groupBy(blockers(await context.audit(text)), ({ code, target }) => `${code} ${target}`),
      ),
    );
    const added = [...(found ?? [])].find(([key]) => !known?.has(key))?.[1][0];
    return added && `the audit finds a new fault in it: ${added.message.replace(/\.$/, '')}`;
  } catch (error) {
    if (error instanceof PlanproofError && error.code.startsWith('plan-'))
      return `the plan could not be read with it: ${error.message.replace(/\.$/, '')}`;
    throw error;
  }
}
