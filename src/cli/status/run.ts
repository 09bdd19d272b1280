import { auditPlan } from '../../audit/audit';
import type { Question } from '../../base/ask';
import { PlanproofError } from '../../base/errors';
import { openCodebase } from '../../codebase/codebase';
import { loadPlanFile, type PlanFile } from '../../plan/input';
import { REVIEW_QUESTIONS } from '../../review/questions';
import { approvePlan } from '../../status/approve';
import type { PlanStatus } from '../../status/report';
import { planStatus, type StatusHost } from '../../status/status';
import { handOffText, stagesText } from '../../status/wording';
import { verifyPlan } from '../../verify/verify';
import { cliAsker } from '../asker';
import { findPlans, STDIN } from '../audit/plans';
import { rootFor } from '../root';
import { displayName, print, printJson, say } from '../terminal';

export interface StatusFlags {
  readonly root?: string;
  readonly format: 'text' | 'json';
  readonly yes?: boolean;
}

async function open(name: string, flags: StatusFlags): Promise<[PlanFile, StatusHost]> {
  const root = await rootFor(flags.root);
  const [path, another] = name && name !== STDIN ? (await findPlans([name], root)).paths : [];
  if (!path || another) throw new PlanproofError('usage', "Name one plan's file, such as PLAN.md.");
  const codebase = openCodebase(root);
  return [
    await loadPlanFile(path),
    { root, audit: (input) => auditPlan(input, codebase), verify: (input) => verifyPlan(input, codebase) },
  ];
}

function nextText(status: PlanStatus): string {
  const { next, plan } = status;
  if (!next) return 'Nothing is left to do.';
  if (next.id === 'hand-off') return `Next: ${next.label}, with this prompt.\n\n${handOffText(status)}`;
  const name = next.id === 'spar' ? `--plan ${plan.name}` : displayName(plan.path);
  return `Next: ${next.label}. Run: planproof ${next.id} ${name}`;
}

export async function runStatus(name: string, flags: StatusFlags): Promise<void> {
  const status = await planStatus(...(await open(name, flags)));
  if (flags.format === 'json') return printJson(status);
  print(
    [`${displayName(status.plan.path)}: ${status.plan.title}`, stagesText(status.stages), nextText(status)].join(
      '\n\n',
    ),
  );
}

export async function runApprove(name: string, flags: StatusFlags): Promise<void> {
  const [input, host] = await open(name, flags);
  const sayYes = ({ detail = '' }: Question): string => {
    say(detail);
    return 'approve';
  };
  const asker = cliAsker({ [REVIEW_QUESTIONS.gate.id]: flags.yes ? sayYes : undefined });
  const isApproved = await approvePlan(input, { ...host, asker });
  process.exitCode = isApproved ? 0 : 1;
  if (!isApproved && flags.format === 'text') return print('Nothing was changed.');
  const status = await planStatus(input, host);
  if (flags.format === 'json') return printJson(status);
  print(`Approved ${displayName(status.plan.path)}. ${nextText(status)}`);
}
