import { sha256 } from '../base/sha256';
import type { Answer } from './answers';
import type { Scope } from './audit/scope';
import type { Traced, Verdicts } from './audit/verdicts';
import { ANSWER_LABELS, cite, quoted } from './labels';
import type { TracedStep } from './read/steps';
import type { AnsweredQuestion, Assumption, OpenQuestion } from './result';

/** The verdicts with the answers folded in. */
export interface Resolution extends Verdicts {
  readonly open: readonly OpenQuestion[];
  readonly answered: readonly AnsweredQuestion[];
}

const DIGEST_LENGTH = 8;

/** A key ends in a digest of all that the answer rests on, so an answer lasts exactly as long as that is unchanged. */
function keyOf(letter: string, number: number, ...subject: readonly string[]): string {
  return `${letter}${number}-${sha256(subject.join('\0')).slice(0, DIGEST_LENGTH)}`;
}

const wordsOf = ({ text, code }: TracedStep): string => `${text}\n${code}`;

/** Puts each unsettled verdict as a question to `answerOf`. `who` opens a sentence: "The person". */
export function resolveVerdicts(
  verdicts: Verdicts,
  steps: readonly TracedStep[],
  answerOf: (question: OpenQuestion) => Answer | undefined,
  who: string,
): Resolution {
  const open: OpenQuestion[] = [];
  const answered: AnsweredQuestion[] = [];
  const stepAt = new Map(steps.map((step) => [step.line, step]));
  const wholePlan = sha256(steps.map(wordsOf).join('\0'));
  const wholeRequest = sha256(verdicts.traces.map(({ text, detail = '' }) => text + detail).join('\0'));

  function put(question: OpenQuestion): { answer: Answer; note: string } | undefined {
    const answer = answerOf(question);
    if (!answer) return void open.push(question);
    answered.push({ ...question, answer });
    return { answer, note: `${who} answered: ${ANSWER_LABELS[question.topic][answer]}.` };
  }

  function settleTrace(trace: Traced): Traced {
    if (trace.coverage !== 'open') return trace;
    const isConstraint = trace.tag === 'CONSTRAINT';
    // Any step may break a constraint, or be the one that a person had in mind where none was proposed.
    const rests =
      trace.proposed === 'yes' && !isConstraint
        ? trace.steps.flatMap((line) => stepAt.get(line) ?? []).map(wordsOf)
        : [wholePlan];
    const given = put({
      key: keyOf('R', trace.number, trace.text, trace.detail ?? '', ...rests),
      topic: 'coverage',
      prompt: `Does the plan ${isConstraint ? 'keep to' : 'cover'} ${cite(trace)} ${quoted(trace.text, 300)}?`,
      detail: trace.note,
      steps: trace.steps,
      proposed: trace.proposed,
    });
    if (!given) return trace;
    const { answer, note } = given;
    const coverage = ({ yes: 'covered', no: 'gap', unsure: 'partial', skip: 'dismissed' } as const)[answer];
    const areSuspects = isConstraint && !trace.proposed;
    const keepsSteps = answer === 'unsure' || answer === (areSuspects ? 'no' : 'yes');
    return { ...trace, coverage, basis: 'answer', steps: keepsSteps ? trace.steps : [], note };
  }

  const traces = verdicts.traces.map(settleTrace);
  // A step that is proposed for a requirement is settled by that requirement's answer.
  const traced = new Set(
    traces.flatMap((trace) => (trace.coverage === 'covered' || trace.proposed === 'yes' ? trace.steps : [])),
  );

  function settleScope(scope: Scope): Scope {
    const step = stepAt.get(scope.line);
    if (scope.state === 'unlinked' && traced.has(scope.line)) return { ...scope, state: 'needed' };
    if (!step || (scope.state !== 'open' && scope.state !== 'unlinked')) return scope;
    const given = put({
      key: keyOf('S', scope.line, wordsOf(step), wholeRequest),
      topic: 'scope',
      line: scope.line,
      prompt: `Is this step wanted: ${quoted(step.title)}?`,
      detail: scope.proposed === 'skip' ? scope.note : `${scope.note} Smaller: ${scope.alternative}`,
      proposed: scope.proposed,
    });
    if (!given) return scope;
    const state = ({ yes: 'accepted', no: 'unwanted', unsure: 'extra', skip: 'needed' } as const)[given.answer];
    return { ...scope, state, note: `${scope.note} ${given.note}` };
  }

  function settleAssumption(assumption: Assumption): Assumption[] {
    if (assumption.state !== 'unresolved') return [assumption];
    const given = put({
      key: keyOf('A', assumption.line, assumption.text),
      topic: 'assumption',
      line: assumption.line,
      prompt: `Does this hold: ${quoted(assumption.text, 200)}?`,
      detail: assumption.note,
    });
    if (!given) return [assumption];
    if (given.answer === 'skip') return [];
    const state = ({ yes: 'verified', no: 'disproved', unsure: 'weak' } as const)[given.answer];
    return [{ ...assumption, state, answered: true, note: given.note }];
  }

  const scopes = verdicts.scopes.map(settleScope);
  return { traces, scopes, assumptions: verdicts.assumptions.flatMap(settleAssumption), open, answered };
}
