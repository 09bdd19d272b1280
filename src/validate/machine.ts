import { PlanproofError } from '../base/errors';

export const STAGES = [
  'gate',
  'request',
  'context',
  'snapshot',
  'ask-request',
  'requirements',
  'evidence',
  'audit',
  'resolve',
  'report',
] as const;
export const STATUSES = ['PASS', 'FAIL', 'BLOCKED', 'ERROR'] as const;

export type Stage = (typeof STAGES)[number];
export type Status = (typeof STATUSES)[number];

/**
 * Where each outcome of each stage leads. A stage that throws has `failed` and runs again; once its retries are spent,
 * it ends in `obstacle` or `broken`, by the kind of its last failure.
 */
export const TRANSITIONS = {
  gate: { clear: 'request', refused: 'BLOCKED', failed: 'gate', broken: 'ERROR' },
  request: { given: 'context', deferred: 'context', refused: 'BLOCKED', failed: 'request', broken: 'ERROR' },
  context: { classified: 'snapshot', refused: 'BLOCKED', failed: 'context', broken: 'ERROR' },
  snapshot: {
    taken: 'requirements',
    'no-request': 'ask-request',
    refused: 'BLOCKED',
    failed: 'snapshot',
    broken: 'ERROR',
  },
  'ask-request': { given: 'requirements', refused: 'BLOCKED', failed: 'ask-request', broken: 'ERROR' },
  requirements: {
    extracted: 'evidence',
    'no-evidence': 'audit',
    refused: 'BLOCKED',
    failed: 'requirements',
    obstacle: 'BLOCKED',
    broken: 'ERROR',
  },
  evidence: { reviewed: 'audit', failed: 'evidence', obstacle: 'BLOCKED', broken: 'audit' },
  audit: { settled: 'report', unsettled: 'resolve', failed: 'audit', broken: 'ERROR' },
  resolve: { answered: 'report', 'left-open': 'report', failed: 'resolve', broken: 'ERROR' },
  report: { clean: 'PASS', critical: 'FAIL', open: 'BLOCKED', refused: 'BLOCKED', failed: 'report', broken: 'ERROR' },
} as const satisfies Record<Stage, Record<string, Stage | Status>>;

export const MAX_RETRIES = 3;

export type Outcome<Name extends Stage> = Exclude<
  keyof (typeof TRANSITIONS)[Name],
  'refused' | 'failed' | 'obstacle' | 'broken'
>;
export type Handlers = { readonly [Name in Stage]: () => Promise<Outcome<Name>> };

/** A closed gate: trying again cannot open it. */
export class Refusal extends PlanproofError {
  constructor(message: string) {
    super('validate-refused', message);
  }
}

/** A failure that lies in the input and not in Planproof. Another try may get past it. */
export class Obstacle extends PlanproofError {
  constructor(message: string) {
    super('validate-obstacle', message);
  }
}

export interface Transition {
  readonly from: Stage;
  readonly outcome: string;
  readonly to: Stage | Status;
  readonly error?: unknown;
}

/** Follows the table from `gate` to a status. It throws only where `signal` aborts. */
export async function runMachine(
  handlers: Handlers,
  onTransition: (transition: Transition) => void,
  signal?: AbortSignal,
): Promise<Status> {
  let [from, retries]: [Stage, number] = ['gate', 0];
  for (;;) {
    signal?.throwIfAborted();
    const row: Partial<Record<string, Stage | Status>> = TRANSITIONS[from];
    const { outcome, error }: Pick<Transition, 'outcome' | 'error'> = await handlers[from]().then(
      (done: string) => ({ outcome: done, error: undefined }),
      (thrown: unknown) => {
        signal?.throwIfAborted();
        return { outcome: outcomeOf(thrown, retries, row), error: thrown };
      },
    );
    const to: Stage | Status = row[outcome] ?? 'ERROR';
    onTransition({ from, outcome, to, error });
    if (isStatus(to)) return to;
    [from, retries] = [to, to === from ? retries + 1 : 0];
  }
}

function outcomeOf(error: unknown, retries: number, row: object): string {
  if (error instanceof Refusal && 'refused' in row) return 'refused';
  if (retries < MAX_RETRIES) return 'failed';
  return error instanceof Obstacle && 'obstacle' in row ? 'obstacle' : 'broken';
}

export function isStatus(state: Stage | Status): state is Status {
  return STATUSES.some((status) => status === state);
}
