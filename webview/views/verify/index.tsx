import type { JSX } from 'preact';
import { STEP_LOOKS, verificationLook } from '../../../src/report/verification-looks';
import type { StepStatus, Verification } from '../../../src/verify/report';
import type { ViewProps } from '../../bridge';
import { Banner, Diff, Icon, OUT_OF_DATE, Section, ShareBar, Subject } from '../../components';
import { Button } from '../../components/controls';
import { useTop } from '../../components/rows';
import { type Links, PlaceLink } from './evidence';
import { StepList } from './steps';

type WorkProps = ViewProps<'verify'> & { readonly report: Verification };

const MOST_CHANGES = 200;

export function VerifyPage({ state, send }: ViewProps<'verify'>): JSX.Element {
  if (state.report) return <Work key={state.plan} state={state} report={state.report} send={send} />;
  return (
    <Banner tone="bad" title={`Could not verify ${state.name}`}>
      <p>{state.error}</p>
      <div class="actions">
        <Button onClick={() => send({ type: 'verify' })}>Verify again</Button>
      </div>
    </Banner>
  );
}

function Work({ state, report, send }: WorkProps): JSX.Element {
  const { plan, name, focus, offer } = state;
  const open = report.steps.filter(({ gaps }) => gaps.length);
  const having = (status: StepStatus): Verification['steps'] =>
    report.steps.filter((step) => step.status === status && !step.gaps.length);
  const shares = (Object.keys(STEP_LOOKS) as StepStatus[]).map((status) => ({
    status,
    count: report.counts[status],
    ...STEP_LOOKS[status],
  }));
  const list = { plan, focus, send };
  useTop(focus);
  return (
    <>
      {offer && (
        <Section title={`Change to the ${offer.kind}`}>
          <Diff patch={offer.diff} />
          <p class="muted">{offer.notes.join(' ')}</p>
        </Section>
      )}
      <Outcome state={state} report={report} send={send} />
      <Subject title={report.plan.title} plan={plan} name={name}>
        {[report.start.message, ...report.notes].map((note, index) => (
          <span>
            <Icon name={index ? 'info' : 'git-commit'} /> {note}
          </span>
        ))}
      </Subject>
      <ShareBar title="Steps by status" shares={shares} />
      <StepList title="Gaps" count={open.flatMap(({ gaps }) => gaps).length} steps={open} {...list} />
      <Changes title="Unplanned changes" changes={[...report.unplanned, ...report.unplannedDeclarations]} send={send} />
      <StepList title="Built another way" steps={having('differs')} {...list} />
      <StepList title="Built as planned" steps={having('done')} {...list} />
      <StepList title="Not checked" steps={having('unchecked')} {...list} />
      <Changes title="Changes that come with the work" changes={report.setApart} send={send} />
    </>
  );
}

function Outcome({ state: { name, isOutdated, isUnit }, report, send }: WorkProps): JSX.Element {
  const { tone, icon, label } = verificationLook(report);
  const again = <Button onClick={() => send({ type: 'verify' })}>Verify again</Button>;
  if (isOutdated) {
    return (
      <Banner {...OUT_OF_DATE}>
        <p>
          {name} was closed, so its work is no longer followed. Then it was: {report.rationale}
        </p>
        <div class="actions">{again}</div>
      </Banner>
    );
  }
  return (
    <Banner tone={tone} icon={icon} title={label}>
      <p>{report.rationale}</p>
      <div class="actions">
        {report.decision === 'incomplete' && (
          <>
            <Button primary icon="copy" onClick={() => send({ type: 'copy-prompt' })}>
              Copy open work as a prompt
            </Button>
            <Button onClick={() => send({ type: 'follow-up' })}>
              {isUnit ? 'Add to the ledger…' : 'Append follow-ups…'}
            </Button>
          </>
        )}
        {again}
      </div>
    </Banner>
  );
}

function Changes({
  title,
  changes,
  send,
}: Pick<Links, 'send'> & { readonly title: string; readonly changes: Verification['unplanned'] }): JSX.Element | null {
  if (!changes.length) return null;
  return (
    <Section title={title} count={changes.length}>
      <ul class="work-changes" aria-label={title}>
        {changes.slice(0, MOST_CHANGES).map((change) => (
          <li class="work-links">
            <PlaceLink place={change} send={send} />
            <span class="muted">{change.message}</span>
          </li>
        ))}
      </ul>
      {changes.length > MOST_CHANGES && <p class="muted">And {changes.length - MOST_CHANGES} more.</p>}
    </Section>
  );
}
