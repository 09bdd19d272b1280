import type { Edit } from './edit';
import type { Item } from './item';
import type { Section } from './sections';
import type { Step } from './steps';

export type PlanForm = 'markdown' | 'text' | 'yaml' | 'json';

export interface Plan {
  readonly title: string;
  readonly form: PlanForm;
  /** The plan with `\n` line endings. */
  readonly text: string;
  readonly lineStarts: readonly number[];
  readonly items: readonly Item[];
  /** One for each heading, in order. */
  readonly sections: readonly Section<Item>[];
  /** All steps in order, sub-steps included. */
  readonly steps: readonly Step[];
  /** What it would do to the code, in order. */
  readonly edits: readonly Edit[];
}
