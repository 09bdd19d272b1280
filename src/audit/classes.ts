/** From best to worst. An item takes the worst class of its findings. */
export const CLASSES = ['correct', 'stale', 'risky', 'unsupported', 'missing'] as const;
export type Classification = (typeof CLASSES)[number];

export const DECISIONS = ['approve', 'revise', 'reject'] as const;
export type Decision = (typeof DECISIONS)[number];

export function severityOf(classification: Classification): number {
  return CLASSES.indexOf(classification);
}
