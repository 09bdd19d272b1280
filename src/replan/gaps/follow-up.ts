import { PlanproofError } from '../../base/errors';
import { inline } from '../../base/markdown';
import { shorten } from '../../base/words';
import { plainText } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import { readPlan } from '../../plan/read-plan';
import type { Verification, VerifiedStep } from '../../verify/report';
import { inserted, refuseOpenFence } from '../insert';
import { type GapTask, tasksFor } from './tasks';

export interface Extended {
  readonly text: string;
  readonly tasks: readonly GapTask[];
}

const HEADING = 'Steps to finish the work';
const FOLLOW_UP = /^\s*[-*+] (?:\[([ xX])\] )?(.+) \(follow-up to .*\)\.\s*$/;
/** A box, unless that would stop the plan's own plain bullets from counting as steps. */
const MARKS = ['- [ ]', '-'];
const TITLE_LENGTH = 120;

/**
 * The plan with a step at its end for each gap that has no open follow-up. Every other byte stays.
 * Fails with the code `cannot-append` unless the result reads back as the earlier steps and the new ones.
 */
export function withFollowUps(text: string, report: Verification): Extended {
  const { form, path } = report.plan;
  if (form === 'yaml' || form === 'json')
    throw new PlanproofError('cannot-append', `Follow-up steps are markdown, and this plan is ${form.toUpperCase()}.`);
  const lines = text.split(/\r\n?|\n/);
  const followUps = lines.map((line) => FOLLOW_UP.exec(line));
  // A gap that is open although its follow-up is ticked is planned again.
  const open = new Set(followUps.flatMap((match) => (match && !match[1]?.trim() ? [match[2]] : [])));
  // A follow-up's own gap only repeats that of the step which it follows.
  const steps = report.steps.map((step) => ({ ...step, gaps: step.gaps.filter(({ line }) => !followUps[line - 1]) }));
  const tasks = tasksFor(steps).filter(({ sentence }) => !open.has(sentence));
  if (!tasks.length) return { text, tasks };

  const before = readPlan(text, path);
  const end = lines.findLastIndex((line) => line.trim()) + 1;
  refuseOpenFence(lines, end, 'plan');
  const added = tasks.map(({ sentence, step }) => `${sentence} (follow-up to ${nameOf(step)}).`);
  const opening = followUps[end - 1] ? [] : ['', `${'#'.repeat(sectionLevel(before))} ${HEADING}`, ''];
  for (const mark of MARKS) {
    const extended = inserted(text, [{ after: end, lines: [...opening, ...added.map((line) => `${mark} ${line}`)] }]);
    if (readsBack(before, readPlan(extended, path), end, tasks.length)) return { text: extended, tasks };
  }
  throw new PlanproofError(
    'cannot-append',
    'Follow-up steps would not be read as such in this plan, or would change how its steps are read. Look for a comment that is never closed.',
  );
}

function nameOf({ name, title }: VerifiedStep): string {
  if (name) return inline(/^\d/.test(name) ? `step ${name}` : name);
  return `"${inline(shorten(title.replace(/[`"]/g, '').replace(/\.$/, ''), TITLE_LENGTH))}"`;
}

/** That of the plan's outermost sections, so that the steps are no part of the last one, which may be "Out of scope". */
function sectionLevel({ items }: Plan): number {
  const levels = items.flatMap(({ level }) => level ?? []);
  return levels.filter((level) => level === 1).length > 1 ? 1 : 2;
}

function readsBack(before: Plan, after: Plan, end: number, count: number): boolean {
  const outline = ({ steps }: Plan): string =>
    steps.flatMap(({ item }) => (item.line <= end ? [`${item.line} ${plainText(item)}`] : [])).join('\n');
  const added = after.steps.filter(({ item }) => item.line > end && item.shape === 'list-item');
  return added.length === count && outline(before) === outline(after);
}
