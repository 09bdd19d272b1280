import { excerptOf } from '../audit/findings/excerpt';
import { once } from '../base/collections';
import type { Redacted, Redactor } from '../base/redact';
import { positionAt, type Span } from '../base/text-edit';
import type { Codebase } from '../codebase/codebase';
import { lineAt } from '../codebase/lexical';
import { plainText } from '../plan/item';
import type { Plan } from '../plan/plan';
import { nameOfStep } from '../plan/step-names';
import { stepOf } from '../plan/steps';
import { isGap, type Observation } from './observation';
import type { Place, SetApartReason, StepEvidence, Verification, VerifiedStep } from './report';
import type { Judged } from './steps';
import type { Extras } from './unplanned';
import type { FileState } from './work';

const MESSAGE_LENGTH = 600;
const MOST_LINES_SHOWN = 60;
const SET_APART: Readonly<Record<SetApartReason, string>> = {
  'lock-file': 'A lock file.',
  generated: 'Generated, built or vendored.',
  snapshot: 'A snapshot of a test.',
  test: 'Tests of planned code.',
  follows: 'It uses what the plan changed.',
  named: 'The plan names it, but no step changes it.',
  plan: 'A document beside the plan.',
};

/** Steps as a report gives them. This is where the checks' plain strings become text to show. */
export function showSteps(
  judged: readonly Judged[],
  plan: Plan,
  codebase: Codebase,
  redactor: Redactor,
): Promise<VerifiedStep[]> {
  const planLines = once(() => redactor.text(plan.text).split('\n'));
  const lineOf = (at: number): number => positionAt(plan.lineStarts, at).line;
  const shown = ({ at, target, message, file, built }: Observation): Omit<StepEvidence, 'kind'> => ({
    line: lineOf(at.start),
    target: redactor.line(target, MESSAGE_LENGTH),
    message: redactor.line(message, MESSAGE_LENGTH),
    place: file && placeOf(file, built),
  });

  async function sidesOf({ at, file, built }: Observation): Promise<StepEvidence['sides']> {
    if (!file?.after || !built) return undefined;
    const [planned, real] = [linesOf(plan.text, at), linesOf(file.after.text, built)];
    const text = await excerptOf({ file: file.path, ...real }, codebase, redactor);
    const own = planLines()
      .slice(planned.line - 1, planned.endLine)
      .join('\n') as Redacted;
    return text === undefined ? undefined : { planned: { ...planned, text: own }, built: { ...real, text } };
  }

  const evidenceOf = async (one: Observation): Promise<StepEvidence> =>
    one.result === 'differs'
      ? { kind: 'differs', ...shown(one), sides: await sidesOf(one) }
      : { kind: 'as-planned', ...shown(one) };

  return Promise.all(
    judged.map(async ({ item, step, status, observations }) => ({
      line: item.line,
      endLine: (step?.items.at(-1) ?? item).endLine,
      name: redactor.line(step ? nameOfStep(step) : ''),
      title: redactor.line(step?.title ?? plainText(item)),
      isStep: step !== undefined,
      ticked: step?.done ?? false,
      status,
      filesOnly: status === 'done' && observations.every(({ result }) => result === 'changed'),
      gaps: observations
        .filter(isGap)
        .map((one) => ({ code: one.result, ticked: stepOf(plan, one.item)?.done ?? false, ...shown(one) })),
      evidence: await Promise.all(observations.filter((one) => !isGap(one)).map(evidenceOf)),
    })),
  );
}

export function showExtras(
  { unplanned, declarations, setApart }: Extras,
  redactor: Redactor,
): Pick<Verification, 'unplanned' | 'unplannedDeclarations' | 'setApart'> {
  const reasons = new Map(Object.entries(SET_APART).map(([reason, text]) => [reason, redactor.line(text)]));
  return {
    unplanned: unplanned.map((file) => ({
      ...placeOf(file),
      message: redactor.line(`It was ${file.change}, and no step accounts for it.`),
    })),
    unplannedDeclarations: declarations.map(({ file, declared }) => ({
      ...placeOf(file, declared),
      name: redactor.line(declared.name),
      message: redactor.line(`${declared.name} is new. No step names it, and no new code uses it.`),
    })),
    setApart: setApart.map(({ file, reason }) => ({
      ...placeOf(file),
      reason,
      message: reasons.get(reason) as Redacted,
    })),
  };
}

function placeOf({ path, change, from, after }: FileState, built?: Span): Place {
  return { path, change, from, line: after && built && lineAt(after.text, built.start) };
}

function linesOf(text: string, { start, end }: Span): { line: number; endLine: number } {
  const line = lineAt(text, start);
  const count = text.slice(start, end).trimEnd().split('\n').length;
  return { line, endLine: line + Math.min(count, MOST_LINES_SHOWN) - 1 };
}
