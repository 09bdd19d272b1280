import { ancestorsOf, type Block, plainText } from '../../plan/plan';
import { SECTIONS } from '../../plan/lexicon/sections';

const ROLES = ['prompts', 'excluded', 'assumptions', 'questions', 'background', 'about', 'checks', 'work'] as const;

/** What a part of a document is for. `other` is what no heading or label explains. */
export type Role = (typeof ROLES)[number] | 'other';

/** A heading that is itself a step: "Task 3: …", "2. …". */
export function isStepHeading(block: Block): boolean {
  return (
    block.shape === 'heading' &&
    /^(?:(?:task|step|unit|タスク|任务|步骤) ?\d|\d{1,3}(?:\.\d{1,3})*[.):]? |T\d{2}|U\d{1,2}\b)/i.test(
      plainText(block),
    )
  );
}

function roleNamed(title: string): Role | undefined {
  const words = title.slice(0, 200).replace(/^[^\p{L}]{1,12}/u, '');
  // A long title that happens to hold such a word is about something else: "Reject future dates".
  return ROLES.find(
    (role) =>
      SECTIONS[role].test(words) &&
      (role !== 'excluded' || (words.replace(SECTIONS.excluded, '').length <= 12 && !/^\w+ future/i.test(words))),
  );
}

function ownRole(block: Block): Role | undefined {
  const text = plainText(block);
  if (block.shape === 'heading') {
    if (!isStepHeading(block)) return roleNamed(text);
    const title = text.replace(/^[\d.):]+ /, '');
    return (title.split(' ').length <= 3 && roleNamed(title)) || 'work';
  }
  if (block.label && block.shape !== 'code') return roleNamed(block.label.replace(/[_-]/g, ' '));
  const label = /^([^:：]{1,40})[:：]/.exec(text)?.[1] ?? (/^\*\*[^*]{1,40}\*\*$/.test(block.text) ? text : undefined);
  return label && block.ticked === undefined && label.split(' ').length <= 4 ? roleNamed(label) : undefined;
}

/** Each block's role: that of the nearest label or heading that has one. A document's title has none. */
export function rolesOf(blocks: readonly Block[]): Role[] {
  const own = new Map(blocks.map((block) => [block, ownRole(block)]));
  return blocks.map((block) => {
    const chain = [block, ...ancestorsOf(blocks, block)];
    const roles = chain.map((link, depth) => {
      const isOuterTitle =
        link.level === 1 &&
        (plainText(link).split(' ').length > 3 || chain.slice(0, depth).some((inner) => inner.level));
      return isOuterTitle ? undefined : own.get(link);
    });
    return roles.find((role) => role === 'prompts' || role === 'excluded') ?? roles.find(Boolean) ?? 'other';
  });
}

export function sectionOf(blocks: readonly Block[], block: Block): string {
  const heading = [block, ...ancestorsOf(blocks, block)].find((link) => link.level);
  return heading ? plainText(heading) : '';
}
