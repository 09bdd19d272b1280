import { renderToString } from 'preact-render-to-string';
import { Badge, Banner, Table } from '../../webview/components';
import { DECISION_LOOKS, STATUS_LOOKS } from '../../webview/views/audit/words';
import type { Report } from '../audit/report';

export function renderBody(report: Report, now: Date): string {
  const decision = DECISION_LOOKS[report.decision];
  const rows = report.items.map((item) => [
    item.line, <Badge {...STATUS_LOOKS[item.classification]}>{item.classification}</Badge>, item.text, item.findings.map((one) => <p>{one.message}</p>),
  ]);
  return renderToString(
    <main class="view">
      <h1>{report.plan.title}</h1>
      <Banner {...decision} title={decision.label}><p>{report.rationale}</p></Banner>
      <Table label="Items" columns={['Line', 'Class', 'Item', 'Evidence']} rows={rows} />
      <time>{now.toISOString()}</time>
    </main>,
  );
}
