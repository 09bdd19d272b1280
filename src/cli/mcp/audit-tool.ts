import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { auditToolInput, planForTool } from '../../agents/audit-tool';
import { briefing, guidanceFor, worstFirst } from '../../agents/briefing';
import { type Unchecked, uncheckedFor, uncheckedSchema, uncheckedText } from '../../agents/unchecked';
import { auditPlan } from '../../audit/audit';
import { CLASSES } from '../../audit/classes';
import { rememberPlan } from '../../audit/history/saved-versions';
import { type Report, reportSchema } from '../../audit/report';
import { statusOf } from '../../report/looks';
import { evidenceText } from '../../report/text';
import { GUIDANCE_OUTPUT, type InWorkspace, READ_ONLY, ROOT_INPUT, toolResult } from './tool';

const DESCRIPTION =
  "Checks an implementation plan against the workspace's code: files, symbols, lines, quoted code, scripts and the order of steps. " +
  'Returns approve, revise or reject with each finding and its fix. Call it before presenting a plan. Read-only; it cannot approve a plan for the user.';
const FINDINGS_SENT = 50;
const EVIDENCE_SENT = 5;

/** Only what a model can act on: a whole report would fill its context with correct items. */
const output = reportSchema
  .pick({ version: true, decision: true, rationale: true, root: true, counts: true, checked: true })
  .extend({
    findings: z
      .array(
        z.object({
          line: z.int(),
          code: z.string(),
          classification: z.enum(CLASSES),
          target: z.string(),
          message: z.string(),
          evidence: z.array(z.string()),
          fix: z.object({ title: z.string(), certain: z.boolean() }).optional(),
        }),
      )
      .describe('Those that block the plan come first.'),
    notChecked: z.int().describe('How many of the items under counts.correct were not looked up at all.'),
    omitted: z.int().describe('How many more findings there are.'),
    unchecked: uncheckedSchema,
  });

export function addAuditTool(server: McpServer, inWorkspace: InWorkspace): void {
  const tool = {
    title: 'Audit a plan',
    description: DESCRIPTION,
    inputSchema: auditToolInput.extend(ROOT_INPUT),
    outputSchema: output.extend(GUIDANCE_OUTPUT),
    annotations: READ_ONLY,
  };
  server.registerTool(
    'audit_plan',
    tool,
    inWorkspace(async (input, context, { mcpReq }) => {
      const [plan, codebase] = [await planForTool(input, context.root), context.codebase()];
      const report = await auditPlan(plan, codebase, {
        ignoreWaivers: true,
        saves: rememberPlan(plan.path, codebase),
        signal: mcpReq.signal,
      });
      const unchecked = await uncheckedFor(report, plan, codebase, mcpReq.signal);
      return toolResult(briefing(report) + uncheckedText(unchecked), summaryOf(report, unchecked), guidanceFor(report));
    }),
  );
}

function summaryOf(report: Report, unchecked: Unchecked): z.infer<typeof output> {
  const all = worstFirst(report);
  const findings = all
    .slice(0, FINDINGS_SENT)
    .map((finding) => ({
      ...finding,
      evidence: finding.evidence.slice(0, EVIDENCE_SENT).map((entry) => evidenceText(entry, 'plan')),
    }));
  const notChecked = report.items.filter((item) => statusOf(item) === 'unchecked').length;
  return output.parse({ ...report, findings, notChecked, unchecked, omitted: all.length - findings.length });
}
