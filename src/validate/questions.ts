import type { QuestionKind } from '../base/ask';

export const VALIDATE_QUESTIONS = {} as const satisfies Record<string, QuestionKind>;
