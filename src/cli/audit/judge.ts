import { AUDIT_FORECAST, deepAudit } from '../../audit/deep/deep-audit';
import type { Report } from '../../audit/report';
import { phrase } from '../../base/redact';
import type { Codebase } from '../../codebase/codebase';
import { ModelError } from '../../models/model';
import type { PlanInput } from '../../plan/input';
import { cliAsker } from '../asker';
import type { ModelOptions } from '../options';
import { cliModels } from '../models';
import { say, withRun } from '../terminal';

/** Where no model judges, the looked-up report stands, and its rationale says so. */
export async function judgeFor(
  codebase: Codebase,
  options: ModelOptions,
): Promise<(report: Report, input: PlanInput) => Promise<Report>> {
  const choice = await cliModels(cliAsker(), options)('subagent', undefined, AUDIT_FORECAST);
  return (report, input) =>
    withRun(async (run) => {
      if (!choice.model) return unjudged(report, choice.isOff ? undefined : choice.reason);
      return deepAudit(report, input, codebase, choice.model, run).catch((error: unknown) => {
        if (error instanceof ModelError) return unjudged(report, error.message);
        throw error;
      });
    });
}

function unjudged(report: Report, reason: string | undefined): Report {
  if (reason) say(`Audited without a model: ${reason}`);
  return { ...report, rationale: phrase`${report.rationale} No model judged the plan.` };
}
