import type { JSX } from 'preact';
import type { ReviewView } from '../../../src/review/view';
import { post, type ViewProps } from '../../bridge';
import { Banner, FileLink, Icon, Prose, Section } from '../../components';
import { Button } from '../../components/controls';
import { Elapsed } from './elapsed';
import { IssueRow, OwnIssueForm, type Send } from './issue';
import { Timeline } from './timeline';

const nameOf = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

export function ReviewPage({ state, send }: ViewProps<'review'>): JSX.Element {
  const { planPath, live, stage, open, settled = [], rounds, answers } = state;
  return (
    <>
      <Banner tone={state.tone} icon={live && state.activity ? 'loading' : undefined} title={state.headline}>
        <p>{state.summary}</p>
        {live && state.activity && state.activity !== state.budget && (
          <p class="muted">
            <span role="status">{state.activity}</span>
            <Elapsed key={state.activity} milliseconds={state.activityMs ?? 0} />
          </p>
        )}
        {state.notices.map((notice) => (
          <p class="review-notice">
            <Icon name="info" /> {notice}
          </p>
        ))}
        <Controls state={state} send={send} />
      </Banner>
      <header class="review-title">
        <h1>
          {state.flow === 'spar' ? 'Spar' : 'Review'}: {state.title}
        </h1>
        <div class="actions">
          <FileLink path={planPath}>{nameOf(planPath)}</FileLink>
          {state.recordPath && <FileLink path={state.recordPath}>{nameOf(state.recordPath)}</FileLink>}
          <span class="muted">{state.usage}</span>
        </div>
        {state.budget && <p class="muted">{state.budget}</p>}
        {stage === 'interview' && <p class="muted">Preflight: {state.status}</p>}
      </header>
      {state.handOff && (
        <Section
          title="Hand-off prompt"
          actions={
            <Button icon="copy" onClick={() => send({ type: 'copyHandOff' })}>
              Copy
            </Button>
          }
        >
          <pre class="code review-prompt">{state.handOff}</pre>
        </Section>
      )}
      {stage !== 'interview' && (
        <Section title="Open issues" count={open.length + state.moreOpen}>
          {open.length > 0 && (
            <ul class="review-issues" aria-label="Open issues">
              {open.map((issue) => (
                <IssueRow key={issue.id} issue={issue} planPath={planPath} send={send} />
              ))}
            </ul>
          )}
          {state.moreOpen > 0 && (
            <p class="muted">
              And {state.moreOpen} more, listed in {nameOf(state.recordPath ?? 'the report')}.
            </p>
          )}
          <OwnIssueForm planPath={planPath} send={send} />
        </Section>
      )}
      {settled.length > 0 && (
        <Section title="Settled issues" count={settled.length}>
          <ul class="review-issues" aria-label="Settled issues">
            {settled.map((issue) => (
              <IssueRow key={issue.id} issue={issue} planPath={planPath} />
            ))}
          </ul>
        </Section>
      )}
      {rounds.length > 0 && (
        <Section title={rounds.some(({ reviewers }) => reviewers.length) ? 'Rounds' : 'Passes'} count={rounds.length}>
          <Timeline rounds={rounds} live={live} planPath={planPath} send={send} />
        </Section>
      )}
      {answers.length > 0 && (
        <Section title="Interview" count={answers.length}>
          <dl class="review-answers">
            {answers.map(({ prompt, answer }) => (
              <>
                <dt>
                  <Prose text={prompt} />
                </dt>
                <dd>
                  <Prose text={answer} />
                </dd>
              </>
            ))}
          </dl>
        </Section>
      )}
    </>
  );
}

function Controls({
  state: { live, stage, flow },
  send,
}: {
  readonly state: ReviewView;
  readonly send: Send;
}): JSX.Element | null {
  if (live && stage === 'decision') return null;
  const resume = {
    interview: 'Go on',
    rounds: 'Resume',
    decision: flow === 'spar' ? 'Open the gate' : 'Decide',
    ended: 'Review again',
  }[stage];
  return (
    <div class="actions">
      {live && (
        <Button icon="debug-stop" onClick={() => send({ type: 'cancel' })}>
          Cancel
        </Button>
      )}
      {!live &&
        (flow === 'spar' && stage === 'ended' ? (
          <Button onClick={() => post({ type: 'start', command: 'spar' })}>Spar again</Button>
        ) : (
          <Button primary={stage !== 'ended'} onClick={() => send({ type: 'resume' })}>
            {resume}
          </Button>
        ))}
    </div>
  );
}
