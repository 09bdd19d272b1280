import type { JSX } from 'preact';
import type { Report, ReportItem } from '../../../src/audit/report';
import { decisionLook, sectionsOf, type Status, statusOf } from '../../../src/report/looks';
import { useKept, type ViewProps } from '../../bridge';
import { Banner, EmptyState, Icon, OUT_OF_DATE, Subject } from '../../components';
import { Button, TextField } from '../../components/controls';
import { useTop } from '../../components/rows';
import { ItemList } from './items';
import { ClassBar, DecisionBanner } from './summary';

interface Filter {
  readonly status?: Status;
  readonly words: string;
  /** It holds until a lens or an audit asks for something else, or another plan comes into view. */
  readonly during?: string;
}

const ORIGINS: Partial<Record<Report['plan']['origin'], string>> = {
  selection: ' (a selection)',
  untitled: ' (unsaved)',
};

export function AuditPage({ state, send }: ViewProps<'audit'>): JSX.Element {
  const { report, error, name } = state;
  if (report) return <Verdict key={state.plan} state={state} report={report} send={send} />;
  if (error === undefined) return <EmptyState icon="loading" title={`Auditing ${name}…`} />;
  return (
    <Banner tone="bad" title={`Could not audit ${name}`}>
      <p>{error}</p>
      <div class="actions">
        <Button onClick={() => send({ type: 'audit' })}>Audit again</Button>
        <Button onClick={() => send({ type: 'change-root' })}>Change folder…</Button>
      </div>
    </Banner>
  );
}

function Verdict({ state, report, send }: ViewProps<'audit'> & { readonly report: Report }): JSX.Element {
  const { plan, name, page, fixes, focus, outdated } = state;
  const [kept, keep] = useKept<Filter>('audit.filter', { words: '' });
  const during = `${plan} ${focus?.serial ?? ''}`;
  const filter = kept.during?.startsWith(during) ? kept : { words: '' };
  const status = report.items.some((item) => statusOf(item) === filter.status) ? filter.status : undefined;
  const items = report.items.filter((item) => (!status || statusOf(item) === status) && hasWords(item, filter.words));
  const list = { report, plan, focus, send };
  useTop(focus);
  return (
    <>
      {outdated ? (
        <Banner {...OUT_OF_DATE}>
          <p>
            {name} {outdated}. Its last decision was {decisionLook(report).label}.
          </p>
          <div class="actions">
            <Button onClick={() => send({ type: 'audit' })}>Audit again</Button>
          </div>
        </Banner>
      ) : (
        <DecisionBanner report={report}>
          <div class="actions">
            {fixes > 0 && (
              <Button primary onClick={() => send({ type: 'fix-all' })}>
                Fix all ({fixes})
              </Button>
            )}
            <Button disabled={report.pending} onClick={() => send({ type: 'audit' })}>
              Audit again
            </Button>
          </div>
        </DecisionBanner>
      )}
      <Subject title={report.plan.title} plan={plan} name={name} remark={ORIGINS[report.plan.origin]}>
        <span>
          <Icon name="root-folder" /> checked against{' '}
          <button
            class="link"
            title={`${report.root}\nChange the folder`}
            onClick={() => send({ type: 'change-root' })}
          >
            {report.root.split(/[/\\]/).at(-1) || report.root}
          </button>
        </span>
        {page && (
          <span>
            <Icon name="browser" label="Verdict page" />{' '}
            <button class="link" onClick={() => send({ type: 'open-page' })}>
              {page}
            </button>
          </span>
        )}
      </Subject>
      <ClassBar report={report} filter={status} onFilter={(next) => keep({ ...filter, status: next, during })} />
      <TextField
        icon="filter"
        label="Filter items"
        placeholder="Filter by text, file or section"
        value={filter.words}
        onInput={(words) => keep({ status, words, during })}
      />
      {sectionsOf(items).map((section) => (
        <ItemList key={section.title} {...section} {...list} />
      ))}
      {!items.length && (
        <EmptyState icon="filter" title="No item matches">
          <Button onClick={() => keep({ words: '' })}>Clear the filter</Button>
        </EmptyState>
      )}
    </>
  );
}

function hasWords({ text, section, findings }: ReportItem, words: string): boolean {
  if (!words) return true;
  const searched = [text, section, ...findings.flatMap(({ message, target, code }) => [message, target, code])]
    .join(' ')
    .toLowerCase();
  return words
    .toLowerCase()
    .split(' ')
    .every((word) => searched.includes(word));
}
