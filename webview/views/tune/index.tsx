import type { JSX } from 'preact';
import type { ViewProps } from '../../bridge';
import { Banner, Section } from '../../components';
import { Button, Checkbox } from '../../components/controls';
import { Profile } from './profile';
import { Questions } from './questions';

export function TunePage({ state, send }: ViewProps<'tune'>): JSX.Element {
  const { switches, questions, traits, problems, folder } = state;
  return (
    <>
      {problems.length > 0 && (
        <Banner tone="bad" title="Some of your settings cannot be read">
          {problems.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
          <div class="actions">
            <Button onClick={() => send({ type: 'refresh' })}>Read again</Button>
          </div>
        </Banner>
      )}
      {switches && (
        <Banner tone={switches.tuning ? 'good' : 'neutral'} title={`Tuning is ${switches.tuning ? 'on' : 'off'}`}>
          <p>
            {switches.tuning
              ? 'Your preferences apply, and your answers shape the profile below.'
              : 'Every question is asked and no answer is noted. Your preferences are kept for when you turn it on.'}
          </p>
          <Checkbox checked={switches.tuning} onChange={(on) => send({ type: 'switch', name: 'tuning', on })}>
            Enable tuning
          </Checkbox>
        </Banner>
      )}
      {questions && (
        <Questions questions={questions} onSet={(id, preference) => send({ type: 'set', id, preference })} />
      )}
      {traits && <Profile traits={traits} onDeclare={(trait, value) => send({ type: 'declare', trait, value })} />}
      {switches && (
        <Section title="Agent hook">
          <Checkbox checked={switches.review} onChange={(on) => send({ type: 'switch', name: 'review', on })}>
            Also run the consensus review
          </Checkbox>
          <p class="muted">
            Once installed, the hook audits each plan. With this, a plan that passes also gets one round of review.
          </p>
        </Section>
      )}
      <p class="muted tune-folder">
        Shared with the command line, and stored only in <code>{folder}</code>
      </p>
    </>
  );
}
