import * as vscode from 'vscode';
import { ADAPTERS } from '../../agents/adapters';
import type { Adapter } from '../../agents/adapters/adapter';
import { readEntries } from '../../agents/hook-entries';
import { installHook, uninstallHook } from '../../agents/install-hook';
import { showMessage } from '../feedback';

const BOTH = 'Audit its plans, and verify its work when it stops';
const GATE_ONLY = 'Only audit its plans';

export async function install(): Promise<void> {
  const adapter = await pickAgent('Install the hook in which agent?');
  if (!adapter) return;
  const title = `What should the hook do in ${adapter.name}?`;
  const task = adapter.gate ? await vscode.window.showQuickPick([BOTH, GATE_ONLY], { title }) : BOTH;
  if (task) void showMessage(await installHook(adapter, task === BOTH));
}

export async function uninstall(): Promise<void> {
  const adapter = await pickAgent('Take the hook out of which agent?');
  if (adapter) void showMessage(await uninstallHook(adapter));
}

async function pickAgent(title: string): Promise<Adapter | undefined> {
  const rows = Object.values(ADAPTERS).map(async (adapter) => {
    const entries = await readEntries(adapter).catch(() => undefined);
    return { adapter, label: adapter.name, description: entries?.installed ? 'Installed' : undefined };
  });
  return (await vscode.window.showQuickPick(Promise.all(rows), { title }))?.adapter;
}
