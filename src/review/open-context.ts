import { PlanproofError } from '../base/errors';
import { type ReviewContext, createContext, type ReviewHost } from './context';
import { sessionWriter } from './consensus/files';
import { openRunStore, type RunStore } from './journal';
import { type PlanDocument, planOnDisk } from './plan-document';
import type { Run } from './record';
import { appendToLog } from './spar/log';
import { noticeUndo } from './undo';

export function planOf(host: Pick<ReviewHost, 'openPlan' | 'codebase'>, path: string): PlanDocument {
  return host.openPlan?.(path) ?? planOnDisk(path, host.codebase.root);
}

/** A context whose every save also brings the flow's files and the host's view up to date. */
export function openContext(store: RunStore, run: Run, path: string, host: ReviewHost): ReviewContext {
  const writeFiles = run.flow === 'spar' ? appendToLog : sessionWriter();
  const journal = store.journal(run, async () => {
    await writeFiles(run);
    host.onChange?.(context);
  });
  const context: ReviewContext = createContext(journal, planOf(host, path), host);
  return context;
}

/** The plan's last run in this codebase. */
export function lastRun(store: RunStore, host: Pick<ReviewHost, 'codebase'>): Run | undefined {
  const run = store.last();
  return run?.root === host.codebase.root ? run : undefined;
}

/** For acting on a run that is not under way. Fails with the code `no-run`. */
export async function reopenContext(flow: Run['flow'], path: string, host: ReviewHost): Promise<ReviewContext> {
  const store = await openRunStore(flow, path);
  const run = lastRun(store, host);
  if (!run) throw new PlanproofError('no-run', `${path} has had no ${flow === 'spar' ? 'spar' : 'review'} yet.`);
  const context = openContext(store, run, path, host);
  await noticeUndo(context);
  return context;
}
