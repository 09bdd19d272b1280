import { blockEdits } from './block-edits';
import type { Edit } from './edit';
import { proseEdits } from './prose-edits';
import type { Stepped } from './steps';

/** What the plan would do to the code, in its order. What it only mentions, such as a rejected alternative, is no edit. */
export function readEdits(plan: Stepped): Edit[] {
  return plan.items.flatMap((item): Edit[] =>
    item.shape === 'code' ? blockEdits(plan, item) : proseEdits(plan, item),
  );
}
