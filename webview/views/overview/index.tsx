import type { JSX } from 'preact';
import { JOB_LABELS, resultOf } from '../../../src/status/labels';
import type { PlanStatus, Stage } from '../../../src/status/report';
import type { ViewProps } from '../../bridge';
import { Badge, Banner, FileLink, Prose, Subject } from '../../components';
import { Button } from '../../components/controls';

type Send = ViewProps<'overview'>['send'];

/** Each job's own tab has them all. */
const MOST_OPEN_SHOWN = 3;

export function OverviewPage({ state: { name, status, error }, send }: ViewProps<'overview'>): JSX.Element {
  if (error !== undefined)
    return (
      <Banner tone="bad" title={`No overview of ${name}`}>
        <p>{error}</p>
      </Banner>
    );
  if (!status) return <Banner tone="neutral" icon="loading" title={`Looking at ${name}`} />;
  const { plan, next, stages } = status;
  return (
    <>
      <Subject title={plan.title} plan={plan.path} name={name} />
      {next ? (
        <Banner tone="info" icon="arrow-right" title={`Next: ${next.label}`} />
      ) : (
        <Banner tone={stages.at(-1)?.tone ?? 'neutral'} icon="check" title="The work has no gap" />
      )}
      <ol class="overview" aria-label="The plan's state">
        {stages.map((stage) => (
          <StageRow key={stage.job} stage={stage} status={status} send={send} />
        ))}
      </ol>
    </>
  );
}

function StageRow({
  stage,
  status: { plan, next },
  send,
}: {
  readonly stage: Stage;
  readonly status: PlanStatus;
  readonly send: Send;
}): JSX.Element {
  const { job, tone, current, summary, open, action } = stage;
  const isNext = action.id === next?.id;
  return (
    <li aria-label={JOB_LABELS[job]} aria-current={isNext ? 'step' : undefined}>
      <header>
        <h2>{JOB_LABELS[job]}</h2>
        <Badge tone={tone} icon={current === false ? 'history' : undefined}>
          {resultOf(stage)}
        </Badge>
        <Button primary={isNext} onClick={() => send({ type: action.id })}>
          {action.label}
        </Button>
      </header>
      <p class="muted">
        <Prose text={summary} />
      </p>
      {open.length > 0 && (
        <ul>
          {open.slice(0, MOST_OPEN_SHOWN).map(({ line, text }) => (
            <li>
              {line !== undefined && (
                <FileLink path={plan.path} line={line}>
                  Line {line}
                </FileLink>
              )}{' '}
              <Prose text={text} />
            </li>
          ))}
          {open.length > MOST_OPEN_SHOWN && <li class="muted">And {open.length - MOST_OPEN_SHOWN} more.</li>}
        </ul>
      )}
    </li>
  );
}
