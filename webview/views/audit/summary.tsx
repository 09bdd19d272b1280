// Shared by the panel and the verdict page.
import type { ComponentChildren, JSX } from 'preact';
import type { Report } from '../../../src/audit/report';
import { groupBy } from '../../../src/base/collections';
import { decisionLook, rationaleOf, type Status, STATUS_LOOKS, STATUSES, statusOf } from '../../../src/report/looks';
import { Badge, Banner, Prose } from '../../components';

export function DecisionBanner({
  report,
  children,
}: {
  readonly report: Report;
  readonly children?: ComponentChildren;
}): JSX.Element {
  const { tone, icon, label } = decisionLook(report);
  return (
    <Banner tone={tone} icon={icon} title={label}>
      <p>
        <Prose text={rationaleOf(report)} />
      </p>
      {children}
    </Banner>
  );
}

interface ClassBarProps {
  readonly report: Report;
  /** With `onFilter`, the legend is the list's filter. */
  readonly filter?: Status;
  readonly onFilter?: (status: Status | undefined) => void;
}

export function ClassBar({ report, filter, onFilter }: ClassBarProps): JSX.Element {
  const groups = groupBy(report.items, statusOf);
  const parts = STATUSES.filter((status) => groups.has(status)).map((status) => ({
    status,
    count: groups.get(status)?.length,
    ...STATUS_LOOKS[status],
  }));
  return (
    <div class="stack">
      <div class="class-bar" aria-hidden="true">
        {parts.map(({ status, tone, count }) => (
          <span key={status} class={`tone-${tone} part-${status}`} style={{ flexGrow: count }} />
        ))}
      </div>
      <div class="legend" role="group" aria-label="Items by class">
        {parts.map(({ status, tone, icon, label, meaning, count }) => {
          const badge = (
            <Badge tone={tone} icon={icon}>
              <b>{count}</b> {label}
            </Badge>
          );
          if (!onFilter) return <span title={meaning}>{badge}</span>;
          return (
            <button
              key={status}
              title={meaning}
              aria-pressed={filter === status}
              onClick={() => onFilter(filter === status ? undefined : status)}
            >
              {badge}
            </button>
          );
        })}
      </div>
    </div>
  );
}
