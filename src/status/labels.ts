import type { Stage } from './report';

export const JOB_LABELS: Readonly<Record<Stage['job'], string>> = {
  audit: 'Audit',
  validation: 'Validation',
  review: 'Review',
  approval: 'Approval',
  work: 'Work',
};

/** The result, and that it is not for the text as it now reads. A void approval says that itself. */
export function resultOf({ job, label, current }: Stage): string {
  return current === false && job !== 'approval' ? `${label}, on an earlier text` : label;
}
