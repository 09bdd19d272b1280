import type { JSX } from 'preact';
import { groupBy } from '../../../src/base/collections';
import { AUDITOR_LABELS, NO_SECTION, STAGE_LABELS } from '../../../src/validate/labels';
import type { Finding, StageProgress, Validation } from '../../../src/validate/result';
import type { ViewProps } from '../../bridge';
import { Badge, Banner, FileLink, Icon, OUT_OF_DATE, Prose, Section, Table, type Tone } from '../../components';
import { Button } from '../../components/controls';
import { Answered, OpenQuestions } from './questions';
import { Requirements } from './requirements';

const OUTCOMES = {
  running: { tone: 'neutral', icon: 'loading', title: 'Validating' },
  cancelled: { tone: 'neutral', icon: 'circle-slash', title: 'Cancelled' },
  PASS: { tone: 'good', title: 'Pass' },
  FAIL: { tone: 'bad', title: 'Fail' },
  BLOCKED: { tone: 'unknown', title: 'Blocked' },
  ERROR: { tone: 'bad', icon: 'bug', title: 'Error' },
} as const;

const STAGE_MARKS: Readonly<Record<StageProgress['state'], readonly [Tone, string]>> = {
  waiting: ['neutral', 'circle-large-outline'],
  running: ['info', 'loading'],
  done: ['good', 'check'],
  skipped: ['neutral', 'dash'],
  stopped: ['warning', 'debug-pause'],
};

const SEVERITY_TONES: Readonly<Record<Finding['severity'], Tone>> = {
  critical: 'bad',
  warning: 'warning',
  info: 'info',
};
const EVIDENCE_TONES = {
  supported: 'good',
  unsupported: 'bad',
  unclear: 'unknown',
  'not-reviewed': 'neutral',
} as const;

export function ValidatePage({
  state: { validation, phase, changed, notice },
  send,
}: ViewProps<'validate'>): JSX.Element {
  const { plan, status, reason, report, snapshot, questions, answered, claims } = validation;
  const isRunning = phase === 'running';
  const isStale = changed.length > 0;
  const outcome = OUTCOMES[status ?? (isRunning ? 'running' : 'cancelled')];
  return (
    <>
      <Banner {...(status && isStale ? OUT_OF_DATE : outcome)}>
        {isStale && (
          <p>
            {changed.join(' and ')} changed after this run began.
            {status && ` The result for the earlier text was ${outcome.title}.`}
          </p>
        )}
        {reason && !isStale && (
          <p>
            <Prose text={reason} />
          </p>
        )}
        {notice && (
          <p class="muted" role="status">
            <Prose text={notice} />
          </p>
        )}
        <div class="actions">
          {isRunning ? (
            <Button onClick={() => send({ type: 'cancel' })}>Cancel</Button>
          ) : (
            <>
              <Button primary={!questions.length || isStale} onClick={() => send({ type: 'run-again' })}>
                Run again
              </Button>
              <Button onClick={() => send({ type: 'change-request' })}>Change request</Button>
              <Button onClick={() => send({ type: 'choose-context' })}>Add context…</Button>
              {validation.context.length > 0 && (
                <Button onClick={() => send({ type: 'clear-context' })}>Clear context</Button>
              )}
            </>
          )}
          <span class="actions">
            {report && <FileLink path={report}>Report</FileLink>}
            {snapshot && <FileLink path={snapshot}>Snapshot</FileLink>}
          </span>
        </div>
      </Banner>
      <h1>
        <FileLink path={plan.path}>
          <Prose text={plan.title} />
        </FileLink>
      </h1>
      <Stages stages={validation.stages} isRunning={isRunning} />
      {questions.length > 0 && !isRunning && <OpenQuestions validation={validation} send={send} disabled={isStale} />}
      <Requirements validation={validation} />
      {validation.findings.length > 0 && <Findings validation={validation} />}
      {answered.length > 0 && !isRunning && <Answered validation={validation} send={send} disabled={isStale} />}
      {claims.some(({ evidence }) => evidence !== 'not-reviewed') && (
        <Section title="Technical claims" count={claims.length}>
          <Table
            label="Technical claims"
            columns={['Evidence', 'Claim']}
            rows={claims.map(({ evidence, text, line, source }) => [
              <Badge tone={EVIDENCE_TONES[evidence]}>{evidence}</Badge>,
              <>
                <Prose text={text} />{' '}
                <FileLink path={plan.path} line={line}>
                  line {line}
                </FileLink>
                {source && (
                  <p class="muted">
                    {source.file}:{source.line}: <Prose text={source.text} />
                  </p>
                )}
              </>,
            ])}
          />
        </Section>
      )}
      <Scope validation={validation} />
    </>
  );
}

function Stages({
  stages,
  isRunning,
}: {
  readonly stages: readonly StageProgress[];
  readonly isRunning: boolean;
}): JSX.Element {
  return (
    <ol class="validate-stages" aria-label="Stages">
      {stages
        .filter(({ stage, state }) => stage !== 'ask-request' || (state !== 'waiting' && state !== 'skipped'))
        .map(({ stage, state: own, retries }) => {
          const state = own === 'running' && !isRunning ? 'stopped' : own;
          const [tone, icon] = STAGE_MARKS[state];
          return (
            <li
              key={stage}
              class={`tone-${tone} validate-${state}`}
              aria-current={state === 'running' ? 'step' : undefined}
            >
              <Icon name={icon} label={state} />
              {STAGE_LABELS[stage]}
              {retries > 0 && ` (retry ${retries})`}
            </li>
          );
        })}
    </ol>
  );
}

function Findings({ validation: { findings, plan } }: { readonly validation: Validation }): JSX.Element {
  return (
    <Section title="Findings" count={findings.length}>
      {[...groupBy(findings, ({ line, section }) => (line ? section || NO_SECTION : 'Missing from the plan'))].map(
        ([section, own]) => (
          <div key={section} class="stack">
            <h3>
              <Prose text={section} />
            </h3>
            <ul class="validate-list">
              {own.map(({ severity, auditor, line, message, alternative, model }) => (
                <li class={`tone-${SEVERITY_TONES[severity]}`}>
                  <Icon name={severity === 'critical' ? 'error' : severity} label={severity} />
                  <div>
                    <Prose text={message} />
                    {alternative && (
                      <p>
                        <strong>Smaller:</strong> <Prose text={alternative} />
                      </p>
                    )}
                    <p class="muted">
                      {line && (
                        <>
                          <FileLink path={plan.path} line={line}>
                            line {line}
                          </FileLink>{' '}
                          ·{' '}
                        </>
                      )}
                      {AUDITOR_LABELS[auditor]}
                      {model && ` · Judged by ${model}`}
                    </p>
                  </div>
                </li>
              ))}
            </ul>
          </div>
        ),
      )}
    </Section>
  );
}

function Scope({ validation: { request, context, model, notes } }: { readonly validation: Validation }): JSX.Element {
  const lines = [
    ...(request.length ? [`Request: ${request.join(', ')}`] : []),
    ...context.map(({ file, role, reason }) => `Context: ${file} (${role}${reason ? `: ${reason}` : ''})`),
    ...(model ? [`Model: ${model}`] : []),
    ...notes,
  ];
  return (
    <div class="muted">
      {lines.map((line) => (
        <p>{line}</p>
      ))}
    </div>
  );
}
