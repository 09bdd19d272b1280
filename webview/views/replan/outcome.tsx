import type { JSX } from 'preact';
import { plural } from '../../../src/base/words';
import type { ReplanView } from '../../../src/replan/view';
import type { ViewProps } from '../../bridge';
import { Banner, type Tone } from '../../components';
import { Button } from '../../components/controls';

interface Words {
  readonly tone: Tone;
  readonly icon?: string;
  readonly title: string;
  readonly text: string;
  readonly action?: 'replan' | 'review';
}

const OTHER_ROUTES: Readonly<Record<Exclude<ReplanView['route'], 'replan'>, Words>> = {
  decision: {
    tone: 'unknown',
    title: 'A finding needs your decision',
    text: 'No open finding is the plan’s, so there is nothing to replan.',
  },
  fold: {
    tone: 'info',
    icon: 'wrench',
    title: 'Fold the findings into the code',
    text: 'No open finding is the plan’s, so there is nothing to replan.',
  },
  'close-out': { tone: 'good', title: 'Ready to close out', text: 'The unit is done, and no finding is open.' },
  execute: { tone: 'good', title: 'No open findings', text: 'The unit’s phases can go on.' },
  'plan-from-issue': { tone: 'info', title: 'Not planned yet', text: 'The fix is in the index, and has no folder.' },
};

function wordsOf({ route, rows, proposal, isRunning }: ReplanView): Words {
  if (route !== 'replan') return OTHER_ROUTES[route];
  const waiting = rows.filter((row) => row.route === 'replan' && !row.phases.length).length;
  const phases = plural(proposal?.phases.length ?? 0, 'phase');
  const findings = plural(waiting, 'finding');
  if (isRunning && !proposal) {
    return {
      tone: 'info',
      icon: 'loading',
      title: `Drafting phases for ${findings}`,
      text: 'Nothing is written before you confirm.',
    };
  }
  if (proposal && !proposal.appended) {
    return {
      tone: 'info',
      icon: 'diff',
      title: `${phases} drafted`,
      text: 'Each passes the eight lint boxes. Nothing is written yet.',
    };
  }
  if (waiting) {
    return {
      tone: 'warning',
      title: `The plan must answer ${findings}`,
      text: 'Repair the plan first, and the code after.',
      action: 'replan',
    };
  }
  if (!proposal?.appended) {
    return {
      tone: 'good',
      title: 'Every plan-owned finding has its phases',
      text: 'Have the plan reviewed before they are built.',
      action: 'review',
    };
  }
  const { commit, notCommitted } = proposal.appended;
  const stored = commit
    ? `committed as ${commit.slice(0, 7)}`
    : `not committed${notCommitted ? `: ${notCommitted}` : ''}`;
  const text = `The SPEC is at revision ${proposal.revision}, ${stored}. Have the plan reviewed before the new work is built.`;
  return { tone: notCommitted ? 'warning' : 'good', title: `${phases} appended`, text, action: 'review' };
}

export function Outcome({ state, send }: ViewProps<'replan'>): JSX.Element {
  const { tone, icon, title, text, action } = wordsOf(state);
  return (
    <Banner tone={tone} icon={icon} title={title}>
      <p>{text}</p>
      <dl class="replan-facts">
        <div>
          <dt>Unit</dt>
          <dd>{state.unit}</dd>
        </div>
        <div>
          <dt>Status</dt>
          <dd>{state.status}</dd>
        </div>
        <div>
          <dt>Route</dt>
          <dd>{state.route}</dd>
        </div>
        {state.route !== 'replan' && (
          <div>
            <dt>Next</dt>
            <dd>
              <code>{state.next}</code>
            </dd>
          </div>
        )}
      </dl>
      {action && (
        <div class="actions">
          <Button primary onClick={() => send({ type: action })}>
            {action === 'review' ? 'Review the plan' : 'Replan findings'}
          </Button>
        </div>
      )}
    </Banner>
  );
}
