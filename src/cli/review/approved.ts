import { resolve } from 'node:path';
import { readApproval } from '../../review/approval';
import type { RoundFlags } from './flags';
import { rootFor } from '../root';
import { print, printJson } from '../terminal';

export async function approvedCommand(
  plan: string | undefined,
  flags: Pick<RoundFlags, 'root' | 'format'>,
): Promise<void> {
  const approval = await readApproval(await rootFor(flags.root), plan && resolve(plan));
  if (flags.format === 'json') printJson({ version: 1, ...approval });
  else print(approval.message);
  process.exitCode = approval.state === 'approved' ? 0 : 1;
}
