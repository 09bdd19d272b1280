import type { Asker } from '../base/ask';
import { PlanproofError } from '../base/errors';
import { withNewlines } from '../base/text-file';
import { plural } from '../base/words';
import { loadPlanFile, type PlanInput } from '../plan/input';
import { recordApproval } from '../review/approval';
import { REVIEW_QUESTIONS } from '../review/questions';
import { startOfBuiltWork } from '../verify/progress';
import type { Verification } from '../verify/report';
import { planStatus, type StatusHost } from './status';
import { checksOf, stagesText } from './wording';

export interface ApproveHost extends StatusHost {
  /** It must put the question to a person. No tool of an agent may call this. */
  readonly asker: Asker;
  readonly signal?: AbortSignal;
  /** Saves an editor's unsaved text, once the person has said yes. */
  readonly save?: () => Promise<unknown>;
}

/** Shows all that is open and asks. False where the person did not approve. Fails with `changed-meanwhile` where the plan was edited. */
export async function approvePlan(input: PlanInput, host: ApproveHost): Promise<boolean> {
  let work: Verification | undefined;
  const status = await planStatus(input, { ...host, verify: async (own) => (work = await host.verify(own)) });
  const { path, name } = status.plan;
  const checks = checksOf(status);
  const open = checks.flatMap((stage) => stage.open).length;
  const isClear = checks.every(({ settled }) => settled) && !open;
  const answer = await host.asker.ask(
    {
      kind: REVIEW_QUESTIONS.gate,
      prompt: `Do you approve ${name}${open ? `, with ${plural(open, 'open point')}` : ''}?`,
      detail: stagesText(checks),
      choices: [
        { value: 'stop', label: 'Not now', description: 'Nothing is changed.' },
        {
          value: 'approve',
          label: open ? 'Approve anyway' : 'Approve this text',
          description: 'The approval holds for this text; ticking boxes keeps it.',
        },
      ],
      recommended: isClear ? 'approve' : undefined,
      door: 'one-way',
      flag: '--yes',
    },
    host.signal,
  );
  if (answer !== 'approve') return false;
  await host.save?.();
  const file = await loadPlanFile(path);
  if (withNewlines(file.text) !== withNewlines(input.text))
    throw new PlanproofError(
      'changed-meanwhile',
      `${name} changed while you were asked, so it is not approved. Approve it again.`,
    );
  await recordApproval({ root: host.root, planPath: path }, file, work && startOfBuiltWork(work));
  return true;
}
