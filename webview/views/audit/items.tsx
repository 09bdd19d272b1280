import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Finding, Report, ReportItem } from '../../../src/audit/report';
import { remediesFor } from '../../../src/extension/audit/remedies';
import type { AuditAction, AuditView } from '../../../src/extension/audit/view';
import { uncheckedNotes } from '../../../src/report/coverage';
import { isProblem, STATUS_LOOKS, statusOf } from '../../../src/report/looks';
import { FileLink, Icon, Section } from '../../components';
import { Button } from '../../components/controls';
import { Findings, ItemText } from './evidence';

/** Rows are drawn a page at a time, which keeps a plan of thousands of items quick. */
const PAGE = 100;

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

export function ItemList({ title, items, focus, ...shared }: ListProps): JSX.Element | null {
  const [pages, setPages] = useState(1);
  const focused = items.findIndex(({ line }) => line === focus?.line);
  const shown = items.slice(0, (Math.floor(Math.max(0, focused) / PAGE) + pages) * PAGE);
  if (!items.length) return null;
  return (
    <Section title={title} count={items.length}>
      <ul class="items" aria-label={title} onKeyDown={moveFocus}>
        {shown.map((item, index) => (
          <ItemRow
            key={`${item.line} ${item.text}`}
            item={item}
            serial={index === focused ? focus?.serial : undefined}
            {...shared}
          />
        ))}
      </ul>
      {shown.length < items.length && (
        <div class="actions">
          <Button onClick={() => setPages(pages + 2)}>Show more</Button>
          <span class="muted">{items.length - shown.length} not shown</span>
        </div>
      )}
    </Section>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const toggles = [...document.querySelectorAll<HTMLElement>('.item-toggle')];
  const index = toggles.indexOf(event.target as HTMLElement);
  if (step === undefined || index < 0) return;
  event.preventDefault();
  toggles[index + step]?.focus();
}

/** `serial` is set for the item whose lens was clicked. */
function ItemRow({
  item,
  serial,
  report,
  plan,
  send,
}: Shared & { readonly item: ReportItem; readonly serial: number | undefined }): JSX.Element {
  const [isOpen, setOpen] = useState(isProblem(item) || serial !== undefined);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (serial === undefined) return;
    setOpen(true);
    row.current?.scrollIntoView({ block: 'center' });
  }, [serial]);
  const { tone, icon, label, meaning } = STATUS_LOOKS[statusOf(item)];
  const isPartlyChecked = statusOf(item) === 'correct' && uncheckedNotes(item).length > 0;
  const toggle = (): void => {
    if (!isOpen) send({ type: 'unfold', line: item.line });
    setOpen(!isOpen);
  };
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
    <li ref={row} class={`item tone-${tone}${serial === undefined ? '' : ' focused'}`}>
      <div class="item-head">
        <button class="item-toggle" aria-expanded={isOpen} title={item.section || undefined} onClick={toggle}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
          <Icon name={icon} label={label} />
          <span class="item-text">
            {isProblem(item) && <b aria-hidden="true">{label}</b>}
            {isPartlyChecked && <span class="muted item-partly">partly checked</span>}
            <ItemText item={item} />
          </span>
        </button>
        <FileLink path={plan} line={item.line}>
          Line {item.line}
        </FileLink>
      </div>
      {isOpen && !item.findings.length && <p class="findings muted">{meaning}.</p>}
      {isOpen && item.findings.length + item.mentions.length > 0 && (
        <Findings item={item} places={{ root: report.root, plan }} actionsFor={actionsFor} />
      )}
    </li>
  );
}
