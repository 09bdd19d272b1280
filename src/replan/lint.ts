import { PlanproofError } from '../base/errors';
import { type Redacted, type Redactor, redactorFor } from '../base/redact';
import { BOXES, closes } from './boxes';
import { type LayerMap, layerMap } from './layers';
import type { UnitSettings } from './settings';
import { type Phase, readSpec } from './spec';
import { flatten } from './wording';

export interface LintProblem {
  readonly box: number;
  readonly reason: Redacted;
  readonly line: number;
  readonly endLine: number;
}

export interface PhaseLint {
  readonly phase: string;
  readonly title: Redacted;
  readonly line: number;
  readonly problems: readonly LintProblem[];
  /** The line that a SPEC keeps under `### Phase-lint`. */
  readonly record: string;
}

export interface LintReport {
  readonly version: 1;
  readonly verdict: 'PASS' | 'BLOCKED';
  readonly phases: readonly PhaseLint[];
}

/** `redactor` knows the secrets of the SPEC that the phases come from. */
export function lintPhases(
  phases: readonly Phase[],
  layers: LayerMap,
  redactor: Redactor = redactorFor([]),
): PhaseLint[] {
  const lastClosing = phases.findLast(closes);
  return phases.map((phase) => {
    const context = { layers, isFinal: phase === phases.at(-1), isLastClosing: phase === lastClosing };
    const problems = BOXES.flatMap((box, index) =>
      box(phase, context).map(({ reason, at }): LintProblem => ({
        box: index + 1,
        reason: redactor.text(reason),
        line: at?.line ?? phase.line,
        endLine: at?.endLine ?? phase.line,
      })),
    );
    const title = redactor.line(flatten(phase.title), 160);
    const kebab =
      title
        .toLowerCase()
        .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu)
        ?.join('-') ?? '';
    const pass = `Phase-lint: PASS (8/8) · fingerprint ${phase.id}:${phase.layer}:${phase.tasks.length}:${kebab}`;
    return { phase: phase.id, title, line: phase.line, problems, record: problems[0] ? blocked(problems[0]) : pass };
  });
}

/** Fails with the code `no-phases`, so that a file without any cannot pass. */
export function lintSpec(text: string, settings: UnitSettings): LintReport {
  const phases = lintPhases(readSpec(text).phases, layerMap(settings.layers), redactorFor([{ text }]));
  if (!phases.length)
    throw new PlanproofError(
      'no-phases',
      'There is no phase to lint: expected headings such as "### P1 — Title" under "## Phases".',
    );
  return { version: 1, verdict: phases.some(({ problems }) => problems.length) ? 'BLOCKED' : 'PASS', phases };
}

export function lintText({ verdict, phases }: LintReport, path: string): string {
  const lines = phases.flatMap(({ phase, problems, record }) =>
    problems.length
      ? problems.map((problem) => `${phase} ${blocked(problem)} (${path}:${problem.line})`)
      : [`${phase} ${record}`],
  );
  return [...lines, `verdict ${verdict}`].join('\n');
}

function blocked({ box, reason }: LintProblem): string {
  return `Phase-lint: BLOCKED — box ${box}: ${reason}`;
}
