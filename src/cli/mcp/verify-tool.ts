import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { planForTool } from '../../agents/audit-tool';
import { VERIFY_TOOL_DESCRIPTION, verifyBriefing, verifyToolInput } from '../../agents/verify-tool';
import { type Verification, verificationSchema } from '../../verify/report';
import { verifyPlan } from '../../verify/verify';
import { GUIDANCE_OUTPUT, type InWorkspace, READ_ONLY, ROOT_INPUT, toolResult } from './tool';

const MOST_SENT = 50;
const step = verificationSchema.shape.steps.element;

/** Only what a model can act on: the evidence of finished steps would fill its context. */
const output = verificationSchema
  .pick({ version: true, decision: true, rationale: true, root: true, start: true, counts: true, notes: true })
  .extend({
    steps: z.array(step.pick({ line: true, status: true, filesOnly: true })),
    gaps: z.array(step.shape.gaps.element.pick({ code: true, target: true, line: true, message: true })),
    unplanned: z.array(verificationSchema.shape.unplanned.element.pick({ path: true, message: true })),
    omitted: z.int().describe('How many more gaps and unplanned changes there are.'),
  });

export function addVerifyTool(server: McpServer, inWorkspace: InWorkspace): void {
  const tool = {
    title: 'Verify the work against a plan',
    description: VERIFY_TOOL_DESCRIPTION,
    inputSchema: verifyToolInput.extend(ROOT_INPUT),
    outputSchema: output.extend(GUIDANCE_OUTPUT),
    annotations: READ_ONLY,
  };
  server.registerTool(
    'verify_work',
    tool,
    inWorkspace(async (input, context, { mcpReq: { signal } }) => {
      const plan = await planForTool(input, context.root);
      const report = await verifyPlan(plan, context.codebase(), { since: input.since, signal });
      return toolResult(verifyBriefing(report), summaryOf(report));
    }),
  );
}

function summaryOf(report: Verification): z.infer<typeof output> {
  const gaps = report.steps.flatMap((one) => one.gaps);
  const unplanned = [...report.unplanned, ...report.unplannedDeclarations];
  const omitted = Math.max(0, gaps.length - MOST_SENT) + Math.max(0, unplanned.length - MOST_SENT);
  return output.parse({ ...report, gaps: gaps.slice(0, MOST_SENT), unplanned: unplanned.slice(0, MOST_SENT), omitted });
}
