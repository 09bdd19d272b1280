import { rmSync } from 'node:fs';
import { openCodebase } from '../../src/codebase/codebase';
import { loadPlanFile } from '../../src/plan/input';
import { type Verification, verificationSchema } from '../../src/verify/report';
import { verifyPlan, type VerifyOptions } from '../../src/verify/verify';
import { filesOf } from './check';
import { scratchRepository } from './scratch';

export async function verifyOnDisk(root: string, options?: VerifyOptions) {
  return verificationSchema.parse(await verifyPlan(await loadPlanFile(`${root}/plan.md`), openCodebase(root), options));
}

/** Commits a fixture with its `plan.md`. Each call then verifies other uncommitted work on it; null deletes a file. */
export function planned(fixture: string) {
  let repository: ReturnType<typeof scratchRepository> | undefined;
  return (work: Record<string, string | null> = {}) => {
    repository?.git('checkout', '-q', '.');
    repository?.git('clean', '-qfd');
    repository ??= scratchRepository(filesOf(fixture));
    for (const [path, text] of Object.entries(work)) {
      if (text === null) rmSync(repository.path(path), { force: true });
      else repository.write({ [path]: text });
    }
    return verifyOnDisk(repository.root, { since: 'HEAD' });
  };
}

export function gapsIn({ steps }: Verification) {
  return steps.flatMap(({ gaps }) => gaps.map(({ code, target }) => `${code} ${target}`));
}

export function statusesIn({ steps }: Verification) {
  return steps.map(({ status }) => status);
}
