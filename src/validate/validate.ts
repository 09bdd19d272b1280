import { basename, resolve } from 'node:path';
import { unique } from '../base/collections';
import { causeOf } from '../base/errors';
import { pathWithin } from '../base/paths';
import { phrase, redact } from '../base/redact';
import { intakeStages } from './intake';
import { judgementStages } from './judgement';
import { STAGE_LABELS } from './labels';
import { isStatus, MAX_RETRIES, runMachine, type Stage, STAGES, type Status, type Transition } from './machine';
import type { StageProgress, Validation } from './result';
import type { Run, ValidateHost, ValidateInput } from './run';

/** Checks a plan against its request. Every failure ends in a status; it throws only where `host.signal` aborts. */
export async function validatePlan(
  input: ValidateInput,
  host: ValidateHost,
): Promise<Validation & { readonly status: Status }> {
  let validation: Validation = {
    version: 1,
    reason: phrase``,
    plan: { path: resolve(input.plan), title: redact(basename(input.plan)) },
    stages: STAGES.map((stage) => ({ stage, state: 'waiting', retries: 0 })),
    request: [],
    context: [],
    sections: [],
    steps: [],
    requirements: [],
    claims: [],
    assumptions: [],
    findings: [],
    questions: [],
    answered: [],
    answers: {},
    notes: [],
  };
  const run: Run = {
    input,
    host,
    current: () => validation,
    update(change) {
      validation = { ...validation, ...change };
      host.onChange?.(validation);
    },
    note: (text) => run.update({ notes: unique([...validation.notes, redact(text)]) }),
    nameOf: (path) => pathWithin(host.codebase.root, resolve(path)) ?? basename(path),
  };

  function mark(stage: Stage, change: Partial<StageProgress>): void {
    run.update({ stages: validation.stages.map((entry) => (entry.stage === stage ? { ...entry, ...change } : entry)) });
  }

  function onTransition({ from, outcome, to, error }: Transition): void {
    const cause = redact(causeOf(error));
    if (outcome === 'failed') {
      const retries = (validation.stages.find(({ stage }) => stage === from)?.retries ?? 0) + 1;
      host.progress?.(`${STAGE_LABELS[from]}: retry ${retries} of ${MAX_RETRIES}. ${cause}`);
      return mark(from, { retries });
    }
    mark(from, { state: error || outcome === 'left-open' ? 'stopped' : 'done' });
    if (isStatus(to)) {
      if (error)
        run.update({
          reason:
            to === 'ERROR'
              ? phrase`"${redact(STAGE_LABELS[from])}" failed after ${MAX_RETRIES} retries: ${cause}`
              : cause,
        });
      return;
    }
    if (error) run.note(`Evidence gap: the plan's claims were not reviewed. ${cause}`);
    for (const stage of STAGES.slice(STAGES.indexOf(from) + 1, STAGES.indexOf(to))) mark(stage, { state: 'skipped' });
    mark(to, { state: 'running' });
    // Only a model makes a stage long enough to be worth a line.
    if (validation.model) host.progress?.(`${STAGE_LABELS[to]}…`);
  }

  const { handlers, intake } = intakeStages(run);
  mark('gate', { state: 'running' });
  const status = await runMachine({ ...handlers, ...judgementStages(run, intake) }, onTransition, host.signal);
  run.update({ status });
  return { ...validation, status };
}
