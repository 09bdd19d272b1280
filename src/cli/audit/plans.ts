import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { unique } from '../../base/collections';
import { causeOf, PlanproofError } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { loadPlanFile, type PlanFile, type PlanInput } from '../../plan/input';
import { readStdin } from '../stdin';

export const STDIN = '-';

export interface NamedPlans {
  /** Absolute, or `STDIN`. */
  readonly paths: readonly string[];
  /** Several arguments or a glob, however many files matched: a script must know which output to expect. */
  readonly isBatch: boolean;
}

/** A relative name is tried in the current folder, then in the root. A file's own name wins over its reading as a glob. */
export async function findPlans(names: readonly string[], root: string): Promise<NamedPlans> {
  if (!names.length || names.includes('')) {
    throw new PlanproofError(
      'no-plan',
      'No plan given. Name a file, as in "planproof audit PLAN.md", or pipe a plan to "planproof audit -".',
    );
  }
  if (names.length > 1 && names.includes(STDIN))
    throw new PlanproofError('usage', 'A plan from stdin (-) cannot be audited together with others.');
  const folders = unique([process.cwd(), root]);
  const paths: string[] = [];
  let isBatch = names.length > 1;
  for (const name of names) {
    const file =
      name === STDIN ? name : folders.map((folder) => resolve(folder, name)).find((path) => existsSync(path));
    const isGlob = !file && /[*?[{]/.test(name);
    paths.push(...(isGlob ? await matches(name, folders) : [file ?? resolve(name)]));
    isBatch ||= isGlob;
  }
  return { paths: unique(paths), isBatch };
}

async function matches(glob: string, folders: readonly string[]): Promise<string[]> {
  const { globby } = await import('globby');
  for (const cwd of folders) {
    const found = await globby(glob.replaceAll(sep, '/'), {
      cwd,
      dot: true,
      expandDirectories: false,
      followSymbolicLinks: false,
      ignore: ['**/node_modules/**', '**/.git/**'],
    });
    if (found.length) return found.map((path) => resolve(cwd, path)).sort();
  }
  throw new PlanproofError('no-plan', `No file matches ${glob} in ${folders.join(' or ')}.`);
}

export async function loadPlan(path: string): Promise<PlanInput | PlanFile> {
  if (path !== STDIN) return loadPlanFile(path);
  try {
    return { text: await readStdin(LIMITS.planBytes), origin: 'stdin' };
  } catch (error) {
    throw new PlanproofError('plan-unreadable', `Cannot read the plan from stdin: ${causeOf(error)}.`, {
      cause: error,
    });
  }
}
