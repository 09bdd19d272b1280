// Shared by the panel and the verdict page.
import type { ComponentChildren, JSX } from 'preact';
import type { Report } from '../../../src/audit/report';
import { groupBy } from '../../../src/base/collections';
import { decisionLook, rationaleOf, type Status, STATUS_LOOKS, STATUSES, statusOf } from '../../../src/report/looks';
import { Banner, Prose, ShareBar, type ShareFilter } from '../../components';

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

export function ClassBar({ report, ...filter }: ShareFilter<Status> & { readonly report: Report }): JSX.Element {
  const groups = groupBy(report.items, statusOf);
  const shares = STATUSES.map((status) => ({
    status,
    count: groups.get(status)?.length ?? 0,
    ...STATUS_LOOKS[status],
  }));
  return <ShareBar title="Items by class" shares={shares} {...filter} />;
}
