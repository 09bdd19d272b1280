import type { Asker, Choice } from '../base/ask';
import { groupBy } from '../base/collections';
import { sha256 } from '../base/sha256';
import { shorten } from '../base/words';
import { askOrLeave } from './ask';
import type { Scope } from './audit/scope';
import type { Verdicts } from './audit/verdicts';
import { type Answer, ANSWER_LABELS, ANSWERS, cite, quoted } from './labels';
import { VALIDATE_QUESTIONS } from './questions';
import type { TracedStep } from './read/steps';
import type { Assumption, OpenQuestion, Trace } from './result';

const ASKED_SINGLY = 3;
const ONE_BY_ONE = 'each';
const TOGETHER: Readonly<Record<OpenQuestion['topic'], readonly [prompt: string, yes: string]>> = {
  coverage: ['requirements could not be traced to a step. Does the plan meet them?', 'Yes, it meets them all'],
  scope: ['steps trace to no requirement. Are they wanted?', 'Yes, they are all wanted'],
  assumption: ['assumptions are unresolved. Do they hold?', 'Yes, they all hold'],
};

/** A key ends in a digest of what it asks about, so that an answer given ahead cannot land on another question after an edit. */
function keyOf(letter: string, number: number, text: string): string {
  return `${letter}${number}-${sha256(text).slice(0, 3)}`;
}

const traceKey = (trace: Trace): string => keyOf('R', trace.number, trace.text);
const scopeKey = (scope: Scope): string => keyOf('S', scope.line, scope.note);
const assumptionKey = (assumption: Assumption): string => keyOf('A', assumption.line, assumption.text);

/** `R3-1fa`, `R3` and `R`, in that order. */
export function namesOfKey(key: string): string[] {
  return [key, key.split('-')[0] ?? '', key.slice(0, 1)].map((name) => name.toUpperCase());
}

export function openQuestions({ traces, scopes, assumptions }: Verdicts, steps: readonly TracedStep[]): OpenQuestion[] {
  const titles = new Map(steps.map((step) => [step.line, step.title]));
  return [
    ...traces
      .filter((trace) => trace.coverage === 'open')
      .map((trace): OpenQuestion => ({
        key: traceKey(trace),
        topic: 'coverage',
        prompt: `Does the plan ${trace.tag === 'CONSTRAINT' ? 'keep to' : 'cover'} ${cite(trace)} ${quoted(trace.text, 200)}?`,
        detail: [
          trace.note,
          ...trace.steps.slice(0, 3).map((line) => `Line ${line}: ${shorten(titles.get(line) ?? '', 100)}`),
        ].join('\n'),
      })),
    ...scopes
      .filter((scope) => scope.state === 'open')
      .map((scope): OpenQuestion => ({
        key: scopeKey(scope),
        topic: 'scope',
        line: scope.line,
        prompt: `Is this step wanted: ${quoted(titles.get(scope.line) ?? '')}?`,
        detail: `${scope.note} Smaller: ${scope.alternative}`,
      })),
    ...assumptions
      .filter((assumption) => assumption.state === 'unresolved')
      .map((assumption): OpenQuestion => ({
        key: assumptionKey(assumption),
        topic: 'assumption',
        line: assumption.line,
        prompt: `Does this hold: ${quoted(assumption.text, 200)}?`,
        detail: assumption.note,
      })),
  ];
}

/** Puts the questions that have no answer yet to the person, until one is dismissed or nobody is there. */
export async function collectAnswers(
  questions: readonly OpenQuestion[],
  answers: Map<string, Answer>,
  asker: Asker,
  signal?: AbortSignal,
): Promise<void> {
  const ask = <Value extends string>(
    topic: OpenQuestion['topic'],
    prompt: string,
    detail: string,
    choices: Choice<Value>[],
  ): Promise<Value | undefined> =>
    askOrLeave(
      asker,
      { kind: VALIDATE_QUESTIONS[topic], prompt, detail, choices, door: 'two-way', flag: '--answer' },
      signal,
    );
  for (const [topic, group] of groupBy(
    questions.filter(({ key }) => !answers.has(key)),
    (question) => question.topic,
  )) {
    const [prompt, yes] = TOGETHER[topic];
    const together =
      group.length <= ASKED_SINGLY
        ? ONE_BY_ONE
        : await ask(topic, `${group.length} ${prompt}`, group.map((question) => question.prompt).join('\n'), [
            { value: ONE_BY_ONE, label: 'Go through them one by one' },
            { value: 'yes', label: yes },
          ]);
    for (const question of group) {
      const choices = ANSWERS.map((value) => ({ value, label: ANSWER_LABELS[topic][value] }));
      const answer = together === ONE_BY_ONE ? await ask(topic, question.prompt, question.detail, choices) : together;
      if (!answer) return;
      answers.set(question.key, answer);
    }
  }
}

/** `who` opens a sentence: "The person". */
export function foldAnswers(
  { traces, scopes, assumptions }: Verdicts,
  answers: ReadonlyMap<string, Answer>,
  who: string,
): Verdicts {
  const noteOf = (topic: OpenQuestion['topic'], answer: Answer): string =>
    `${who} answered: ${ANSWER_LABELS[topic][answer]}.`;
  return {
    traces: traces.map((trace) => {
      const answer = trace.coverage === 'open' && answers.get(traceKey(trace));
      if (!answer) return trace;
      const coverage = ({ yes: 'covered', no: 'gap', unsure: 'partial', skip: 'dismissed' } as const)[answer];
      // The nearest steps were a guess: they count where the person says that work is there, or that a constraint is broken.
      const keepsSteps =
        trace.tag === 'CONSTRAINT' ? answer === 'no' || answer === 'unsure' : answer === 'yes' || answer === 'unsure';
      return {
        ...trace,
        coverage,
        basis: 'answer',
        steps: keepsSteps ? trace.steps : [],
        note: noteOf('coverage', answer),
      };
    }),
    scopes: scopes.map((scope) => {
      const answer = scope.state === 'open' && answers.get(scopeKey(scope));
      if (!answer) return scope;
      return {
        ...scope,
        state: ({ yes: 'accepted', no: 'unwanted', unsure: 'extra', skip: 'supporting' } as const)[answer],
        note: `${scope.note} ${noteOf('scope', answer)}`,
      };
    }),
    assumptions: assumptions.flatMap((assumption) => {
      const answer = assumption.state === 'unresolved' && answers.get(assumptionKey(assumption));
      if (!answer) return assumption;
      if (answer === 'skip') return [];
      return {
        ...assumption,
        state: ({ yes: 'verified', no: 'disproved', unsure: 'weak' } as const)[answer],
        answered: true,
        note: noteOf('assumption', answer),
      };
    }),
  };
}
