import * as vscode from 'vscode';
import * as z from 'zod';
import { auditToolInput, planForTool } from '../../agents/audit-tool';
import { briefing } from '../../agents/briefing';
import { rootAmong } from '../../agents/root';
import { uncheckedFor, uncheckedText } from '../../agents/unchecked';
import { verifyBriefing, verifyToolInput } from '../../agents/verify-tool';
import { PlanproofError } from '../../base/errors';
import type { PlanInput } from '../../plan/input';
import { inputOf } from '../documents';
import { signalOf } from '../feedback';
import type { Host } from '../host';
import { workspaceRoots } from '../roots';

const ROOT_INPUT = { root: z.string().optional() };
const auditInput = auditToolInput.extend(ROOT_INPUT);
const verifyInput = verifyToolInput.extend(ROOT_INPUT);

type Tool = (host: Host, json: unknown, signal: AbortSignal) => Promise<string>;

const TOOLS = {
  async audit(host, json, signal) {
    const { plan, root } = await subjectOf(auditInput.parse(json));
    const report = await host.audit(plan, root, { ignoreWaivers: true, signal });
    return briefing(report) + uncheckedText(await uncheckedFor(report, plan, host.codebase(root), signal));
  },
  async verify(host, json, signal) {
    const input = verifyInput.parse(json);
    const { plan, root } = await subjectOf(input);
    return verifyBriefing(await host.verify(plan, root, { since: input.since, signal }));
  },
} satisfies Record<string, Tool>;

/** Shows and writes nothing. A failure is thrown, and the editor hands its message to the model. */
export async function invokeTool(
  name: keyof typeof TOOLS,
  host: Host,
  json: unknown,
  token: vscode.CancellationToken,
): Promise<vscode.LanguageModelToolResult> {
  if (!vscode.workspace.isTrusted)
    throw new PlanproofError('untrusted', 'The workspace is in Restricted Mode, so none of its code goes to a model.');
  const text = await TOOLS[name](host, json, signalOf(token));
  return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
}

/** The plan as it stands in the editor, saved or not, and its folder. */
async function subjectOf(input: z.infer<typeof auditInput>): Promise<{ plan: PlanInput; root: string }> {
  const root = rootFor(input);
  const plan = await planForTool(input, root);
  const unsaved = vscode.workspace.textDocuments.find(
    ({ uri, isDirty }) => isDirty && uri.scheme === 'file' && uri.fsPath === plan.path,
  );
  return { plan: unsaved ? await inputOf(unsaved) : plan, root };
}

/** Only an open folder, and among several never a guess. */
function rootFor(input: z.infer<typeof auditInput>): string {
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
