import type { Report } from '../../audit/report';
import { positionAt, type TextEdit } from '../../base/text-edit';
import type { Item } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import type { Term } from '../background';
import { proseOf } from '../block-text';
import type { RoleId } from '../terms';

/** All that a built-in critic may look at. */
export interface Subject {
  readonly plan: Plan;
  readonly path?: string;
  readonly report: Report;
  readonly terms: readonly Term[];
}

export interface Objection {
  readonly summary: string;
  readonly description?: string;
  /** One line: what to do about it. */
  readonly action: string;
  readonly line?: number;
  /** What it is about, where the summary holds something that changes as the plan is edited, such as a line number. */
  readonly about?: string;
  /** Given only where the fix is certain. */
  readonly edit?: TextEdit;
}

export interface Critic {
  readonly category: string;
  /** The reviewer that speaks for it; the first one does where this role has no seat. */
  readonly role: RoleId;
  check(subject: Subject): readonly Objection[];
}

export interface Hit {
  readonly item: Item;
  readonly match: RegExpExecArray;
  /** In `Plan.text`. */
  readonly offset: number;
  readonly line: number;
}

/** The first match of `pattern` in each item's own words. */
export function hitsIn(
  plan: Plan,
  items: readonly Item[],
  pattern: RegExp,
  wordsOf: (item: Item) => string = proseOf,
): Hit[] {
  return items.flatMap((item) => {
    const match = pattern.exec(wordsOf(item));
    return match
      ? [
          {
            item,
            match,
            offset: item.start + match.index,
            line: positionAt(plan.lineStarts, item.start + match.index).line,
          },
        ]
      : [];
  });
}

export function outside(items: readonly Item[], excluded: readonly Item[]): Item[] {
  const set = new Set(excluded);
  return items.filter((item) => !set.has(item));
}
