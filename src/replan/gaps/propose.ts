import { basename, dirname, join } from 'node:path';
import { rememberPlan } from '../../audit/history/saved-versions';
import type { Question } from '../../base/ask';
import { PlanproofError } from '../../base/errors';
import { pathWithin } from '../../base/paths';
import type { Redacted } from '../../base/redact';
import { readTextFile } from '../../base/text-file';
import { plural } from '../../base/words';
import type { Codebase } from '../../codebase/codebase';
import { loadPlanFile, type PlanFile } from '../../plan/input';
import { readApproval } from '../../review/approval';
import type { Verification } from '../../verify/report';
import { type Addition, type Applied, type Confirmation, confirmationOf, diffOf, writeAddition } from '../addition';
import { committability, type Committability } from '../commit';
import { ECHO_LENGTH } from '../ledger';
import { fileIn, LEDGER_FILE } from '../units';
import { flatten } from '../wording';
import { withFollowUps } from './follow-up';
import { withGapRows } from './ledger-rows';

export interface GapWork {
  /** The plan, or a unit's SPEC. */
  readonly path: string;
  /** A unit's gaps go to its ledger, and any other plan's to its own end. */
  readonly isUnit: boolean;
  readonly codebase: Codebase;
  readonly verify: (plan: PlanFile) => Promise<Verification>;
}

/** What would be written for a plan's gaps. Nothing is, until it is applied. */
export interface GapProposal {
  readonly addition: Addition;
  /** "2 follow-up steps to plan.md". */
  readonly summary: string;
  readonly diff: Redacted;
  readonly notes: readonly string[];
  readonly commit: Committability;
}

/** Verifies the plan. Where no gap calls for anything new, it gives only a sentence that says why. */
export async function proposeForGaps(work: GapWork): Promise<GapProposal | string> {
  const { root } = work.codebase;
  const plan = await loadPlanFile(work.path);
  const report = await work.verify(plan);
  const path = work.isUnit ? await ledgerBeside(root, plan.path) : plan.path;
  const file = work.isUnit ? await readTextFile(path) : plan;
  const before = file?.text ?? '';
  const { text, tasks } = (work.isUnit ? withGapRows : withFollowUps)(before, report);
  if (!tasks.length) return `Nothing to append: ${whyNothing(work, report)} ${report.rationale}`;

  const kind = work.isUnit ? 'ledger' : 'plan';
  const inRoot = pathWithin(root, path);
  const name = inRoot ?? basename(path);
  const summary = `${plural(tasks.length, work.isUnit ? 'row' : 'follow-up step')} to ${flatten(name, ECHO_LENGTH)}`;
  const isApproved = !work.isUnit && (await readApproval(root, path)).state === 'approved';
  return {
    addition: {
      kind,
      path,
      text,
      commitMessage: `docs: add ${summary}`,
      replaces: file,
      within: inRoot === undefined ? undefined : root,
    },
    summary,
    diff: diffOf(name, before, text),
    notes: [report.start.message, ...(isApproved ? ['New steps void the plan’s approval.'] : [])],
    commit: file ? await committability(path, kind) : { obstacle: 'the ledger is new' },
  };
}

export function gapConfirmation({ summary, addition, commit }: GapProposal, mayCommit = true): Question<Confirmation> {
  return confirmationOf(`Append ${summary}?`, addition.kind, commit, mayCommit);
}

/** Writes that one file. Fails with the code `inputs-changed` unless the work still calls for the very same text. */
export async function applyForGaps(
  work: GapWork,
  proposal: GapProposal,
  answer: Exclude<Confirmation, 'cancel'>,
): Promise<Applied> {
  const now = await proposeForGaps(work);
  if (typeof now === 'string' || now.addition.text !== proposal.addition.text)
    throw new PlanproofError(
      'inputs-changed',
      'Nothing was appended: the plan or its gaps changed meanwhile. Replan again.',
    );
  // A plan that git does not hold is dated by its saves, and this write must not become its start.
  await rememberPlan(work.path, work.codebase);
  return writeAddition(proposal.addition, answer);
}

async function ledgerBeside(root: string, spec: string): Promise<string> {
  const folder = pathWithin(root, dirname(spec)) ?? '';
  return join(root, (await fileIn(root, folder, LEDGER_FILE)) ?? join(folder, LEDGER_FILE));
}

function whyNothing({ isUnit }: GapWork, { decision }: Verification): string {
  if (decision !== 'incomplete') return 'no gap was found.';
  return isUnit
    ? 'each gap has its row already, or is in a task that is not ticked.'
    : 'each gap has its follow-up already.';
}
