import type { Item } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import { taskOf } from '../../plan/steps';

/** Some of a plan's tasks, for one conversation. */
export interface Part {
  /** Those that it is to judge. */
  readonly items: readonly Item[];
  /** The plan's text with line numbers: its own items, the opening, and the titles of the other tasks. */
  readonly text: string;
}

/** A part of the opening that is longer is left out of the later parts. */
const OPENING_SHARE = 0.25;

/** Splits a plan between its tasks into parts of about `length` characters at most. One task is never split. */
export function partsOf(plan: Plan, shown: string, length: number): Part[] {
  const groups: Item[][] = [[]];
  for (const item of plan.items) {
    const current = groups.at(-1) ?? [];
    const task = taskOf(plan, item);
    const end = task?.item === item ? task.items.at(-1)?.end : !task && item.level ? item.end : undefined;
    if (end !== undefined && current[0] && end - current[0].start > length) groups.push([item]);
    else current.push(item);
  }
  const lines = shown.split('\n');
  const firstTask = plan.items.find((item) => taskOf(plan, item))?.start ?? 0;
  const isShared = (item: Item): boolean =>
    item.level !== undefined || item.end <= Math.min(firstTask, length * OPENING_SHARE);
  return groups.map((items) => {
    const kept =
      groups.length === 1 ? lines.map((_, index) => index + 1) : linesOf([...items, ...plan.items.filter(isShared)]);
    return {
      items,
      text: kept.flatMap((line) => (lines[line - 1]?.trim() ? [`${line}| ${lines[line - 1]}`] : [])).join('\n'),
    };
  });
}

function linesOf(items: readonly Item[]): number[] {
  const all = items.flatMap(({ line, endLine }) =>
    Array.from({ length: endLine - line + 1 }, (_, index) => line + index),
  );
  return [...new Set(all)].sort((a, b) => a - b);
}
