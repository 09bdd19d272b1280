import type { JSX } from 'preact';
import { plural } from '../../../src/base/words';
import { type Answer, ANSWERS } from '../../../src/validate/answers';
import { ANSWER_LABELS } from '../../../src/validate/labels';
import type { OpenQuestion, Validation } from '../../../src/validate/result';
import type { ViewProps } from '../../bridge';
import { FileLink, Prose, Section } from '../../components';
import { Button, Dropdown } from '../../components/controls';
import { useDraft } from '../../drafts';
import { StepLinks } from './requirements';

const OPEN = 'open';

type Picked = Answer | typeof OPEN;

interface Props {
  readonly validation: Validation;
  readonly send: ViewProps<'validate'>['send'];
  /** The plan or the request has changed, so an answer would be about another text. */
  readonly disabled: boolean;
}

/** All open questions with their proposed answers. Nothing counts until they are confirmed together. */
export function OpenQuestions({ validation, send, disabled }: Props): JSX.Element {
  const draft = useDraft(`validate.picks ${validation.plan.path}`, '{}');
  const picks = JSON.parse(draft.text) as Readonly<Record<string, Picked>>;
  const pickOf = ({ key, proposed }: OpenQuestion): Picked => picks[key] ?? proposed ?? OPEN;
  const needsThought = ({ proposed }: OpenQuestion): number => Number(!proposed || proposed === 'no');
  const questions = validation.questions.toSorted((a, b) => needsThought(b) - needsThought(a));
  const answers = questions.flatMap((question) => {
    const pick = pickOf(question);
    return pick === OPEN ? [] : [[question.key, pick] as const];
  });
  const confirm = (
    <Button
      primary
      disabled={disabled || !answers.length}
      onClick={() => send({ type: 'answer', answers: Object.fromEntries(answers) }, draft.sent)}
    >
      Confirm {plural(answers.length, 'answer')}
    </Button>
  );
  return (
    <Section title="To confirm" count={questions.length} actions={confirm}>
      <p class="muted">A proposed answer counts only once you confirm it. Change any that is wrong.</p>
      <ul class="validate-questions" aria-label="To confirm">
        {questions.map((question) => (
          <li key={question.key} class={pickOf(question) === OPEN ? 'validate-unanswered' : undefined}>
            <div>
              <Subject question={question} validation={validation} />
              <p class="muted">
                <Prose text={question.detail} />
              </p>
            </div>
            <Dropdown<Picked>
              label={question.prompt}
              value={pickOf(question)}
              disabled={disabled}
              options={[
                { value: OPEN, label: 'Not answered' },
                ...ANSWERS.map((value) => ({ value, label: ANSWER_LABELS[question.topic][value] })),
              ]}
              onChange={(pick) => draft.onInput(JSON.stringify({ ...picks, [question.key]: pick }))}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Answered({ validation, send, disabled }: Props): JSX.Element {
  const { answered } = validation;
  const takeBack = (label: string, keys: string[]): JSX.Element => (
    <Button disabled={disabled} onClick={() => send({ type: 'take-back', keys })}>
      {label}
    </Button>
  );
  const keys = answered.map(({ key }) => key);
  return (
    <Section title="Your answers" count={keys.length} actions={keys.length > 1 && takeBack('Take all back', keys)}>
      <ul class="validate-questions" aria-label="Your answers">
        {answered.map((question) => (
          <li key={question.key}>
            <div>
              <Subject question={{ ...question, steps: [] }} validation={validation} />
              <p class="muted">{ANSWER_LABELS[question.topic][question.answer]}</p>
            </div>
            {takeBack('Take back', [question.key])}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Subject({
  question: { prompt, line, steps = [] },
  validation,
}: {
  readonly question: OpenQuestion;
  readonly validation: Validation;
}): JSX.Element {
  return (
    <>
      <p>
        <Prose text={prompt} />{' '}
        {line && (
          <FileLink path={validation.plan.path} line={line}>
            line {line}
          </FileLink>
        )}
      </p>
      <StepLinks lines={steps} validation={validation} />
    </>
  );
}
