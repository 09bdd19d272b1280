import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { planDocument, reveal } from '../documents';
import type { Host } from '../host';

const WALKTHROUGH_JOBS = ['audit', 'approve', 'verify'];

/** Opens the person's own copy of the example, with the edits that they have made, and starts one of the walkthrough's jobs on it. */
export async function openExample({ context, roots }: Host, job: unknown): Promise<void> {
  const root = join(context.globalStorageUri.fsPath, 'shop');
  await cp(context.asAbsolutePath('examples/shop'), root, { recursive: true, force: false });
  const plan = vscode.Uri.file(join(root, job === 'verify' ? 'refunds-plan.md' : 'plan.md'));
  roots.choose(await planDocument(plan), root);
  await reveal(plan, undefined, { preview: false });
  const command = WALKTHROUGH_JOBS.find((known) => known === job) ?? 'showOverview';
  await vscode.commands.executeCommand(`planproof.${command}`, plan);
}
