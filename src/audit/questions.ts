import type { QuestionKind } from '../base/ask';

export const AUDIT_QUESTIONS = {
  applyFixes: { id: 'audit.apply-fixes', summary: 'Apply the fixes that an audit is certain of', tunable: true },
  acceptStale: { id: 'audit.accept-stale', summary: 'Accept a stale item as it is', tunable: true },
} as const satisfies Record<string, QuestionKind>;
