import type { JSX } from 'preact';
import { shorten } from '../../../src/base/words';
import { cite, COVERAGE_LABELS } from '../../../src/validate/labels';
import type { Trace, Validation } from '../../../src/validate/result';
import { useKept } from '../../bridge';
import { Badge, FileLink, Icon, Prose, Section, type Tone } from '../../components';
import { Checkbox } from '../../components/controls';

/** In the order of the rows: what needs attention comes first. */
const TONES: Readonly<Record<Trace['coverage'], Tone>> = {
  gap: 'bad',
  open: 'unknown',
  partial: 'warning',
  covered: 'good',
  dismissed: 'neutral',
};
const MARKS: Readonly<Record<Trace['coverage'], readonly [icon: string, verb: string]>> = {
  gap: ['close', 'breaks'],
  open: ['circle-large-outline', 'comes near'],
  partial: ['color-mode', 'partly covers'],
  covered: ['circle-large-filled', 'covers'],
  dismissed: ['dash', ''],
};
const MOST_COLUMNS = 80;

export function Matrix({ validation }: { readonly validation: Validation }): JSX.Element {
  const { requirements, steps, plan, findings, questions } = validation;
  const [gapsOnly, setGapsOnly] = useKept('validate.gapsOnly', false);
  const order = Object.keys(TONES);
  const lacking = requirements.filter(({ coverage }) => coverage !== 'covered' && coverage !== 'dismissed');
  const rows = (gapsOnly && lacking.length ? lacking : requirements).toSorted(
    (a, b) => order.indexOf(a.coverage) - order.indexOf(b.coverage),
  );
  const unasked = new Set([
    ...findings.filter(({ alternative, severity }) => alternative && severity !== 'info').map(({ line }) => line),
    ...questions.filter(({ topic }) => topic === 'scope').map(({ line }) => line),
  ]);
  const marked = new Set([...rows.flatMap((row) => row.steps), ...unasked]);
  const columns = (steps.length > MOST_COLUMNS ? steps.filter(({ line }) => marked.has(line)) : steps).slice(
    0,
    MOST_COLUMNS,
  );
  const filter = lacking.length > 0 && lacking.length < requirements.length && (
    <Checkbox checked={gapsOnly} onChange={setGapsOnly}>
      Hide covered
    </Checkbox>
  );
  return (
    <Section title="Requirements by step" count={requirements.length} actions={filter}>
      <div class="validate-matrix" tabIndex={0}>
        <table aria-label="Requirements by step">
          <thead>
            <tr>
              <th scope="col">Requirement</th>
              {columns.map(({ line, title }) => (
                <th key={line} scope="col" class={unasked.has(line) ? 'validate-unasked' : undefined}>
                  <FileLink path={plan.path} line={line}>
                    <span title={`Line ${line}: ${title}`}>{shorten(title.replaceAll('`', ''), 40)}</span>
                  </FileLink>
                  {unasked.has(line) && <Icon name="warning" label="Not asked for" />}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.number} class={`tone-${TONES[row.coverage]} validate-${row.coverage}`}>
                <th scope="row" title={`${row.text}\n\n${row.note}`}>
                  <Badge tone={TONES[row.coverage]}>{COVERAGE_LABELS[row.coverage]}</Badge>{' '}
                  <span class="muted">
                    {cite(row)}
                    {row.tag !== 'EXPLICIT' && ` · ${row.tag.toLowerCase()}`}
                  </span>
                  <p>
                    <Prose text={row.text} />
                  </p>
                </th>
                {columns.map(({ line }) => (
                  <td key={line} class={unasked.has(line) ? 'validate-unasked' : undefined}>
                    {row.steps.includes(line) && (
                      <FileLink path={plan.path} line={line}>
                        <Icon
                          name={MARKS[row.coverage][0]}
                          label={`Line ${line} ${MARKS[row.coverage][1]} ${cite(row)}`}
                        />
                      </FileLink>
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {columns.length < steps.length && (
        <p class="muted">
          {columns.length} of {steps.length} steps are shown. The report lists the steps of every requirement.
        </p>
      )}
    </Section>
  );
}
