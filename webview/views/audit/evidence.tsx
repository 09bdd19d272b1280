// Shared by the panel and the verdict page.
import type { ComponentChildren, JSX } from 'preact';
import type { Evidence, Finding, ReportItem } from '../../../src/audit/report';
import { isIncomplete } from '../../../src/report/coverage';
import { isProblem, problemsFirst, STATUS_LOOKS } from '../../../src/report/looks';
import { CodeExcerpt, FileLink, Icon, Prose } from '../../components';

export interface Places {
  readonly root: string;
  readonly plan: string;
}

interface FindingsProps {
  readonly item: ReportItem;
  readonly places: Places;
  readonly actionsFor?: (finding: Finding) => ComponentChildren;
}

export function ItemText({ item: { shape, text } }: { readonly item: ReportItem }): JSX.Element {
  return <span class={`shape-${shape}`}>{shape === 'code' ? text : <Prose text={text} />}</span>;
}

/** An item with a problem shows only its problems, and what was not checked. */
export function Findings({ item, places, actionsFor }: FindingsProps): JSX.Element {
  const findings = isProblem(item)
    ? problemsFirst(item.findings.filter((one) => isProblem(one) || isIncomplete(one)))
    : item.findings;
  return (
    <div class="findings">
      {findings.map((finding) => {
        const { tone, icon, label } = STATUS_LOOKS[finding.classification];
        const isPlain = !isProblem(finding) && !finding.waiver;
        return (
          <div class={`finding tone-${tone}`}>
            <p>
              {!isPlain && findings.length > 1 && <Icon name={icon} label={label} />} <Prose text={finding.message} />
            </p>
            {finding.model && <Note icon="sparkle">Judged by {finding.model}</Note>}
            {finding.waiver && (
              <Note icon="comment">
                {finding.waiver.kind === 'accept' ? 'Accepted' : 'Waived'}: {finding.waiver.reason}
              </Note>
            )}
            {finding.rationale && (
              <Note icon="info">
                <Prose text={finding.rationale} />
              </Note>
            )}
            {finding.evidence
              .filter((evidence) => !isPlain || addsTo(item, evidence))
              .map((evidence) => (
                <EvidenceEntry evidence={evidence} places={places} />
              ))}
            {actionsFor?.(finding)}
          </div>
        );
      })}
      {item.mentions.length > 0 && <Note icon="dash">Not looked up: {item.mentions.join(', ')}</Note>}
    </div>
  );
}

/** Where all is well, what was searched for and the item's own line only repeat the message. */
function addsTo(item: ReportItem, evidence: Evidence): boolean {
  return evidence.kind !== 'search' && !(evidence.kind === 'plan' && evidence.line === item.line);
}

function Note({ icon, children }: { readonly icon: string; readonly children: ComponentChildren }): JSX.Element {
  return (
    <p class="note">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}

function EvidenceEntry({ evidence, places }: { readonly evidence: Evidence; readonly places: Places }): JSX.Element {
  switch (evidence.kind) {
    case 'code':
      return (
        <>
          <Note icon="file-code">
            <FileLink root={places.root} path={evidence.file} line={evidence.line} />
          </Note>
          {evidence.excerpt && (
            <CodeExcerpt text={evidence.excerpt.text} firstLine={evidence.excerpt.line} mark={evidence.line} />
          )}
        </>
      );
    case 'plan':
      return (
        <Note icon="list-ordered">
          <FileLink path={places.plan} line={evidence.line}>
            Line {evidence.line}
          </FileLink>
          : <Prose text={evidence.text} />
        </Note>
      );
    case 'commit':
      return (
        <Note icon="git-commit">
          <code>{evidence.id.slice(0, 8)}</code> {evidence.subject}
        </Note>
      );
    case 'search':
      return (
        <Note icon="search">
          <Prose text={evidence.text} />
        </Note>
      );
  }
}
