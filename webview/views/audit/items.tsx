import type { JSX } from 'preact';
import type { Finding, Report, ReportItem } from '../../../src/audit/report';
import { remediesFor } from '../../../src/extension/audit/remedies';
import type { AuditAction, AuditView } from '../../../src/extension/audit/view';
import { uncheckedNotes } from '../../../src/report/coverage';
import { isProblem, STATUS_LOOKS, statusOf } from '../../../src/report/looks';
import { Icon } from '../../components';
import { Button } from '../../components/controls';
import { Row, RowList } from '../../components/rows';
import { Findings, ItemText } from './evidence';

interface Shared {
  readonly report: Report;
  readonly plan: string;
  readonly send: (action: AuditAction) => void;
}

interface ListProps extends Shared {
  readonly title: string;
  readonly items: readonly ReportItem[];
  readonly focus: AuditView['focus'];
}

export function ItemList({ title, items, focus, ...shared }: ListProps): JSX.Element {
  return (
    <RowList
      title={title}
      entries={items}
      focus={focus}
      rowOf={(item, serial) => <ItemRow key={`${item.line} ${item.text}`} item={item} serial={serial} {...shared} />}
    />
  );
}

function ItemRow({
  item,
  serial,
  report,
  plan,
  send,
}: Shared & { readonly item: ReportItem; readonly serial: number | undefined }): JSX.Element {
  const { tone, icon, label, meaning } = STATUS_LOOKS[statusOf(item)];
  const isPartlyChecked = statusOf(item) === 'correct' && uncheckedNotes(item).length > 0;
  const actionsFor = (finding: Finding): JSX.Element => (
    <div class="actions remedies">
      {remediesFor(finding, report.plan.form).map(({ title, remedy }) =>
        remedy.type === 'fix' ? (
          <Button icon="lightbulb" onClick={() => send(remedy)}>
            {title}
          </Button>
        ) : (
          <button class="link" onClick={() => send(remedy)}>
            {title}
          </button>
        ),
      )}
    </div>
  );
  return (
    <Row
      tone={tone}
      mark={<Icon name={icon} label={label} />}
      text={
        <>
          {isProblem(item) && <b aria-hidden="true">{label}</b>}
          {isPartlyChecked && <span class="muted item-partly">partly checked</span>}
          <ItemText item={item} />
        </>
      }
      tooltip={item.section || undefined}
      plan={plan}
      line={item.line}
      serial={serial}
      startsOpen={isProblem(item)}
      onUnfold={() => send({ type: 'unfold', line: item.line })}
    >
      {!item.findings.length && <p class="findings muted">{meaning}.</p>}
      {item.findings.length + item.mentions.length > 0 && (
        <Findings item={item} places={{ root: report.root, plan }} actionsFor={actionsFor} />
      )}
    </Row>
  );
}
