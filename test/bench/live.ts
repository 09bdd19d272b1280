import assert from 'node:assert/strict';
import { subscribe } from 'node:diagnostics_channel';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { auditPlan } from '../../src/audit/audit';
import { createCodebase } from '../../src/codebase/codebase';
import { diskSource } from '../../src/codebase/disk-source';
import type { WorkerApi } from '../../src/extension/worker/api';
import { CLI } from '../support/scratch';
import { PLAN } from './inputs/repository';

const inputOf = (root: string, text: string) => ({ text, origin: 'file', path: join(root, PLAN) }) as const;

/** Audits the plan's unsaved text in this process, on a codebase that stays open, and counts the work behind it. */
export function liveAudits(root: string) {
  const counts = { searches: 0, reads: 0, 'git runs': 0 };
  subscribe('child_process', () => counts['git runs']++);
  const disk = diskSource(root);
  const codebase = createCodebase({
    ...disk,
    search: (words, signal) => (counts.searches++, disk.search(words, signal)),
    read: (path) => (counts.reads++, disk.read(path)),
  });
  return {
    counts,
    async audit(text: string) {
      codebase.setBuffer(PLAN, text);
      assert.equal((await auditPlan(inputOf(root, text), codebase)).decision, 'reject');
    },
  };
}

/** The same through the extension's built worker, with the report's way back to the editor. */
export function workerAudits(root: string) {
  const worker = new Worker(join(CLI, '../worker.js'), { execArgv: [] });
  const api = createBirpc<WorkerApi>(
    { symbols: () => [], progress: () => undefined },
    { post: (message) => worker.postMessage(message), on: (listener) => worker.on('message', listener) },
  );
  return {
    async audit(text: string) {
      await api.change(root, { kind: 'buffer', path: PLAN, text });
      const outcome = await api.audit(0, root, inputOf(root, text), false);
      assert.equal('report' in outcome ? outcome.report.decision : outcome.message, 'reject');
    },
    close: () => worker.terminate(),
  };
}
