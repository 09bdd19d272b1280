import * as vscode from 'vscode';
import type { Report } from '../../audit/report';
import { pathWithin } from '../../base/paths';
import type { RunOptions } from '../../base/run';
import { type PlanInput, selectionOf } from '../../plan/input';
import { inputOf } from '../documents';
import type { Engine, JobOptions } from '../engine';
import { isCancellation } from '../feedback';
import type { ViewName } from '../panel/protocol';
import type { Roots } from '../roots';
import { concerns } from '../worker/api';
import { isPlanByName } from './plan-files';

const TYPING_PAUSE_MS = 150;
/** An audit that took longer is worth a first answer from the look-ups alone. A quicker one would only flicker. */
const SLOW_AUDIT_MS = 1000;

/** The outcome of auditing one version of a document. */
export interface Audit {
  readonly version: number;
  readonly lines?: Lines;
  readonly report?: Report;
  readonly error?: unknown;
}

/** First and last line, 0-based. */
export type Lines = readonly [number, number];

/** A selection is audited beside the whole plan, and its verdict never stands in for the plan's. */
export type Scope = 'plan' | 'selection';

/** Keeps the audits of the plans in view up to date with typing and with the code. It writes nothing. */
export interface Audits {
  /** Audits a document, or only some of its lines, and follows it from then on. */
  start(document: vscode.TextDocument, lines?: Lines, options?: RunOptions): Promise<Report>;
  /** The audit of the text as it is now; with no scope, the plan's, else the selection's. Undefined where it is not followed. */
  current(document: vscode.TextDocument, scope?: Scope): Promise<Audit | undefined>;
  /** Like `current`, but takes a `pending` report rather than wait for the dry run. */
  earliest(document: vscode.TextDocument, scope?: Scope): Promise<Audit | undefined>;
  /** The last audit, which may be pending or of an earlier text. */
  latest(document: vscode.TextDocument, scope?: Scope): Audit | undefined;
  isFollowed(document: vscode.TextDocument, scope: Scope): boolean;
  /** Keeps a document up to date even out of sight, since a view of the panel shows it. Each view pins one. */
  pin(document: vscode.TextDocument, view: ViewName): void;
  /** Shows this report of the document's present text, with a model's findings. Each lasts while its step and its code do. */
  replace(document: vscode.TextDocument, report: Report): void;
  readonly onDidChange: vscode.Event<vscode.TextDocument>;
}

interface Session {
  readonly document: vscode.TextDocument;
  readonly scope: Scope;
  /** Whether a person asked for it, so that it stays whatever the file is called. */
  asked: boolean;
  lines?: Lines;
  root?: string;
  latest?: Audit;
  outdated: boolean;
  /** The code changed while an audit ran. That one may finish, or a file that is written all the time would hold up every verdict. */
  overtaken?: boolean;
  /** Whether its last whole audit was quick; unset before the first. */
  wasQuick?: boolean;
  /** The audit that is due or under way. `pending` resolves only if it publishes a pending report. */
  run?: { readonly controller: AbortController; readonly pending: Promise<Audit>; readonly done: Promise<void> };
}

