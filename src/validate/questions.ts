import type { QuestionKind } from '../base/ask';

export const VALIDATE_QUESTIONS = {
  overwrite: { id: 'validate.overwrite', summary: 'Overwrite an earlier snapshot or report', tunable: false },
  request: { id: 'validate.request', summary: 'Which request to validate a plan against', tunable: true },
  // It recommends nothing and so cannot be tuned, since a default answer would be a silent PASS.
  proposals: {
    id: 'validate.proposals',
    summary: "Whether the proposed links between a request and a plan's steps are right",
    tunable: false,
  },
} as const satisfies Record<string, QuestionKind>;
