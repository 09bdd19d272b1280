import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { PanelQuestion } from '../src/extension/panel/protocol';
import { post } from './bridge';
import { Diff, Icon, Prose } from './components';
import { Button, TextField } from './components/controls';

export function QuestionCard({ question }: { readonly question: PanelQuestion }): JSX.Element {
  const { id, prompt, detail, choices, freeText, recommended } = question;
  const isOffered = choices.some(({ value }) => value === recommended);
  const [typed, setTyped] = useState(isOffered ? '' : (recommended ?? ''));
  const card = useRef<HTMLElement>(null);
  // The card takes the focus, not a button, so that a key meant for the editor cannot answer.
  useEffect(() => card.current?.focus(), []);
  const answer = (value?: string): void => post({ type: 'answer', id, value });
  const submit = (): void => (typed.trim() ? answer(typed.trim()) : undefined);
  return (
    <section
      class="question"
      ref={card}
      tabIndex={-1}
      role="group"
      aria-label={prompt}
      onKeyDown={(event) => event.key === 'Escape' && answer()}
    >
      <header>
        <Icon name="question" />
        <h2>
          <Prose text={prompt} />
        </h2>
        <Button icon="close" label="Dismiss the question" onClick={() => answer()} />
      </header>
      {detail && (
        <div class="question-detail" tabIndex={0}>
          {/^@@ /m.test(detail) ? <Diff patch={detail} /> : <Prose text={detail} />}
        </div>
      )}
      <div class={choices.some((choice) => choice.description) ? 'question-choices' : 'actions'}>
        {choices.map(({ value, label, description }) => (
          <div key={value}>
            <Button primary={value === recommended} onClick={() => answer(value)}>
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
          <TextField
            label="Your answer"
            placeholder={choices.length ? 'Or type your own answer' : 'Your answer'}
            value={typed}
            onInput={setTyped}
            onEnter={submit}
          />
          <Button primary={!isOffered} disabled={!typed.trim()} onClick={submit}>
            Answer
          </Button>
        </div>
      )}
    </section>
  );
}
