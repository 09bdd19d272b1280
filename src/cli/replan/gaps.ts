import type { RunOptions } from '../../base/run';
import { openCodebase } from '../../codebase/codebase';
import { applyForGaps, gapConfirmation, type GapWork, proposeForGaps } from '../../replan/gaps/propose';
import { verifyPlan } from '../../verify/verify';
import { cliAsker } from '../asker';
import { print } from '../terminal';
import { confirmAndApply } from './confirm';
import type { ReplanOptions } from './options';

/** Appends follow-up steps to a plan, or rows to the ledger of the unit whose SPEC it is. */
export async function replanGaps(
  { root, path, isUnit }: Pick<GapWork, 'path' | 'isUnit'> & { readonly root: string },
  options: ReplanOptions,
  run: RunOptions & { readonly signal: AbortSignal },
): Promise<void> {
  const work: GapWork = {
    path,
    isUnit,
    codebase: openCodebase(root),
    // Each look is at the files as they are then.
    verify: (plan) => verifyPlan(plan, openCodebase(root), { signal: run.signal, since: options.since }),
  };
  const proposal = await proposeForGaps(work);
  if (typeof proposal === 'string') return print(proposal);
  const isWritten = await confirmAndApply(
    {
      ...proposal,
      kind: proposal.addition.kind,
      question: gapConfirmation(proposal, options.commit),
      apply: (answer) => applyForGaps(work, proposal, answer),
    },
    options,
    { asker: cliAsker(), signal: run.signal },
  );
  if (isWritten) print(`\nAppended ${proposal.summary}.${isUnit ? ' Replan the unit to give them phases.' : ''}`);
}
