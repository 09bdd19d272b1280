import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import * as vscode from 'vscode';
import { assetPath } from '../assets';
import type { AuditOptions } from '../audit/audit';
import type { Report } from '../audit/report';
import { cached } from '../base/collections';
import { PlanproofError } from '../base/errors';
import type { RunOptions } from '../base/run';
import { type Codebase, type LiveCodebase, openCodebase } from '../codebase/codebase';
import type { Drawn } from '../map/draw-plan';
import type { Results } from '../map/map-plan';
import type { PlanInput } from '../plan/input';
import type { Verification } from '../verify/report';
import type { VerifyOptions } from '../verify/verify';
import { editorSymbols } from './symbols';
import { unsavedBuffers, watchRoot } from './watch';
import { applyChange, type Change, type EditorApi, type Outcome, type WorkerApi } from './worker/api';
import { createPriority } from './worker/priority';

export interface JobOptions extends RunOptions {
  /** Set where the job only keeps a view up to date, and so gives way to one that a person has asked for. */
  readonly inBackground?: boolean;
}

/** Audits, verifications and parsers run in a worker thread, which starts when the first plan needs it. */
export interface Engine {
  /** Shows and writes nothing. */
  audit(input: PlanInput, root: string, options?: AuditOptions & JobOptions): Promise<Report>;
  verify(input: PlanInput, root: string, options?: VerifyOptions & JobOptions): Promise<Verification>;
  /** The same results give the same map, with no work. */
  map(input: PlanInput, results: Results, options?: JobOptions): Promise<Drawn>;
  /** Follows the disk and unsaved buffers. */
  codebase(root: string): Codebase;
  /** Ahead of a first audit that is likely to come, starts the worker and has it look the plan up. */
  prepare(input: PlanInput, root: string): void;
  readonly onDidChangeCode: vscode.Event<{ readonly root: string; readonly change: Change }>;
}

interface Thread {
  readonly worker: Worker;
  readonly rpc: BirpcReturn<WorkerApi, EditorApi>;
  /** The roots whose unsaved buffers it has been given. */
  readonly roots: Set<string>;
}

type Call<Result> = (rpc: Thread['rpc'], id: number) => Promise<Outcome<Result>>;

export function createEngine(subscriptions: vscode.Disposable[]): Engine {
  const changed = new vscode.EventEmitter<{ root: string; change: Change }>();
  const watchers = new Map<string, vscode.Disposable>();
  const local = new Map<string, LiveCodebase>();
  const listeners = new Map<number, AuditOptions['progress']>();
  const priority = createPriority();
  const maps = new WeakMap<Report, Pick<Results, 'verification'> & { readonly drawn: Drawn }>();
  let thread: Thread | undefined;
  /** The look-ups that `prepare` began. They answer for that text until the code changes or another job starts. */
  let prepared: { readonly root: string; readonly input: PlanInput; readonly report: Promise<Report> } | undefined;
  let lastId = 0;

  function start(): Thread {
    const worker = new Worker(assetPath('dist', 'worker.js'));
    const rpc = createBirpc<WorkerApi, EditorApi>(
      { symbols: editorSymbols, progress: (id, message) => listeners.get(id)?.(message) },
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => worker.on('message', listener),
        eventNames: ['cancel', 'change', 'forget'],
        timeout: -1,
      },
    );
    // After a crash, what waits fails with the cause and the next call starts a new thread.
    worker.on('error', (error) => {
      thread = undefined;
      rpc.$close(error);
    });
    return { worker, rpc, roots: new Set() };
  }

  function watch(root: string): void {
    cached(watchers, root, () =>
      watchRoot(root, (change) => {
        prepared = undefined;
        const codebase = local.get(root);
        if (codebase) applyChange(codebase, change);
        if (thread?.roots.has(root)) void thread.rpc.change(root, change);
        changed.fire({ root, change });
      }),
    );
  }

  function workerFor(root: string): Thread['rpc'] {
    watch(root);
    const { rpc, roots } = (thread ??= start());
    if (!roots.has(root)) for (const change of unsavedBuffers(root)) void rpc.change(root, change);
    roots.add(root);
    return rpc;
  }

  function runJob<Result>(
    root: string,
    { signal, progress, inBackground }: JobOptions,
    call: Call<Result>,
  ): Promise<Result> {
    return priority[inBackground ? 'background' : 'foreground'](
      (own) => send(root, { signal: own, progress }, call),
      signal,
    );
  }

  async function send<Result>(root: string, { signal, progress }: RunOptions, call: Call<Result>): Promise<Result> {
    signal?.throwIfAborted();
    prepared = undefined;
    const [rpc, id] = [workerFor(root), ++lastId];
    const cancel = (): void => void rpc.cancel(id);
    signal?.addEventListener('abort', cancel);
    listeners.set(id, progress);
    try {
      const outcome = await call(rpc, id);
      signal?.throwIfAborted();
      if (!('message' in outcome)) return outcome.report;
      throw outcome.code === undefined ? new Error(outcome.message) : new PlanproofError(outcome.code, outcome.message);
    } finally {
      signal?.removeEventListener('abort', cancel);
      listeners.delete(id);
    }
  }

  function forget(root: string): void {
    watchers.get(root)?.dispose();
    watchers.delete(root);
    local.delete(root);
    if (thread?.roots.delete(root)) void thread.rpc.forget(root);
  }

  subscriptions.push(
    vscode.workspace.onDidChangeWorkspaceFolders(({ removed }) => removed.forEach(({ uri }) => forget(uri.fsPath))),
    new vscode.Disposable(() => {
      for (const watcher of watchers.values()) watcher.dispose();
      void thread?.worker.terminate();
    }),
  );

  return {
    onDidChangeCode: changed.event,
    prepare(input, root) {
      if (thread) return;
      const report = send(root, {}, (rpc, id) => rpc.audit(id, root, sendable(input), { lookUpsOnly: true }));
      // The audit that follows tells of a failure.
      report.catch(() => undefined);
      prepared = { root, input, report };
    },
    codebase(root) {
      return cached(local, root, () => {
        watch(root);
        const opened = openCodebase(root);
        for (const change of unsavedBuffers(root)) applyChange(opened, change);
        return opened;
      });
    },
    async audit(input, root, { ignoreWaivers, lookUpsOnly, ...run } = {}) {
      const isPrepared =
        prepared?.root === root && prepared.input.path === input.path && prepared.input.text === input.text;
      const report = await (prepared && isPrepared && lookUpsOnly && !ignoreWaivers
        ? prepared.report
        : runJob(root, run, (rpc, id) => rpc.audit(id, root, sendable(input), { ignoreWaivers, lookUpsOnly })));
      run.signal?.throwIfAborted();
      return report;
    },
    verify: (input, root, { since, ...run } = {}) =>
      runJob(root, run, (rpc, id) => rpc.verify(id, root, sendable(input), since)),
    async map(input, results, run = {}) {
      const { report, verification } = results;
      const known = maps.get(report);
      if (known && known.verification === verification) return known.drawn;
      const drawn = await runJob(report.root, run, (rpc, id) => rpc.map(id, sendable(input), results));
      maps.set(report, { verification, drawn });
      return drawn;
    },
  };
}

/** Without the bytes of a plan's file. */
function sendable({ text, origin, path, savedAt, document }: PlanInput): PlanInput {
  return { text, origin, path, savedAt, document };
}
