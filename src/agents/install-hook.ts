import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { PlanproofError } from '../base/errors';
import { readEntry, removeEntry, settingsFile, startsLauncher, writeEntry } from './claude-settings';
import { installCopy, launcherPath, recordedProfiles, removeCopy } from './hook-copy';

const OLDEST_NODE = 'v20.19';

/** Returns one line that says what changed. */
export async function installHook(): Promise<string> {
  const { installed, hooksDisabled } = await readEntry();
  await requireNode();
  await installCopy(settingsFile().path);
  await writeEntry(launcherPath());
  const effect = hooksDisabled
    ? 'It will not run while disableAllHooks is set there.'
    : 'New Claude Code sessions have each plan audited before you see it.';
  return `${installed ? 'Updated' : 'Installed'} the Planproof hook in ${settingsFile().path}. ${effect}`;
}

/** Returns one line that says what changed. */
export async function uninstallHook(): Promise<string> {
  const removed = await removeEntry();
  const outcome = `${removed ? 'Removed the Planproof hook from' : 'The Planproof hook is not installed in'} ${settingsFile().path}.`;
  const reason = await reasonToKeepCopy();
  if (!reason) await removeCopy();
  return reason ? `${outcome} ${dirname(launcherPath())} stays, since ${reason}.` : outcome;
}

/** All of a person's Claude Code profiles start the same copy. */
async function reasonToKeepCopy(): Promise<string | undefined> {
  const profiles = await recordedProfiles();
  if (!profiles) return 'it has no record of the Claude Code profiles that use it; delete it if none does';
  for (const profile of profiles) if (await startsLauncher(profile, launcherPath())) return `${profile} still uses it`;
  return undefined;
}

async function requireNode(): Promise<void> {
  // Windows looks for a program in the current folder first, and that may be a repository.
  const version = await promisify(execFile)('node', ['--version'], { cwd: __dirname }).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
  if (version && version.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0) return;
  const seen = version ? `the node on PATH is ${version}` : 'there is no node on PATH';
  throw new PlanproofError(
    'no-node',
    `Claude Code runs the hook with Node.js ${OLDEST_NODE} or later, and ${seen}. Nothing was changed.`,
  );
}
