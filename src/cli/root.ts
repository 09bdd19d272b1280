import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { codebaseAround, isHomeOrTop } from '../agents/root';
import { PlanproofError } from '../base/errors';

/** The codebase of a command: its `--root`, or else the repository or folder that it is run in. */
export async function rootFor(flag: string | undefined): Promise<string> {
  if (flag !== undefined) return resolve(flag);
  const root = await codebaseAround('.');
  // A build server may make the checkout its home folder.
  if (!isHomeOrTop(root) || existsSync(join(root, '.git'))) return root;
  throw new PlanproofError(
    'no-root',
    `${root} is not a project. Run this in the project's folder, or name it with --root.`,
  );
}
