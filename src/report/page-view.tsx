import { basename } from 'node:path';
import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { Badge, Prose, Section, Table } from '../../webview/components';
import { Findings, ItemText } from '../../webview/views/audit/evidence';
import { ClassBar, DecisionBanner } from '../../webview/views/audit/summary';
import { MapPicture } from '../../webview/views/map/picture';
import type { Report, ReportItem } from '../audit/report';
import { pathWithin } from '../base/paths';
import { readableTime } from '../base/words';
import { titleOf } from '../map/looks';
import type { Drawing } from '../map/map';
import { decisionLook, sectionsOf, STATUS_LOOKS, statusOf } from './looks';

const ORIGINS: Readonly<Record<Report['plan']['origin'], string>> = {
  file: 'A file',
  stdin: 'Standard input',
  selection: 'A selection',
  untitled: 'An unsaved buffer',
  inline: 'Inline text',
};

/** A page may be shared, so it names no folder above the root. */
export function renderPage(report: Report, styles: string, now: Date, drawing?: Drawing): string {
  const {
    root,
    plan: { title, path, origin, form },
  } = report;
  const [problems, ...others] = sectionsOf(report.items).map((section) => <ItemTable {...section} root={root} />);
  return `<!DOCTYPE html>\n${renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="generator" content="Planproof" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>
          {decisionLook(report).label}: {title}
        </title>
        <style dangerouslySetInnerHTML={{ __html: styles }} />
      </head>
      <body>
        <main class="view">
          <header class="subject">
            <h1>
              <Prose text={title} />
            </h1>
            <p>
              <span>
                {path === undefined ? ORIGINS[origin] : (pathWithin(root, path) ?? basename(path))} ({form}), checked
                against {basename(root)}
              </span>
              <time dateTime={now.toISOString()}>{readableTime(now.toISOString())}</time>
            </p>
          </header>
          <DecisionBanner report={report} />
          <ClassBar report={report} />
          {problems}
          {drawing && drawing.folders.length + drawing.notes.length > 0 && (
            <Section title={titleOf(drawing)}>
              <MapPicture drawing={drawing} />
            </Section>
          )}
          {others}
        </main>
      </body>
    </html>,
  )}\n`;
}

function ItemTable({
  title,
  items,
  root,
}: {
  readonly title: string;
  readonly items: readonly ReportItem[];
  readonly root: string;
}): JSX.Element | null {
  if (!items.length) return null;
  const rows = items.map((item) => {
    const { tone, icon, label } = STATUS_LOOKS[statusOf(item)];
    return [
      item.line,
      <Badge tone={tone} icon={icon}>
        {label}
      </Badge>,
      <ItemText item={item} />,
      item.findings.length || item.mentions.length ? (
        <Findings item={item} places={{ root, plan: '' }} />
      ) : (
        <span class="muted">Nothing to look up</span>
      ),
    ];
  });
  return (
    <Section title={title} count={items.length}>
      <Table label={title} columns={['Line', 'Class', 'Item', 'Evidence']} rows={rows} />
    </Section>
  );
}
