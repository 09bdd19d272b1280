import type { QuestionKind } from '../base/ask';

/** The first three have no answer that could be recommended, so no preference could silence them. */
export const REPLAN_QUESTIONS = {
  task: { id: 'replan.task', summary: 'Say what a finding calls for, where its row does not', tunable: false },
  layer: { id: 'replan.layer', summary: 'Name the layer of a finding that cites no file', tunable: false },
  check: { id: 'replan.check', summary: 'Name the check command, where the SPEC uses none', tunable: false },
  append: {
    id: 'replan.append',
    summary: 'Append new phases, follow-up steps or ledger rows, and commit them',
    tunable: true,
  },
} as const satisfies Record<string, QuestionKind>;
