import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { PanelQuestion } from '../src/extension/panel/protocol';
import { post } from './bridge';
import { Diff, Icon, Prose } from './components';
import { Button, TextArea } from './components/controls';
import { useDraft } from './drafts';

const SUBMIT_KEY = navigator.userAgent.includes('Mac') ? '⌘Enter' : 'Ctrl+Enter';

interface Props {
  readonly question: PanelQuestion;
  /** The job that asks, where another job's tab is in view. */
  readonly from?: string;
}

export function QuestionCard({ question, from }: Props): JSX.Element {
  const { id, prompt, detail, choices, freeText, recommended } = question;
  const draft = useDraft(question.draft.key, question.draft.initial);
  const typed = freeText ? draft.text.trim() : '';
  // A choice would take the place of what was typed, so none can be picked meanwhile.
  const isTyping = typed !== '' && draft.text !== question.draft.initial;
  const offered = isTyping ? undefined : choices.find(({ value }) => value === recommended);
  // In a row of buttons, a remark could be taken for the next one's.
  const hasRemarks = choices.some(({ value, description }) => description !== undefined || value === recommended);
  const card = useRef<HTMLElement>(null);
  // The card takes the focus, not a button, so that a key meant for the editor cannot answer.
  useEffect(() => card.current?.focus(), []);
  const answer = (value?: string): void => post({ type: 'answer', id, value, drafts: {} });
  const submit = (): void => (typed ? post({ type: 'answer', id, value: typed, drafts: draft.sent }) : undefined);
  return (
    <section
      class="question"
      ref={card}
      tabIndex={-1}
      role="group"
      aria-label={prompt}
      onKeyDown={(event) => event.key === 'Escape' && !event.isComposing && answer()}
    >
      {from && <p class="muted">A question from {from}</p>}
      <header>
        <Icon name="question" />
        <h2>
          <Prose text={prompt} />
        </h2>
        <Button icon="close" label="Dismiss the question" onClick={() => answer()} />
      </header>
      {detail && (
        <div class="question-detail" tabIndex={0}>
          <Detail text={detail} />
        </div>
      )}
      <div class={hasRemarks ? 'question-choices' : 'actions'}>
        {choices.map(({ value, label, description }) => (
          <div key={value}>
            <Button primary={value === offered?.value} disabled={isTyping} onClick={() => answer(value)}>
              {label}
            </Button>
            <span class="muted">
              {[value === recommended && 'Recommended', description].filter(Boolean).join(' · ')}
            </span>
          </div>
        ))}
      </div>
      {freeText && (
        <div class="question-own">
          <TextArea
            label="Your answer"
            placeholder={choices.length ? 'Or type your own answer' : 'Your answer'}
            value={draft.text}
            onInput={draft.onInput}
            onSubmit={submit}
          />
          <div class="actions">
            <Button primary={!offered} disabled={!typed} onClick={submit}>
              Answer
            </Button>
            <span class="muted">
              {SUBMIT_KEY} sends it.{isTyping && choices.length > 0 && ' Empty the box to pick a choice instead.'}
            </span>
          </div>
        </div>
      )}
    </section>
  );
}

/** The lines that a change takes out and puts in, as a last paragraph. A list has no line that starts with a plus. */
const CHANGED_LINES = /\n\n((?:-.*\n)*\+.*(?:\n[-+].*)*)$/;

function Detail({ text }: { readonly text: string }): JSX.Element {
  if (/^@@ /m.test(text)) return <Diff patch={text} />;
  const [words = '', changes] = text.split(CHANGED_LINES);
  return (
    <>
      <Prose text={words} />
      {changes && <Diff patch={changes} />}
    </>
  );
}
