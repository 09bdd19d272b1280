import { baselineCommits } from '../audit/history/baseline';
import { rememberPlan } from '../audit/history/saved-versions';
import type { Codebase } from '../codebase/codebase';
import type { Commit, History } from '../codebase/history';
import type { PlanInput } from '../plan/input';
import { readApproval } from '../review/approval';
import type { Verification } from './report';

/** The commit from which work counts. */
export interface Start {
  readonly commit?: string;
  readonly source: Verification['start']['source'];
  readonly message: string;
}

const REASONS = { given: 'as asked', approval: 'where the plan was approved', plan: 'where the plan was written' };

/** `since`, else the commit at approval, else where the plan was written. */
export async function findStart(input: PlanInput, codebase: Codebase, since: string | undefined): Promise<Start> {
  const history = codebase.history();
  const given = since === undefined ? undefined : await history?.commitNamed(since);
  if (given) return startAt(given, 'given');
  if (!history || !(await history.commitNamed('HEAD'))) return noStart('Git has no history here');
  if (since !== undefined) return noStart(`Git knows no commit "${since}"`);
  const approved = await commitAtApproval(input, codebase, history);
  if (approved) return startAt(approved, 'approval');
  const saves = rememberPlan(input.path, codebase, { isReadOnly: true });
  const written = await baselineCommits(input, codebase.root, history, saves).ofPlan();
  const commit = written && (await history.commitNamed(written));
  return commit ? startAt(commit, 'plan') : noStart("Git's history does not reach back to the plan");
}

/** A plan that was committed together with files that it creates starts before that commit. */
export async function beforeOwnWork(start: Start, created: readonly string[], history?: History): Promise<Start> {
  const { commit, source } = start;
  if (source !== 'plan' || !commit || !history) return start;
  const existing = async (at: string): Promise<number> =>
    (await Promise.all(created.map((path) => history.read(at, path)))).filter((text) => text !== undefined).length;
  const [then, earlier] = await Promise.all([existing(commit), existing(`${commit}^`)]);
  const parent = then > earlier ? await history.commitNamed(`${commit}^`) : undefined;
  return parent ? startAt(parent, 'plan') : start;
}

async function commitAtApproval(
  { path }: PlanInput,
  { root }: Codebase,
  history: History,
): Promise<Commit | undefined> {
  const { commit, approvedAt } =
    path === undefined ? { commit: undefined, approvedAt: undefined } : await readApproval(root, path);
  const recorded = commit && (await history.commitNamed(commit));
  if (recorded) return recorded;
  // Release 0.1.0 recorded only the time, and a rebase may have lost the commit.
  const time = Date.parse(approvedAt ?? '');
  const dated = Number.isNaN(time) ? undefined : await history.lastCommitBefore(new Date(time));
  return dated ? history.commitNamed(dated) : undefined;
}

function startAt({ id, subject }: Commit, source: keyof typeof REASONS): Start {
  return { commit: id, source, message: `Work since commit ${id.slice(0, 8)} ("${subject}"), ${REASONS[source]}.` };
}

function noStart(cause: string): Start {
  return { source: 'none', message: `${cause}, so only what the present code can show was checked.` };
}
