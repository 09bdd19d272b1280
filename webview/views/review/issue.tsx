import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { IssueView } from '../../../src/review/view';
import type { ViewProps } from '../../bridge';
import { Badge, FileLink, Prose, type Tone } from '../../components';
import { Button, TextField } from '../../components/controls';
import { useDraft } from '../../drafts';

export type Send = ViewProps<'review'>['send'];

const FATES: Readonly<Record<IssueView['fate'], { label: string; tone: Tone; icon?: string }>> = {
  open: { label: 'Open', tone: 'warning' },
  fixed: { label: 'Fixed', tone: 'good' },
  resolved: { label: 'Settled', tone: 'good' },
  rejected: { label: 'Rejected', tone: 'neutral', icon: 'circle-slash' },
  dismissed: { label: 'Dismissed', tone: 'neutral', icon: 'circle-slash' },
  repeated: { label: 'Raised again', tone: 'neutral', icon: 'arrow-down' },
};

interface IssueProps {
  readonly issue: IssueView;
  readonly planPath: string;
  /** Given where the person can act on it; the timeline shows an open issue in short. */
  readonly send?: Send;
}

export function IssueRow({ issue, planPath, send }: IssueProps): JSX.Element {
  const { label, tone, icon } = FATES[issue.fate];
  const isShort = issue.fate === 'repeated' || (issue.fate === 'open' && !send);
  return (
    <li class="review-issue" aria-label={issue.id}>
      <div class="review-issue-head">
        <Badge tone={tone} icon={icon}>
          {label}
        </Badge>
        <span class="muted">
          {issue.id} · {issue.category}
        </span>
        {issue.line !== undefined && (
          <FileLink path={planPath} line={issue.line}>
            line {issue.line}
          </FileLink>
        )}
      </div>
      <p>
        <Prose text={issue.summary} />
      </p>
      {!isShort && issue.description && (
        <p class="muted">
          <Prose text={issue.description} />
        </p>
      )}
      {send && issue.action && (
        <p>
          <b>Fix:</b> <Prose text={issue.action} />
        </p>
      )}
      {!isShort &&
        [issue.ruling, issue.note].map(
          (remark) =>
            remark && (
              <p class="review-remark">
                <Prose text={remark} />
              </p>
            ),
        )}
      {send && <IssueActions issue={issue} planPath={planPath} send={send} />}
    </li>
  );
}

function IssueActions({ issue: { id, key = id, canSettle }, planPath, send }: Required<IssueProps>): JSX.Element {
  const reason = useDraft(`challenge ${planPath} ${key}`);
  const [isOpen, setOpen] = useState(reason.text !== '');
  if (!isOpen) {
    return (
      <div class="actions">
        <button class="link" onClick={() => setOpen(true)}>
          Challenge
        </button>
        {canSettle && (
          <button class="link" onClick={() => send({ type: 'settle', id })}>
            Mark as settled
          </button>
        )}
      </div>
    );
  }
  const submit = (): void => {
    send({ type: 'challenge', id, reason: reason.text }, reason.sent);
    setOpen(false);
  };
  return (
    <div class="review-form">
      <TextField
        label="Why it is wrong"
        placeholder="Why is it wrong?"
        value={reason.text}
        onInput={reason.onInput}
        onEnter={submit}
      />
      <Button onClick={submit}>Send to the verifier</Button>
      <Button icon="close" label="Keep the issue" onClick={() => setOpen(false)} />
    </div>
  );
}

export function OwnIssueForm({ planPath, send }: { readonly planPath: string; readonly send: Send }): JSX.Element {
  const words = useDraft(`issue ${planPath}`);
  const line = useDraft(`issue-line ${planPath}`);
  const [text, number] = [words.text.trim(), line.text.trim()];
  const isValid = text !== '' && /^\d{0,9}$/.test(number);
  const submit = (): void => {
    if (isValid)
      send({ type: 'raise', text, line: number ? Number(number) : undefined }, { ...words.sent, ...line.sent });
  };
  return (
    <div class="review-form">
      <span class="review-line">
        <TextField
          label="Line of the plan"
          placeholder="Line"
          value={line.text}
          onInput={line.onInput}
          onEnter={submit}
        />
      </span>
      <TextField
        label="Your own issue"
        placeholder="An issue of your own"
        value={words.text}
        onInput={words.onInput}
        onEnter={submit}
      />
      <Button disabled={!isValid} onClick={submit}>
        Raise
      </Button>
    </div>
  );
}