export function createAudits(engine: Engine, roots: Roots, subscriptions: vscode.Disposable[]): Audits {
  const sessions = new Set<Session>();
  const changed = new vscode.EventEmitter<vscode.TextDocument>();
  const pinned = new Map<ViewName, vscode.TextDocument>();

  const sessionsOf = (document: vscode.TextDocument): Session[] =>
    [...sessions].filter((session) => session.document === document);

  function find(document: vscode.TextDocument, scope?: Scope): Session | undefined {
    if (!scope) return find(document, 'plan') ?? find(document, 'selection');
    return sessionsOf(document).find((session) => session.scope === scope);
  }

  function open(document: vscode.TextDocument, scope: Scope): Session {
    const session = find(document, scope) ?? { document, scope, asked: false, outdated: true };
    sessions.add(session);
    return session;
  }

  function stop(session: Session): void {
    session.run?.controller.abort();
    session.run = undefined;
  }

  function close(session: Session | undefined): void {
    if (!session || !sessions.delete(session)) return;
    stop(session);
    changed.fire(session.document);
  }

  async function withModelFindings(earlier: Report | undefined, report: Report, input: PlanInput): Promise<Report> {
    if (!earlier?.items.some(({ findings }) => findings.some(({ model }) => model))) return report;
    const { withLastingFindings } = await import('../../audit/deep/lasting');
    return withLastingFindings(earlier, report, input, engine.codebase(report.root));
  }

  async function audit(session: Session, options: JobOptions, onPending: (audit: Audit) => void): Promise<void> {
    const { document, lines, latest } = session;
    const [{ version }, { signal }] = [document, options];
    session.overtaken = false;
    const outcome = await (async () => {
      const input = lines ? selectionOf(document.getText(), lines) : await inputOf(document);
      const root = (session.root = await roots.of(document));
      const reportOf = async (lookUpsOnly: boolean): Promise<Report> =>
        withModelFindings(latest?.report, await engine.audit(input, root, { ...options, lookUpsOnly }), input);
      // Where only the code changed, the verdict on this text stands until the next is whole.
      if (!session.wasQuick && latest?.version !== version) {
        const report = await reportOf(true);
        if (!report.pending) return { report };
        signal?.throwIfAborted();
        onPending((session.latest = { version, lines, report }));
        changed.fire(document);
      }
      const began = performance.now();
      const report = await reportOf(false);
      session.wasQuick = performance.now() - began < SLOW_AUDIT_MS;
      return { report };
    })().catch((error: unknown) => ({ error }));
    if (signal?.aborted || ('error' in outcome && isCancellation(outcome.error))) return;
    Object.assign(session, { latest: { version, lines, ...outcome }, outdated: false, run: undefined });
    changed.fire(document);
    if (session.overtaken) setTimeout(() => sessions.has(session) && !session.run && outdate(session));
  }

  /** A newer audit cancels an older one. */
  function run(session: Session, pause = 0, options: JobOptions = { inBackground: true }): void {
    stop(session);
    const controller = new AbortController();
    const { signal } = controller;
    let onPending!: (audit: Audit) => void;
    const pending = new Promise<Audit>((resolve) => (onPending = resolve));
    const done = new Promise((resolve) => setTimeout(resolve, pause)).then(() =>
      signal.aborted ? undefined : audit(session, { ...options, signal }, onPending),
    );
    session.run = { controller, pending, done };
  }

  /** A plan out of sight waits until it is looked at. */
  function outdate(session: Session): void {
    session.outdated = true;
    if (session.asked || [...pinned.values()].includes(session.document) || isVisible(session.document))
      run(session, TYPING_PAUSE_MS);
    else stop(session);
  }

  async function current(
    document: vscode.TextDocument,
    scope?: Scope,
    takesPending = false,
  ): Promise<Audit | undefined> {
    if (!find(document, 'plan') && !document.isClosed && isPlanByName(document)) open(document, 'plan');
    const session = find(document, scope);
    while (session?.outdated && sessions.has(session)) {
      if (!session.run) run(session);
      const awaited = session.run;
      const pending = await Promise.race([awaited?.done, ...(takesPending ? [awaited?.pending] : [])]);
      if (pending && session.run === awaited) return pending;
    }
    return session?.latest;
  }

  function followVisible(): void {
    for (const { document } of vscode.window.visibleTextEditors) void current(document);
  }

  /** A document opens well before its editor is drawn, and the worker loads and searches meanwhile. */
  function opened(document: vscode.TextDocument): void {
    const root = vscode.workspace.getWorkspaceFolder(document.uri)?.uri.fsPath;
    if (root !== undefined && isPlanByName(document))
      void inputOf(document).then((input) => engine.prepare(input, root));
    followVisible();
  }

  subscriptions.push(
    vscode.window.onDidChangeVisibleTextEditors(followVisible),
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidCloseTextDocument((document) => sessionsOf(document).forEach(close)),
    // A document outlives its last tab by minutes.
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
      for (const session of sessions)
        if (isInTab(session.document, closed) && !isInTab(session.document, tabs)) close(session);
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (!contentChanges.length) return;
      for (const session of sessionsOf(document)) {
        session.lines &&= contentChanges.reduce(shifted, session.lines);
        outdate(session);
      }
    }),
    engine.onDidChangeCode(({ root, change }) => {
      for (const session of sessions) {
        const plan = { path: pathWithin(root, session.document.uri.fsPath), text: session.document.getText() };
        if ((session.root ?? root) !== root || !concerns(change, plan)) continue;
        if (session.run) session.overtaken = true;
        else outdate(session);
      }
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(() => sessions.forEach(outdate)),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (!event.affectsConfiguration('planproof.plans')) return;
      for (const session of sessions) if (!session.asked && !isPlanByName(session.document)) close(session);
      followVisible();
    }),
    new vscode.Disposable(() => sessions.forEach(close)),
  );
  vscode.workspace.textDocuments.forEach(opened);

  return {
    onDidChange: changed.event,
    current,
    earliest: (document, scope) => current(document, scope, true),
    latest: (document, scope) => find(document, scope)?.latest,
    isFollowed: (document, scope) => find(document, scope) !== undefined,
    pin: (document, view) => void pinned.set(view, document),
    async start(document, lines, { signal, progress } = {}) {
      const session = Object.assign(open(document, lines ? 'selection' : 'plan'), {
        asked: true,
        outdated: true,
        lines,
        latest: undefined,
      });
      signal?.addEventListener('abort', () => close(session));
      run(session, 0, { progress });
      if (!lines) close(find(document, 'selection'));
      const outcome = await current(document, session.scope);
      if (session.outdated || !outcome) throw new vscode.CancellationError();
      if (!outcome.report) throw outcome.error;
      return outcome.report;
    },
    replace(document, report) {
      const session = open(document, 'plan');
      stop(session);
      Object.assign(session, {
        asked: true,
        outdated: false,
        root: report.root,
        latest: { version: document.version, report },
      });
      changed.fire(document);
    },
  };
}

function isVisible(document: vscode.TextDocument): boolean {
  return vscode.window.visibleTextEditors.some((editor) => editor.document === document);
}

function isInTab({ uri }: vscode.TextDocument, tabs: readonly vscode.Tab[]): boolean {
  return tabs.some(({ input }) => {
    const shown =
      input instanceof vscode.TabInputTextDiff ? input.modified : input instanceof vscode.TabInputText && input.uri;
    return shown && shown.toString() === uri.toString();
  });
}

function shifted([first, last]: Lines, { range, text }: vscode.TextDocumentContentChangeEvent): Lines {
  const added = text.split('\n').length - 1 - (range.end.line - range.start.line);
  const moved = (line: number): number => Math.max(range.start.line, line + added);
  return [range.start.line < first ? moved(first) : first, range.start.line <= last ? moved(last) : last];
}
