import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { type AgentPlan, ageOf, recentAgentPlans } from '../../agents/plan-places';
import { planDocument, reveal } from '../documents';
import { asPlainText, showMessage } from '../feedback';
import type { Host } from '../host';
import { workspaceRoots } from '../roots';

/** Earlier versions of Copilot keep the plan in a buffer with such a name. */
const COPILOT_BUFFER = /(?:^|\/)plan-[^/]*\.prompt\.md$/;

interface Row extends vscode.QuickPickItem {
  readonly uri: vscode.Uri;
  readonly root?: string;
}

export async function auditLatestPlan(host: Host): Promise<void> {
  const buffers = vscode.workspace.textDocuments.filter(
    ({ uri }) => uri.scheme === 'untitled' && COPILOT_BUFFER.test(uri.path),
  );
  const { storageUri } = host.context;
  const editorStorage = storageUri && dirname(storageUri.fsPath);
  const rows: Row[] = [
    ...buffers.map(({ uri }) => ({ uri, label: asPlainText(uri.path), description: 'Copilot · not saved' })),
    ...(await recentAgentPlans(workspaceRoots(), { editorStorage })).map(rowOf),
  ];
  if (!rows.length)
    return void showMessage(
      'No agent\'s plan was found in the workspace or in your home folder. Open the plan and run "Audit plan".',
    );
  const picked = await vscode.window.showQuickPick(rows, {
    title: "Audit an agent's plan",
    placeHolder: 'Newest first. A plan from your home folder may be for another project.',
    matchOnDescription: true,
    matchOnDetail: true,
  });
  if (!picked) return;
  const document = await planDocument(picked.uri);
  if (picked.root !== undefined) host.roots.choose(document, picked.root);
  await reveal(picked.uri);
  await vscode.commands.executeCommand('planproof.audit', picked.uri);
}

function rowOf({ agent, path, title, savedAt, root }: AgentPlan): Row {
  return {
    uri: vscode.Uri.file(path),
    root,
    label: asPlainText(title),
    description: `${agent} · ${ageOf(savedAt)}`,
    detail: asPlainText(vscode.workspace.asRelativePath(path)),
  };
}
