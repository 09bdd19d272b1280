import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { auditPlan } from '../../audit/audit';
import { rememberPlan } from '../../audit/saved-versions';
import { cached } from '../../base/collections';
import { causeOf, PlanproofError } from '../../base/errors';
import { type LiveCodebase, openCodebase } from '../../codebase/codebase';
import { applyChange, type EditorApi, type WorkerApi } from './api';

const codebases = new Map<string, LiveCodebase>();
const running = new Map<number, AbortController>();

function codebaseAt(root: string): LiveCodebase {
  return cached(codebases, root, () => openCodebase(root, (path) => editor.symbols(root, path)));
}

const editor = createBirpc<EditorApi, WorkerApi>(
  {
    async audit(id, root, input, options) {
      const controller = new AbortController();
      running.set(id, controller);
      const progress = (message: string): void => void editor.progress(id, message);
      try {
        const codebase = codebaseAt(root);
        const saves = rememberPlan(input.path, codebase);
        return { report: await auditPlan(input, codebase, { ...options, saves, signal: controller.signal, progress }) };
      } catch (error) {
        const code = error instanceof PlanproofError ? error.code : undefined;
        if (code === 'codebase-unreachable') codebaseAt(root).reset();
        return { code, message: causeOf(error) };
      } finally {
        running.delete(id);
      }
    },
    cancel: (id) => running.get(id)?.abort(),
    change: (root, change) => applyChange(codebaseAt(root), change),
    outline: (root, path) => codebaseAt(root).outline(path),
    forget: (root) => void codebases.delete(root),
  },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on('message', listener),
    eventNames: ['progress'],
    timeout: -1,
  },
);
