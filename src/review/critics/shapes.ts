import type { Block } from '../../plan/item';
import { CHECK } from '../../plan/lexicon/remarks';
import type { Plan } from '../../plan/plan';
import { sectionsNamed } from '../../plan/sections';

export const LOCK_MARKER = /^[_*](?:Locked via\b|Draft [—–-] not locked).*$/im;

/** A plan of the consensus workflow's own shape. Only those are held to its order of sections. */
export function isSessionPlan(plan: Plan): boolean {
  return [/^User Prompts$/i, /^TODO$/i].every((name) => sectionsNamed(plan.sections, name).length);
}

/** The boxes, among a checklist's blocks, that are still open and say nothing of how they are checked, nor does anything under them. */
export function uncheckedBoxes<Piece extends Block>(all: readonly Piece[], checklist: readonly Piece[]): Piece[] {
  const checked = new Set<Block>();
  for (const block of checklist.toReversed()) {
    if (block.shape === 'code' || CHECK.test(block.text)) checked.add(block);
    const parent = all[block.parent ?? -1];
    if (parent && checked.has(block)) checked.add(parent);
  }
  return checklist.filter(
    (block) => block.ticked === false && !checked.has(block) && all[block.parent ?? -1]?.ticked === undefined,
  );
}
