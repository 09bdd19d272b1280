import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { auditPlan } from '../../audit/audit';
import { rememberPlan } from '../../audit/history/saved-versions';
import { cached } from '../../base/collections';
import { causeOf, PlanproofError } from '../../base/errors';
import type { RunOptions } from '../../base/run';
import { type LiveCodebase, openCodebase } from '../../codebase/codebase';
import { applyChange, type EditorApi, type Outcome, type WorkerApi } from './api';

const codebases = new Map<string, LiveCodebase>();
const running = new Map<number, AbortController>();

function codebaseAt(root: string): LiveCodebase {
  return cached(codebases, root, () => openCodebase(root, (path) => editor.symbols(root, path)));
}

async function runJob<Result>(
  id: number,
  root: string,
  job: (codebase: LiveCodebase, run: RunOptions) => Promise<Result>,
): Promise<Outcome<Result>> {
  const controller = new AbortController();
  running.set(id, controller);
  const progress = (message: string): void => void editor.progress(id, message);
  try {
    return { report: await job(codebaseAt(root), { signal: controller.signal, progress }) };
  } catch (error) {
    const code = error instanceof PlanproofError ? error.code : undefined;
    if (code === 'codebase-unreachable') codebaseAt(root).reset();
    return { code, message: causeOf(error) };
  } finally {
    running.delete(id);
  }
}

const editor = createBirpc<EditorApi, WorkerApi>(
  {
    audit: (id, root, input, options) =>
      runJob(id, root, (codebase, run) =>
        auditPlan(input, codebase, { ...options, ...run, saves: rememberPlan(input.path, codebase) }),
      ),
    verify: (id, root, input, since) =>
      runJob(id, root, async (codebase, run) =>
        (await import('../../verify/verify')).verifyPlan(input, codebase, { ...run, since }),
      ),
    map: (id, input, results) =>
      runJob(id, results.report.root, async (codebase, run) =>
        (await import('../../map/draw-plan')).drawPlan(input, codebase, results, run),
      ),
    cancel: (id) => running.get(id)?.abort(),
    change: (root, change) => applyChange(codebaseAt(root), change),
    forget: (root) => void codebases.delete(root),
  },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on('message', listener),
    eventNames: ['progress'],
    timeout: -1,
  },
);
