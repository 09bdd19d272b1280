import type { Question } from '../base/ask';
import { unique } from '../base/collections';
import { causeOf, PlanproofError } from '../base/errors';
import { writeTextFile } from '../base/safe-write';
import { plural } from '../base/words';
import { commitAlone } from './commit';
import { ECHO_LENGTH } from './ledger';
import { digestOf, type Proposal } from './propose';
import { REPLAN_QUESTIONS } from './questions';
import { routeUnit, type Routing } from './router';
import { targetOf, type UnitWorkspace } from './units';
import { flatten } from './wording';

export type Confirmation = 'commit' | 'append' | 'cancel';

export interface Applied {
  readonly commit?: string;
  /** Why the commit that was asked for was not made. The phases are appended all the same. */
  readonly notCommitted?: string;
}

/** The one confirmation, for the append and the commit alike. */
export function confirmation({ phases, routing, commit }: Proposal, mayCommit = true): Question<Confirmation> {
  const commits = mayCommit && commit.obstacle === undefined;
  const earlier =
    commits && commit.hasOtherChanges ? ' It also holds your earlier, uncommitted changes to the SPEC.' : '';
  return {
    kind: REPLAN_QUESTIONS.append,
    prompt: `Append ${plural(phases.length, 'phase')} to ${routing.spec}?`,
    choices: [
      ...(commits
        ? [
            {
              value: 'commit' as const,
              label: 'Append and commit',
              description: `The commit holds the SPEC alone.${earlier}`,
            },
          ]
        : []),
      {
        value: 'append',
        label: commits ? 'Append only' : 'Append',
        description: mayCommit && !commits ? `No commit: ${commit.obstacle}.` : undefined,
      },
      { value: 'cancel', label: 'Cancel' },
    ],
    recommended: commits ? 'commit' : 'append',
    // Only a SPEC that git holds as it is can be had back.
    door: commit.obstacle === undefined && !commit.hasOtherChanges ? 'two-way' : 'one-way',
    flag: '--yes',
  };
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
  await writeTextFile(spec.path, text, { replaces: spec, within: workspace.root });
  if (answer === 'append') return {};
  const added = proposal.phases.map(({ id }) => id).join(', ');
  const subject = `docs: replan ${flatten(routing.unit.slug, ECHO_LENGTH)}`;
  const message = `${subject}\n\nAdd ${added} for ${findingsOf(proposal).join(', ')}.\nartifactRevisionId: ${revision}`;
  return commitAlone(spec.path, message).then(
    (commit) => ({ commit }),
    (error: unknown) => ({ notCommitted: causeOf(error) }),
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
