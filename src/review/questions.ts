import type { QuestionKind } from '../base/ask';

export const REVIEW_QUESTIONS = {
  goal: { id: 'spar.goal', summary: 'Write the Goal that plans.md lacks', tunable: true },
  slice: { id: 'spar.slice', summary: 'Pick the slice to plan', tunable: true },
  start: { id: 'spar.start', summary: 'Interview, reuse the plan or hand off', tunable: true },
  replace: { id: 'spar.replace-plan', summary: "Replace another slice's plan", tunable: false },
  withdraw: { id: 'spar.withdraw-approval', summary: 'Give up an approval to work on the plan', tunable: false },
  interview: { id: 'spar.interview', summary: 'Answer a question of the interview', tunable: true },
  adr: { id: 'spar.write-adr', summary: 'Record a hard-to-reverse trade-off as an ADR', tunable: true },
  lock: { id: 'spar.lock', summary: 'Lock the plan for review', tunable: true },
  gate: { id: 'spar.gate', summary: 'Approve, amend or stop at the gate', tunable: false },
  amend: { id: 'spar.amend', summary: 'Say how the plan is amended', tunable: true },
  revision: { id: 'review.save-revision', summary: "Save a model's revision of the plan", tunable: false },
  fixes: { id: 'review.apply-fixes', summary: 'Apply the certain fixes of the built-in checks', tunable: true },
  ownIssue: { id: 'review.own-issue', summary: 'Say what is wrong with a line of the plan', tunable: false },
  deadlock: {
    id: 'review.deadlock',
    summary: 'Decide what follows a review that ends with no consensus or with open issues',
    tunable: true,
  },
} as const satisfies Record<string, QuestionKind>;
