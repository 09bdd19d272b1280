import type { Context } from '../../audit/context/context';
import { saysDone } from '../../audit/findings/already-done';
import type { Report } from '../../audit/report';
import { causeOf, PlanproofError } from '../../base/errors';
import type { Codebase } from '../../codebase/codebase';
import { drawPlan } from '../../map/draw-plan';
import type { PlanInput } from '../../plan/input';
import { writeVerdictPage } from '../../report/page';
import type { Verification } from '../../verify/report';
import { displayName, say } from '../terminal';

export async function writePage(
  input: PlanInput,
  codebase: Codebase,
  report: Report,
  audited: Context | undefined,
): Promise<void> {
  const verification = await workSoFar(input, codebase, report);
  const { drawing } = await drawPlan(input, codebase, { report, verification }, { audited });
  const path = await writeVerdictPage(report, drawing).catch((error: unknown) => {
    throw new PlanproofError('page-unwritable', `${causeOf(error)} Pass --no-page to do without it.`, { cause: error });
  });
  say(`Verdict page: ${displayName(path)}`);
}

/** Only for a plan in which the audit saw a step ticked or done. The page stands without it. */
async function workSoFar(input: PlanInput, codebase: Codebase, { items }: Report): Promise<Verification | undefined> {
  if (!items.some(({ done, findings }) => done === true || findings.some(saysDone))) return undefined;
  const [{ verifyPlan }, { isUnderWay }] = await Promise.all([
    import('../../verify/verify'),
    import('../../verify/under-way'),
  ]);
  const verification = await verifyPlan(input, codebase).catch(() => undefined);
  return verification && (await isUnderWay(verification, input.savedAt)) ? verification : undefined;
}
