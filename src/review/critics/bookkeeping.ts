import { groupBy } from '../../base/collections';
import { nameOf } from '../../codebase/file-tree';
import { type Item, plainText } from '../../plan/item';
import { taskOf } from '../../plan/steps';
import { proseOf } from '../block-text';
import type { Critic, Objection, Subject } from './critic';

const NUMBERS = ['two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const ANNOUNCES_LIST = new RegExp(
  `(?:^|\\b(?:the following|these|there are) )(${NUMBERS.join('|')}) (?:[a-z-]+ ){0,2}[a-z]+s:$`,
  'i',
);
const CREATES = /^Create: `([^`\s*{<]+\.\w+)`/;
const STAGES = /\bgit add ((?:[^\n&;\\]|\\\n){1,2000})/g;

/** A count goes wrong when a list is edited and its lead-in is not. */
function announcedCounts({ plan }: Subject): Objection[] {
  const children = groupBy(plan.items, (item) => item.parent);
  return plan.items.flatMap((item) => {
    const word =
      item.shape === 'statement'
        ? ANNOUNCES_LIST.exec(
            plainText({ text: proseOf(item) })
              .split('. ')
              .at(-1)
              ?.slice(-200) ?? '',
          )?.[1]
        : undefined;
    const listed = children.get(item.index) ?? [];
    const count = NUMBERS.indexOf(word?.toLowerCase() ?? '') + 2;
    // One entry may stand for several, and prose between entries ends the list early, so only a longer list is certain.
    if (!word || listed.length <= count || listed.some(({ shape }) => shape !== 'list-item')) return [];
    return [
      {
        summary: `The plan announces ${word.toLowerCase()} and lists ${listed.length}.`,
        action: 'Correct the count, or the list.',
        line: item.line,
      },
    ];
  });
}

/** A plan that stages its files by name, and never stages one that it creates, commits code that does not build. */
function unstagedFiles({ plan }: Subject): Objection[] {
  const stagedBy = (items: readonly Item[]): string[] =>
    items
      .flatMap((item) => Array.from(item.text.matchAll(STAGES), ([, paths = '']) => paths.split(/[\s\\`"']+/)).flat())
      .filter(Boolean);
  const staged = stagedBy(plan.items);
  // By name alone, since a command may run in another folder.
  const names = new Set(staged.map((path) => nameOf(path.replace(/\/$/, ''))));
  if (staged.some((path) => /^(?:-A|--all|\.)$|[*{$]/.test(path))) return [];
  return [...groupBy(plan.items, (item) => taskOf(plan, item))].flatMap(([task, items]) =>
    (!task || !stagedBy(items).length ? [] : items).flatMap((item) => {
      const path = CREATES.exec(plainText(item))?.[1];
      if (!path || item.done || path.split('/').some((name) => names.has(name))) return [];
      return [
        {
          summary: `The task creates ${path}, and no \`git add\` of the plan stages it.`,
          action: "Add it to the task's commit.",
          line: item.line,
        },
      ];
    }),
  );
}

export const BOOKKEEPING_CRITICS: readonly Critic[] = [
  { category: 'Counts', role: 'consistency', check: announcedCounts },
  { category: 'Commits', role: 'consistency', check: unstagedFiles },
];
