import * as z from 'zod';
import { lineFor } from '../base/briefing-text';
import { listed } from '../base/words';
import { openWorkPrompt } from '../verify/prompt';
import type { Verification } from '../verify/report';
import { auditToolInput } from './audit-tool';

export const VERIFY_TOOL_DESCRIPTION =
  'Compares an implementation plan with the changes in the workspace, uncommitted ones included. Returns each step as done, differs, ' +
  'partial, not started or unchecked, with its gaps, and the changes that no step asks for. Call it before saying that the work is done. ' +
  'Read-only; it runs no test.';

/** The arguments of the verify tool, over MCP and in VS Code. */
export const verifyToolInput = auditToolInput.extend({
  since: z
    .string()
    .optional()
    .describe('The commit at which the work began. By default, where the plan was approved or written.'),
});

const PATHS_NAMED = 10;

/** A verification for a model to act on. */
export function verifyBriefing(report: Verification): string {
  const { decision, rationale, start, notes } = report;
  const extras = [
    ...report.unplanned.map(({ path }) => path),
    ...report.unplannedDeclarations.map(({ name, path }) => `${name} in ${path}`),
  ];
  const head = [
    `${decision}. ${start.message}`,
    ...notes,
    ...(extras.length
      ? [`No step asks for these changes; undo them or tell the user: ${listed(extras, PATHS_NAMED)}`]
      : []),
  ];
  return [...head.map(lineFor), openWorkPrompt(report) ?? lineFor(rationale)].join('\n');
}
