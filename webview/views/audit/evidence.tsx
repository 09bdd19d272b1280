// Shared by the panel and the verdict page.
import type { ComponentChildren, JSX } from 'preact';
import type { Evidence, Finding, ReportItem } from '../../../src/audit/report';
import { isProblem, problemsFirst, STATUS_LOOKS, statusOf } from '../../../src/report/looks';
import { CodeExcerpt, FileLink, Icon, Prose } from '../../components';

export interface Places {
  readonly root: string;
  readonly plan: string;
}

interface FindingsProps {
  readonly item: ReportItem;
  readonly places: Places;
  /** Whether what agrees with the code gets its excerpt too. */
  readonly full?: boolean;
  readonly actionsFor?: (finding: Finding) => ComponentChildren;
}

export function Findings({ item, places, full, actionsFor }: FindingsProps): JSX.Element {
  const hasMany = item.findings.length > 1;
  return (
    <div class="findings">
      {problemsFirst(item.findings).map((finding) => {
        const { tone, icon, label } = STATUS_LOOKS[finding.classification];
        return (
          <div class={`finding tone-${tone}`}>
            <p>{hasMany && <Icon name={icon} label={label} />} <Prose text={finding.message} /></p>
            {finding.model && <Note icon="sparkle">Judged by {finding.model}</Note>}
            {finding.waiver && <Note icon="comment">{finding.waiver.kind === 'accept' ? 'Accepted' : 'Waived'}: {finding.waiver.reason}</Note>}
            {finding.rationale && <Note icon="info"><Prose text={finding.rationale} /></Note>}
            {finding.evidence.map((evidence) => <EvidenceEntry evidence={evidence} places={places} quoted={full || isProblem(finding)} />)}
            {actionsFor?.(finding)}
          </div>
        );
      })}
      {item.mentions.length > 0 && <Note icon="dash">Not checked: {item.mentions.join(', ')}</Note>}
      {full && !item.findings.length && <p class="muted">{STATUS_LOOKS[statusOf(item)].meaning}.</p>}
    </div>
  );
}

function Note({ icon, children }: { readonly icon: string; readonly children: ComponentChildren }): JSX.Element {
  return <p class="note"><Icon name={icon} /><span>{children}</span></p>;
}

function EvidenceEntry({ evidence, places, quoted }: { readonly evidence: Evidence; readonly places: Places; readonly quoted: boolean }): JSX.Element {
  switch (evidence.kind) {
    case 'code':
      return (
        <>
          <Note icon="file-code"><FileLink root={places.root} path={evidence.file} line={evidence.line} /></Note>
          {quoted && evidence.excerpt && <CodeExcerpt text={evidence.excerpt.text} firstLine={evidence.excerpt.line} mark={evidence.line} />}
        </>
      );
    case 'plan':
      return <Note icon="list-ordered"><FileLink path={places.plan} line={evidence.line}>Line {evidence.line}</FileLink>: <Prose text={evidence.text} /></Note>;
    case 'commit':
      return <Note icon="git-commit"><code>{evidence.id.slice(0, 8)}</code> {evidence.subject}</Note>;
    case 'search':
      return <Note icon="search"><Prose text={evidence.text} /></Note>;
  }
}
