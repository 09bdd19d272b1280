import type { Question } from '../base/ask';
import { unique } from '../base/collections';
import { PlanproofError } from '../base/errors';
import { plural } from '../base/words';
import { type Applied, type Confirmation, confirmationOf, writeAddition } from './addition';
import { ECHO_LENGTH } from './ledger';
import { digestOf, type Proposal } from './propose';
import { routeUnit, type Routing } from './router';
import { targetOf, type UnitWorkspace } from './units';
import { flatten } from './wording';

export function confirmation({ phases, routing, commit }: Proposal, mayCommit = true): Question<Confirmation> {
  return confirmationOf(`Append ${plural(phases.length, 'phase')} to ${routing.spec}?`, 'SPEC', commit, mayCommit);
}

/** Writes the SPEC and nothing else. Fails with the code `inputs-changed` unless the unit routes and reads as it did for the proposal. */
export async function applyReplan(
  workspace: UnitWorkspace,
  proposal: Proposal,
  answer: Exclude<Confirmation, 'cancel'>,
): Promise<Applied> {
  const { routing, spec, text, revision } = proposal;
  const now = await routeUnit(workspace, targetOf(routing.unit));
  if ((await digestOf(workspace.root, now)) !== proposal.inputs) {
    const cause = 'a file of the unit, or one that it cites, changed after the router ran';
    throw new PlanproofError('inputs-changed', `Nothing was appended: ${cause}. Replan again.`);
  }
  const added = proposal.phases.map(({ id }) => id).join(', ');
  const subject = `docs: replan ${flatten(routing.unit.slug, ECHO_LENGTH)}`;
  const commitMessage = `${subject}\n\nAdd ${added} for ${findingsOf(proposal).join(', ')}.\nartifactRevisionId: ${revision}`;
  return writeAddition(
    { kind: 'SPEC', path: spec.path, text, commitMessage, replaces: spec, within: workspace.root },
    answer,
  );
}

function findingsOf({ phases }: Proposal): string[] {
  return unique(phases.flatMap(({ finding }) => finding ?? []));
}

/** It leads to review of the plan, never to execution. */
export function nextStep({ unit }: Routing): string {
  return `→ Next: /review-plan ${flatten(unit.slug, ECHO_LENGTH)}`;
}

export function handOff(proposal: Proposal): string[] {
  const { routing, revision, phases } = proposal;
  return [
    `Replan appended: ${flatten(routing.spec ?? '', ECHO_LENGTH)} · artifactRevisionId ${revision}`,
    `Phases: ${phases.map(({ id }) => id).join(', ')} · pid: ${revision}`,
    `Findings closed by the append: ${findingsOf(proposal).join(', ')}`,
    nextStep(routing),
  ];
}
