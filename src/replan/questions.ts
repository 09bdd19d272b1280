import type { QuestionKind } from '../base/ask';

/** None is tunable: the first three have no answer that could be recommended, and the last one edits a person's file. */
export const REPLAN_QUESTIONS = {
  task: { id: 'replan.task', summary: 'Say what a finding calls for, where its row does not', tunable: false },
  layer: { id: 'replan.layer', summary: 'Name the layer of a finding that cites no file', tunable: false },
  check: { id: 'replan.check', summary: 'Name the check command, where the SPEC uses none', tunable: false },
  append: { id: 'replan.append', summary: 'Append the new phases to a SPEC and commit it', tunable: false },
} as const satisfies Record<string, QuestionKind>;
