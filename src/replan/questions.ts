import type { QuestionKind } from '../base/ask';

export const REPLAN_QUESTIONS = {} as const satisfies Record<string, QuestionKind>;
