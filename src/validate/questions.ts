import type { QuestionKind } from '../base/ask';

export const VALIDATE_QUESTIONS = {
  overwrite: { id: 'validate.overwrite', summary: 'Overwrite an earlier snapshot or report', tunable: false },
  request: { id: 'validate.request', summary: 'Which request to validate a plan against', tunable: true },
  // These three recommend nothing and so are asked under any preference, since a default answer would be a silent PASS.
  coverage: {
    id: 'validate.coverage',
    summary: 'Whether a plan meets a requirement that could not be traced',
    tunable: true,
  },
  scope: { id: 'validate.scope', summary: 'Whether a step that traces to no requirement is wanted', tunable: true },
  assumption: { id: 'validate.assumption', summary: 'Whether an assumption of a plan holds', tunable: true },
} as const satisfies Record<string, QuestionKind>;
