import { positionAt } from '../../base/text-edit';
import { shorten } from '../../base/words';
import type { Item } from '../../plan/item';
import { CONVERSATION, HISTORY, PLACEHOLDER } from '../../plan/lexicon/remarks';
import { bodyOf, sectionsNamed } from '../../plan/sections';
import { type Critic, hitsIn, type Objection, outside, type Subject } from './critic';
import { isSessionPlan, LOCK_MARKER } from './shapes';

/** Where a plan may leave things open, or quote others. */
const PARKED =
  /\b(?:risks?|open (?:questions?|items?|issues?)|unresolved|deferred|future|follow-ups?|out of scope|non-goals?|user prompts|self-review)\b/i;
const SESSION_SECTIONS = ['User Prompts', 'Purpose', 'Structure', 'TODO', 'Verification'];

function placeholders({ plan }: Subject): Objection[] {
  const todoHeadings = sectionsNamed(plan.sections, /^TODO$/i).map(({ heading }) => heading);
  const items = outside(plan.items, [...bodyOf(plan.sections, PARKED), ...todoHeadings]).filter(({ done }) => !done);
  // Among other text, words in brackets are more often a template that the plan quotes.
  const isWholeSection = ({ index }: Item): boolean =>
    Boolean(plan.items[index - 1]?.level && (plan.items[index + 1]?.level ?? !plan.items[index + 1]));
  const isSpar = LOCK_MARKER.test(plan.text);
  const unfilled = items.filter(
    (item) => item.shape !== 'code' && /^\[\p{L}[^\]]*\]$/u.test(item.text) && (isSpar || isWholeSection(item)),
  );
  return [
    ...unfilled.map((item) => ({ text: item.text, line: item.line })),
    ...hitsIn(plan, outside(items, unfilled), PLACEHOLDER).map(({ match, line }) => ({ text: match[0], line })),
  ].map(({ text, line }) => ({
    summary: `A placeholder stands where a decision should: "${shorten(text, 80)}".`,
    action: 'Settle it, or move it under the risks and open questions.',
    line,
  }));
}

function phrases(pattern: RegExp, summary: string, action: string): Critic['check'] {
  return ({ plan }) =>
    hitsIn(plan, outside(plan.items, bodyOf(plan.sections, /^User Prompts$/i)), pattern).map(
      ({ match: [phrase], offset, line }) => {
        const [start, end] = [offset - 2, offset + phrase.length + 1];
        // Only a remark that is all of its parentheses can go without changing the sentence.
        const isAside = pattern === HISTORY && plan.text.slice(start, end) === ` (${phrase})`;
        const range = { start: positionAt(plan.lineStarts, start), end: positionAt(plan.lineStarts, end) };
        return {
          summary: `${summary}: "${shorten(phrase, 80)}".`,
          action,
          line,
          edit: isAside ? { range, newText: '' } : undefined,
        };
      },
    );
}

function sessionLayout({ plan }: Subject): Objection[] {
  if (!isSessionPlan(plan)) return [];
  const lines = SESSION_SECTIONS.map(
    (name) => plan.sections.find(({ title }) => title.toLowerCase() === name.toLowerCase())?.heading.line,
  );
  const action = `Keep the sections ${SESSION_SECTIONS.join(', ')}, in that order.`;
  return [
    ...SESSION_SECTIONS.flatMap((name, index) => {
      const line = lines[index];
      if (line === undefined) return [{ summary: `The section ${name} is missing.`, action }];
      return lines.slice(0, index).some((earlier = 0) => earlier > line)
        ? [{ summary: `The section ${name} is out of order.`, action, line }]
        : [];
    }),
    ...sectionsNamed(plan.sections, /\balternatives\b|^rejected\b/i).map(({ heading }) => ({
      summary: 'The plan lists rejected alternatives.',
      action: 'Keep only what will be done.',
      line: heading.line,
    })),
  ];
}

export const POLICY_CRITICS: readonly Critic[] = [
  { category: 'Placeholders', role: 'policy', check: placeholders },
  {
    category: 'Review history',
    role: 'policy',
    check: phrases(HISTORY, 'The plan tells of its own review', 'Remove the remark, and say only what holds now.'),
  },
  {
    category: 'Stands alone',
    role: 'policy',
    check: phrases(CONVERSATION, 'The plan relies on a conversation', 'Write down what was agreed.'),
  },
  { category: 'Sections', role: 'policy', check: sessionLayout },
];
