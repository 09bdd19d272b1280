import type { JSX } from 'preact';
import { BASIS_LABELS, cite, COVERAGE_LABELS } from '../../../src/validate/labels';
import type { Trace, Validation } from '../../../src/validate/result';
import { useKept } from '../../bridge';
import { Badge, FileLink, Prose, Section, Table, type Tone } from '../../components';
import { Checkbox } from '../../components/controls';

/** In the order of the rows: what needs attention comes first. */
const TONES: Readonly<Record<Trace['coverage'], Tone>> = {
  gap: 'bad',
  open: 'unknown',
  partial: 'warning',
  covered: 'good',
  dismissed: 'neutral',
};

/** Each requirement beside the steps that cover or break it. One that is still a question stands among the questions. */
export function Requirements({ validation }: { readonly validation: Validation }): JSX.Element | null {
  const [gapsOnly, setGapsOnly] = useKept('validate.gapsOnly', false);
  const order = Object.keys(TONES);
  const settled = validation.requirements.filter(({ coverage }) => coverage !== 'open');
  const lacking = settled.filter(({ coverage }) => coverage !== 'covered' && coverage !== 'dismissed');
  const rows = (gapsOnly && lacking.length ? lacking : settled).toSorted(
    (a, b) => order.indexOf(a.coverage) - order.indexOf(b.coverage),
  );
  const filter = lacking.length > 0 && lacking.length < settled.length && (
    <Checkbox checked={gapsOnly} onChange={setGapsOnly}>
      Hide covered
    </Checkbox>
  );
  if (!settled.length) return null;
  return (
    <Section title="Requirements" count={settled.length} actions={filter}>
      <div class="validate-requirements">
        <Table
          label="Requirements"
          columns={['Requirement', 'Steps']}
          rows={rows.map((row) => [
            <>
              <Badge tone={TONES[row.coverage]}>{COVERAGE_LABELS[row.coverage]}</Badge>{' '}
              <span class="muted">
                {cite(row)} · {row.tag !== 'EXPLICIT' && `${row.tag.toLowerCase()} · `}
                {BASIS_LABELS[row.basis]}
              </span>
              <p>
                <Prose text={row.text} />
              </p>
            </>,
            row.steps.length ? (
              <StepLinks lines={row.steps} validation={validation} />
            ) : (
              <span class="muted">
                <Prose text={row.note} />
              </span>
            ),
          ])}
        />
      </div>
    </Section>
  );
}

export function StepLinks({
  lines,
  validation: { steps, plan },
}: {
  readonly lines: readonly number[];
  readonly validation: Validation;
}): JSX.Element {
  return (
    <>
      {lines.map((line) => (
        <p key={line} class="validate-step">
          <FileLink path={plan.path} line={line}>
            line {line}
          </FileLink>
          <span>
            <Prose text={steps.find((step) => step.line === line)?.title ?? ''} />
          </span>
        </p>
      ))}
    </>
  );
}
