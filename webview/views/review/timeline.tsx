import type { JSX } from 'preact';
import type { RoundView } from '../../../src/review/view';
import { Diff, Icon, Prose } from '../../components';
import { Button } from '../../components/controls';
import { IssueRow, type Send } from './issue';

interface TimelineProps {
  readonly rounds: readonly RoundView[];
  readonly live: boolean;
  readonly planPath: string;
  readonly send: Send;
}

export function Timeline({ rounds, ...rest }: TimelineProps): JSX.Element {
  return (
    <ol class="review-timeline" aria-label="Rounds">
      {rounds.map((round) => (
        <RoundEntry key={round.number} round={round} {...rest} />
      ))}
    </ol>
  );
}

function markOf(approves: boolean | undefined, live: boolean): { tone: string; icon: string } {
  if (approves === undefined) return { tone: 'tone-neutral', icon: live ? 'loading' : 'debug-pause' };
  return approves ? { tone: 'tone-good', icon: 'pass' } : { tone: 'tone-warning', icon: 'request-changes' };
}

function RoundEntry({
  round,
  live,
  planPath,
  send,
}: Omit<TimelineProps, 'rounds'> & { readonly round: RoundView }): JSX.Element {
  const { tone, icon } = markOf(round.done ? round.approved : undefined, live);
  const name = round.name ?? `Round ${round.number}`;
  const isEventful =
    !round.done || round.diff !== undefined || round.issues.some(({ fate }) => fate !== 'repeated' && fate !== 'open');
  return (
    <li class={`review-round ${tone}`} aria-label={name}>
      <Icon name={icon} />
      <details open={isEventful}>
        <summary>
          <b>{name}</b>
          <span class="review-status">{round.status.replace('_', ' ')}</span>
          <span class="muted">
            {round.issues.length ? `${round.tally} · ` : ''}
            {round.usage}
          </span>
        </summary>
        <div class="stack">
          {round.reviewers.length > 0 && (
            <ul class="review-reviewers">
              {round.reviewers.map(({ name, by, approves, reason }) => (
                <li class={markOf(approves, live).tone}>
                  <Icon
                    name={markOf(approves, live).icon}
                    label={approves === undefined ? 'No report yet' : approves ? 'Approves' : 'Asks for changes'}
                  />
                  <span>
                    {name}
                    {by && by !== 'you' && <span class="muted"> · {by}</span>}
                    {reason && (
                      <span class="muted">
                        : <Prose text={reason} />
                      </span>
                    )}
                  </span>
                </li>
              ))}
            </ul>
          )}
          {round.issues.length > 0 && (
            <ul class="review-issues">
              {round.issues.map((issue) => (
                <IssueRow key={issue.id} issue={issue} planPath={planPath} />
              ))}
            </ul>
          )}
          {round.revision && (
            <div class="actions">
              <span class="muted">{round.revision}</span>
              {round.canUndo && (
                <Button
                  icon="discard"
                  label={`Undo the revision of round ${round.number}`}
                  onClick={() => send({ type: 'undo' })}
                />
              )}
            </div>
          )}
          {round.diff && <Diff patch={round.diff} />}
        </div>
      </details>
    </li>
  );
}
