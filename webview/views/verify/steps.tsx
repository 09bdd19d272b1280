import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { VerifyView } from '../../../src/extension/verify/view';
import { STEP_LOOKS, stepLabel } from '../../../src/report/verification-looks';
import type { VerifiedStep } from '../../../src/verify/report';
import { FileLink, Icon, Prose, Section } from '../../components';
import { type Links, Seen } from './evidence';

/** More steps than this start folded, which keeps a long plan quick. */
const MOST_UNFOLDED = 30;

interface ListProps extends Links {
  readonly title: string;
  readonly count?: number;
  readonly steps: readonly VerifiedStep[];
  readonly focus: VerifyView['focus'];
}

export function StepList({ title, steps, count = steps.length, focus, ...links }: ListProps): JSX.Element | null {
  if (!steps.length) return null;
  return (
    <Section title={title} count={count}>
      <ul class="items" aria-label={title}>
        {steps.map((step, index) => (
          <StepRow
            key={`${step.line} ${step.title}`}
            step={step}
            startsOpen={index < MOST_UNFOLDED && (step.gaps.length > 0 || step.status === 'differs')}
            serial={step.line === focus?.line ? focus.serial : undefined}
            {...links}
          />
        ))}
      </ul>
    </Section>
  );
}

interface RowProps extends Links {
  readonly step: VerifiedStep;
  readonly startsOpen: boolean;
  /** Set for the step whose lens was clicked. */
  readonly serial: number | undefined;
}

function StepRow({ step, startsOpen, serial, ...links }: RowProps): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen || serial !== undefined);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (serial === undefined) return;
    setOpen(true);
    row.current?.scrollIntoView({ block: 'center' });
  }, [serial]);
  const { tone, icon, meaning } = STEP_LOOKS[step.status];
  const isOverclaimed = step.gaps.some(({ ticked }) => ticked);
  const departures = [...step.gaps, ...step.evidence.filter(({ kind }) => kind === 'differs')];
  const seen = departures.length ? departures : step.evidence;
  return (
    <li ref={row} class={`item tone-${isOverclaimed ? 'bad' : tone}${serial === undefined ? '' : ' focused'}`}>
      <div class="item-head">
        <button class="item-toggle" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
          <Icon name={icon} />
          <span class="item-text">
            <b>{stepLabel(step)}</b>
            <Prose text={step.title || step.name} />
          </span>
        </button>
        <FileLink path={links.plan} line={step.line}>
          Line {step.line}
        </FileLink>
      </div>
      {isOpen && (
        <div class="findings">
          {seen.map((one) => (
            <Seen seen={one} {...links} />
          ))}
          {!seen.length && <p class="muted">{meaning}.</p>}
        </div>
      )}
    </li>
  );
}
