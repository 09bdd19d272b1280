import { groupBy, unique } from '../../base/collections';
import { escapeRegExp } from '../../base/words';
import { nameOf } from '../../codebase/file-tree';
import { type Item, plainText } from '../../plan/item';
import { STEP_POINTER } from '../../plan/lexicon/remarks';
import { bodyOf } from '../../plan/sections';
import { type StepName, stepOpening } from '../../plan/step-names';
import { proseOf } from '../block-text';
import { type Critic, hitsIn, type Objection, type Subject } from './critic';
import { isSessionPlan } from './shapes';

interface Numbered {
  readonly item: Item;
  /** Empty for a heading that has only a number. */
  readonly word: string;
  readonly number: number;
}

function numbered(item: Item, name: Partial<StepName> | undefined): Numbered[] {
  return /^\d+$/.test(name?.id ?? '') ? [{ item, word: name?.word ?? '', number: Number(name?.id) }] : [];
}

function numbering({ plan }: Subject): Objection[] {
  const headings = plan.sections.flatMap(({ heading }) => {
    const opening = stepOpening(heading.text);
    return opening?.setOff ? numbered(heading, opening) : [];
  });
  // From the text, since a fence that is badly nested can hide a heading; "Phases 1-4" counts too.
  const written = plan.text.matchAll(/^#{1,6} (?:([a-z]{1,12}?)s? )?(\d+)/gim);
  const present = new Set(Array.from(written, ([, word = '', number]) => `${word.toLowerCase()} ${number}`));
  const series = groupBy(headings, ({ item, word }) => `${item.parent} ${item.level} ${word}`);
  return [...series.values()].flatMap((steps) =>
    steps.flatMap(({ item, word, number }, index) => {
      const before = steps[index - 1]?.number;
      // A series may start again, and "Task 2 (continued)" is one task.
      if (
        before === undefined ||
        number === before + 1 ||
        (number <= 1 && number < before) ||
        /\bcont(?:inued|\.|'d)/i.test(item.text)
      )
        return [];
      const skipped = number > before && !present.has(`${word} ${before + 1}`);
      if (number > before && !skipped) return [];
      const name = `${word || 'section'} ${number}`;
      return [
        {
          summary:
            number === before
              ? `Two headings in a row are both ${name}.`
              : `The numbering goes from ${before} to ${name}.`,
          action: skipped
            ? 'Add what is missing, or renumber the headings.'
            : 'Put the headings in the order of work, each with its own number.',
          line: item.line,
        },
      ];
    }),
  );
}

/** "See task 9" leads somewhere. The audit reports a dependency that does not, and "phase 4" is often another document's. */
function danglingPointers({ plan }: Subject): Objection[] {
  const known = groupBy(
    plan.steps.flatMap((step) => numbered(step.item, step)),
    ({ word }) => word,
  );
  return hitsIn(plan, plan.items, STEP_POINTER).flatMap(({ match: [, word = '', number], line }) => {
    const numbers = known.get(word.toLowerCase())?.map((step) => step.number) ?? [];
    if (numbers.length < 2 || Math.min(...numbers) > 1 || numbers.includes(Number(number))) return [];
    return [
      {
        summary: `The plan has no ${word} ${number}.`,
        action: `Name the ${word.toLowerCase()} that is meant, or add it.`,
        line,
      },
    ];
  });
}

function structureAgainstTasks({ plan }: Subject): Objection[] {
  if (!isSessionPlan(plan)) return [];
  const tasks = bodyOf(plan.sections, /^TODO$/i);
  const taskText = tasks.map((item) => item.text).join('\n');
  const trees = bodyOf(plan.sections, /^Structure$/i).filter((item) => item.shape === 'code');
  const treeText = trees.map((tree) => tree.text).join('\n');
  const withoutTask = trees.flatMap((tree) =>
    tree.text.split('\n').flatMap((row, index) => {
      const [, name = '', mark] = /(\S+)\s+\((new|delete)\)/i.exec(row.slice(0, 300)) ?? [];
      if (!mark || taskText.includes(nameOf(name.replace(/\/$/, '')))) return [];
      return [
        {
          summary: `The structure marks ${name} as (${mark}), and no task names it.`,
          action: 'Add the task, or take the entry out.',
          line: tree.line + 1 + index,
        },
      ];
    }),
  );
  const withoutEntry = tasks.flatMap((item) => {
    const path = /^Target files?: `?([^\s`,]+\.\w+)/i.exec(plainText(item))?.[1];
    if (!path || !treeText || treeText.includes(nameOf(path))) return [];
    return [
      {
        summary: `A task targets ${path}, which the structure does not show.`,
        action: 'Add the file to the structure.',
        line: item.line,
      },
    ];
  });
  return [...withoutTask, ...withoutEntry];
}

function avoidedTerms({ plan, terms }: Subject): Objection[] {
  if (!terms.length) return [];
  const whole = (words: readonly string[]): string =>
    `(?<![\\p{L}\\p{N}_/.-])(?:${words.map(escapeRegExp).join('|')})(?:e?s)?(?![\\p{L}\\p{N}_/-]|\\.\\w)`;
  // One entry's term may hold a word that another avoids.
  const settled = new RegExp(whole(terms.map(({ name }) => name).sort((a, b) => b.length - a.length)), 'giu');
  const words = new Map(
    plan.items.map((item) => [item, proseOf(item).replace(settled, (name) => ' '.repeat(name.length))]),
  );
  return terms.flatMap(({ name, avoid }) =>
    avoid.flatMap((word) => {
      const lines = unique(
        hitsIn(plan, plan.items, new RegExp(whole([word]), 'iu'), (item) => words.get(item) ?? '').map(
          (hit) => hit.line,
        ),
      );
      if (!lines.length) return [];
      return [
        {
          summary: `The plan says "${word}", where CONTEXT.md has "${name}".`,
          description: `On line ${lines.join(', ')}.`,
          action: `Write "${name}".`,
          line: lines[0],
        },
      ];
    }),
  );
}

export const CONSISTENCY_CRITICS: readonly Critic[] = [
  { category: 'Numbering', role: 'consistency', check: numbering },
  { category: 'Dependencies between steps', role: 'consistency', check: danglingPointers },
  { category: 'Structure against tasks', role: 'consistency', check: structureAgainstTasks },
  { category: 'Terms', role: 'policy', check: avoidedTerms },
];
