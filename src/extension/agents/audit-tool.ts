import * as vscode from 'vscode';
import * as z from 'zod';
import { auditToolInput, planForTool } from '../../agents/audit-tool';
import { briefing } from '../../agents/briefing';
import { rootAmong } from '../../agents/root';
import { uncheckedFor, uncheckedText } from '../../agents/unchecked';
import { PlanproofError } from '../../base/errors';
import { inputOf } from '../documents';
import { signalOf } from '../feedback';
import type { Host } from '../host';
import { workspaceRoots } from '../roots';

const toolInput = auditToolInput.extend({ root: z.string().optional() });

/** Shows and writes nothing. A failure is thrown, and the editor hands its message to the model. */
export async function invokeAuditTool(
  host: Host,
  json: unknown,
  token: vscode.CancellationToken,
): Promise<vscode.LanguageModelToolResult> {
  if (!vscode.workspace.isTrusted)
    throw new PlanproofError('untrusted', 'The workspace is in Restricted Mode, so none of its code goes to a model.');
  const input = toolInput.parse(json);
  const root = rootFor(input);
  const plan = await planForTool(input, root);
  const unsaved = vscode.workspace.textDocuments.find(
    ({ uri, isDirty }) => isDirty && uri.scheme === 'file' && uri.fsPath === plan.path,
  );
  const current = unsaved ? await inputOf(unsaved) : plan;
  const report = await host.audit(current, root, { ignoreWaivers: true, signal: signalOf(token) });
  const unchecked = await uncheckedFor(report, current, host.codebase(root), signalOf(token));
  return new vscode.LanguageModelToolResult([
    new vscode.LanguageModelTextPart(briefing(report) + uncheckedText(unchecked)),
  ]);
}

/** Only an open folder, and among several never a guess. */
function rootFor(input: z.infer<typeof toolInput>): string {
  const open = workspaceRoots();
  if (!open.length)
    throw new PlanproofError(
      'codebase-unreachable',
      'No folder is open, so there is no code to check the plan against.',
    );
  const nameOf = (folder: string): string | undefined =>
    vscode.workspace.getWorkspaceFolder(vscode.Uri.file(folder))?.name;
  return rootAmong(open, input, nameOf);
}
