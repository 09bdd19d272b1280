import type { Span } from '../base/text-edit';
import type { Item } from '../plan/item';
import type { GapCode } from './gaps';
import type { FileState } from './work';

/** What a check saw of one thing that the plan asks for, in plain strings. */
export interface Observation {
  readonly item: Item;
  /** Where the plan asks for it. */
  readonly at: Span;
  /** `changed` says no more than that a file changed, and counts as `as-planned`. */
  readonly result: 'as-planned' | 'changed' | 'differs' | GapCode;
  readonly target: string;
  readonly message: string;
  readonly file?: FileState;
  /** Where it stands in that file today. */
  readonly built?: Span;
  /** It was found by shared words, not by its name. */
  readonly isByLikeness?: boolean;
}

export function isGap(observation: Observation): observation is Observation & { readonly result: GapCode } {
  return !['as-planned', 'changed', 'differs'].includes(observation.result);
}
