import { resolve } from 'node:path';
import { codebaseAround } from '../agents/root';

/** The codebase of a command: its `--root`, or else the repository that it is run in. */
export async function rootFor(flag: string | undefined): Promise<string> {
  return flag === undefined ? codebaseAround('.') : resolve(flag);
}
