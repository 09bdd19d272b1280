import type { Span } from './plan';

/** `touch` is a neutral label such as "Test:", which covers both a new and an existing file. */
export type Intent = 'use' | 'modify' | 'create' | 'delete' | 'rename' | 'touch';

export interface Reference extends Span {
  readonly kind: 'path' | 'symbol' | 'lines' | 'quote' | 'script' | 'package';
  /** As the plan writes it. */
  readonly text: string;
  readonly intent: Intent;
  /** Why it claims nothing. A mention is counted as not checked and never raises an alarm. */
  readonly mention?: string;
}
