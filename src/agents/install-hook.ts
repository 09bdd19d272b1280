import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { PlanproofError } from '../base/errors';
import type { Adapter } from './adapters/adapter';
import { claude } from './adapters/claude';
import { installCopy, launcherPath, recordedProfiles, refreshCopy, removeCopy } from './hook-copy';
import { readEntries, removeEntries, startsLauncher, upgradeEntries, writeEntries } from './hook-entries';

const OLDEST_NODE = 'v20.19';

/**
 * Returns one line that says what changed. Where `verify` is not given, an installed hook stays as it is, and a new one
 * verifies, except in Claude Code, where plain "hook install" has always meant the gate alone.
 */
export async function installHook(adapter: Adapter, verify?: boolean): Promise<string> {
  const { name, gate, afterInstall } = adapter;
  const before = await readEntries(adapter);
  const verifies = verify ?? (before.installed ? before.verifies : adapter !== claude);
  if (!gate && !verifies)
    throw new PlanproofError('usage', `${name} has no plan gate, so without verifying there is nothing to install.`);
  await requireNode(name);
  await installCopy(adapter.settingsPath());
  await writeEntries(adapter, launcherPath(), verifies);
  const effects = [gate && 'each plan audited before you see it', verifies && 'their work verified when they stop'];
  const effect = before.hooksDisabled
    ? 'It will not run while disableAllHooks is set there.'
    : `New ${name} sessions have ${effects.filter(Boolean).join(', and ')}.`;
  const change = `${before.installed ? 'Updated' : 'Installed'} the Planproof hook in ${adapter.settingsPath()}.`;
  return [change, effect, afterInstall].filter(Boolean).join(' ');
}

/** Brings an installed hook up to this version. It never installs one. */
export async function refreshHook(): Promise<void> {
  await refreshCopy();
  // Settings that cannot be read are Claude Code's to report.
  if (await readEntries(claude).catch(() => undefined)) await upgradeEntries(claude);
}

/** Returns one line that says what changed. */
export async function uninstallHook(adapter: Adapter): Promise<string> {
  const removed = await removeEntries(adapter);
  const outcome = `${removed ? 'Removed the Planproof hook from' : 'The Planproof hook is not installed in'} ${adapter.settingsPath()}.`;
  const reason = await reasonToKeepCopy();
  if (!reason) await removeCopy();
  return reason ? `${outcome} ${dirname(launcherPath())} stays, since ${reason}.` : outcome;
}

/** All of a person's agents and profiles start the same copy. */
async function reasonToKeepCopy(): Promise<string | undefined> {
  const profiles = await recordedProfiles();
  if (!profiles) return 'it has no record of the Claude Code profiles that use it; delete it if none does';
  for (const profile of profiles) if (await startsLauncher(profile, launcherPath())) return `${profile} still uses it`;
  return undefined;
}

async function requireNode(agent: string): Promise<void> {
  // Windows looks for a program in the current folder first, and that may be a repository.
  const version = await promisify(execFile)('node', ['--version'], { cwd: __dirname }).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
  if (version && version.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0) return;
  const seen = version ? `the node on PATH is ${version}` : 'there is no node on PATH';
  throw new PlanproofError(
    'no-node',
    `${agent} runs the hook with Node.js ${OLDEST_NODE} or later, and ${seen}. Nothing was changed.`,
  );
}
