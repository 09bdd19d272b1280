import { unique } from '../base/collections';
import { PlanproofError } from '../base/errors';
import { type Redacted, type Redactor, redactorFor } from '../base/redact';
import { type Issue, type PlainIssue, RECORD_VERSION, type Round, type Run, type RunUsage } from './record';
import { ROLES } from './roles';
import { MAX_ROUNDS, type ReviewMode, SELF } from './terms';

export interface LegOptions {
  readonly mode: ReviewMode;
  readonly rounds: number;
  /** False where the plan is to stay as it is. */
  readonly edits?: boolean;
}

export type Raised = Omit<PlainIssue, 'id' | 'round' | 'fate' | 'note' | 'ruling'>;

const redactors = new WeakMap<Run, { readonly count: number; readonly redactor: Redactor }>();

export function noUsage(): RunUsage {
  return { calls: 0, inputTokens: 0, outputTokens: 0, milliseconds: 0 };
}

export function newRun(start: Pick<Run, 'flow' | 'root' | 'plan'>, options: LegOptions): Run {
  const leg = legFrom(1, options);
  return {
    version: RECORD_VERSION,
    ...start,
    startedAt: leg.startedAt,
    stage: 'rounds',
    leg,
    notices: [],
    texts: [],
    rounds: [],
    issues: [],
    usage: noUsage(),
  };
}

/** Opens another series of rounds in the same run, so that its issues and dismissals carry over. */
export function beginLeg(run: Run, options: LegOptions): void {
  Object.assign(run, {
    stage: 'rounds',
    leg: legFrom(run.rounds.length + 1, options),
    outcome: undefined,
    decision: undefined,
    notices: [],
  });
}

/** An interrupted series keeps its options, but for those that are given anew. */
export function resumeLeg(
  run: Run,
  { mode = run.leg.mode, rounds = run.leg.cap, edits = run.leg.edits }: Partial<LegOptions>,
): void {
  run.leg = { ...legFrom(run.leg.firstRound, { mode, rounds, edits }), startedAt: run.leg.startedAt };
}

function legFrom(firstRound: number, { mode, rounds, edits = true }: LegOptions): Run['leg'] {
  if (!Number.isInteger(rounds) || rounds < 0 || rounds > MAX_ROUNDS) {
    throw new PlanproofError(
      'bad-option',
      `The number of rounds must be a whole number from 0 to ${MAX_ROUNDS}, and is ${rounds}.`,
    );
  }
  return { mode, firstRound, cap: mode === 'off' ? 0 : rounds, edits, startedAt: new Date().toISOString() };
}

export function legRounds(run: Run): Round[] {
  return run.rounds.slice(run.leg.firstRound - 1);
}

/** Whether the round is a pass of the built-in checks, in which no model has a part. */
export function isBuiltIn(run: Run, { failed, reports }: Round): boolean {
  return !failed && (reports.length ? reports.every(({ judged }) => !judged) : run.backend?.name === SELF);
}

/** Whether the latest series of rounds ends, or is to begin, with a pass of the built-in checks. */
export function isChecksOnly(run: Run): boolean {
  const last = legRounds(run).at(-1);
  return last ? isBuiltIn(run, last) : run.leg.cap > 0 && run.backend?.name === SELF;
}

/** Whether the round holds for this text. A pass of the built-in checks also checks the plan that its own fixes leave. */
export function hasSeen(run: Run, { text: reviewed, revision }: Round, text: string): boolean {
  return (
    textAt(run, reviewed) === text ||
    (revision?.state === 'applied' && revision.checked === true && textAt(run, revision.text) === text)
  );
}

export function keepText(run: Run, text: string): number {
  return run.texts.includes(text) ? run.texts.indexOf(text) : run.texts.push(text) - 1;
}

export function textAt(run: Run, index: number): string {
  return run.texts[index] ?? '';
}

export function openIssues(run: Run): Issue[] {
  return run.issues.filter((issue) => issue.fate === 'open');
}

export function issuesOf(run: Run, round: Pick<Round, 'number'>): Issue[] {
  return run.issues.filter((issue) => issue.round === round.number);
}

/** The person's own issues that were closed before any round took them up. */
export function settledBetweenRounds(run: Run): Issue[] {
  return run.issues.filter(({ round, fate }) => round > run.rounds.length && fate !== 'open');
}

export function reviewedBy(rounds: readonly Round[]): string[] {
  return unique(
    rounds.flatMap((round) =>
      round.reports.filter((report) => report.reviewer !== 'person').map((report) => report.by),
    ),
  );
}

/** Knows the secrets in each version of the plan that the run has kept, and in the person's answers. */
export function redactorOfRun(run: Run): Redactor {
  const texts = [...run.texts, ...(run.spar?.answers ?? []).map(({ answer }) => answer)];
  const known = redactors.get(run);
  if (known?.count === texts.length) return known.redactor;
  const redactor = redactorFor(texts.map((text) => ({ text })));
  redactors.set(run, { count: texts.length, redactor });
  return redactor;
}

/** Text from a plan, a model or a person as the record keeps it: redacted, on one line and of bounded length. */
export function tidy(run: Run, text: string, length = 1000): Redacted {
  return redactorOfRun(run).line(text, length);
}

/** `note` says what was done about the issue, or why nothing was. */
export function setFate(run: Run, issue: Issue, fate: Issue['fate'], note: string): void {
  issue.fate = fate;
  issue.note = tidy(run, note);
}

/** Gives an issue its id. An open one with the same key, from an earlier round, lives on in it. */
export function raise(run: Run, round: number, raised: Raised): Issue {
  const { prefix } = ROLES[raised.reviewer];
  const id =
    prefix + String(run.issues.filter((issue) => issue.reviewer === raised.reviewer).length + 1).padStart(4, '0');
  const earlier = run.issues.find((issue) => issue.fate === 'open' && issue.key === raised.key && issue.round < round);
  if (earlier) setFate(run, earlier, 'repeated', `Raised again as ${id}.`);
  const doubt = earlier?.doubt && !earlier.ruling ? earlier.doubt : raised.doubt;
  const issue: Issue = {
    ...raised,
    id,
    round,
    fate: 'open',
    category: tidy(run, raised.category, 60),
    summary: tidy(run, raised.summary, 300),
    description: tidy(run, raised.description, 2000),
    action: tidy(run, raised.action),
    quote: raised.quote === undefined ? undefined : tidy(run, raised.quote, 300),
    doubt: doubt && { ...doubt, reason: tidy(run, doubt.reason) },
  };
  run.issues.push(issue);
  return issue;
}
