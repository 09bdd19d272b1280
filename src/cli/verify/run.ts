import { codebaseAround } from '../../agents/root';
import { PlanproofError } from '../../base/errors';
import { openCodebase } from '../../codebase/codebase';
import type { Verification } from '../../verify/report';
import { findPlans, loadPlan } from '../audit/plans';
import type { VerifyFlags } from './flags';
import { paint } from '../paint';
import { rootFor } from '../root';
import { clearProgress, displayName, print, printJson, say, showProgress } from '../terminal';

const EXIT_STATUSES = { complete: 0, incomplete: 1, unchecked: 2 } as const;

export async function runVerify(name: string, { since, format, root: flag }: VerifyFlags): Promise<void> {
  const root = await rootFor(flag);
  const [path, another] = name ? (await findPlans([name], root)).paths : [];
  if (!path || another) throw new PlanproofError('usage', 'Name one plan, as in "planproof verify PLAN.md".');
  const codebase = openCodebase(root);
  // Git lists the files while the job's code loads. The job reports a failure.
  codebase.tree().catch(() => undefined);
  const [input, { verifyPlan }] = await Promise.all([loadPlan(path), import('../../verify/verify')]);
  const progress = process.stderr.isTTY ? showProgress : undefined;
  const report = await verifyPlan(input, codebase, { since, progress }).finally(clearProgress);
  await printVerification(report, format);
  process.exitCode = EXIT_STATUSES[report.decision];
}

async function printVerification(report: Verification, format: VerifyFlags['format']): Promise<void> {
  if (format === 'json') return printJson(report);
  if (format === 'sarif') {
    const { verificationSarif } = await import('../../report/verification-sarif');
    return printJson(verificationSarif(report, await codebaseAround('.')));
  }
  if (format === 'prompt') {
    const prompt = (await import('../../verify/prompt')).openWorkPrompt(report);
    return prompt ? print(prompt) : say(report.rationale);
  }
  const { verificationText } = await import('../../report/verification-text');
  // Written directly, since `print` would take out the colours.
  process.stdout.write(`${verificationText(report, displayName(report.plan.path), paint)}\n`);
}
