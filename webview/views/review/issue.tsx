import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { IssueView, ReviewAction } from '../../../src/review/view';
import { Badge, FileLink, Prose, type Tone } from '../../components';
import { Button, TextField } from '../../components/controls';

export type Send = (action: ReviewAction) => void;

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
      {send && <IssueActions issue={issue} send={send} />}
    </li>
  );
}

function IssueActions({
  issue: { id, canSettle },
  send,
}: {
  readonly issue: IssueView;
  readonly send: Send;
}): JSX.Element {
  const [reason, setReason] = useState<string>();
  if (reason === undefined) {
    return (
      <div class="actions">
        <button class="link" onClick={() => setReason('')}>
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
    send({ type: 'challenge', id, reason });
    setReason(undefined);
  };
  return (
    <div class="review-form">
      <TextField
        label="Why it is wrong"
        placeholder="Why is it wrong?"
        value={reason}
        onInput={setReason}
        onEnter={submit}
      />
      <Button onClick={submit}>Send to the verifier</Button>
      <Button icon="close" label="Keep the issue" onClick={() => setReason(undefined)} />
    </div>
  );
}

export function OwnIssueForm({ send }: { readonly send: Send }): JSX.Element {
  const [text, setText] = useState('');
  const [line, setLine] = useState('');
  const isValid = text.trim() !== '' && /^\d{0,9}$/.test(line.trim());
  const submit = (): void => {
    if (!isValid) return;
    send({ type: 'raise', text: text.trim(), line: line.trim() ? Number(line) : undefined });
    setText('');
    setLine('');
  };
  return (
    <div class="review-form">
      <span class="review-line">
        <TextField label="Line of the plan" placeholder="Line" value={line} onInput={setLine} onEnter={submit} />
      </span>
      <TextField
        label="Your own issue"
        placeholder="An issue of your own"
        value={text}
        onInput={setText}
        onEnter={submit}
      />
      <Button disabled={!isValid} onClick={submit}>
        Raise
      </Button>
    </div>
  );
}
