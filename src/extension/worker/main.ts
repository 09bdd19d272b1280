import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { auditPlan } from '../../audit/audit';
import type { Context } from '../../audit/context/context';
import { rememberPlan } from '../../audit/history/saved-versions';
import { cached } from '../../base/collections';
import { causeOf, PlanproofError } from '../../base/errors';
import type { RunOptions } from '../../base/run';
import { type LiveCodebase, openCodebase } from '../../codebase/codebase';
import type { PlanInput } from '../../plan/input';
import { applyChange, concerns, type EditorApi, type Outcome, type WorkerApi } from './api';

const codebases = new Map<string, LiveCodebase>();
const running = new Map<number, AbortController>();
/** The last whole audit, until the code changes under it. It has its context once it has ended. */
let last: { readonly root: string; readonly input: PlanInput; context?: Context } | undefined;

function auditedContext(root: string, { text, path }: PlanInput): Context | undefined {
  return last?.root === root && last.input.text === text && last.input.path === path ? last.context : undefined;
}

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
      runJob(id, root, (codebase, run) => {
        const own: typeof last = (last = { root, input });
        const saves = rememberPlan(input.path, codebase);
        return auditPlan(input, codebase, { ...options, ...run, saves, keep: (context) => (own.context = context) });
      }),
    verify: (id, root, input, since) =>
      runJob(id, root, async (codebase, run) =>
        (await import('../../verify/verify')).verifyPlan(input, codebase, { ...run, since }),
      ),
    map: (id, input, results) =>
      runJob(id, results.report.root, async (codebase, run) =>
        (await import('../../map/draw-plan')).drawPlan(input, codebase, results, {
          ...run,
          audited: auditedContext(codebase.root, input),
        }),
      ),
    cancel: (id) => running.get(id)?.abort(),
    change(root, change) {
      if (last?.root === root && concerns(change, { path: undefined, text: last.input.text })) last = undefined;
      applyChange(codebaseAt(root), change);
    },
    forget(root) {
      last = undefined;
      codebases.delete(root);
    },
  },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on('message', listener),
    eventNames: ['progress'],
    timeout: -1,
  },
);
