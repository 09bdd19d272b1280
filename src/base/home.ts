import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** A place in the user's configuration folder, which the editor and the CLI share. */
export function homePath(...parts: readonly string[]): string {
  return join(resolve(process.env.PLANPROOF_HOME || envPaths('planproof', { suffix: '' }).config), ...parts);
}
