import type { QuestionKind } from '../base/ask';

export const MODEL_QUESTIONS = {
  consent: { id: 'models.consent', summary: 'Send plan and code to a model', tunable: false },
} as const satisfies Record<string, QuestionKind>;
