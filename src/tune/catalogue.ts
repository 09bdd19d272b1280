import { AUDIT_QUESTIONS } from '../audit/questions';
import type { QuestionKind } from '../base/ask';
import { MODEL_QUESTIONS } from '../models/questions';
import { REPLAN_QUESTIONS } from '../replan/questions';
import { REVIEW_QUESTIONS } from '../review/questions';
import { VALIDATE_QUESTIONS } from '../validate/questions';

/** Every kind of question that any job asks. */
export const CATALOGUE: readonly QuestionKind[] = [
  AUDIT_QUESTIONS,
  VALIDATE_QUESTIONS,
  REVIEW_QUESTIONS,
  REPLAN_QUESTIONS,
  MODEL_QUESTIONS,
].flatMap((questions: Readonly<Record<string, QuestionKind>>) => Object.values(questions));
