import type { Plan } from '../plan/plan';
import type { RoleId } from './terms';

export interface Role {
  readonly name: string;
  /** Of its issue ids. */
  readonly prefix: string;
  /** What a model in this role looks for. */
  readonly brief: string;
  /** Whether it may read more of the code than the excerpts that every reviewer gets. */
  readonly readsCode?: boolean;
  /** For a role that is chosen from the plan's content: the words that call for it. */
  readonly cues?: RegExp;
}

export const ROLES: Readonly<Record<RoleId, Role>> = {
  consistency: {
    name: 'Consistency',
    prefix: 'CONS',
    readsCode: true,
    brief:
      'whether the plan agrees with itself and with the code: purpose against tasks, approach against steps, paths, the order, cycles and ' +
      'numbering of phases, contradictions between sections, wrong assumptions and schema conflicts',
  },
  policy: {
    name: 'Policy',
    prefix: 'PLCY',
    brief:
      'whether the plan stands alone, with no review history, no reliance on a conversation and no placeholder, and whether it keeps to ' +
      'the terms of CONTEXT.md and the decisions of the ADRs',
  },
  'goal-fulfilment': {
    name: 'Goal fulfilment',
    prefix: 'GOAL',
    brief:
      'whether every goal of the request is covered, nothing unrelated is done, each step is specific enough to carry out, and the result is verified',
  },
  architecture: {
    name: 'Architecture',
    prefix: 'ARCH',
    brief:
      'boundaries and dependencies between modules, schema conflicts, races, security holes, and simpler ways to the same goal',
    cues: /\b(?:architectur\w*|modules?|layers?|services?|schemas?|migrations?|dependenc(?:y|ies)|protocols?|queues?|databases?|endpoints?)\b/gi,
  },
  'code-quality': {
    name: 'Code quality',
    prefix: 'QUAL',
    brief:
      'the code that the plan proposes: missed edge cases, error handling, races, security holes, duplication, and tests that prove too little',
    cues: /\b(?:refactor\w*|duplicat\w*|error handling|edge cases?|lint\w*|catch|except)\b|^[ \t]*```\w+/gim,
  },
  'type-safety': {
    name: 'Type safety',
    prefix: 'TYPE',
    brief:
      'the types that the plan adds or changes: unchecked casts, values that may be absent, unvalidated input and broken signatures',
    cues: /\b(?:typescript|interface|generics?|typecheck|tsc|mypy|zod|nullable|enum)\b|\.tsx?\b/gi,
  },
  design: {
    name: 'Design',
    prefix: 'DSGN',
    brief:
      'what a person sees and does: loading, empty and error states, accessibility, and agreement with the interface that exists',
    cues: /\b(?:UI|UX|css|buttons?|dialogs?|modals?|screens?|layout|accessib\w*|tailwind|tooltips?)\b|\.(?:tsx|jsx|vue|svelte)\b/gi,
  },
  'goal-validation': {
    name: 'Goal validation',
    prefix: 'GVAL',
    brief:
      'whether this is the right thing to build: wrong assumptions behind the goal, success that cannot be measured, and simpler ways',
  },
  spar: {
    name: 'Reviewer',
    prefix: 'SPAR',
    readsCode: true,
    brief: 'security holes, races, missed edge cases, schema conflicts, wrong assumptions and simpler ways',
  },
  person: { name: 'You', prefix: 'YOU', brief: '' },
};

const STANDING: readonly RoleId[] = ['consistency', 'policy', 'goal-fulfilment'];
const MOST_CHOSEN = 2;
const LEAST_CUES = 3;

/** The three standing reviewers, and one or two that the plan's words call for. */
export function consensusPanel(plan: Pick<Plan, 'text'>): RoleId[] {
  const chosen = (Object.entries(ROLES) as [RoleId, Role][])
    .map(([id, { cues }]) => ({ id, count: cues ? (plan.text.match(cues)?.length ?? 0) : 0 }))
    .filter(({ count }) => count >= LEAST_CUES)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_CHOSEN)
    .map(({ id }) => id);
  return [...STANDING, ...(chosen.length ? chosen : ['goal-validation' as const])];
}
