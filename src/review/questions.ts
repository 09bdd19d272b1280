import type { QuestionKind } from '../base/ask';

export const REVIEW_QUESTIONS = {} as const satisfies Record<string, QuestionKind>;
