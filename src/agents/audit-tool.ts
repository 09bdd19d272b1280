import { resolve } from 'node:path';
import * as z from 'zod';
import { PlanproofError } from '../base/errors';
import { leadsOutside } from '../base/paths';
import { loadPlanFile, type PlanInput } from '../plan/input';

/** The arguments of the audit tool, over MCP and in VS Code. */
export const auditToolInput = z.object({
  plan: z.string().optional().describe("The plan's text. Give this or path."),
  path: z.string().optional().describe('A plan file in the workspace. Give this or plan.'),
});

/** The absolute form of a path that an agent gave. Fails where it leaves the workspace, through links too. */
export async function pathInside(root: string, path: string): Promise<string> {
  const absolute = resolve(root, path);
  if (!(await leadsOutside(root, absolute))) return absolute;
  throw new PlanproofError(
    'outside-workspace',
    `${path} lies outside the workspace ${root}, and this tool reads nothing there.`,
  );
}

export async function planForTool({ plan, path }: z.infer<typeof auditToolInput>, root: string): Promise<PlanInput> {
  if (plan && !path) return { text: plan, origin: 'inline' };
  if (path && !plan) return loadPlanFile(await pathInside(root, path));
  throw new PlanproofError(
    'no-plan',
    `${plan ? 'Two plans' : 'No plan'} given. Pass either its text as "plan", or a file in the workspace as "path".`,
  );
}
