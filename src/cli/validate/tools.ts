import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { isUrl } from '../../validate/context';
import { ANSWERS } from '../../validate/answers';
import type { Hints } from '../../validate/run';
import { validateOnRecord } from '../../validate/recorded';
import { summaryText } from '../../validate/write/summary-text';
import { type InWorkspace, ROOT_INPUT, toolResult } from '../mcp/tool';

const inputSchema = z.object({
  path: z.string().describe('The plan file, in the workspace.'),
  request: z.string().optional().describe('What the user asked for, in their own words. Never a summary of the plan.'),
  requestFile: z
    .string()
    .optional()
    .describe('A workspace file that holds the request, such as requirements.md or spec.md.'),
  userPrompts: z.boolean().optional().describe('Take the User Prompts section of the plan as the request.'),
  context: z
    .array(z.string())
    .optional()
    .describe('Workspace files with further requirements, or with evidence for technical claims.'),
  overwrite: z
    .boolean()
    .optional()
    .describe('Replace the snapshot and report of an earlier run. Set it only where the user allows that.'),
  answers: z
    .record(z.string(), z.enum(ANSWERS))
    .optional()
    .describe("The user's answers to the open questions of an earlier run, by key."),
  confirm: z
    .boolean()
    .optional()
    .describe('Take the proposed answers of an earlier run. Set it only where the user has confirmed them.'),
  ...ROOT_INPUT,
});

const HINTS: Hints = {
  overwrite: 'If the user allows replacing that, call again with overwrite: true.',
  request(beside, hasPrompts) {
    const ways = [
      ...beside.map((file) => `requestFile: ${JSON.stringify(file)}`),
      ...(hasPrompts ? ['userPrompts: true'] : []),
    ];
    return `Call again with ${[...ways, "the user's own words as request"].join(' or ')}.`;
  },
};

export function addValidateTools(server: McpServer, inWorkspace: InWorkspace): void {
  server.registerTool(
    'validate_plan',
    {
      title: 'Validate a plan against the request',
      description:
        'Checks that a plan covers each requirement of the request, builds nothing unasked and rests on no open assumption. ' +
        'Returns PASS, FAIL, BLOCKED or ERROR. Writes <plan>.audit-input.md and <plan>.audit.md beside the plan, and never the plan. ' +
        'Open questions are for the user.',
      inputSchema,
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false },
    },
    inWorkspace(async ({ path, requestFile, context: files = [], ...rest }, context, call) => {
      const inside = async (path: string): Promise<string> => (isUrl(path) ? path : context.inside(path));
      const input = {
        ...rest,
        plan: await context.inside(path),
        requestFile: requestFile && (await inside(requestFile)),
        context: await Promise.all(files.map(inside)),
      };
      const validation = await validateOnRecord(input, {
        codebase: context.codebase(),
        asker: { ask: () => Promise.resolve(undefined) },
        hints: HINTS,
        answerer: 'An agent',
        signal: call.mcpReq.signal,
      });
      const howToAnswer =
        'Put these questions to the user, then call again with overwrite: true, confirm: true where they confirm the proposals, ' +
        `and answers such as { "${validation.questions[0]?.key}": "yes" }.`;
      return {
        ...toolResult(summaryText(validation, howToAnswer), validation),
        isError: validation.status === 'ERROR',
      };
    }),
  );
}
