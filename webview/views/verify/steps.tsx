import type { JSX } from 'preact';
import type { VerifyView } from '../../../src/extension/verify/view';
import { STEP_LOOKS, stepLabel } from '../../../src/report/verification-looks';
import type { VerifiedStep } from '../../../src/verify/report';
import { Icon, Prose } from '../../components';
import { Row, RowList } from '../../components/rows';
import { type Links, Seen } from './evidence';

/** More steps than this start folded, which keeps a long plan quick. */
const MOST_UNFOLDED = 30;

interface ListProps extends Links {
  readonly title: string;
  readonly count?: number;
  readonly steps: readonly VerifiedStep[];
  readonly focus: VerifyView['focus'];
}

export function StepList({ title, steps, count, focus, ...links }: ListProps): JSX.Element {
  const rowOf = (step: VerifiedStep, serial: number | undefined, index: number): JSX.Element => (
    <StepRow
      key={`${step.line} ${step.title}`}
      step={step}
      startsOpen={index < MOST_UNFOLDED && (step.gaps.length > 0 || step.status === 'differs')}
      serial={serial}
      {...links}
    />
  );
  return <RowList title={title} count={count} entries={steps} focus={focus} rowOf={rowOf} />;
}

interface RowProps extends Links {
  readonly step: VerifiedStep;
  readonly startsOpen: boolean;
  readonly serial: number | undefined;
}

function StepRow({ step, startsOpen, serial, ...links }: RowProps): JSX.Element {
  const { tone, icon, meaning } = STEP_LOOKS[step.status];
  const isOverclaimed = step.gaps.some(({ ticked }) => ticked);
  const departures = [...step.gaps, ...step.evidence.filter(({ kind }) => kind === 'differs')];
  const seen = departures.length ? departures : step.evidence;
  return (
    <Row
      tone={isOverclaimed ? 'bad' : tone}
      mark={<Icon name={icon} />}
      text={
        <>
          <b>{stepLabel(step)}</b>
          <Prose text={step.title || step.name} />
        </>
      }
      plan={links.plan}
      line={step.line}
      serial={serial}
      startsOpen={startsOpen}
    >
      <div class="findings">
        {seen.map((one) => (
          <Seen seen={one} {...links} />
        ))}
        {!seen.length && <p class="muted">{meaning}.</p>}
      </div>
    </Row>
  );
}
