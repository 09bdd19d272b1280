import { basename } from 'node:path';
import { unique, uniqueBy } from '../../base/collections';
import { shorten } from '../../base/words';
import { type Item, plainText } from '../../plan/item';
import { VAGUE_CRITERION, VERIFICATION } from '../../plan/lexicon/remarks';
import { bodyOf, sectionsNamed } from '../../plan/sections';
import { isUnfilled } from '../block-text';
import { type Critic, type Objection, outside, type Subject } from './critic';
import { LOCK_MARKER, uncheckedBoxes } from './shapes';

const GOAL = /^(?:goals?|purpose|objectives?)$/i;
const CHECKLIST = /^(?:implementation )?checklist$/i;
const REQUIREMENT = /^((?:R|FR|REQ|AC)-?)(\d{1,3})\b/;
const CITES_REQUIREMENTS = /\b((?:R|FR|REQ|AC)-?)(\d{1,3})(?: ?(?:[-–]|\.\.|through|to) ?\1?(\d{1,3}))?/g;
const WIDEST_RANGE = 60;

function goal({ plan, path }: Subject): Objection[] {
  const sections = sectionsNamed(plan.sections, GOAL);
  const empty = sections.find(({ body }) => body.every(isUnfilled));
  if (empty)
    return [
      {
        summary: 'The goal is not filled in.',
        action: 'Say in a sentence what is true when the work is done.',
        line: empty.heading.line,
      },
    ];
  // A task list keeps its goal in the document beside it, and a title or any prose may state one.
  const mayState = (item: Item): boolean =>
    item.shape === 'statement' || item.shape === 'field' || (item.level === 1 && plainText(item).includes(' '));
  if (
    sections.length ||
    /^tasks?\b/i.test(basename(path ?? '')) ||
    (!LOCK_MARKER.test(plan.text) && plan.items.some(mayState))
  )
    return [];
  return [
    { summary: 'The plan does not say what it is for.', action: 'Add a goal: what is true when the work is done.' },
  ];
}

function verification({ plan }: Subject): Objection[] {
  const empty = sectionsNamed(plan.sections, /^verification$/i).find(({ body }) => body.every(isUnfilled));
  const action = 'Name the command to run, or what to look at, and the expected result.';
  if (empty) return [{ summary: 'The verification is not filled in.', action, line: empty.heading.line }];
  return VERIFICATION.test(plan.text)
    ? []
    : [{ summary: 'Nothing in the plan says how the result is verified.', action }];
}

/** A spar's checklist promises a check for each item. Another plan may verify its checklist as a whole. */
function checklist({ plan }: Subject): Objection[] {
  const isBlank = (item: Item): boolean => Boolean(item.level) || !plainText(item) || isUnfilled(item);
  const empty = sectionsNamed(plan.sections, CHECKLIST).find(({ body }) => body.every(isBlank));
  if (empty)
    return [
      {
        summary: 'The checklist is empty.',
        action: 'List what has to be done, each item with its check.',
        line: empty.heading.line,
      },
    ];
  const listed = bodyOf(plan.sections, CHECKLIST);
  const boxes = uncheckedBoxes(plan.items, listed);
  if (!LOCK_MARKER.test(plan.text) && !/^# Plan: /m.test(plan.text)) {
    const isVerified =
      boxes.length < listed.filter(({ ticked }) => ticked === false).length ||
      sectionsNamed(plan.sections, VERIFICATION).length > 0;
    if (isVerified || !boxes[0]) return [];
    return [
      {
        summary: 'No item of the checklist says how it is checked.',
        action: 'Add a check to each item, or a section on verification.',
        line: boxes[0].line,
      },
    ];
  }
  return boxes.map((item) => ({
    summary: `A checklist item has no check: "${shorten(plainText(item), 100)}".`,
    action: 'Add how to tell that it is done, such as "check: `npm test` passes".',
    line: item.line,
  }));
}

/** Held only against a plan that traces most of its numbered requirements to its steps. */
function uncoveredRequirements({ plan }: Subject): Objection[] {
  const listed = bodyOf(plan.sections, /\brequirements\b/i).filter((item) => REQUIREMENT.test(plainText(item)));
  const rest = outside(plan.items, listed)
    .map((item) => item.text)
    .join('\n');
  const citations = uniqueBy(rest.matchAll(CITES_REQUIREMENTS), ([whole]) => whole);
  const cited = new Set(
    citations.flatMap(([, prefix, from, to = from]) =>
      Array.from(
        { length: Math.min(WIDEST_RANGE, Math.max(1, Number(to) - Number(from) + 1)) },
        (_, step) => `${prefix}${Number(from) + step}`,
      ),
    ),
  );
  const idOf = (item: Item): string => plainText(item).replace(/^(\D+)0*(\d+)[^]*/, '$1$2');
  const ids = unique(listed.map(idOf));
  const uncovered = listed.filter((item) => !cited.has(idOf(item)));
  if (
    ids.length < listed.length ||
    uncovered.length > ids.length / 3 ||
    /\ball (?:the )?requirements\b|Requirements:\** all\b/i.test(rest)
  )
    return [];
  return uncovered.map((item) => ({
    summary: `No step cites requirement ${idOf(item)}, though the others are traced.`,
    description: shorten(plainText(item), 300),
    action: 'Cite it in the step that meets it, or add that step.',
    line: item.line,
  }));
}

function vagueSuccess({ plan }: Subject): Objection[] {
  const criteria = bodyOf(plan.sections, /^(?:verification|success criteria|acceptance(?: criteria)?)$/i);
  return criteria
    .filter((item) => VAGUE_CRITERION.test(plainText(item)))
    .map((item) => ({
      summary: `"${plainText(item)}" cannot be measured.`,
      action: 'Name what to run or look at, and the expected result.',
      line: item.line,
    }));
}

export const GOAL_CRITICS: readonly Critic[] = [
  { category: 'Goal', role: 'goal-fulfilment', check: goal },
  { category: 'Requirements covered', role: 'goal-fulfilment', check: uncoveredRequirements },
  { category: 'Verification', role: 'goal-fulfilment', check: verification },
  { category: 'Checklist', role: 'goal-fulfilment', check: checklist },
  { category: 'Measurable success', role: 'goal-validation', check: vagueSuccess },
];
