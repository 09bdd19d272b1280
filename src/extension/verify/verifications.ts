import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { RunOptions } from '../../base/run';
import type { Verification } from '../../verify/report';
import type { Audit, Audits } from '../audit/audits';
import { inputOf } from '../documents';
import type { Engine, JobOptions } from '../engine';
import type { Roots } from '../roots';
import { isUnderWay } from '../../verify/under-way';

/** Most plans are not being built, so the look at whether one is waits until the editor has drawn its lenses. */
const AFTER_LENSES_MS = 1000;

/** The outcome of verifying one version of a document. */
export interface Verified {
  readonly version: number;
  readonly report?: Verification;
  readonly error?: unknown;
}

/**
 * Follows the work on each plan that is audited, by verifying it after each whole audit. It gives out only what is
 * worth showing: the outcome for a plan that is being built, or that a person asked about.
 */
export interface Verifications {
  start(document: vscode.TextDocument, options?: RunOptions): Promise<Verification>;
  /** The outcome for the text as it is now. It waits only for a plan that has shown one before. */
  current(document: vscode.TextDocument): Promise<Verified | undefined>;
  /** Like `current`, but also waits to learn whether the plan is being built. */
  settled(document: vscode.TextDocument): Promise<Verified | undefined>;
  /** The last outcome, which may be of an earlier text. */
  latest(document: vscode.TextDocument): Verified | undefined;
  readonly onDidChange: vscode.Event<vscode.TextDocument>;
}

interface Session {
  readonly document: vscode.TextDocument;
  /** A person asked about it, or it has been seen to be under way. */
  isShown?: boolean;
  /** The audit after which it was last due. */
  audit?: Audit;
  latest?: Verified;
  /** The code changed during the run. That one may finish, or steady writing would hold up every outcome. */
  overtaken?: boolean;
  run?: { readonly version: number; readonly controller: AbortController; readonly done: Promise<void> };
}

export function createVerifications(
  { verify }: Engine,
  audits: Audits,
  roots: Roots,
  subscriptions: vscode.Disposable[],
): Verifications {
  const sessions = new Map<vscode.TextDocument, Session>();
  const changed = new vscode.EventEmitter<vscode.TextDocument>();

  function open(document: vscode.TextDocument): Session {
    const session = sessions.get(document) ?? { document };
    sessions.set(document, session);
    return session;
  }

  function stop(session: Session): void {
    session.run?.controller.abort();
    session.run = undefined;
  }

  function close(session: Session | undefined): void {
    if (!session) return;
    stop(session);
    sessions.delete(session.document);
    changed.fire(session.document);
  }

  function latest(document: vscode.TextDocument): Verified | undefined {
    const session = sessions.get(document);
    return session?.isShown ? session.latest : undefined;
  }

  function run(session: Session, options: JobOptions = { inBackground: true }): void {
    stop(session);
    const { document } = session;
    const [{ version }, controller] = [document, new AbortController()];
    const { signal } = controller;
    const done = delay(session.isShown ? 0 : AFTER_LENSES_MS, undefined, { signal })
      .then(() => Promise.all([inputOf(document), roots.of(document)]))
      .then(async ([input, root]) => {
        const report = await verify(input, root, { ...options, signal });
        if (!session.isShown && (await isUnderWay(report, input.savedAt))) session.isShown = true;
        return { report };
      })
      .catch((error: unknown) => ({ error }))
      .then((outcome) => {
        if (signal.aborted) return;
        Object.assign(session, { latest: { version, ...outcome }, run: undefined });
        if (session.overtaken) run(session);
        changed.fire(document);
      });
    Object.assign(session, { overtaken: false, run: { version, controller, done } });
  }

  async function current(document: vscode.TextDocument): Promise<Verified | undefined> {
    const session = sessions.get(document);
    while (session?.run && latest(document) && session.latest?.version !== document.version) await session.run.done;
    return session?.latest?.version === document.version ? latest(document) : undefined;
  }

  function afterAudit(document: vscode.TextDocument): void {
    if (!audits.isFollowed(document, 'plan')) return close(sessions.get(document));
    const [session, audit] = [open(document), audits.latest(document, 'plan')];
    const earlier = session.audit;
    if (!audit || audit.report?.pending || audit === earlier) return;
    session.audit = audit;
    // Typing in a plan that is not being built starts no work, unless it ticks a step.
    const isTyping = session.latest?.report && earlier && earlier.version !== audit.version;
    if (isTyping && !latest(document) && !audit.report?.items.some(({ done }) => done)) return;
    if (session.run?.version === document.version) session.overtaken = true;
    else run(session);
  }

  subscriptions.push(audits.onDidChange(afterAudit), new vscode.Disposable(() => sessions.forEach(close)));

  return {
    onDidChange: changed.event,
    current,
    async settled(document) {
      await sessions.get(document)?.run?.done;
      return current(document);
    },
    latest,
    async start(document, { signal, progress } = {}) {
      // Its failure would be this one's too.
      if (!audits.isFollowed(document, 'plan')) audits.start(document).catch(() => undefined);
      const session = Object.assign(open(document), { isShown: true, latest: undefined });
      signal?.addEventListener('abort', () => close(session));
      run(session, { progress });
      while (session.run && !latest(document)) await session.run.done;
      const outcome = latest(document);
      if (!outcome) throw new vscode.CancellationError();
      if (!outcome.report) throw outcome.error;
      return outcome.report;
    },
  };
}
