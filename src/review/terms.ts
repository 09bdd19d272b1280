export const REVIEW_MODES = ['auto', 'self', 'subagent', 'cli', 'off'] as const;
export type ReviewMode = (typeof REVIEW_MODES)[number];

export const DEFAULT_ROUNDS = { spar: 3, consensus: 10 } as const;
export const MAX_ROUNDS = 50;

export const SPAR_FILES = { plan: 'PLAN.md', log: 'PLAN-REVIEW-LOG.md', session: '.bcc/session.json' } as const;

/** Who reviews when no model does. */
export const SELF = 'self';
export const BUILT_IN = 'Built-in checks';

export const ROLE_IDS = [
  'consistency',
  'policy',
  'goal-fulfilment',
  'architecture',
  'code-quality',
  'type-safety',
  'design',
  'goal-validation',
  'spar',
  'person',
] as const;
export type RoleId = (typeof ROLE_IDS)[number];

/** `repeated`: raised again under a newer id. `resolved`: gone after a change that was not the updater's. */
export const FATES = ['open', 'fixed', 'rejected', 'dismissed', 'repeated', 'resolved'] as const;

/**
 * `clean`: nobody objected, in fewer rounds than a consensus needs. `skipped`: no round was asked for.
 * `failed`: the model gave no usable answer. `declined`: the person did not accept a revision.
 * `checked`: no model took part, so the built-in checks made their one pass.
 */
export const OUTCOMES = ['approved', 'clean', 'stalled', 'capped', 'skipped', 'failed', 'declined', 'checked'] as const;
export type Outcome = (typeof OUTCOMES)[number];
