import type { JSX } from 'preact';
import type { ReplanView } from '../../../src/replan/view';
import type { ViewProps } from '../../bridge';
import { Badge, Diff, FileLink, Icon, Prose, Section, Table, type Tone } from '../../components';
import { Outcome } from './outcome';

type Row = ReplanView['rows'][number];
type Proposal = NonNullable<ReplanView['proposal']>;

const OWNERS: Readonly<Record<Row['route'], { readonly tone: Tone; readonly icon: string }>> = {
  replan: { tone: 'warning', icon: 'git-branch' },
  decision: { tone: 'unknown', icon: 'question' },
  fold: { tone: 'neutral', icon: 'wrench' },
};

export function ReplanPage({ state, send }: ViewProps<'replan'>): JSX.Element {
  const { root, ledger, proposal, ledgerNotes, rows, openRows, readSet } = state;
  const diff = proposal && (
    <Section title="Change to the SPEC">
      <Diff patch={proposal.diff} />
    </Section>
  );
  return (
    <>
      <Outcome state={state} send={send} />
      {proposal && <Phases state={state} proposal={proposal} />}
      {!!proposal?.needs.length && (
        <Section title="For you to decide" count={proposal.needs.length}>
          <p class="muted">Drafting turned these up. No finding asks for them, so they are in no phase.</p>
          <ul class="replan-list">
            {proposal.needs.map((need) => (
              <li class="tone-unknown">
                <Icon name="question" />
                <span>
                  <Prose text={need} />
                </span>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {proposal && !proposal.appended && diff}
      {ledger && !!ledgerNotes.length && (
        <Section title="Problems in the ledger" count={ledgerNotes.length}>
          <ul class="replan-list">
            {ledgerNotes.map(({ line, message }) => (
              <li class="tone-warning">
                <Icon name="warning" />
                <span>
                  <FileLink root={root} path={ledger} line={line}>
                    Line {line}
                  </FileLink>{' '}
                  {message}
                </span>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {ledger && !!openRows && (
        <Section title="Open rows" count={openRows}>
          <Table
            label="Open rows"
            columns={['Id', 'Route', 'Finding']}
            rows={rows.map((row) => cellsOf(row, root, ledger))}
          />
          {openRows > rows.length && <p class="muted">And {openRows - rows.length} more in the ledger.</p>}
        </Section>
      )}
      {proposal?.appended && diff}
      {!!readSet.length && (
        <Section title="Read set" count={readSet.length}>
          <ul class="replan-list">
            {readSet.map((path) => (
              <li>
                <FileLink root={root} path={path} />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function cellsOf({ id, line, route, location, text, phases }: Row, root: string, ledger: string): JSX.Element[] {
  return [
    <span class="replan-id">
      <FileLink root={root} path={ledger} line={line}>
        {id}
      </FileLink>
    </span>,
    phases.length ? <Badge tone="good">in {phases.join(', ')}</Badge> : <Badge {...OWNERS[route]}>{route}</Badge>,
    <div class="replan-text">
      <Prose text={text} />
      <div class="muted">
        <Prose text={location} />
      </div>
    </div>,
  ];
}

function Phases({
  state: { root, spec = '' },
  proposal,
}: {
  readonly state: ReplanView;
  readonly proposal: Proposal;
}): JSX.Element {
  const title = proposal.appended ? 'Phases added' : 'Phases to be added';
  const rows = proposal.phases.map(({ id, line, title: name, layer, finding, command }) => [
    <span class="replan-id">
      {proposal.appended ? (
        <FileLink root={root} path={spec} line={line}>
          {id}
        </FileLink>
      ) : (
        id
      )}
    </span>,
    <div class="replan-text">
      <Prose text={name} />
      <div class="muted">
        Done when <code>{command}</code>
      </div>
    </div>,
    layer,
    finding ?? '—',
  ]);
  return (
    <Section title={title} count={rows.length}>
      <Table label={title} columns={['Phase', 'Deliverable', 'Layer', 'Finding']} rows={rows} />
      <ul class="replan-list muted">
        {proposal.notes.map((note) => (
          <li>
            <Icon name="info" />
            <span>
              <Prose text={note} />
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
