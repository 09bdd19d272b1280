import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { realLocation } from './paths';
import { sha256 } from './sha256';

/** A place in the user's configuration folder, which the editor and the CLI share. */
export function homePath(...parts: readonly string[]): string {
  return join(resolve(process.env.PLANPROOF_HOME || envPaths('planproof', { suffix: '' }).config), ...parts);
}

/** A place for what can be made again at any time. */
export function cachePath(...parts: readonly string[]): string {
  return process.env.PLANPROOF_HOME
    ? homePath('cache', ...parts)
    : join(envPaths('planproof', { suffix: '' }).cache, ...parts);
}

/** What a plan's records in that folder are named by. It is the same through a link. */
export async function recordNameOf(planPath: string): Promise<string> {
  const place = await realLocation(planPath).catch(() => planPath);
  return sha256(process.platform === 'linux' ? place : place.toLowerCase()).slice(0, 24);
}
